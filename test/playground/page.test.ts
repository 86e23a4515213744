import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { FIREFOX, launchFirefox } from "../../scripts/firefox.mjs";
import { domainFromTexts } from "../../src/browser.js";
import { Agent, loadDomain, parseDomain } from "../../src/index.js";
import { finalRepair } from "../../src/playground/page/ending.js";
import { untestedDifferences } from "../../src/playground/worker/untested.js";
import { folderWith, midca, needs, ROOT, read, runAgent } from "../helpers.js";
import { BLOCKS, BROKEN, sharedPlayground } from "./driver.js";

const { folder, builtPage, open } = sharedPlayground();

test("a new user deletes an effect, sees it repaired, asks why not, and forks", async (context) => {
  const { page, texts, press, choose, sees, type, save } = await open(context);
  await choose("Problem", "towers-1");
  await type(BROKEN);
  expect(await texts(".unlike")).toEqual([expect.stringContaining(":effect (and (on ?x ?y) (hand-empty)")]);
  await press("Run");
  await sees(".status", /Done\. (\d+) of \1 goals met, \d+ actions, 1 repair/);
  await sees(".current", /repair.*stack: add effect \(clear \?x\)/s);
  await sees(".advice", /on problems like these \(confidence \d+%\)/);
  expect(await page.locator(".picture .mark").count()).toBeGreaterThan(0);

  await press("Why not");
  await page.fill(".ask input", "(stack a a)");
  await page.keyboard.press("Enter");
  await sees(".answer", /\(stack a a\).*\((holding|clear) a\)/s);

  await press("What if");
  await choose("When", { label: "at the start" });
  await choose("Believing", "the true model");
  await press("Fork and compare");
  await sees(".status", /Done\..* 1 repair\. What if the model is replaced\? .* 0 repairs/);
  const [left, right] = await Promise.all([0, 1].map((i) => page.locator(".run").nth(i).boundingBox()));
  expect([right.y, right.x > left.x]).toEqual([left.y, true]);
  expect(midca(["trace", "summary", await save("Save the fork's trace")]).stdout).toContain("towers-1");
});

test("a paused run is changed by clicks, and a change that does not fit is refused", async (context) => {
  const { page, press, choose, sees, save } = await open(context);
  await choose("Problem", "towers-1");
  await press("Step");
  await sees(".status", /Paused\. 1 action,/);
  await press("Change a fact or a goal");
  await page.fill("[aria-label='Add a goal']", "on c nowhere");
  await page.keyboard.press("Enter");
  await press("Change this run");
  await sees(".what-if [role=alert]", /nowhere/);
  await page.click(".token:text-is('(on c nowhere)')");
  await page.click("fieldset:has-text('Goals') .token:text-is('(on a b)')");
  await page.click(".token:text-is('(clear c)')");
  await press("Change this run");
  await press("Resume");
  await sees(".status", /Done\. 0 of 2 goals/);
  const events = read(await save("Save the trace"))
    .trim()
    .split("\n")
    .map(JSON.parse);
  expect(events.flatMap(({ instruction }) => instruction ?? [])).toMatchObject([
    { fact: "(clear c)", truth: false },
    { operation: { operation: "drop", goal: "(on a b)" } },
  ]);
});

test("a domain's code runs in the page, with the same trace as in Node", async (context) => {
  const { page, press, choose, sees, save, upload } = await open(context);
  await choose("Domain", "garden-robot");
  await choose("Problem", "monday");
  await press("Run");
  await sees(".status", /Done/);
  const trace = read(await save("Save the trace"));
  const { events } = await runAgent("garden-robot", ["monday"]);
  expect(trace.trim().split("\n").slice(1)).toEqual(events.slice(1).map((event) => JSON.stringify(event)));
  expect(read(await save("Save the learned model"))).not.toBe(read(ROOT, "domains/garden-robot/agent.pddl"));

  await choose("Domain", "your-own");
  await upload({ "cut.jsonl": trace.slice(0, -20) });
  await sees(".screen", /cut\.jsonl.*is cut off/s);
  await page.waitForSelector(".picture .mark");
  await upload({ "bad.jsonl": trace.replace("\n", "\nnonsense\n") });
  await sees("[role=alert]", /^bad\.jsonl:2:1: this line is not JSON/);
  await sees(".screen", /cut\.jsonl.*is cut off/s);
});

