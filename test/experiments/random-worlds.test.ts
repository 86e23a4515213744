import { expect, test } from "vitest";
import {
  BEYOND_LANGUAGE,
  DISTURBANCES,
  LANGUAGE_FEATURES,
  randomWorld,
} from "../../src/experiments/random-worlds/generate.js";
import { CHANGE_AFTER } from "../../src/experiments/random-worlds/world.js";
import {
  embeddedPlanner,
  generatedWorld,
  parseDomain,
  parseProblem,
  printDomain,
  printProblem,
  Random,
  requestFor,
  validatePlan,
} from "../../src/index.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { Universe } from "../../src/logic/universe.js";

const SEEDS = [1, 2, 3];

/** Steps that the draft allows, taken at random in the world, each with what the draft foresaw. */
function wander(generated, count) {
  const [world, random, seen] = [generated.createWorld(), new Random(1), []];
  while (seen.length < count) {
    const problem = random.pick(generated.problems);
    const dynamics = new Dynamics(generated.draft, new Universe(generated.draft, problem.objects));
    let { state } = world.reset(problem);
    for (let i = 0; i < 8 && dynamics.applicable(state).length > 0; i++) {
      const step = random.pick(dynamics.applicable(state));
      const reply = world.act(step.text);
      const isForeseen = reply.ok && reply.state.equals(dynamics.next(state, step));
      seen.push({ isForeseen, isMisread: !reply.state.equals(world.truth()), facts: reply.state.toJSON() });
      ({ state } = reply);
    }
  }
  return seen;
}

test("a seed gives the same world each time, and another seed gives another", () => {
  const textOf = ({ truth, draft }) => [truth.domain, draft].map(printDomain) + truth.problems.map(printProblem);
  expect(textOf(generatedWorld("mixed", 1))).toBe(textOf(generatedWorld("mixed", 1)));
  expect(textOf(generatedWorld("mixed", 2))).not.toBe(textOf(generatedWorld("mixed", 1)));
});

test.each([
  ["types", /\(:types /],
  ["negation", /:precondition[^:]*\(not /],
  ["disjunction", /\(or /],
  ["quantifiers", /\((forall|exists) /],
  ["conditional-effects", /\(when /],
  ["numbers", /\(decrease /],
])("with %s, a sound draft has that, is exact, foresees every step and solves every problem", async (feature, sign) => {
  expect(printDomain(randomWorld(1, [], 0).draft)).not.toMatch(sign);
  for (const seed of SEEDS) {
    const generated = randomWorld(seed, [feature], 0);
    const { domain } = parseDomain(printDomain(generated.draft));
    expect(printDomain(domain)).toMatch(sign);
    expect(generated.compare(domain)).toMatchObject({ isExact: true, wrong: 0 });
    expect(wander(generated, 40).filter(({ isForeseen }) => !isForeseen)).toEqual([]);
    for (const [i, given] of generated.problems.entries()) {
      const { problem } = parseProblem(printProblem(given), domain);
      const { steps } = await embeddedPlanner().prepare(domain, problem)(requestFor(problem));
      expect(steps.length).toBeGreaterThan(0);
      expect(validatePlan(generated.truth.domain, generated.truth.problems[i], steps).valid).toBe(true);
    }
  }
});

test("each flaw shows by itself, and the comparison names a step that the draft gets wrong", () => {
  for (const seed of SEEDS) {
    const { truth, draft, flaws, compare } = randomWorld(seed, LANGUAGE_FEATURES, 3);
    expect(new Set(flaws.map(({ operator }) => operator)).size).toBe(3);
    for (const { operator: name } of flaws) {
      const operators = truth.domain.operators.map((each, i) => (each.name === name ? draft.operators[i] : each));
      const { isExact, example } = compare({ ...draft, operators });
      expect([isExact, example.step.operator]).toEqual([false, name]);
      const { objects } = truth.problems.find((each) => each.name === example.problem);
      const [real, believed] = [truth.domain, draft].map((domain) =>
        new Dynamics(domain, new Universe(domain, objects)).next(example.state, example.step)?.toJSON(),
      );
      expect(believed).not.toEqual(real);
    }
  }
});

test.each([...DISTURBANCES, ...BEYOND_LANGUAGE])("with %s, the world surprises a draft that has no flaw", (feature) => {
  for (const seed of SEEDS) {
    const generated = randomWorld(seed, [feature], 0);
    const seen = wander(generated, 400);
    expect(seen.some(({ isForeseen }) => !isForeseen)).toBe(true);
    expect(seen.some(({ isMisread }) => isMisread)).toBe(feature === "noise");
    // Only a change of the rules themselves makes the draft wrong.
    expect(generated.compare(generated.draft).isExact).toBe(feature === "noise" || feature === "events");
    if (feature === "change")
      expect(seen.findIndex(({ isForeseen }) => !isForeseen)).toBeGreaterThanOrEqual(CHANGE_AFTER);
    const told = [
      printDomain(generated.draft),
      ...generated.problems.map(printProblem),
      ...seen.flatMap(({ facts }) => facts),
    ].join();
    for (const name of [...generated.truth.unreported, ...generated.truth.events]) expect(told).not.toContain(name);
  }
});

test("odds that are near the true ones are right, and others are not", () => {
  const { truth, compare } = randomWorld(1, ["chance"], 0);
  const shifted = (by) =>
    printDomain(truth.domain).replace(/(?<=probabilistic\s+)0\.\d/, (chance) =>
      (Number(chance) + (chance > 0.5 ? -by : by)).toFixed(2),
    );
  expect([0, 0.1, 0.4].map((by) => compare(parseDomain(shifted(by)).domain).isExact)).toEqual([true, true, false]);
});
