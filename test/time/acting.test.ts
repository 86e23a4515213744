import { join } from "node:path";
import { expect, test } from "vitest";
import { fork, loadKnowledge, newEditsOf, parseDomain, Simulator, saveKnowledge } from "../../src/index.js";
import { edit } from "../fixtures.js";
import { folderWith, ROOT, read, runAgent, runTexts } from "../helpers.js";
import { KILN, pots, warehouse } from "./tasks.js";

const plain = (value) => JSON.parse(JSON.stringify(value));
let shared = null;
const inWarehouse = () => {
  shared ??= runAgent("warehouse");
  return shared;
};

test("two robots work at once, and each kind of overrun gets its own diagnosis", async () => {
  const { results, of, agent, events } = await inWarehouse();
  expect(results.map(({ stopped }) => stopped)).toEqual(["achieved", "achieved", "achieved"]);
  expect(of("world").some(({ running }) => running.length === 2)).toBe(true);
  for (const name of ["wrong-duration", "ordinary-variation", "stuck-step", "wrong-timing"])
    expect(JSON.stringify(events.slice(1))).toContain(`"${name}"`);
  expect(of("world").flatMap(({ cancel }) => cancel ?? [])).toEqual([
    expect.stringMatching(/^\(pass /),
    "(drive ant yard south)",
  ]);
  expect(agent.knowledge.repairs.map((repair) => [repair.change, newEditsOf(repair).length])).toEqual([
    ["add condition (over all (at ?r ?p))", 1],
    ["make the duration (= ?duration (/ (distance ?from ?to) (speed ?r)))", 1],
  ]);
});

test("a fork in the middle of a step repeats the trace", async () => {
  const { domain, events, of } = await inWarehouse();
  const trace = [];
  await fork(domain, plain(events), { at: of("world")[20].id, listeners: [(event) => trace.push(plain(event))] });
  expect(trace).toEqual(plain(events));
});

test("a memory keeps the timings, so that the repairs can be derived again for an edited draft", async () => {
  const [{ agent }, file] = [await inWarehouse(), join(folderWith(), "memory.json")];
  saveKnowledge(agent.knowledge, file);
  const knowledge = loadKnowledge(file, parseDomain(warehouse("agent.pddl")));
  expect([knowledge.modelText(), knowledge.findings]).toEqual([agent.knowledge.modelText(), agent.knowledge.findings]);
  const edited = loadKnowledge(file, parseDomain(edit(warehouse("agent.pddl"), "?duration 5", "?duration 7")));
  const again = await runAgent("warehouse", ["vault"], { knowledge: edited });
  expect(again.agent.knowledge.modelText()).toContain("(/ (distance ?from ?to) (speed ?r))");
});

test("the sample of a memory with timings opens whole", () => {
  const [sample, file] = [join(ROOT, "test/samples/memory-2-time.json"), join(folderWith(), "memory.json")];
  saveKnowledge(loadKnowledge(sample, parseDomain(warehouse("agent.pddl"))), file);
  expect(JSON.parse(read(file))).toMatchObject(JSON.parse(read(sample)));
});

/** The kiln, with each reply passed through a function. */
function kiln(change, options) {
  const world = new Simulator(parseDomain(KILN).domain, options);
  const methods = ["reset", "act", "wait", "cancel"].map((name) => [
    name,
    (...args) => change(world[name](...args), name, world),
  ]);
  return Object.fromEntries(methods);
}

const runIn = (world, model = KILN, problem = pots()) => runTexts(model, KILN, [problem], { world });

test.each([
  ["turns its clock back", (reply) => ({ ...reply, time: reply.time > 5 ? 1 : reply.time }), /clock went back from/],
  [
    "ends a step twice",
    (reply) => (reply.time > 5 ? { ...reply, failed: ["(fire cup)"] } : reply),
    /\(fire cup\) has failed, though that has ended already/,
  ],
  [
    "revives a step",
    (reply) => (reply.time > 5 ? { ...reply, running: ["(fire cup)"] } : reply),
    /lists \(fire cup\) as running/,
  ],
  ["loses its clock", (reply) => (reply.time > 5 ? { ...reply, time: undefined } : reply), /no "time"/],
])("a world that %s gets a clear error", async (_, change, message) => {
  await expect(runIn(kiln(change))).rejects.toThrow(message);
});

test("a world whose clock stands still gets a clear error", async () => {
  const world = kiln((reply) => reply);
  const { wait } = world;
  await expect(runIn({ ...world, wait: () => wait(undefined, 0) })).rejects.toThrow(/clock has stood at 0/);
});

test.each([
  ["cancels", true, /stuck 3 times/],
  ["cannot cancel", false, /does not cancel it/],
])("in a world that never ends a step and %s, the episode stops with a diagnosis", async (_, cancels, reason) => {
  const world = kiln((reply) => reply, { timing: { stuck: ["(sell jug)"] } });
  const { results, agent } = await runIn(cancels ? world : { ...world, cancel: undefined });
  expect(results).toMatchObject([{ stopped: "stuck", reason: expect.stringMatching(reason) }]);
  expect(agent.knowledge.repairs).toEqual([]);
});

test("a world that replies only when a step is over gets plans without overlap", async () => {
  const blocking = kiln((first, _, world) => {
    let reply = first;
    while (reply.running.length > 0) reply = world.wait(undefined, 1000);
    return { ...reply, ok: first.ok, running: undefined };
  });
  const { results, agent } = await runIn(blocking, KILN, pots("(market) (fired cup) (fired jug)"));
  expect([results[0].stopped, results[0].time, agent.knowledge.repairs]).toEqual(["achieved", 2, []]);
});

test("without a clock, each request counts as one unit", async () => {
  const world = new Simulator(parseDomain(KILN).domain);
  let now = 0;
  const tick = (first) => {
    now++;
    let reply = first;
    while (reply.time < now) reply = world.wait(undefined, now);
    return { ...reply, ok: first.ok, time: undefined };
  };
  const { results, agent } = await runIn({
    reset: (problem) => ({ ...world.reset(problem), time: undefined }),
    act: (step) => tick(world.act(step)),
    wait: () => tick(world.wait(undefined, now)),
  });
  expect([results[0].stopped, agent.knowledge.repairs]).toEqual(["achieved", []]);
});
