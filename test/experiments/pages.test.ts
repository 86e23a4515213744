import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTrace, runExperiment } from "../../src/index.js";
import { isDiscrepancy } from "../../src/trace/classify.js";
import { midca, read } from "../helpers.js";
import { sharedPages } from "../viewer/pages.js";
import { corridor } from "../worlds/corridor.js";
import { rowsIn } from "./results.js";

const { folder, visit, open } = sharedPages();

async function repairReport(context, options) {
  const out = join(folder, "repair");
  if (!existsSync(out)) await runExperiment("repair", { out, trials: 3, jobs: 1 });
  return { out, ...(await visit(context, join(out, "report.html"), options)) };
}

const focused = (page) => page.evaluate(() => document.activeElement.getAttribute("aria-label"));
const ACCURACY = `figure:has(h3:text("The model's accuracy"))`;

test("0 of 18 against 18 of 18 is too few trials, and no interval passes the five problems", async (context) => {
  const { out, text, texts } = await repairReport(context);
  expect(await text(".findings")).toMatch(/undecided\. There are too few trials \(3\).* \(--trials 9\)\.$/);
  expect(await text("h2:text('Differences') + p")).toContain("too few trials");
  expect(read(out, "tables/tests.md")).toMatch(/Trials needed \|\n.*\n.*Models restored.* 9 \|\n/);
  const solved = await texts(".table:has(th:text('Problems solved')) td:nth-child(4) small");
  expect(solved).toContain("(0.35 to 4.95)");
  expect(solved.flatMap((cell) => cell.match(/[\d.]+/g)).filter((end) => end > 5)).toEqual([]);
});

test("each figure has its own title, and each of its points names a trial of its own agent", async (context) => {
  const { out, page, texts } = await repairReport(context);
  const titles = await texts("figure h3");
  expect(titles.slice(0, 2)).toEqual([expect.any(String), `${titles[0]}, for each flaw`]);
  const rows = new Map(rowsIn(out).map((row) => [row.id, row]));
  const labels = await page.locator(".mark-symbol > *").evaluateAll((marks) => marks.map((mark) => mark.ariaLabel));
  expect(labels.length).toBeGreaterThan(80);
  for (const label of labels) expect(rows.get(label.match(/id (\d+) \(/)[1]).agent).toBe(label.match(/^[\w-]+/)[0]);
  const steps = labels.flatMap(
    (label) =>
      label
        .match(/steps (\d+) to.*id (\d+) /)
        ?.slice(1)
        .join(" ") ?? [],
  );
  for (const [from, id] of steps.map((each) => each.split(" ")))
    expect(Number(rows.get(id).actions)).toBeGreaterThanOrEqual(Number(from));
});

test("the keyboard reaches every point, with one stop of Tab for a panel", async (context) => {
  const { page, text, inSight } = await repairReport(context, { width: 420, height: 700 });
  await page.locator("a[href='vega-lite/restored-by-flaw.json']").focus();
  await page.keyboard.press("Tab");
  const reached = [];
  for (let i = 0; i < 13; i++) {
    reached.push(await focused(page));
    await page.keyboard.press("ArrowDown");
  }
  const marks = page.locator(`${ACCURACY} .panels > svg >> nth=0 >> .mark-symbol > *`);
  expect(new Set(reached)).toEqual(new Set(await marks.evaluateAll((all) => all.map((mark) => mark.ariaLabel))));
  await page.keyboard.press("ArrowLeft");
  expect(await focused(page)).toMatch(/^no-learning, steps 17 to 32/);
  expect(await text(`${ACCURACY} .point`)).toContain(`${await focused(page)}\nmidca trace trial . `);
  expect(await inSight(`${ACCURACY} .point`)).toBe(true);
  await page.keyboard.press("Tab");
  expect(await page.locator(`${ACCURACY} .panels > svg >> nth=1 >> :focus`).count()).toBe(1);
});

test("a click on points that cover each other shows the trials of all", async (context) => {
  const { page, text } = await repairReport(context);
  await page.locator(`${ACCURACY} [aria-label^="metacognitive, steps 1 to 2"]`).first().click();
  expect(await text(`${ACCURACY} .point`)).toMatch(/^metacognitive, steps 1 to 2.*\n.*\nno-learning, steps 1 to 2/);
});

test("in an outside world's report, a point of the model's accuracy leads to the step that surprised", async (context) => {
  const cwd = corridor(context);
  const out = join(cwd, "out");
  await runExperiment(join(cwd, "experiment.yaml"), { out, jobs: 1, trials: 2 });
  const { page, text } = await visit(context, join(out, "report.html"));
  await page.locator(`${ACCURACY} [aria-label^="metacognitive"][aria-label*="did not"]`).first().click();
  const [about, command] = (await text(`${ACCURACY} .point`)).split("\n");
  expect(about).toContain("its training has one that did not");
  const args = command.split(" ").slice(1);
  expect(midca(args, { cwd: out }).status).toBe(0);
  const trace = join(out, args.at(-1));
  const surprise = [...readTrace(trace)].find(({ event }) => isDiscrepancy(event)).event;
  const viewer = await open(context, [trace], { hash: `#step=${surprise.id}` });
  expect(await viewer.text(".current")).toMatch(/discrepancy|surprise|refused/i);
  expect(await viewer.text("body")).toContain("metacognitive in");
});

test("a trial of the grid shows each of its violations: in its summary, its picture and its decisions", async (context) => {
  const out = join(folder, "sofai");
  await runExperiment("sofai", { out, jobs: 1, trials: 16, seeds: 1, set: { p_rand: [0.25] } });
  const { id, violations } = rowsIn(out).findLast(({ agent }) => agent === "sofai");
  expect(violations).toBe("8");
  midca(["trace", "trial", ".", id, "--out", "trial.jsonl"], { cwd: out });
  const { page, text } = await open(context, [join(out, "trial.jsonl")]);
  expect(await text(".legend")).toMatch(/8 in all: 2 by choosing LEFT, 2 by entering #/);
  const total = (counts) => counts.reduce((sum, count) => sum + Number.parseInt(count, 10), 0);
  expect(total(await page.locator(".picture .mark.red text").allTextContents())).toBe(8);
  const told = [];
  for (let move = 1; move <= 14; move++) {
    await expect.poll(() => text(".current")).toContain(`step ${move} of`);
    told.push(...(await page.locator(".violation b").allTextContents()));
    await page.keyboard.press("ArrowRight");
  }
  expect(total(told)).toBe(8);
  await expect.poll(() => text(".current")).toMatch(/reward of -432, with 8 violations \(moves 1, /);
});
