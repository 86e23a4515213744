import { describe, expect, test } from "vitest";
import { sharedPages } from "./pages.js";

const { open, run } = sharedPages();
const garden = (agent = "metacognitive") => run(agent, "plant-protection", "--agent", agent);
const drifting = () => run("drift", "plant-protection", "--set", "drift=0.5");
const overflows = (page, selector) =>
  page.$$eval(
    selector,
    (all) =>
      all.filter(
        (each) =>
          each.scrollWidth > each.clientWidth + 1 ||
          (each.matches(".node") && each.scrollHeight > each.clientHeight + 1),
      ).length,
  );

test("two clicks lead from the refused goal to the dead native, drawn beside what was expected", async (context) => {
  const { page, text, texts } = await open(context, [garden()]);
  await page.click("aside .link:has-text('goal rejected')");
  await page.click(".chain .link:has(b:text-is('discrepancy'))");
  expect(await text(".current")).toMatch(/native-at pos3-3\).* unexpectedly false/);
  const natives = (caption) => page.locator(`svg[aria-label=${caption}] .mark.green`).count();
  expect(await natives("expected")).toBeGreaterThan(await natives("observed"));
  const cell = await page.locator("svg[aria-label=expected] .differs").last().boundingBox();
  const [column, row] = await Promise.all(
    [0, 1].map((i) => page.locator(".coordinates text:text-is('3')").nth(i).boundingBox()),
  );
  const offset = (box, start, size) => Math.abs(box[start] + box[size] / 2 - cell[start] - cell[size] / 2) / cell[size];
  expect(Math.max(offset(column, "x", "width"), offset(row, "y", "height"))).toBeLessThan(0.3);
  await page.check("text=all facts");
  expect(await texts(".facts .chip")).toContain("(agent-at pos2-2)");
});