test("errors are shown in place, and edits survive a reload and go into a saved page", async (context) => {
  const { page, text, texts, sees, type, save } = await open(context);
  const hostile = "</script><img src=x onerror=alert(1)>";
  await type(`; ${hostile}\n${BLOCKS.replace(":precondition (holding ?x)", ":precondition (holdin ?x)")}`);
  await sees(".remarks", /agent\.pddl:14:\d+ .*did you mean "holding"/);
  expect(await text(".cm-lintRange-error")).toContain("holdin");
  await page.click("[role=tab]:has-text('Meta-XPs')");
  await type(read(ROOT, "meta-xps/poor-action-model.yaml").replace("explains:", '"<img src=x>": 1\nexplains:'));
  await page.reload();
  await page.click(".remarks button");
  await page.keyboard.press("Control+ArrowRight");
  expect(await page.evaluate(() => getSelection().anchorNode.parentElement.closest(".cm-line").textContent)).toContain(
    "holdin ",
  );
  const saved = await save("Save this page with its edits");
  await page.evaluate(() => localStorage.clear());
  await page.goto(pathToFileURL(saved).href);
  expect((await texts(".cm-line"))[0]).toBe(`; ${hostile}`);
  await type(BLOCKS);
  await sees(".remarks", /poor-action-model\.yaml:7:1 unknown setting "<img src=x>"/);
  expect(await page.locator("img:not(.cm-widgetBuffer)").count()).toBe(0);
});

test("opened files make a domain, whose rough draft is repaired and then runs", async (context) => {
  const { page, text, press, sees, upload } = await open(context);
  const report = page.frameLocator("iframe").locator("body");
  const names = ["draft.pddl", "world.pddl", "round.pddl"];
  await upload(Object.fromEntries(names.map((name) => [name, read(ROOT, "examples/draft", name)])));
  await sees(".remarks", /agent\.pddl:\d+/);
  await press("Theme");
  await press("Repair as a draft");
  expect(await report.innerText()).toContain("(not (locked ?there))");
  expect(await report.evaluate((body) => getComputedStyle(body).colorScheme)).toBe("dark");
  await page.keyboard.press("Control+Enter");
  expect([await text(".status"), await page.locator("pre[role=alert]").count()]).toEqual([
    expect.stringMatching(/^Done/),
    0,
  ]);
  await press("Use the repaired model");
  await press("Run");
  await sees(".status", /Done\. (\d+) of \1 goals? met, \d+ actions, 0 repairs/);
  await press("File");
  await press("Show the last repair's report");
  expect(await report.innerText()).toContain("(not (locked ?there))");
});

test("each Step takes an action, a bad file leaves the run, and its fork does not call a stopped run done", async (context) => {
  const { page, press, sees, upload } = await open(context);
  // The first problem takes four, so the fifth is the first of the next.
  for (let count = 1; count <= 5; count++) {
    await press("Step");
    await sees(".status", new RegExp(`Paused\\..* ${count} actions?,`));
    if (count > 2) continue;
    await upload({ "bad.jsonl": ["", "{}\n"][count - 1] });
    await sees("pre[role=alert]", /^bad\.jsonl/);
  }
  await sees(".current", /towers-2/);
  await press("Stop");
  await press("What if");
  await page.keyboard.press("Control+Enter");
  await press("Fork and compare");
  await sees(".status", /^Stopped\..* 5 actions.*What if nothing changes\? Done\. /);
});

