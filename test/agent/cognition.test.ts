import { expect, test } from "vitest";
import { Agent, loadDomain } from "../../src/index.js";
import { BLOCKS, edit, towers } from "../fixtures.js";
import { folderWith, midca, runAgent, runTexts } from "../helpers.js";

const LAMPS = `(define (domain lamps) (:requirements :adl) (:predicates (lit ?l) (fixed))
  (:action light :parameters (?l) :precondition (not (lit ?l)) :effect (lit ?l))
  (:action fix :effect (fixed))
  (:action flicker :parameters (?l) :precondition (and (lit ?l) (not (fixed))) :effect (not (lit ?l))))`;

function lamps(yaml, more = {}) {
  const problem =
    "(define (problem hall) (:domain lamps) (:objects a b c) (:init (lit c)) (:goal (and (lit a) (lit b) (lit c))))";
  return folderWith({ "agent.pddl": LAMPS, "problems/hall.pddl": problem, "domain.yaml": yaml, ...more });
}

test("each cycle runs the nine mental actions in order, and a sound model wakes no meta goal", async () => {
  const { events, of, results } = await runTexts(BLOCKS, BLOCKS, [towers("abc", "cba")]);
  const order = [
    "perceive",
    "detect-discrepancies",
    "explain",
    "insert-goals",
    "record-experience",
    "evaluate",
    "intend",
    "plan",
    "act",
  ];
  expect(of("mental").map(({ action }) => action)).toEqual(Array(7).fill(order).flat().slice(0, -1));
  expect(results[0]).toMatchObject({ achieved: 2, actions: 6, failedActions: 0, stopped: "achieved" });
  expect(new Set(events.map(({ type }) => type))).toEqual(
    new Set(["header", "episode", "mental", "world", "episode-end"]),
  );
  for (const [i, { id, causes }] of events.entries())
    expect([id, causes.every((cause) => cause < id)]).toEqual([i, true]);
});

test("an unseen but known event is inferred, and a pattern raises a goal against it", async () => {
  const { agent, of, results } = await runAgent(
    lamps(`events: {flicker: {seen: false}}
script: [{problem: hall, cycle: 1, step: (flicker c)}]
goals: [{event: (flicker ?l), goal: (fixed), priority: 1}]`),
  );
  expect(of("mental").find(({ action, changes }) => action === "explain" && changes).changes[0].value).toEqual([
    { event: "(flicker c)", seen: false, accountsFor: ["(lit c)"] },
  ]);
  expect(of("world")[1].step).toBe("(fix)");
  expect(of("expectation-failure")).toEqual([]);
  expect([results[0].stopped, agent.knowledge.repairs]).toEqual(["achieved", []]);
});

test("goals that conflict leave as many as go together", async () => {
  const { results } = await runTexts(BLOCKS, BLOCKS, [edit(towers("a b c", "abc"), "(on c b)", "(on c b) (on c a)")], {
    kind: "no-learning",
  });
  expect(results[0]).toMatchObject({
    goals: 3,
    achieved: 2,
    stopped: "no-plan",
    reason: expect.stringContaining("together with the other goals"),
  });
});

test("goals can be added between steps, and leave the agenda once met", async () => {
  const domain = await loadDomain(folderWith({ "agent.pddl": BLOCKS, "problems/p.pddl": towers("a b", "a") }));
  const agent = new Agent(domain, { settings: { persistent: true, maxCycles: 6 } });
  await agent.begin(domain.problems()[0].problem);
  expect(() => agent.addGoal("(on a z)")).toThrow('unknown object "z"');
  agent.addGoal("(ON a  b)");
  while (!(await agent.step()));
  expect(agent.stop()).toMatchObject({ actions: 2, cycles: 6, stopped: "max-cycles" });
  expect([agent.state.world.has("(on a b)"), agent.state.agenda]).toEqual([true, []]);
});

test("a domain's module can import the package from any folder, and its faults carry its name", () => {
  const module = `import { type DomainModule, State } from "midca-ts";
    export default { mentalActions: [{ name: "intend", phase: "intend", reads: [], run(mind): void { throw new Error(String(mind.state.world instanceof State)); } }] } satisfies DomainModule;`;
  expect(midca(["run", lamps("", { "domain.ts": module })])).toMatchObject({
    status: 2,
    stderr: 'the mental action "intend" failed in the intend phase: true\n',
  });
  expect(midca(["run", lamps("", { "domain.ts": "export default { picure() {} }" })]).stderr).toMatch(
    /domain\.ts: .*did you mean "picture"/,
  );
});

test.each([
  ["evnts: {}", /domain\.yaml:1:1: unknown setting "evnts"; did you mean "events"/],
  ["events:\n  flickr: {}", /domain\.yaml:2:\d+: .*did you mean "flicker"/],
  ["events:\n  flicker:\n    probability: 2", /domain\.yaml:3:18: events.flicker.probability/],
  ["goals:\n  - goal: (lit ?l)", /domain\.yaml:2:11: neither "event" nor "when" binds \?l/],
  ["goals:\n  - goal: (fixd)", /domain\.yaml:2:11: unknown predicate "fixd"/],
  ["version: 2", /domain\.yaml:1:10: .*reads version 1/],
  ["a: [", /domain\.yaml:1:\d+: /],
])("a mistake in domain.yaml is placed: %j", async (yaml, message) => {
  await expect(loadDomain(lamps(yaml))).rejects.toThrow(message);
});

test.each([
  [["run"], "name a domain"],
  [["run", "plant-protectoin"], 'did you mean "plant-protection"'],
  [["run", "plant-protection", "figure3"], 'did you mean "figure-3"'],
  [["run", "plant-protection", "--agent", "standart"], 'did you mean "standard"'],
  [["run", "plant-protection", "--max-cycles", "0"], "above 0"],
  [["run", "plant-protection", "--save-model", "."], "this is a folder"],
  [["run", "--model", "m.pddl", "p.pddl"], "needs a world"],
  [["check", "nowhere.pddl"], "nowhere.pddl: cannot read: no such file"],
])("midca %j is bad input", (args, message) => {
  const { status, stdout, stderr } = midca(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
});

test("an agent that inherits knowledge cites nothing from the trace in which it was learned", async () => {
  const { agent } = await runAgent("plant-protection");
  const { of, events } = await runAgent("plant-protection", ["figure-3"], { knowledge: agent.knowledge });
  expect(of("goal-rejected")[0].causes.map((id) => events[id].action)).toEqual(["intend"]);
});

test("a plan that a change from outside has spoilt before its first step is made again", async () => {
  const domain = await loadDomain(folderWith({ "agent.pddl": BLOCKS, "problems/p.pddl": towers("a b c", "ab") }));
  const agent = new Agent(domain, { kind: "no-learning" });
  await agent.begin(domain.problems()[0].problem);
  for (const fact of ["(down c)", "(clear b)"]) agent.intervene(fact, false);
  agent.intervene("(on c b)", true);
  while (!(await agent.step()));
  expect(agent.stop()).toMatchObject({ stopped: "achieved", failedActions: 0 });
});
