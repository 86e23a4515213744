import { join } from "node:path";
import { expect, test } from "vitest";
import { edit } from "../fixtures.js";
import { folderWith, midca, read } from "../helpers.js";
import { DRAFT, EXAMPLE } from "../repair/helpers.js";
import { sharedPages } from "./pages.js";

const { open, visit, traced, folder } = sharedPages();
const WORLD = ["--world", join(EXAMPLE, "world.pddl"), join(EXAMPLE, "round.pddl")];
const REPORT = join(folder, "report.html");
const example = () => traced("repair", ["repair", join(EXAMPLE, "draft.pddl"), ...WORLD, "--report", REPORT]);

/** The lines of the diff that are not of this kind. */
const linesBut = (page, kind) =>
  page.$$eval(`pre span:not(.${kind})`, (lines) =>
    lines.map(({ textContent }) => `${textContent.slice(2)}\n`).join(""),
  );

test("the example's report shows what reading added as a change, and its model has no unused function", async (context) => {
  example();
  const { page, text, texts } = await visit(context, REPORT);
  expect(await linesBut(page, "added")).toBe(DRAFT);
  expect(await texts("pre .added")).toContainEqual(expect.stringContaining(":parameters (?p - parcel ?r - room)"));
  expect(await text("h3:has-text('pickup') + p")).toContain("The draft had (?p - parcel).");
  expect(await linesBut(page, "removed")).not.toMatch(/weight|:functions|:numeric-fluents/);
});

test("the diff has both texts to the last parenthesis, and with no trace the page cites no event", async (context) => {
  const draft = `Here it is:\n\`\`\`\n${edit(DRAFT, "(in ?there)))", "(in ?there))")}\`\`\`\n`;
  const cwd = folderWith({ "draft.pddl": draft.replaceAll("\n", "\r\n") });
  const { stdout } = midca(["repair", "draft.pddl", ...WORLD, "--actions", "30", "--report", "r.html"], { cwd });
  const { page, text } = await visit(context, join(cwd, "r.html"));
  expect(await linesBut(page, "added")).toBe(draft);
  expect(await linesBut(page, "removed")).toBe(stdout.replaceAll("\r", ""));
  expect(await text("body")).toContain("the world took");
  expect(await text("body")).not.toMatch(/#|trace/);
});

test("the viewer's search finds each event that the report cites", async (context) => {
  const { page, text, texts } = await open(context, [example()]);
  const cited = [...read(REPORT).matchAll(/the world (?:took|refused) (\(.*?\)).*?, (#\d+)\]/g)];
  expect(cited.length).toBeGreaterThan(10);
  for (const [, step, id] of cited.filter((_, i) => i % 5 === 0)) {
    await page.fill("[type=search]", id);
    await page.click("aside .link");
    expect(await texts("aside .link")).toHaveLength(1);
    expect(await text(".current")).toContain(`step ${id.slice(1)} of`);
    expect(await text(".current")).toContain(step);
  }
  await page.fill("[type=search]", cited[0][2].slice(1));
  expect(await text("aside")).toContain(cited[0][1]);
  await page.fill("[type=search]", "#99999999");
  expect(await text("aside h3")).toMatch(/0 events/i);
});

test("the report follows its data-theme, or else the system", async (context) => {
  example();
  const { page } = await visit(context, REPORT, { colorScheme: "dark" });
  const isDark = (theme) =>
    page.$eval(
      "pre .added",
      (line, chosen) => {
        if (chosen) document.documentElement.dataset.theme = chosen;
        return Number(getComputedStyle(line).backgroundColor.match(/\d+/)[0]) < 100;
      },
      theme,
    );
  expect([await isDark(), await isDark("light")]).toEqual([true, false]);
  await page.emulateMedia({ colorScheme: "light" });
  expect(await isDark("dark")).toBe(true);
});
