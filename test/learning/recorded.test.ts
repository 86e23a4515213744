import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent, domainFromTexts, learn, loadKnowledge, parseDomain } from "../../src/index.js";
import { BLOCKS, edit, towers } from "../fixtures.js";
import { BELIEVED, EIGHT, kills } from "../gardens.js";
import { disagreement, folderWith, GARDEN, midca, ROOT, read, task } from "../helpers.js";

const TRAJECTORY = `(:trajectory
  (:state (free) (down a) (on b a) (on c b) (clear c) (down d) (clear d))
  (:action (unstack c b)) (:state (held c) (down a) (on b a) (clear b) (down d) (clear d))
  (:action (drop c)) (:state (free) (down c) (clear c) (down a) (on b a) (clear b) (down d) (clear d))
  (:action (unstack b a)) (:state (held b) (down c) (clear c) (down a) (clear a) (down d) (clear d))
  (:action (stack b c)) (:state (free) (down c) (on b c) (clear b) (down a) (clear a) (down d) (clear d))
  (:action (lift a)) (:state (held a) (down c) (on b c) (clear b) (down d) (clear d))
  (:action (stack a b)) (:state (free) (down c) (on b c) (on a b) (clear a) (down d) (clear d)))`;

const EMPTY = BLOCKS.replace(/\n +:precondition.*\n +:effect.*/g, ")").concat(")");
const files = (more) =>
  folderWith({ "m.pddl": EMPTY, "p.pddl": towers("abc d", "cba"), "t.traj": TRAJECTORY, ...more });

test("empty operators are learned from a trajectory", () => {
  const { stdout, stderr } = midca(["learn", "m.pddl", "p.pddl", "t.traj"], { cwd: files() });
  const { domain, problem } = task(BLOCKS, towers("abc de", "a"));
  expect(disagreement(domain, parseDomain(stdout).domain, problem)).toBeUndefined();
  expect(stderr).toContain("2 of 2 steps fit");
});

test("an agent that is given what `learn` found makes the edits itself, with the Meta-XPs that it has", async () => {
  const cwd = files();
  const domain = domainFromTexts({
    "agent.pddl": EMPTY,
    "world.pddl": BLOCKS,
    "problems/p.pddl": towers("abc d", "cba"),
  });
  const knowledge = learn(parseDomain(EMPTY), [{ problem: join(cwd, "p.pddl"), trajectory: join(cwd, "t.traj") }]);
  expect(knowledge.repairs).toHaveLength(4);
  const agent = new Agent(domain, { knowledge, planner: "embedded", metaPlanner: "embedded" });
  expect(knowledge.repairs).toEqual([]);
  const { achieved, goals } = await agent.run(domain.problems()[0].problem);
  expect(achieved).toBe(goals);
});

test("from too little, an operator is too strict and never too loose", () => {
  const cwd = files({ "t.traj": `${TRAJECTORY.split("\n").slice(0, 6).join("\n")})` });
  const { stdout, stderr } = midca(["learn", "m.pddl", "p.pddl", "t.traj"], { cwd });
  expect(parseDomain(stdout).domain.operators[2].precondition.parts).toContainEqual({
    kind: "atom",
    predicate: "down",
    args: ["?y"],
  });
  expect(stderr).toContain("lift: never seen");
});

test("a sound model comes back as it was written", () => {
  expect(midca(["learn", "m.pddl", "p.pddl", "t.traj"], { cwd: files({ "m.pddl": BLOCKS }) }).stdout).toBe(BLOCKS);
});

test.each([
  ["(drop c)", "(dorp c)", /t\.traj:4:\d+: unknown action "dorp"; did you mean "drop"/],
  ["(held a)", "(held z)", /t\.traj:7:\d+: unknown object "z"/],
  ["(:action (lift a))", "", /t\.traj:7:\d+: states and actions take turns/],
])("a mistake in a trajectory is placed: %s", (from, to, message) => {
  expect(
    midca(["learn", "m.pddl", "p.pddl", "t.traj"], { cwd: files({ "t.traj": edit(TRAJECTORY, from, to) }) }),
  ).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test("the trace of an agent that learned nothing teaches the blast, and the second gardener's spray does not mislead", () => {
  const cwd = folderWith();
  midca(["run", "plant-protection", "--agent", "standard", "--trace", "a.jsonl"], { cwd });
  midca(["run", "plant-protection", "second-gardener", "--trace", "b.jsonl"], { cwd });
  const learned = (...traces) =>
    midca(["learn", join(GARDEN, "agent.pddl"), ...traces.flatMap((file) => ["--trace", file])], { cwd }).stdout;
  expect(kills(parseDomain(learned("a.jsonl", "b.jsonl")).domain)).toEqual(kills(parseDomain(EIGHT).domain));
  expect(learned("b.jsonl")).toBe(BELIEVED);
});

const RUN = ["run", "plant-protection", "--meta-planner", "embedded", "--json"];

test("with a memory, a season in five runs ends as it does in one", () => {
  const cwd = folderWith();
  const whole = JSON.parse(midca([...RUN, "--save-model", "whole.pddl"], { cwd }).stdout);
  const parts = whole.problems.map(({ name }) =>
    JSON.parse(midca([...RUN, name, "--memory", "m.json", "--save-model", "parts.pddl"], { cwd }).stdout),
  );
  expect(read(cwd, "parts.pddl")).toBe(read(cwd, "whole.pddl"));
  const summary = ({ change, experiences }) => [change, experiences];
  expect(parts.flatMap(({ repairs }) => repairs.map(summary))).toEqual(whole.repairs.map(summary));
});

const SAMPLE = join(ROOT, "test/samples/memory-1.json");
const ROOMS = read(ROOT, "examples/outside-world/model.pddl");

test("a memory of version 1 opens whole", () => {
  const knowledge = loadKnowledge(SAMPLE, parseDomain(ROOMS));
  expect(knowledge.modelText()).toContain("(door ?here ?there) (opened ?here ?there))");
});

test("after the model is edited, its repairs are derived again from the remembered evidence", () => {
  const { repairs } = loadKnowledge(SAMPLE, parseDomain(edit(ROOMS, ":effect (opened ?here ?there)", ":effect (and)")));
  expect(repairs.map(({ change }) => change)).toEqual([
    "add effect (opened ?here ?there)",
    "add precondition (opened ?here ?there)",
  ]);
});

test.each([
  ["is about another domain", (text) => text],
  ["is damaged", (text) => text.slice(0, 100)],
  ["has format version 3", (text) => edit(text, '"version":1', '"version":3')],
])("a memory that %s is refused and left alone", (message, change) => {
  const file = join(folderWith(), "m.json");
  writeFileSync(file, change(read(SAMPLE)));
  expect(midca([...RUN, "--memory", file])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(read(file)).toBe(change(read(SAMPLE)));
});
