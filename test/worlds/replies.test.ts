import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Agent, domainFromTexts, ProcessWorld, State } from "../../src/index.js";
import { shellQuote } from "../../src/node/shell.js";
import { REPLY } from "../../src/worlds/reply.js";
import { copyOf, folderWith, midca, ROOT } from "../helpers.js";

const domain = domainFromTexts({
  "agent.pddl": `(define (domain well) (:requirements :numeric-fluents) (:predicates (wet ?x)) (:functions (water))
    (:action draw :effect (increase (water) 1)))`,
  "problems/p.pddl": "(define (problem p) (:domain well) (:objects a) (:init (wet a) (= (water) 0)) (:goal (wet a)))",
});
const [{ problem }] = domain.problems();

const WRONG = {
  ok: ["yes", 0],
  events: ["(draw)", ["draw"]],
  goals: ["(wet a)", [["wet", "a"]]],
  messages: [[{ from: "bo", act: "shout", goal: "(wet a)" }]],
  reward: ["1"],
  time: [Number.NaN, "noon"],
  running: ["(draw)", ["draw"]],
  failed: [true, [1]],
  done: ["false"],
  actions: [3, ["draw"]],
  applicable: [{ "(draw)": true }, ["draw"]],
  visible: [true, "a", ["a", 2], ["(a)"]],
  complete: ["(wet ?)", ["wet"]],
  objects: [["key7"], { key7: 7 }, { "key 7": "key" }],
  withdrawn: ["(wet a)"],
  values: [[1], { water: 1 }, { "(water)": "1" }, { "(water)": null }],
  measures: [{ won: true }],
  view: ["north", { at: [0, 0] }],
};
const CASES = Object.entries(WRONG).flatMap(([field, values]) => values.map((value) => [field, value]));

/** Begins an episode in a world in code that always gives these fields. */
async function begun(fields) {
  const reply = () => ({ state: State.of(["(wet a)"]), ...fields });
  const agent = new Agent(domain, { metaPlanner: "embedded", world: { reset: reply, act: reply, wait: reply } });
  await agent.begin(problem);
  return agent;
}

/** A world in a process, whose reply to a reset is that reset's parameter, in Latin-1. */
function echo() {
  const cwd = folderWith({
    "w.mjs": `process.stdin.on("data", (line) => process.stdout.write(JSON.parse(line).parameters.reply + "\\n", "latin1"));`,
  });
  const world = new ProcessWorld(`${shellQuote(process.execPath)} w.mjs`, { cwd });
  onTestFinished(() => world.close());
  return (fields) =>
    world.reset(problem, "p.pddl", { seed: 1, parameters: { reply: JSON.stringify({ facts: [], ...fields }) } });
}

test("each field of the wrong shape from a world in code is an error that names it", async () => {
  expect([...Object.keys(WRONG), "facts"].sort()).toEqual(Object.keys(REPLY.shape).sort());
  for (const [field, value] of CASES)
    await expect(begun({ [field]: value })).rejects.toThrow(`its reply is wrong at "${field}`);
});

test("and so it is from a process", async () => {
  const reset = echo();
  const all = Object.fromEntries(CASES);
  const { exitStatus, message } = await reset(all).catch((error) => error);
  expect(exitStatus).toBe(4);
  for (const field of Object.keys(all)) expect(message).toContain(`is wrong at "${field}`);
  await expect(reset({ facts: ["(wet café)"] })).rejects.toThrow(/wrong at "facts" .*as UTF-8/);
});

test("a measure from a world in code that is no number is an error that names it", () => {
  const cwd = copyOf(join(ROOT, "starter"));
  const world = "({ simulator }) => Object.assign(simulator, { measures: () => ({ won: true }) })";
  writeFileSync(join(cwd, "domain.ts"), `export default { world: ${world} };`);
  const { status, stderr } = midca(["run", ".", "--agent", "standard", "--planner", "embedded"], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('"won" is not one')]);
});

test("null and unknown fields are passed over", async () => {
  const fields = { ...Object.fromEntries(Object.keys(WRONG).map((field) => [field, null])), note: "café" };
  expect(Object.values(await echo()(fields)).filter((value) => value !== undefined)).toEqual([expect.any(State)]);
  expect((await begun(fields)).state.world.has("(wet a)")).toBe(true);
});

test("a world in code may give values as a process does", async () => {
  expect((await begun({ values: { "(water)": 3 } })).state.world.value("(water)")).toBe(3);
});
