import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  Agent,
  atom,
  fork,
  loadDomain,
  loadKnowledge,
  not,
  parseDomain,
  parseDraft,
  parseOpenProblem,
  Random,
  review,
  Simulator,
  saveKnowledge,
  stepsOf,
} from "../../src/index.js";
import { Odds } from "../../src/learning/explorers/noisy-or.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { Universe } from "../../src/logic/universe.js";
import { BLOCKS, edit, towers } from "../fixtures.js";
import { folderWith, ROOT, read, runTexts } from "../helpers.js";
import { CHORES, DRAFT, expectTrue, POST, ROUND, repairTexts, YARD } from "./helpers.js";

const PLAIN_DRAFT = edit(DRAFT, " (< (weight ?p) 5)", "");
const TOWERS = [towers("ab c", "cba"), towers("abcd", "dcba")];
const BLANK = BLOCKS.replace(/\n +:precondition.*\n +:effect.*?\)(\)?)$/gm, (whole) =>
  whole.endsWith("?y)))))") ? "))" : ")",
);

test("each change comes with the step that proves it, from a Meta-XP and a meta plan", async () => {
  const { model, operators, events, of, stopped } = await repairTexts(DRAFT, POST, [ROUND]);
  expectTrue(model, POST, [ROUND]);
  expect([stopped, model.match(/;.*/g)]).toEqual(["settled", DRAFT.match(/;.*/g)]);
  const changes = operators.flatMap(({ name, literals }) =>
    literals.filter(({ change }) => change).map((each) => ({ name, ...each })),
  );
  expect(changes.map(({ name, change, text, proof }) => `${name} ${change} ${text} ${proof.outcome}`)).toEqual([
    "walk added (not (locked ?there)) refused",
    "walk removed (hands-free) took",
    "pickup added (hands-free) refused",
    "pickup removed (< (weight ?p) 5) took",
    "drop added (hands-free) took",
  ]);
  for (const { proof } of changes)
    expect(events.findLast(({ id, type }) => type === "world" && id <= proof.event).step).toBe(proof.step);
  const ancestry = ({ type, causes }) => [type, ...(causes.length > 0 ? ancestry(events[causes[0]]) : [])];
  for (const edit of ["refit", "repair", "probe"].flatMap(of))
    expect(ancestry(edit)).toEqual(expect.arrayContaining(["meta-step", "meta-plan", "meta-explanation"]));
  const live = events.filter(({ type }) => type === "expectation-failure" || type === "opportunity");
  expect([...review(stepsOf(events))].map(({ expectation }) => expectation)).toEqual(
    live.map((each) => each.expectation ?? each.opportunity),
  );
});

test("a literal that no reachable state can test is marked untested, and stays", async () => {
  const draft = edit(BLOCKS, "(held ?x) (clear ?y)", "(held ?x) (clear ?y) (not (free))");
  const { model, operators } = await repairTexts(draft, BLOCKS, TOWERS.slice(0, 1));
  expect(model).toBe(draft);
  expect(operators[2].literals.filter(({ status }) => status === "untested").map(({ text }) => text)).toEqual([
    "(not (free))",
  ]);
});

