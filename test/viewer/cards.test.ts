import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { read } from "../helpers.js";
import { sample, sharedPages } from "./pages.js";

const { open, run, traced, folder } = sharedPages();
const eventsIn = (file) => read(file).trim().split("\n").map(JSON.parse);

const postDomain = (conditions) => `(define (domain post) (:requirements :typing) (:types house parcel)
  (:predicates (at ?h - house) (street ?a ?b - house) (left ?p - parcel ?h - house) (carrying ?p - parcel) (sunny))
  (:action walk :parameters (?a ?b - house) :precondition (and (at ?a) (street ?a ?b)) :effect (and (at ?b) (not (at ?a))))
  (:action collect :parameters (?p - parcel ?h - house) :precondition (and (at ?h) (left ?p ?h)) :effect (and (carrying ?p) (not (left ?p ?h))))
  (:action deliver :parameters (?p - parcel ?h - house) :precondition (and (at ?h) ${conditions}) :effect (and (left ?p ?h) (not (carrying ?p)))))`;
const HOUSES = Array.from({ length: 20 }, (_, i) => `h${i}`);
const round = (
  name,
  init,
) => `(define (problem ${name}) (:domain post) (:objects ${HOUSES.join(" ")} - house box - parcel)
  (:init (at h0) ${init} ${HOUSES.slice(1)
    .map((house, i) => `(street h${i} ${house}) (street ${house} h${i})`)
    .join(" ")}) (:goal (left box h0)))`;