test("a repair shows its Meta-XP with bindings, the meta plan, FOIL's work and the PDDL", async (context) => {
  const { page, text } = await open(context, [garden()]);
  await page.click("aside .link.repair");
  expect(await page.locator(".graph .node").count()).toBe(8);
  expect(await page.locator(".graph .edge.taken").count()).toBe(3);
  expect(await text("body")).toMatch(/Verdict: a wrong operator.*an outside cause\s+\d+%/is);
  expect(await text(".node.removed")).toContain("the model of spray is incomplete");
  expect(await text(".reasoning")).toMatch(/\(learned spray.*\(perform-learning spray/s);
  expect(await text(".reasoning > div")).not.toMatch(/\?\w/);
  expect(await text(".foil")).toMatch(/:- adj_north\(\?to, \?pos\).*gain in bits/s);
  expect(await text(".diff")).toMatch(/\+\s+\(when \(adj_north/);
  for (const width of [380, 1024, 1536]) {
    await page.setViewportSize({ width, height: 800 });
    await expect.poll(() => overflows(page, "html, .pane, .diff, .diff > div, .node")).toBe(0);
  }
  await page.click(".edit .chip");
  expect(await text("h2")).toBe("discrepancy");
});

test("a click shows its result and keeps the toolbar in sight, and Back undoes it, but not a step by key", async (context) => {
  const { page, text, inSight } = await open(context, [garden()], { width: 1280, height: 800 });
  await page.click("aside .link.repair >> nth=-1");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowRight");
  const repair = await text(".current");
  expect(await inSight(".diff .added")).toBe(true);
  expect(await text(".diff")).not.toContain("adj_southeast");
  await page.click(".diff .more");
  expect(await text(".diff")).toContain("adj_southeast");
  await page.click(".chain .link:has(b:text-is('Meta-XP'))");
  expect([await inSight(".toolbar"), await inSight(".current"), await inSight(".graph")]).toEqual([true, true, true]);
  await page.goBack();
  expect(await text(".current")).toBe(repair);
  await page.goBack();
  expect(await text(".current")).toContain("figure-3 begins");
  await page.goForward();
  expect(await text(".current")).toBe(repair);
});

test("it follows the theme and keeps a chosen one, and in a narrow window a history opens in sight", async (context) => {
  const { page, text, inSight } = await open(context, [garden()], {
    hash: "#step=43",
    colorScheme: "dark",
    width: 380,
  });
  const brightness = () =>
    page.$eval(".viewer", (viewer) => Number(getComputedStyle(viewer).backgroundColor.match(/\d+/)[0]));
  expect(await brightness()).toBeLessThan(50);
  await page.click("text=Theme");
  await page.click(".fields .chip");
  expect(await inSight(".standing")).toBe(true);
  await page.reload();
  expect([(await brightness()) > 200, await text("aside h3")]).toEqual([true, expect.stringContaining("History")]);
  await page.evaluate(() => localStorage.clear());
});

test("the list is one stop for Tab, and the arrows and Enter work it", async (context) => {
  const { page, text } = await open(context, [garden()]);
  await page.focus(".overview input");
  for (const key of ["Tab", "ArrowDown", "ArrowDown", "ArrowDown", "Enter", "Tab"]) await page.keyboard.press(key);
  expect([await text("h2"), await text(":focus")]).toEqual(["repair", "This step"]);
});

test("a step names its goal, and why not answers for a clicked goal, a clicked step and a typed one", async (context) => {
  const { page, text, texts } = await open(context, [garden()], { hash: "#step=30" });
  expect(await text(".purpose")).toMatch(/For \(not \(invasive-at pos3-2\)\).*\(spray pos3-2\) needs/s);
  const answer = async (about) =>
    (await page.waitForSelector(`.card:has(h3:has-text('${about}')) .answer:not(.waiting)`)).innerText();
  await page.click(".tabs >> text=Why not");
  await page.click(".chip:text-is('(move pos2-2 pos2-3)')");
  expect(await answer("(move pos2-2 pos2-3)")).toContain("cost");
  expect(await texts(".version h4")).toEqual(["The agent's plan, cost 6", "The best plan with it, cost 7"]);
  await page.fill(".ask input", "spray pos2-5");
  await page.keyboard.press("Enter");
  expect(await answer("(spray pos2-5)")).toContain("(agent-at pos2-5)");
  await page.click(".unmet:has-text('rejected') .chip");
  expect(await answer("(not (invasive-at pos3-2))")).toContain("(native-at pos3-3)");
});

describe("two runs", () => {
  const both = () => [garden(), garden("standard")];
  const places = async (texts) => (await texts(".current small")).map((each) => each.replace(/ · step.*/, ""));

  test("stand side by side at 1000 px, and go to where they part and to where they act differently", async (context) => {
    const { page, texts, inSight } = await open(context, both(), { width: 1000 });
    await page.click("text=First difference");
    expect(await texts("h2")).toEqual(["verdict", "evaluation"]);
    const [left, right] = await Promise.all([0, 1].map((i) => page.locator(".run").nth(i).boundingBox()));
    expect([right.y, right.x > left.x + left.width]).toEqual([left.y, true]);
    await page.click("text=First differing action");
    expect(await texts(".current p")).toEqual([
      "(move pos3-3 pos2-4) was executed",
      "(move pos3-3 pos3-4) was executed",
    ]);
    await page.setViewportSize({ width: 420, height: 800 });
    await page.click(".other-run");
    expect([await texts(".current p"), await inSight(".current")]).toEqual([
      ["(move pos3-3 pos3-4) was executed"],
      true,
    ]);
  });

  test("stay in one problem and cycle, and warn when they are let drift apart", async (context) => {
    const { page, text, texts } = await open(context, both());
    for (const key of "nnn") await page.keyboard.press(key);
    expect(await places(texts)).toEqual(["spring · cycle 8", "spring · cycle 8"]);
    expect(await text("[role=status]")).toBe("");
    await page.uncheck("text=keep in step");
    await page.locator(".overview input").first().fill("3");
    expect(await text("[role=status]")).toBe("These are different problems: figure-3 and spring.");
    await page.waitForURL(/step=3.*linked=false/);
    await page.reload();
    expect(await page.isChecked("text=keep in step")).toBe(false);
    await page.check("text=keep in step");
    expect(await places(texts)).toEqual(["figure-3 · cycle 1", "figure-3 · cycle 1"]);
  });

  test("that are the same say so, and offer no difference", async (context) => {
    const { page, text } = await open(context, [garden(), garden()]);
    expect(await text("[role=status]")).toContain("The two runs are the same");
    expect(await page.locator(".comparison button:disabled").count()).toBe(2);
  });
});

test("in the model, an effect whose odds change stays the same effect, and the rival causes stand by each version", async (context) => {
  const { page, text } = await open(context, [drifting()], { hash: "#pane=model" });
  expect(await text(".literal:has-text('in the last version')")).toMatch(/chance 0\.\d+ in the last version/);
  expect(await page.locator(".gone:has-text('(not (invasive-at ?to))')").count()).toBe(0);
  expect(await text(".card:has(h3:has-text('Version 2')) .rivals")).toMatch(
    /a wrong operator\s+\d+%.*an outside cause/s,
  );
});

test("explained changes are kept apart from the real surprises", async (context) => {
  const { page, text } = await open(context, [drifting()]);
  const explained = page.locator("aside .link:has(b:text-is('explained change'))");
  expect(await explained.count()).toBe(0);
  const count = Number((await text("aside label")).match(/\d+/)[0]);
  await page.check("aside label");
  expect(await explained.count()).toBe(count);
  await explained.first().click();
  for (const key of ["ArrowRight", "p"]) await page.keyboard.press(key);
  expect(await text(".current.anomaly h2")).not.toBe("explained change");
});

test("a verdict is a landmark, to which its surprise leads, and a slip's meta goal does not deny the slip", async (context) => {
  const { page, text, texts } = await open(context, [drifting()]);
  await page.click("aside .link:has(b:text-is('discrepancy'))");
  await page.click(".verdict .link");
  expect(await text(".current")).toMatch(/^verdict.*on \(native-at pos3-3\): a wrong operator/is);
  expect(await texts("aside .link[aria-current=true] b")).toEqual(["verdict"]);
  await page.click("aside .link.anomaly:has-text('(invasive-at pos7-2) is unexpectedly true')");
  await page.click(".verdict .link");
  expect(await text(".current")).toContain("on (invasive-at pos7-2): chance");
  await page.click("aside .link:has(b:text-is('odds'))");
  const [odds, outcome] = ["odds", "meta goal achieved"].map(
    (label) => `.reasoning .link:has(b:text-is('${label}')) span`,
  );
  expect(await text(odds)).toContain("chance 0.8");
  expect(await text(outcome)).toBe(
    "(not (odds-unknown spray)): the agent has acted on its finding that spray sometimes does nothing",
  );
});

test("Back and a reload keep the operator, and the checkboxes outlast their cards", async (context) => {
  const { page, text } = await open(context, [drifting()], { hash: "#pane=model" });
  const operator = () => text("nav[aria-label=Operators] [aria-current=true]");
  const first = await operator();
  await page.click("nav[aria-label=Operators] .chip:has-text('move')");
  await page.click("aside .link.repair");
  await page.goBack();
  await expect.poll(operator).toMatch(/^move/);
  await page.reload();
  expect(await operator()).toMatch(/^move/);
  await page.goBack();
  await expect.poll(operator).toBe(first);

  await page.click("text=This step");
  const checked = () => page.$$eval("[type=checkbox]", (boxes) => boxes.map((box) => box.checked));
  const before = await checked();
  for (const label of ["all facts", "all seven fields", "explained change"])
    await page.click(`label:has-text('${label}')`);
  await page.click(".tabs >> text=Model");
  await page.reload();
  await page.click("text=This step");
  expect(await checked()).toEqual(before.map((each) => !each));
});
