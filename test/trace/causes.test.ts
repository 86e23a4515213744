import { expect, test } from "vitest";
import { SCHEMAS } from "../../src/generated/event-schemas.js";
import { Arbiter, fork, loadDomain, stepsOf, superviseAgent } from "../../src/index.js";
import { chainFrom, isRoot } from "../../src/trace/causes.js";
import { describeStep } from "../../src/trace/sentences.js";
import { chatWith, coachScript } from "../dialogue/chats.js";
import { corridor } from "../fixtures.js";
import { folderWith, runAgent } from "../helpers.js";
import { DOUGH, hiding } from "../hidden-state/worlds.js";
import { inMine, LAB, labProblem, recklessProbe } from "../limits/worlds.js";
import { lifeIn, wilds } from "../open-world/helpers.js";
import { randomRun } from "../random-runs.js";
import { DRAFT, POST, ROUND, repairTexts } from "../repair/helpers.js";
import { inGardens, work } from "../uncertainty/helpers.js";
import { CAUSE_RULES } from "./cause-rules.js";
import { potteryRun } from "./pottery.js";

const checked = new Set();

/** Tries each event's rule, and shows the first few events that break theirs, with their causes. */
function expectSense(events, types = Object.keys(CAUSE_RULES)) {
  const steps = [...stepsOf(events)];
  const tell = (step) => `#${step.event.id} ${Object.values(describeStep(step)).join(": ").slice(0, 200)}`;
  const faults = steps.flatMap((step) => {
    if (!types.includes(step.event.type) && step.event.type in CAUSE_RULES) return [];
    const causes = step.event.causes.map((id) => steps[id]);
    checked.add(step.event.type);
    try {
      if (CAUSE_RULES[step.event.type](step, causes, steps)) return [];
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
    return [[step, ...causes].map(tell)];
  });
  expect(faults.slice(0, 4)).toEqual([]);
}

function chainOf(events, { id }) {
  const ids = chainFrom(
    id,
    (each) => events[each].causes[0],
    (each) => isRoot(events[each]),
  );
  return ids.map((each) => events[each]);
}

async function talk(from, messages) {
  const events = [];
  const listeners = [(event) => events.push(event)];
  const chat = await superviseAgent(await loadDomain(from), { agent: { metaPlanner: "embedded" }, listeners });
  for (const message of messages) {
    await chat.settled();
    await chat.say(message);
  }
  await chat.settled();
  await chat.close();
  return events;
}

test.each(["arsonist", "blocksworld", "blocksworld-htn", "garden-robot", "mortar", "nbeacons"])(
  "the causes make sense in %s",
  async (name) =>
    expectSense(
      (
        await runAgent(name, name === "garden-robot" ? ["monday"] : [], {
          settings: { maxCycles: name === "nbeacons" ? 8 : 20 },
        })
      ).events,
    ),
);

test("in an open world, a death follows from a plan, and a new model from the latest step", async () => {
  const own = await wilds(1);
  own.world.drain = 2;
  const types = ["death", "rule-weighing", "refit", "probe", "meta-explanation", "meta-goal", "meta-plan", "meta-step"];
  expectSense((await lifeIn(own)).events, types);
});

test("in a team, an answer leads to its request, and a request to the suspension of that very goal", async () => {
  const { events, of } = await runAgent("herbicide", [], { kind: "refused" });
  expectSense(events);
  expect(new Set(of("message").map(({ act }) => act))).toEqual(new Set(["request", "accept", "refuse", "report"]));
  for (const message of of("message")) {
    const chain = chainOf(events, message);
    expect(chain.map(({ act, operation }) => act ?? operation)).toEqual(
      expect.arrayContaining(["request", "delegate", "suspend"]),
    );
    const operations = chain.slice(0, chain.findIndex(({ operation }) => operation === "suspend") + 1);
    expect(new Set(operations.filter(({ act, operation }) => act ?? operation).map(({ goal }) => goal))).toEqual(
      new Set([message.goal]),
    );
  }
  expectSense((await runAgent("herbicide", [], { kind: "let-down" })).events);
});

test("a helper's report leads to the step that met the goal", async () => {
  const domain = await loadDomain(folderWith(corridor("(lit r0)")));
  const world = domain.createWorld({ seed: 1, parameters: {} });
  const messages = ["(lit r2)", "(in r0)"].map((goal) => ({ from: "boss", to: "you", act: "request", goal }));
  const reset = async (problem) => ({ ...(await world.reset(problem)), messages });
  const asking = { reset, act: (step) => world.act(step), wait: () => world.wait() };
  const { events, of } = await work(domain, [domain.problems()[0].problem], { world: asking });
  expectSense(events);
  const ends = of("message")
    .filter(({ act }) => act === "report")
    .map((report) => chainOf(events, report).at(-1));
  expect(ends).toMatchObject([{ act: "request", goal: "(in r0)" }, { step: "(light r2)" }]);
});

test("the causes make sense with wrong models, rival goals, an interfering user and a fork", async () => {
  for (let seed = 0; seed < 5; seed++) expectSense((await randomRun(seed)).events);
  const { domain, events, agent } = await runAgent("plant-protection", ["figure-3"]);
  expectSense(events);
  expectSense((await runAgent("plant-protection", ["figure-3"], { knowledge: agent.knowledge })).events);
  const forked = [];
  await fork(domain, events, { at: 9, kind: "informed", listeners: [(event) => forked.push(event)] });
  expectSense(forked);
  const planner = { name: "hasty", prepare: () => () => ({ outcome: "plan", steps: [], cost: 0 }) };
  expectSense((await runAgent(folderWith(corridor("(lit r1)")), [], { planner })).events);
});

test("the causes make sense in a repair", async () => {
  expectSense((await repairTexts(DRAFT, POST, [ROUND])).events);
});

test("the causes make sense under chance, noise and outside events", async () => {
  expectSense(await potteryRun());
  const { events } = await inGardens({ drift: 0, noise: 0.01 }, 1, { settings: { maxCycles: 8 } });
  expect(events.some(({ look }) => look)).toBe(true);
  expectSense(events);
});

test("in chat, all that comes of an order leads to it, and a refusal leads to the rejected goal", async () => {
  const weed = "remove the weed at 3-2";
  const events = await talk("plant-protection", [weed, `drop ${weed}`, "go to 1-1", weed, "why"]);
  expectSense(events);
  const said = (words) => events.filter(({ speaker, text }) => speaker && text.startsWith(words));
  const [asked] = said("go to 1-1");
  const walk = events.find(({ id, step }) => id > asked.id && step);
  expect(chainOf(events, walk).at(-1)).toBe(asked);
  expect(said("(agent-at pos1-1) holds")[0].causes.map((id) => chainOf(events, events[id]).at(-1))).toContain(asked);
  expect(
    chainOf(
      events,
      events.find(({ operation }) => operation === "drop"),
    ).at(-1),
  ).toBe(said("drop")[0]);
  const refusals = said("I will not pursue").map((turn) => chainOf(events, turn).slice(1, 3));
  expect(refusals).toMatchObject(Array(3).fill([{ type: "goal-rejected" }, { type: "repair" }]));
});

test("the causes make sense in a dialogue, and for an arbiter alone", async () => {
  const { turn, events } = await chatWith("sleep-coach", coachScript, { wait: "arbiter" });
  for (const text of ["Noise", "My goal is rest", "A plan for noise", "A plan for when it is hot"]) await turn(text);
  expectSense(events);
  const waiting = await chatWith("sleep-coach", coachScript, { wait: "always" });
  await waiting.turn("Noise");
  expectSense(waiting.events);
  const decisions = [];
  const answer = (next) => ({ next, reward: -1, done: true });
  const arbiter = new Arbiter({
    fast: [{ name: "guess", propose: () => ({ action: "left", confidence: 1 }) }],
    slow: [{ name: "think", solve: () => "right" }],
    reflection: { every: 2, simulate: answer },
    listeners: [(event) => decisions.push(event)],
  });
  for (let i = 0; i < 6; i++) await arbiter.solve("fork", answer);
  expectSense(decisions);
});

test("the causes make sense for limits and rewards", async () => {
  expectSense((await repairTexts(undefined, LAB, [labProblem()], { actions: 100 })).events);
  expectSense((await recklessProbe()).events);
  expectSense((await inMine({ episodes: 3 })).events);
});

test("the causes make sense for skills", async () => {
  expectSense((await runAgent("blocksworld", [], { planner: "fast-slow" })).events);
});

test("the causes make sense for an invention", async () => {
  expectSense(
    (await repairTexts(DOUGH.draft, DOUGH.truth, [DOUGH.problem], { world: hiding(DOUGH.truth), actions: 60 })).events,
  );
});

test("every kind of event has a rule for its causes, and the runs above have tried each", () => {
  const kinds = [...SCHEMAS.keys()].sort();
  expect(Object.keys(CAUSE_RULES).sort()).toEqual(kinds);
  expect([...checked].sort()).toEqual(kinds);
});

test("a trace whose events name other causes, and do not mark new edits, can still be forked", async () => {
  const { domain, events } = await runAgent("plant-protection", ["figure-3"]);
  const older = JSON.parse(JSON.stringify(events), (key, value) => (key === "isNew" ? undefined : value));
  const stored = older.map((event) => ({ ...event, causes: event.causes.slice(1) }));
  expect(await fork(domain, stored, { at: events.length - 1 })).toMatchObject({ parting: undefined });
});
