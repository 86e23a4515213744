import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  domainFromTexts,
  embeddedPlanner,
  fork,
  parseDomain,
  readTrace,
  review,
  Simulator,
  stepsOf,
} from "../../src/index.js";
import { BLOCKS, DITHER, edit, towers } from "../fixtures.js";
import { BELIEVED, EIGHT } from "../gardens.js";
import { folderWith, GARDEN, midca, needsProgram, ROOT, read, runAgent, runTexts } from "../helpers.js";
import { randomRun } from "../random-runs.js";

const plain = (value) => JSON.parse(JSON.stringify(value));
const stepsIn = (events) => events.flatMap(({ type, step }) => (type === "world" ? step : []));
const firstSpray = (events) => events.find(({ type, step }) => type === "world" && step?.startsWith("(spray")).id;

async function forked({ domain, events }, options) {
  const trace = [];
  const result = await fork(domain, plain(events), { ...options, listeners: [(event) => trace.push(plain(event))] });
  return { ...result, domain, events: trace };
}

test("a fork at any step, with nothing changed, repeats the rest of the trace", async () => {
  const instructions = new Set();
  const repeats = async (seed, place, remembers) => {
    const knowledge = remembers ? (await randomRun(seed)).agent.knowledge : undefined;
    const run = await randomRun(seed, { knowledge });
    const { events, parting } = await forked(run, { at: place % run.events.length });
    expect(events).toEqual(run.events);
    expect(parting).toBeUndefined();
    for (const { type, instruction } of events) instructions.add(instruction?.kind ?? type);
  };
  await fc.assert(fc.asyncProperty(fc.nat(10_000), fc.nat(), fc.boolean(), repeats), { seed: 1, numRuns: 35 });
  expect([...instructions]).toEqual(
    expect.arrayContaining(["goal", "operation", "fact", "stop", "knowledge", "repair", "message"]),
  );
});

test("the gardener forked before its first spray with the true model spares the native", async () => {
  const run = await runAgent("plant-protection");
  const at = firstSpray(run.events);
  const result = await forked(run, { at, model: parseDomain(EIGHT) });
  expect(result.events.slice(1, at)).toEqual(plain(run.events.slice(1, at)));
  expect([result.original[0].stopped, result.forked[0].stopped]).toEqual(["lost", "rejected"]);
  expect(result.parting).toMatchObject({ problem: "figure-3", original: { event: at } });
  expect(
    result.events.flatMap(({ action, world }) => (action === "perceive" && world?.deleted) || []).join(),
  ).not.toContain("native");
  expect(result.knowledge.repairs).toEqual([]);
  expect([...review(stepsOf(result.events))]).toEqual([]);
  expect((await forked(result, { at: at + 50 })).events).toEqual(result.events);
});

test("an agent that is given a meta level just before it is surprised learns from that surprise", async () => {
  const run = await runAgent("plant-protection", ["figure-3"], { kind: "no-learning" });
  const { knowledge, events } = await forked(run, { at: firstSpray(run.events) + 1, kind: "metacognitive" });
  expect(knowledge.repairs).toHaveLength(1);
  expect([...review(stepsOf(events))].map(({ rivals }) => rivals[0].metaXp)).toEqual(["poor-action-model"]);
});

test("a model with more predicates is not surprised by the facts that the old one could not see", async () => {
  const richer = edit(
    edit(BLOCKS, "(free) (held ?x))", "(free) (held ?x) (worn ?x))"),
    "(not (free)) (held ?x)",
    "(not (free)) (held ?x) (worn ?x)",
  );
  const run = await runTexts(BLOCKS, richer, [towers("a b c", "abc")]);
  const afterLift = run.of("world")[0].id + 1;
  const {
    events,
    forked: [result],
  } = await forked(run, { at: afterLift, model: parseDomain(richer) });
  expect([result.stopped, events.filter(({ type }) => type === "expectation-failure")]).toEqual(["achieved", []]);
  expect([...stepsOf(events)].at(-1).after.world.tuples("worn")).toHaveLength(2);
});

test("a fact, a goal and a seed can each be changed, from that step on", async () => {
  const run = await runAgent("plant-protection", ["figure-3"]);
  const bare = await forked(run, { at: 1, facts: { "(native-at pos3-3)": false } });
  expect([run.agent.knowledge.repairs.length, bare.knowledge.repairs.length]).toEqual([1, 0]);
  const other = await forked(run, { at: 12, goals: ["(agent-at pos7-7)"], drop: ["(not (invasive-at pos3-2))"] });
  expect(other.forked[0]).toMatchObject({ stopped: "changed", alsoMet: 1, achieved: 2 });

  const lamps = await runAgent(folderWith(DITHER));
  const at = lamps.of("world")[4].id;
  const [again, once, twice] = await Promise.all([7, 7, 8].map((seed) => forked(lamps, { at, seed })));
  expect(stepsIn(once.events).slice(0, 5)).toEqual(stepsIn(lamps.events).slice(0, 5));
  expect(again.events).toEqual(once.events);
  expect(new Set([lamps, once, twice].map(({ events }) => stepsIn(events).join())).size).toBe(3);
});