test("on a phone, an error leaves the editor; a run ends on its final repair, with the focus and with what it did not test", async (context) => {
  const { page, text, inSight, press, choose, sees, type } = await open(context, builtPage(), {
    width: 420,
    height: 700,
  });
  const focused = () => page.evaluate(() => document.activeElement.className);
  await choose("Problem", "towers-1");
  await type(BLOCKS.slice(0, -20));
  for (const button of ["Run", "Step"]) {
    await press(button);
    await sees("pre[role=alert]", /agent\.pddl:\d+/);
    await expect.poll(() => page.locator(".status").count()).toBe(0);
    expect(await inSight(".editor")).toBe(true);
  }
  await type(
    BROKEN.replace("(not (clear ?x)) (not (hand-empty)))))", "(not (clear ?x)))))")
      .replace("(holding ?x) (clear ?y))", "(holding ?x))")
      .replace("(and (on-table ?x) (clear ?x)", "(and (clear ?x)"),
  );
  await page.keyboard.press("Control+Enter");
  await sees(".status", /Done\..* 2 repairs/);
  await sees(".current", /repair.*stack: add effect \(clear \?x\)/s);
  expect(await focused()).toBe("screen");
  expect((await text(".untested")).match(/lacks[^.]*/g)).toEqual([
    "lacks the effect (on-table ?x) of put-down, but the agent never took put-down",
    "lacks the precondition (clear ?y) of stack, but it held at every try",
  ]);
  await press("What if");
  await press("Cancel");
  await expect.poll(focused).toBe("screen");
});

