import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent, expectationFailures, loadDomain, ProcessWorld, Random, readTrace } from "../../src/index.js";
import { folderWith, midca } from "../helpers.js";

const domain = await loadDomain("herbicide");

async function garden(kind, parameters = {}, options = {}) {
  const traces = { first: [], second: [], third: [] };
  const agent = new Agent(domain, {
    kind,
    planner: "embedded",
    metaPlanner: "embedded",
    listeners: [(event) => traces.first.push(event)],
    colleague: (name) => ({ listeners: [(event) => traces[name].push(event)], ...options[name] }),
    ...options.first,
  });
  const result = await agent.run(domain.generate(parameters, new Random(options.seed ?? 1)));
  const of = (type, who = "first") => traces[who].filter((event) => event.type === type);
  return { agent, result, of, said: (who) => of("message", who).filter(({ heard }) => !heard) };
}

test("goals are delegated before any planning fails, with a reason, and helpers accept and report", async () => {
  const { result, of, said } = await garden("delegates");
  expect(result).toMatchObject({ goals: 7, achieved: 7, failedActions: 0, stopped: "achieved" });
  expect(of("expectation-failure").map(({ action }) => action)).toEqual(Array(4).fill("intend"));
  expect(said("first")).toMatchObject(Array(4).fill({ act: "request", reason: expect.stringContaining("herbicide") }));
  const replies = [...said("second"), ...said("third")].map(({ act }) => act).sort();
  expect(replies).toEqual([...Array(4).fill("accept"), ...Array(4).fill("report")]);
  for (const who of ["first", "second", "third"]) {
    expect(of("world", who).flatMap(({ step }) => step?.split(" ")[1] ?? [])).not.toContain(
      who === "first" ? "second" : "first",
    );
    expect(of("repair", who)).toEqual([]);
  }
});

test("no one is asked for more than its herbicide and its own work leave room for", async () => {
  const { result, said } = await garden("delegates", { weeds: 8, spare: 1 });
  expect(
    said("first")
      .map(({ to }) => to)
      .sort(),
  ).toEqual(["second", "third"]);
  expect(result).toMatchObject({ achieved: 5, stopped: "suspended" });
});

test.each([1, 2, 3])("in garden %i, a refusal or a helper that never delivers loses no goal", async (seed) => {
  const achieved = {};
  for (const kind of ["alone", "delegates", "refused", "let-down"])
    achieved[kind] = (await garden(kind, { weeds: 6 }, { seed })).result.achieved;
  expect(achieved).toEqual({ alone: 3, delegates: 6, refused: 6, "let-down": 6 });
});

test("when every helper accepts and then leaves, the goals come back to the agenda", async () => {
  const leaves = { settings: { maxCycles: 1 } };
  const { agent, result, of, said } = await garden("delegates", { weeds: 5 }, { second: leaves, third: leaves });
  expect(said("second")[0].act).toBe("accept");
  expect(of("goal-operation").find(({ operation }) => operation === "resume").reason).toMatch(
    /did not deliver by cycle/,
  );
  expect(result).toMatchObject({ achieved: 3, stopped: "suspended" });
  expect(
    agent.state.agenda.filter(({ status }) => status === "suspended").map(({ declined }) => declined.length),
  ).toEqual([2, 2]);
});

test("a helper refuses what its budget does not allow", async () => {
  const { said } = await garden("delegates", {}, { second: { settings: { budget: 0 } } });
  expect(said("second").find(({ act }) => act === "refuse")).toMatchObject({
    reason: expect.stringContaining("budget"),
  });
});

test("each colleague's trace is written beside the first's, and can be studied", () => {
  const cwd = folderWith();
  const { stdout } = midca(["run", "herbicide", "--trace", "t.jsonl", "--meta-planner", "embedded"], { cwd });
  expect(stdout).toContain("goal delegated");
  expect(existsSync(join(cwd, "t.third.jsonl"))).toBe(true);
  expect([...readTrace(join(cwd, "t.second.jsonl"))].at(-1).event.result).toMatchObject({
    alsoMet: 4,
    stopped: "world-done",
  });
  const expectation = { name: "kept", before: "(pending ?g)", action: "intend", after: "(pending ?g)" };
  expect([...expectationFailures(expectation, readTrace(join(cwd, "t.jsonl")))]).toHaveLength(4);
});

test("an outside world is told whose turn it is, and may run a colleague itself", async () => {
  const cwd = folderWith({
    "agent.pddl": `(define (domain chores) (:requirements :typing) (:types person) (:constants ann bo - person)
      (:predicates (swept)) (:action sweep :parameters (?who - person) :effect (swept)))`,
    "problems/p.pddl": "(define (problem p) (:domain chores) (:goal (swept)))",
    "domain.yaml": "team: [ann, bo]\ndefaults: {budget: 0, colleagues: {bo: outside}}",
    "world.mjs": `import { createInterface } from "node:readline";
      let facts = [], events = [];
      for await (const line of createInterface({ input: process.stdin })) {
        const { agent, messages: [asked] = [] } = JSON.parse(line);
        const messages = asked ? [{ from: asked.to, act: "accept", goal: "(SWEPT)" }, { from: "bo", act: "request", goal: "(fly)" }] : [];
        const takes = asked?.act === "request" && agent === "ann";
        console.log(JSON.stringify({ facts, events, messages: takes ? messages : [] }));
        [facts, events] = takes ? [["(swept)"], ["(sweep bo)"]] : [facts, []];
      }`,
  });
  const chores = await loadDomain(cwd);
  const world = new ProcessWorld(`"${process.execPath}" "${join(cwd, "world.mjs")}"`);
  const spoken = [];
  const listeners = [(event) => event.type === "message" && spoken.push(`${event.from} ${event.act} ${event.goal}`)];
  const result = await new Agent(chores, { world, listeners, metaPlanner: "embedded" }).run(
    chores.problems()[0].problem,
  );
  await world.close();
  expect(spoken).toEqual(["ann request (swept)", "bo accept (SWEPT)", "bo request (fly)", "ann refuse (fly)"]);
  expect(result).toMatchObject({ achieved: 1, actions: 0 });
});

test("a shared world can be changed from outside", () => {
  const input = "set (invasive-at bed0-1)\ncycle 2\nstate invasive-at bed0-1\n";
  expect(midca(["run", "herbicide", "--step", "--meta-planner", "embedded"], { input })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("\n(invasive-at bed0-1)\n"),
  });
});