test("an outside planner's answers come from the trace, until the runs part", async () => {
  let calls = 0;
  const prepare = (domain, setting) => (request) =>
    calls++ === 0
      ? { outcome: "plan", steps: ["(fly a)"], cost: 1 }
      : embeddedPlanner().prepare(domain, setting)(request);
  const run = await runTexts(BLOCKS, BLOCKS, [towers("abc", "cba")], { planner: { name: "shaky", prepare } });
  expect((await forked(run, { at: 30 })).events).toEqual(plain(run.events));
  expect(calls).toBe(2);
  const change = { at: 30, drop: ["(on a b)"] };
  await expect(forked(run, change)).rejects.toThrow(/"shaky" failed.*pass the planner in the fork's options/);
  expect((await forked(run, { ...change, planner: { name: "shaky", prepare } })).forked[0].stopped).toBe("changed");
});

test("a run in an outside world is repeated from its replies, and ends where it would need a new one", async () => {
  const world = () => new Simulator(parseDomain(EIGHT).domain);
  const run = await runAgent("plant-protection", [], { world: world() });
  const at = firstSpray(run.events);
  expect((await forked(run, { at })).events).toEqual(plain(run.events));
  const cut = await forked(run, { at, kind: "informed" });
  expect(cut).toMatchObject({
    cutShort: expect.stringContaining("cannot be rewound"),
    forked: [{ stopped: "interrupted" }],
  });
  expect(cut.parting.original.step).toBe("(spray pos3-2)");
  await expect(forked(run, { at, facts: { "(native-at pos3-3)": false } })).rejects.toThrow("cannot be rewound");
  expect((await forked(run, { at, kind: "informed", world: world() })).forked).toHaveLength(5);
  const harmless = new Simulator(parseDomain(BELIEVED).domain);
  await expect(forked(run, { at: at + 30, world: harmless })).rejects.toThrow(
    `started afresh, it replies differently at event ${at}`,
  );
});

test("a trace is not forked in another domain than its own", async () => {
  const { events } = await runAgent(folderWith(DITHER));
  const calm = domainFromTexts({ ...DITHER, "domain.yaml": "events: {trip: {}}" });
  await expect(fork(calm, events, { at: 60 })).rejects.toThrow(/not the one that made it.*at event \d+ \(world\)/);
});

test("the command writes the new trace, and says where the two part", () => {
  const cwd = folderWith();
  midca(["run", "plant-protection", "--trace", "t.jsonl"], { cwd });
  const args = ["trace", "fork", "t.jsonl", "--at", "spray", "--model", join(GARDEN, "world.pddl")];
  const { stdout, stderr } = midca([...args, "--out", "f.jsonl"], { cwd });
  expect(stdout, stderr).toMatch(
    /part in figure-3, cycle \d+:\n {2}t\.jsonl: \(spray pos3-2\).*\n {2}f\.jsonl: \(move.*figure-3 +2 of 3 goals.*lost +2 of 3 goals.*rejected/s,
  );
  expect([...readTrace(join(cwd, "f.jsonl"))].filter(({ event }) => event.type === "episode-end")).toHaveLength(5);

  const before = read(cwd, "t.jsonl");
  for (const [more, message] of [
    [["--out", "./t.jsonl"], "./t.jsonl: --out would replace this file"],
    [["--out", "g.jsonl", "--at", "99999"], "has no event 99999"],
    [["--out", "g.jsonl", "--at", "fly"], 'no action that matches "fly"'],
    [["--out", "g.jsonl", "--agent", "informd"], 'did you mean "informed"'],
    [["--out", "g.jsonl", "--goal", "(flies)"], 'unknown predicate "flies"'],
  ])
    expect(midca([...args, ...more], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect([read(cwd, "t.jsonl"), existsSync(join(cwd, "g.jsonl"))]).toEqual([before, false]);
  const old = midca(["trace", "fork", join(ROOT, "test/samples/trace-1.jsonl"), "--at", "5", "--out", "g.jsonl"], {
    cwd,
  });
  expect(old).toMatchObject({ status: 2, stderr: expect.stringContaining("release 0.1.0") });
});

test("the command starts an outside world only when it is told to", (context) => {
  needsProgram(context, "python3");
  const [cwd, out] = [join(ROOT, "examples/outside-world"), folderWith()];
  const command = ["--world-command", "python3 world.py"];
  midca(["run", "--model", "model.pddl", ...command, "problem.pddl", "--trace", join(out, "t.jsonl")], { cwd });
  const args = [
    "trace",
    "fork",
    join(out, "t.jsonl"),
    "--at",
    "1",
    "--agent",
    "standard",
    "--out",
    join(out, "f.jsonl"),
  ];
  expect(midca(args, { cwd }).stdout).toContain("cannot be rewound");
  const { stdout, stderr } = midca([...args, ...command, "--json"], { cwd });
  expect(JSON.parse(stdout).cutShort, stderr).toBeUndefined();
});

test("the command runs a folder's code only if the user points to it", () => {
  const files = Object.entries({ ...DITHER, "domain.ts": "export default {}" }).map(([path, text]) => [
    `lamps/${path}`,
    text,
  ]);
  const cwd = folderWith(Object.fromEntries(files));
  midca(["run", "lamps", "--trace", "t.jsonl"], { cwd });
  const args = ["trace", "fork", "t.jsonl", "--at", "20", "--out", "f.jsonl"];
  expect(midca(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("--domain FOLDER") });
  expect(midca([...args, "--domain", "lamps"], { cwd }).stdout).toContain("Their actions are the same.");
  expect(read(cwd, "f.jsonl")).toBe(read(cwd, "t.jsonl"));
});

test("a trace forks though its release worded the meta level's goals otherwise", async () => {
  const run = await runAgent("plant-protection", ["figure-3"]);
  const older = JSON.stringify(run.events)
    .replaceAll("(learned spray", "(taught spray")
    .replaceAll("has acted on", "is rid of");
  expect(older).toMatch(/taught.*is rid of/);
  const { events } = await forked({ ...run, events: JSON.parse(older) }, { at: run.events.length - 2 });
  expect(events).toEqual(plain(run.events));
});