test("an effect that the agent could not foresee is not called untested", async () => {
  const model = (effect) => `(define (domain d) (:requirements :adl) (:predicates (done) (lit) (wind))
    (:action go :parameters () :effect (and (done) ${effect})))`;
  const truth = model("(when (wind) (lit))");
  const problem = "(define (problem p) (:domain d) (:init) (:goal (done)))";
  const untested = async (after) => {
    const events = [];
    const domain = domainFromTexts({ "agent.pddl": model(""), "world.pddl": model(after), "problems/p.pddl": problem });
    const agent = new Agent(domain, {
      kind: "standard",
      planner: "embedded",
      listeners: [(each) => events.push(each)],
    });
    await agent.run(domain.problems()[0].problem);
    return untestedDifferences(agent.knowledge.model, parseDomain(truth).domain, events);
  };
  expect(await untested("")).toEqual([expect.stringMatching(/lacks the effect \(when .* never have changed/)]);
  // To the agent, this world looks like one whose wind it cannot see.
  expect(await untested("(lit)")).toEqual([]);
});

test("the final repair is neither a guess that was withdrawn, nor the withdrawal", () => {
  const repair = (id, operator, edits) => ({
    id,
    type: "repair",
    repair: { operator, change: "", edits: Object.entries(edits).map(([text, isNew]) => ({ text, isNew })) },
  });
  const events = [repair(0, "a", { p: true }), repair(1, "a", { q: true }), repair(2, "b", { r: true })];
  expect(finalRepair(events).id).toBe(2);
  expect(finalRepair([...events, repair(3, "b", {})]).id).toBe(1);
  expect(finalRepair([events[2], repair(3, "b", {})])).toBeUndefined();
});

test("Why not answers for each step that it offers, from the first step on and in a team", async (context) => {
  const { page, texts, press, choose, sees } = await open(context);
  await choose("Domain", "plant-protection");
  await press("Step");
  await press("First step");
  await press("Why not");
  // This garden has no one to warn.
  await expect
    .poll(() => texts("[title='Ask why not']"))
    .toEqual(["(move pos0-0 pos0-1)", "(move pos0-0 pos1-0)", "spray"]);
  await press("spray");
  await sees(".answer", /\(spray .* was not possible then/);

  await choose("Domain", "herbicide");
  await press("Step");
  await press("Why not");
  await page.waitForSelector("[title='Ask why not']");
  const actors = (await texts("[title='Ask why not']")).flatMap((step) => step.split(" ")[1] ?? []);
  expect([...new Set(actors)]).toEqual(["first"]);
});

test("a folder opens first; by keyboard, its endless search is begun, typed beside, and stopped", async (context) => {
  const own = folderWith({
    "agent.pddl": BLOCKS,
    "problems/p.pddl": read(ROOT, "domains/blocksworld/problems/towers-1.pddl"),
    "domain.yaml": "defaults: { planner: endless }",
    "forever.ts": "export function forever(): never { for (;;); }",
    "domain.ts": `import { forever } from "./forever.js";
      export default { planners: [{ name: "endless", prepare: () => forever }] };`,
  });
  expect(midca(["playground", own, "--out", join(own, "page.html")]).status).toBe(0);
  const { page, sees } = await open(context, join(own, "page.html"));
  const keys = async (...each) => {
    for (const key of each) await page.keyboard.press(key);
  };
  await page.focus("[aria-label=Speed]");
  await keys("Tab", "Enter");
  await sees(".current", /cycle 1/);
  await page.focus("[role=tab]");
  await keys("ArrowRight", "Tab", ")");
  await sees(".remarks", /world\.pddl:1:1/);
  await sees(".status", /Running/);
  await keys(...Array(5).fill("Shift+Tab"), "Shift+Tab", "Enter");
  await sees(".status", /Stopped\. 0 actions/);
});

test.each(["arsonist", "mortar", "nbeacons"])("the world of %s can be changed from outside", async (name) => {
  const domain = await loadDomain(name);
  const agent = new Agent(domain, { planner: "embedded", metaPlanner: "embedded" });
  await agent.begin(domain.problems()[0].problem);
  const [fact] = agent.state.world.facts();
  agent.intervene(fact, false);
  while (agent.snapshot.cycle < 2 || agent.phase === "perceive") await agent.step();
  expect(agent.state.world.has(fact)).toBe(false);
});

test("a domain whose world is a command, or whose code does not compile, is refused", () => {
  const out = join(folderWith(), "page.html");
  const broken = folderWith({ "agent.pddl": BLOCKS, "domain.ts": "export default {" });
  for (const [domain, reason] of [
    ["taxi", /its world is a command/],
    [broken, /domain\.ts: cannot be bundled/],
  ])
    expect(midca(["playground", domain, "--out", out])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(reason),
    });
  expect(read(builtPage())).not.toContain('"name":"taxi"');
});

test("in Firefox too, a broken model is repaired and the run is forked", async (context) => {
  needs(context, FIREFOX, "Firefox");
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const [page] = await browser.pages();
  const sees = (pattern) =>
    expect
      .poll(() => page.evaluate(() => document.getElementById("app").textContent), { timeout: 30_000 })
      .toMatch(pattern);
  const press = (name) => page.click(`::-p-xpath(//button[text()="${name}"])`);
  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(pathToFileURL(builtPage()).href);
  writeFileSync(join(folder, "agent.pddl"), BROKEN);
  await (await page.$("[type=file]")).uploadFile(join(folder, "agent.pddl"));
  await page.waitForSelector(".unlike");
  await page.select("[aria-label=Problem]", "towers-1");
  await press("Run");
  await sees(/Done\..*stack: add effect \(clear \?x\)/s);
  await press("What if");
  await page.click("::-p-xpath((//fieldset)[2]/button[text()='(on a b)'])");
  await press("Fork and compare");
  await sees(/Done\. 2 of 2 goals.*What if \(on a b\) is dropped\? 1 of 2 goals/);
});

test("a domain with durative actions runs in the page, with its schedule", async (context) => {
  const { page, press, choose, sees } = await open(context);
  await choose("Domain", "warehouse");
  await choose("Problem", "rounds");
  await press("Run");
  await sees(".status", /Done\. 3 of 3 goals met.*2 repairs/);
  expect(await page.locator(".schedule .actual").count()).toBeGreaterThan(5);
});