test("any few flaws in a draft are repaired, whether or not a goal shows them", async () => {
  const parts = [...YARD.matchAll(/\((?:not \()?(?:at|on|path|clean) \?\w+(?: \??\w+)?\)\)?(?= \()/g)].filter(
    ({ index }) => index > YARD.indexOf(":action"),
  );
  const flaws = fc.uniqueArray(
    fc.tuple(fc.constantFrom(...parts), fc.constantFrom("", "(clean ?k)", "(not (clean ?k))")),
    { minLength: 1, maxLength: 3, selector: ([part]) => part.index },
  );
  const holds = async (chosen, seed) => {
    const draft = chosen
      .sort(([a], [b]) => b.index - a.index)
      .reduce((text, [{ 0: part, index }, put]) => text.slice(0, index) + put + text.slice(index + part.length), YARD);
    expectTrue((await repairTexts(draft, YARD, [CHORES], { seed })).model, YARD, [CHORES]);
  };
  await fc.assert(fc.asyncProperty(flaws, fc.nat(99), holds), { seed: 1, numRuns: 6 });
});

test("empty operators are learned within a small budget, which is never overdrawn", async () => {
  const { model, actions, stopped, of } = await repairTexts(BLANK, BLOCKS, TOWERS, { actions: 30 });
  expectTrue(model, BLOCKS, TOWERS);
  expect([actions, of("world").filter(({ step }) => step).length, stopped]).toEqual([30, 30, "budget"]);
  expect(await repairTexts(BLANK, BLOCKS, TOWERS, { actions: 0 })).toMatchObject({ actions: 0, model: BLANK });
});

test("a world's list of applicable steps spares the refusals", async () => {
  const { domain } = parseDomain(YARD);
  const world = new Simulator(domain);
  const dynamics = new Dynamics(domain, new Universe(domain, parseOpenProblem(CHORES).objects));
  const listing = (reply) => ({ ...reply, applicable: dynamics.applicable(reply.state).map(({ text }) => text) });
  const lister = {
    reset: (problem) => listing(world.reset(problem)),
    act: (step) => listing(world.act(step)),
    wait: () => listing(world.wait()),
  };
  const { model, refused, operators, of } = await repairTexts(undefined, YARD, [CHORES], { world: lister });
  expectTrue(model, YARD, [CHORES]);
  expect(refused).toBe(0);
  expect(operators[0].literals[0]).toMatchObject({ status: "confirmed", proof: { outcome: "omitted" } });
  expect(of("meta-explanation").map(({ metaXp }) => metaXp)).toContain("wrong-precondition");
});

test("a world that does not say whether it refused a step is learned from nothing too", async () => {
  const world = new Simulator(parseDomain(POST).domain);
  const terse = {
    reset: (problem) => world.reset(problem),
    wait: () => world.wait(),
    act: (step) => ({ state: world.act(step).state }),
  };
  const { model, actions } = await repairTexts(undefined, POST, [ROUND], { world: terse });
  expectTrue(model, POST, [ROUND]);
  expect(actions).toBeLessThan(200);
});

test("chance refusals do not spoil a sound model", async () => {
  for (const seed of [1, 2, 3]) {
    const [world, random] = [new Simulator(parseDomain(YARD).domain), new Random(seed)];
    const act = (step) => (random.float() < 0.1 ? { ...world.wait(), ok: false } : world.act(step));
    const { model } = await repairTexts(YARD, YARD, [CHORES], {
      world: { reset: (problem) => world.reset(problem), wait: () => world.wait(), act },
    });
    expect(model).toBe(YARD);
  }
});

test("no experiment puts a protected goal at known risk", async () => {
  const shop =
    "(define (domain shop) (:predicates (vase) (dust)) (:action smash :effect (and (not (vase)) (dust))) (:action sweep :effect (not (dust))))";
  const tried = async (goal) => {
    const { of } = await repairTexts(shop, shop, [
      `(define (problem p) (:domain shop) (:init (vase)) (:goal ${goal}))`,
    ]);
    return of("world").some(({ step }) => step === "(smash)");
  };
  expect([await tried("(vase)"), await tried("(dust)")]).toEqual([false, true]);
});

test("a repair can be stopped, resumed from its memory, and forked", async () => {
  const stopper = new AbortController();
  const first = await repairTexts(DRAFT, POST, [ROUND], {
    signal: stopper.signal,
    onProgress: ({ actions }) => actions === 12 && stopper.abort(),
  });
  expect(first).toMatchObject({ stopped: "interrupted", actions: 12 });
  const file = join(folderWith(), "memory.json");
  saveKnowledge(first.knowledge, file);
  const knowledge = loadKnowledge(file, parseDraft(DRAFT));
  const interrupted = first.knowledge.modelText();
  expect(knowledge.modelText()).toBe(interrupted);
  const second = await repairTexts(DRAFT, POST, [ROUND], { knowledge });
  expectTrue(second.model, POST, [ROUND]);
  expect(second.of("refit")).toEqual([]);
  for (const [{ events }, model] of [
    [first, interrupted],
    [second, second.knowledge.modelText()],
  ]) {
    const domain = await loadDomain(folderWith({ "agent.pddl": events[0].model }));
    const { parting, knowledge: again } = await fork(domain, events, {
      at: 40,
      world: new Simulator(parseDomain(POST).domain),
    });
    expect([parting, again.modelText()]).toEqual([undefined, model]);
  }
});

test("the memory of a repair mends an edited draft too", async () => {
  const file = join(folderWith(), "memory.json");
  saveKnowledge((await repairTexts(DRAFT, POST, [ROUND])).knowledge, file);
  expectTrue(loadKnowledge(file, parseDraft(PLAIN_DRAFT)).modelText(), POST, [ROUND]);
});

test("a stored memory of a repair opens", () => {
  const knowledge = loadKnowledge(
    join(ROOT, "test/samples/memory-1-fitted.json"),
    parseDraft(read(ROOT, "test/samples/memory-1-fitted.pddl")),
  );
  expectTrue(knowledge.modelText(), POST, [ROUND]);
});

test("a user's learner makes the operators, and its doubts are tested", async () => {
  const learner = {
    name: "effects-only",
    revise: async ({ operator, builtIn }) => ({ ...operator, effect: (await builtIn()).effect }),
    doubts: ({ operator, experiences }) =>
      operator.name === "walk" && experiences.length === 0
        ? [{ operator, condition: not(atom("in", "?here")), purpose: "to annoy", worth: 1 }]
        : [],
  };
  const { operators, of } = await repairTexts(PLAIN_DRAFT, POST, [ROUND], { learner, actions: 60 });
  expect(of("probe")[0].purpose).toBe("to annoy");
  expect(
    operators.flatMap(({ literals }) => literals.filter(({ change, part }) => change && part === "precondition")),
  ).toEqual([]);
  const wrong = { name: "inventor", revise: ({ operator }) => ({ ...operator, precondition: atom("magic") }) };
  await expect(repairTexts(PLAIN_DRAFT, POST, [ROUND], { learner: wrong })).rejects.toThrow(
    /the learner "inventor" failed.*unknown predicate "magic"/s,
  );
});

test("a learner with no budget settles for the cheapest forms", async () => {
  const learned = async (hypotheses) => {
    const domain = await loadDomain("plant-protection");
    const agent = new Agent(domain, { metaPlanner: "embedded", settings: { hypotheses } });
    await agent.run(domain.problems()[0].problem);
    return agent.knowledge.modelText() !== domain.model.source.text;
  };
  expect([await learned(1), await learned(undefined)]).toEqual([false, true]);
});

test("in run, a refusal locks no operator out, even of a blank model in an untyped world", async () => {
  const { agent, results } = await runTexts(BLANK, BLOCKS, [...TOWERS, ...TOWERS]);
  expect(results.at(-1).stopped).toBe("achieved");
  expect(agent.knowledge.model.requirements).toEqual([":strips"]);
});

test("the first guess is what the model provides for nothing, and not what is used up or of another sort", async () => {
  const truth = `(define (domain scope) (:predicates (spare ?s) (has ?s ?i) (on ?i) (tuned ?i) (star ?d) (seen ?d))
    (:action start :parameters (?s ?i) :precondition (and (has ?s ?i) (spare ?s)) :effect (and (on ?i) (not (spare ?s))))
    (:action tune :parameters (?i) :precondition (on ?i) :effect (tuned ?i))
    (:action look :parameters (?s ?i ?d) :precondition (and (has ?s ?i) (on ?i) (star ?d) (tuned ?i)) :effect (seen ?d)))`;
  const problem =
    "(define (problem p) (:domain scope) (:objects s i d) (:init (spare s) (has s i) (star d)) (:goal (seen d)))";
  const { agent, results } = await runTexts(edit(truth, "(star ?d) (tuned ?i))", "(star ?d))"), truth, [problem]);
  expect([agent.knowledge.repairs.map(({ change }) => change), results[0].stopped]).toEqual([
    ["add precondition (tuned ?i)"],
    "achieved",
  ]);
});

test("with curiosity, run finds a flaw that blocks no goal, and still ends with its goals met", async () => {
  const flawed = edit(BLOCKS, "(held ?x) (clear ?y)", "(held ?x) (clear ?y) (down ?y)");
  const run = (curiosity) => runTexts(flawed, BLOCKS, [towers("a b c", "ab")], { settings: { curiosity } });
  const [idle, curious] = [await run(0), await run(40)];
  expect([idle.agent.knowledge.repairs.length, idle.results[0].probes]).toEqual([0, 0]);
  expect(curious.agent.knowledge.repairs.map(({ change }) => change)).toEqual(["remove precondition (down ?y)"]);
  expect(curious.results[0]).toMatchObject({ stopped: "achieved", probes: expect.toSatisfy((count) => count <= 40) });
});

test("curiosity takes no step from which a goal that was met is out of reach", async () => {
  const trap = `(define (domain trap) (:predicates (home) (key)) (:action leave :precondition (home) :effect (not (home)))
    (:action enter :precondition (key) :effect (home)) (:action lose :precondition (key) :effect (not (key))))`;
  const { results } = await runTexts(trap, trap, ["(define (problem p) (:domain trap) (:init (key)) (:goal (home)))"], {
    settings: { curiosity: 50 },
  });
  expect(results[0]).toMatchObject({ stopped: "achieved", probes: expect.toSatisfy((count) => count > 0) });
});

test("the odds of success are exact where refusals share no condition, and nil for what was refused", () => {
  const priors = fc.array(fc.double({ min: 0.02, max: 0.9, noNaN: true }), { minLength: 6, maxLength: 6 });
  const all = [0, 1, 2, 3, 4, 5];
  fc.assert(
    fc.property(priors, fc.subarray(all), (chances, unmet) => {
      const refusals = [
        [0, 1, 2],
        [3, 4],
      ].map((members) => ({ members, leak: 1e-9 }));
      const weight = (bits) =>
        all.reduce((p, i) => p * (bits & (1 << i) ? chances[i] : 1 - chances[i]), 1) *
        refusals.reduce((p, { members, leak }) => p * (members.some((i) => bits & (1 << i)) ? 1 : leak), 1);
      const total = (keep) =>
        Array.from({ length: 64 }, (_, bits) => (keep(bits) ? weight(bits) : 0)).reduce((a, b) => a + b);
      const exact = total((bits) => unmet.every((i) => !(bits & (1 << i)))) / total(() => true);
      expect(new Odds(chances, refusals).ofSuccess(unmet)).toBeCloseTo(exact, 6);
    }),
    { seed: 1 },
  );
});
