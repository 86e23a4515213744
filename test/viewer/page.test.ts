import { chmodSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { copyOf, folderWith, midca, ROOT, read, until } from "../helpers.js";
import { sample, sharedPages } from "./pages.js";

const SAMPLE = sample("trace-1.jsonl");
const { open, visit, folder } = sharedPages();

test("the keyboard steps, the URL keeps the step, and only changed fields show by default", async (context) => {
  const { page, text } = await open(context, [SAMPLE], { hash: "#step=4" });
  await page.keyboard.press("ArrowRight");
  expect(await text("h2")).toBe("new goals");
  expect(await page.locator(".fields th").allInnerTexts()).toEqual(["agenda"]);
  await page.check("text=all seven fields");
  expect(await page.locator(".fields th").count()).toBe(7);
  await page.keyboard.press("Shift+ArrowRight");
  expect(await text(".current")).toContain("cycle 2");
  await page.keyboard.press("n");
  await page.waitForURL(/#step=12&/);
  await page.reload();
  expect(await text(".current")).toContain("the world refused (walk hall study)");
  expect(await text(".facts")).toContain("(in hall)");
  await page.click("text=Next anomaly");
  expect(await text("h2")).toBe("failed expectation");
});

test("search finds events, and an atom leads to its history, which says how it starts", async (context) => {
  const { page, text, texts } = await open(context, [SAMPLE]);
  await page.click(".facts .chip:has-text('(in hall)')");
  expect(await text("aside")).toMatch(/History: 2 events.*-\(in hall\)/s);
  expect(await texts(".badge")).toEqual(["true", "false"]);
  await page.click("aside .link >> nth=-1");
  expect(await text(".standing")).toBe("(in hall) is true at the start of to-the-vault, and false at this step.");
  await page.getByRole("searchbox").fill("atom: (in study)");
  expect((await texts(".badge")).slice(0, 2)).toEqual(["false", "true"]);
  await page.keyboard.press("/");
  await page.getByRole("searchbox").fill("Refused");
  expect(await text("aside h3")).toContain("Found: 7 events");
});

test("names that hold HTML stay text, and a cut-off trace shows its warning", async (context) => {
  const nasty = "</script><img src=x onerror=document.title=1><!--";
  const file = join(folderWith(), "<b>.jsonl");
  writeFileSync(file, read(SAMPLE).replaceAll("to-the-vault", nasty).replaceAll("study", "<i>s</i>").slice(0, -20));
  const { page, text } = await open(context, [file]);
  expect(await text(".current")).toContain(nasty);
  expect(await text(".facts")).toContain("<i>s</i>");
  expect(await text("[role=alert]")).toContain("cut off");
  await page.click(".tabs >> text=Why not");
  await page.fill(".ask input", nasty);
  await page.keyboard.press("Enter");
  expect(await text(".answer.warning")).toContain(nasty);
  expect([await page.locator("img, i").count(), await page.title()]).toEqual([0, "<b>.jsonl - midca"]);
});

test("without --out, the page is handed to the browser", async () => {
  const cwd = folderWith({ browser: '#!/bin/sh\ncp "$1" partial && mv partial opened.html\n' });
  chmodSync(join(cwd, "browser"), 0o755);
  const { stdout } = midca(["view", SAMPLE], { cwd, env: { BROWSER: join(cwd, "browser") } });
  await until(() => existsSync(join(cwd, "opened.html")));
  rmSync(dirname(stdout.trim()), { recursive: true });
  expect(read(cwd, "opened.html")).toContain("to-the-vault");
});

test("a value is plotted with its surprises and repairs, and a click goes to the event or the cycle", async (context) => {
  const { page, text } = await open(context, [join(ROOT, "test/samples/trace-1-values.jsonl")]);
  expect(await page.locator("select option").allInnerTexts()).toEqual(["(charge)", "(tank)"]);
  await page.selectOption("select", "(tank)");
  const [expected, observed] = [0, 1].map((i) => page.locator(".plot .anomaly circle").nth(i));
  expect((await expected.boundingBox()).y).toBeLessThan((await observed.boundingBox()).y);
  await expected.click();
  expect(await text(".current")).toContain("(tank) was 4, where 5 was expected");
  expect(await text(".surprises")).toMatch(/\(tank\)\s+5\s+4/);
  expect(await text(".facts")).toContain("(tank) = 4");
  await page.locator(".plot .diamond").first().click();
  expect(await text("h2")).toBe("repair");
  await page.click(".plot", { position: { x: 10, y: 100 } });
  expect(await text(".current")).toContain("begins");
  await page.click(".facts .chip:has-text('(tank)')");
  expect(await text("aside")).toMatch(/History.*\(tank\) went from 6 to 4/s);
});

test("the plot keeps its fluent over a reload and a change of tab, and its menu leaves Left and Right to the steps", async (context) => {
  const { page, text } = await open(context, [sample("trace-1-values.jsonl")], { hash: "#step=20" });
  const first = await page.inputValue("select");
  await page.focus("select");
  await page.keyboard.press(first === "(tank)" ? "ArrowUp" : "ArrowDown");
  const chosen = await page.inputValue("select");
  expect(chosen).not.toBe(first);
  for (const key of ["ArrowRight", "ArrowLeft", "ArrowLeft"]) {
    await page.keyboard.press(key);
    expect(await page.inputValue("select")).toBe(chosen);
  }
  expect(await text(".current")).toContain("step 19 of");
  for (const tab of ["Model", "This step"]) await page.click(`.tabs >> text=${tab}`);
  expect(await page.inputValue("select")).toBe(chosen);
  await page.reload();
  expect(await page.getAttribute(".plot", "aria-label")).toBe(`${chosen} over time`);
});

test("the trace of a learner's trial opens on that trial, after the marked earlier ones", async (context) => {
  const cwd = copyOf(join(ROOT, "test/samples/experiment-1-garden"));
  midca(["trace", "trial", ".", "4", "--out", "t.jsonl"], { cwd });
  const { text } = await open(context, [join(cwd, "t.jsonl")]);
  expect(await text("aside")).toContain("earlier trial 3 begins");
  expect(await text(".current")).toMatch(/garden · cycle 1.*begins$/s);
});

const HOST = `
import { h, render } from "preact";
import { Viewer } from "./src/viewer/page/viewer.js";
import "./src/viewer/page/viewer.css";
window.heard = [];
const hear = (kind) => (...args) => heard.push([kind, ...args]);
window.show = (count) => {
  const run = { name: "live", warnings: [], events: events.slice(0, count), frames: [], marks: [], observed: {}, expected: {} };
  render(h(Viewer, { runs: [run], live: true, onFork: hear("fork"), onFact: hear("fact") }), document.querySelector("div"));
};
show(3);`;

test("inside another page it follows a growing run, calls back, and leaves that page's keys, URL and look alone", async (context) => {
  await build({ stdin: { contents: HOST, resolveDir: ROOT }, bundle: true, outfile: join(folder, "host.js") });
  writeFileSync(
    join(folder, "host.html"),
    `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="host.css"><h2 id="own">Host</h2><textarea></textarea><div style="height: 700px"></div>
    <script>events = [${read(SAMPLE).trim().split("\n")}]</script><script src="host.js"></script>`,
  );
  const { page, text } = await visit(context, join(folder, "host.html"));
  const grow = (count) => page.evaluate((count) => show(count), count);
  await grow(13);
  expect(await text(".current")).toContain("step 12 of 12");
  expect(await text("aside")).toContain("the world refused");
  await page.keyboard.press("ArrowLeft");
  await grow(20);
  await page.locator("textarea").pressSequentially("np/");
  await page.keyboard.press("Home");
  expect([await page.inputValue("textarea"), await text(".current small")]).toEqual([
    "np/",
    expect.stringContaining("step 11 of 19"),
  ]);
  await page.click("text=What if");
  await page.click(".facts .chip:has-text('(in hall)')");
  expect(await page.evaluate(() => heard)).toEqual([
    ["fork", 0, 11],
    ["fact", "(in hall)", 0, 11],
  ]);
  await page.keyboard.press("End");
  await grow(30);
  expect(await text(".current")).toContain("step 29 of 29");
  expect(page.url()).not.toContain("#");
  expect(await page.locator("#own").evaluate((own) => getComputedStyle(own).fontSize)).toBe("24px");
});