/** Its second repair adds a precondition whose text the operator already has, in an effect. */
function post() {
  const files = {
    "model.pddl": postDomain("(sunny)"),
    "world.pddl": postDomain("(carrying ?p)"),
    "one.pddl": round("one", "(carrying box)"),
    "two.pddl": round("two", "(left box h1)"),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return run("post", "--model", "model.pddl", "--world", "world.pddl", "one.pddl", "two.pddl");
}

test("a later repair shows its own edit and evidence, which says that the step was refused", async (context) => {
  const { page, texts, text } = await open(context, [post()]);
  await page.click("aside .link.repair >> nth=0");
  expect(await texts(".edit")).toEqual([
    expect.stringMatching(/^no precondition \(sunny\)\s+accepted \(deliver box h1\)$/),
  ]);
  await page.click("aside .link.repair >> nth=1");
  expect(await texts(".edit")).toEqual([
    expect.stringMatching(/^precondition \(carrying \?p\)\s+refused \(deliver box h0\)/),
  ]);
  expect(await text(".diff .added mark")).toContain("(carrying ?p)");
});

test("the model has each operator's versions, each literal's evidence, and the explanation behind each version", async (context) => {
  const { page, text, texts } = await open(context, [post()], { hash: "#pane=model" });
  expect(await texts("nav[aria-label=Operators] .chip")).toEqual(["deliver 3 versions", "walk", "collect"]);
  expect(await text(".literal:has(.gone)")).toMatch(
    /\(sunny\).*true in 0 of 3 accepted.*removed in version 2\s+accepted/s,
  );
  const added = ".literal:has(code.achieved)";
  expect(await text(added)).toMatch(
    /\(carrying \?p\).*true in 3 of 3 accepted; false in (\d) of \1 refused.*added in version 3\s+refused/s,
  );
  expect(await text(".literal:has-text('(left ?p ?h)')")).toContain("came about in 3 of 3");
  expect(await text("h3:has(.in-force)")).toContain("Version 1");
  expect(await text(".card:has(h3:has-text('Version 3'))")).toContain("missing-precondition");
  await page.click(`${added} .chip`);
  expect(await text(".current")).toContain("the world refused (deliver box h0)");
});

test("the mental state is not pushed down by the facts, whose hidden ones open", async (context) => {
  const { page, inSight } = await open(context, [post()], { width: 600, height: 700 });
  expect(await inSight(".card:has(h3:has-text('Mental state')) h3")).toBe(true);
  await page.click(".facts >> text=and 32 more");
  expect(await page.locator(".facts .chip:has-text('street')").count()).toBe(38);
});

test("three agents have three colours, and each trace names the others", async (context) => {
  const { page, text } = await open(context, [run("team", "herbicide"), join(folder, "team.second.jsonl")]);
  const colours = await page.$$eval(".run:first-child .picture .mark", (marks) =>
    marks
      .filter((mark) => mark.textContent.includes("gardener"))
      .map((mark) => getComputedStyle(mark.querySelector("circle")).fill),
  );
  expect(new Set(colours).size).toBe(3);
  expect(await text(".run:first-child .name")).toContain("team.second.jsonl and team.third.jsonl");
  expect(await text(".run:last-child .name")).toContain("team.jsonl and team.third.jsonl");
});

const grid = () => traced("grid", ["run", "constrained-grid", "--agent", "improved"]);

test("an arbiter's decision shows each test with its numbers, its cell, and whether it was slow", async (context) => {
  const { page, text } = await open(context, [grid()]);
  expect(await text(".current")).toContain("slow decision");
  expect(await text("tr.settled")).toMatch(/worth its cost.*untried/s);
  expect(await page.locator("svg .path").count()).toBe(1);
  expect(await page.locator("h3:has-text('Mental state')").count()).toBe(0);
  const events = eventsIn(grid());
  const fast = events.find(
    (event, i) => event.slow === false && event.reward < 0 && event.averageReward && events[i - 1].slow,
  );
  await page.locator(".overview input").fill(String(fast.id));
  expect(await page.textContent(".here")).toContain(`at ${fast.state.replace(",", ", ")}`);
  expect(await text(".card:has(tr.settled)")).toMatch(/against a yardstick of -\d.*no average/s);
  const look = (label) =>
    page.$eval(`.ticks [title^=${label}]`, (tick) => [getComputedStyle(tick).backgroundColor, tick.offsetHeight]);
  const [quick, slow] = [await look("fast"), await look("slow")];
  expect([quick[0] !== slow[0], quick[1] < slow[1]]).toEqual([true, true]);
});

test("a long list says which rows it shows, and gives those before and after", async (context) => {
  const { page, text } = await open(context, [grid()], { hash: "#step=500&search=decision" });
  const extent = async () => (await text("aside .extent")).match(/\d+/g).map(Number);
  const [from, to, all] = await extent();
  expect([await text("aside h3"), await page.locator("aside .link").count()]).toEqual([
    expect.stringContaining(`${all} events`),
    to - from + 1,
  ]);
  await page.click(`text=${from - 1} earlier`);
  await page.click(`text=${all - to} later`);
  expect(await extent()).toEqual([from - 100, to + 100, all]);
});

test("a conversation opens at its first turn, and shows every turn, its waits and the belief, all as text", async (context) => {
  const file = traced("chat", ["chat", "blocksworld", "towers-1"], { input: "<b>hello</b>\nstatus\nplan\nlearned\n" });
  const { page, text, texts, inSight } = await open(context, [file]);
  const turns = eventsIn(file).filter(({ type }) => type === "turn");
  expect(await text(".current")).toContain(`step ${turns[0].id} of`);
  expect([(await texts(".turn")).length, turns.length > 6]).toEqual([turns.length, true]);
  expect(await text(".turn.user")).toBe("<b>hello</b>");
  await page.click("aside .link:has(b:text-is('wait'))");
  expect(await text(".current")).toContain("the Talker waited");
  expect(await texts(".belief li")).toEqual(["(on b c) is achieved", "(on a b) is achieved"]);
  await page.click("aside .link:has-text('talker') >> nth=-1");
  expect(await inSight(".turn[aria-current=true]")).toBe(true);
  await page.getByRole("searchbox").fill("belief");
  await page.click("aside .link >> nth=-1");
  expect(await text(".current p")).toMatch(/^[^[{"]*goals: \(on b c\) is achieved[^[{"]*$/);
});

test("in a run with time, each step is drawn as planned and as it ran, and a click leads to it", async (context) => {
  const file = run("warehouse", "warehouse");
  const last = eventsIn(file).findLast(({ type }) => type === "world");
  const { page, text } = await open(context, [file], { hash: `#step=${last.id}` });
  const row = page.locator(".schedule g[data-outcome=cancelled]");
  expect(await row.locator("title").textContent()).toMatch(/^\(drive ant yard south\): planned .* ran .* cancelled$/);
  const [planned, actual] = await Promise.all([".planned", ".actual"].map((each) => row.locator(each).boundingBox()));
  expect(actual.width).toBeGreaterThan(2 * planned.width);
  await row.click();
  expect(await text(".current")).toContain("(drive ant yard south) was started");
});

test("the tree of tasks is opened at the step that is being taken", async (context) => {
  const file = run("tasks", "blocksworld-htn", "meddled");
  const { id } = eventsIn(file).find(({ step }) => step === "(unstack e c)");
  const { texts } = await open(context, [file], { hash: `#step=${id}` });
  const rows = (await texts(".task-tree li")).map((each) => each.replace(/\s+/g, " ").toLowerCase());
  expect(rows).toEqual(
    expect.arrayContaining([
      "done (uncover b) by lift-off",
      "under way (uncover c) by lift-off",
      "next (unstack e c)",
      "to do (put-on d c) by dig-and-stack",
    ]),
  );
});

test("an open world's map grows as the agent sees more of it", async (context) => {
  const file = sample("trace-1-open-world.jsonl");
  const replies = eventsIn(file).filter(({ view }) => view);
  const cellsAt = async ({ id, view }) => {
    const { page, text } = await open(context, [file], { hash: `#step=${id}` });
    expect(await page.locator(".map").getAttribute("aria-label")).toContain(`the agent at ${view.at.join(", ")}`);
    expect(await text(".map-legend")).toContain(view.cells[3][3]);
    return (await page.locator(".map").innerHTML()).match(/h1v1/g).length;
  };
  const places = replies.flatMap(({ view: { corner, cells } }) =>
    cells.flatMap((row, y) => row.map((_, x) => `${corner[0] + x} ${corner[1] + y}`)),
  );
  expect([await cellsAt(replies[0]), await cellsAt(replies.at(-1))]).toEqual([49, new Set(places).size]);
});
