import { expect, test } from "vitest";
import { embeddedPlanner, Random, requestFor, validateTimedPlan } from "../../src/index.js";
import { edit } from "../fixtures.js";
import { task } from "../helpers.js";
import { KILN, pots, warehouse } from "./tasks.js";

async function planFor(domainText, problemText) {
  const { domain, problem } = task(domainText, problemText);
  const result = await embeddedPlanner().prepare(domain, problem)({ ...requestFor(problem), expansions: 20_000 });
  return { ...result, ...(result.schedule && validateTimedPlan(domain, problem, result.schedule)) };
}

const SEESAW = `(define (domain seesaw) (:predicates (left) (right))
  (:durative-action a :parameters () :duration (= ?duration 2) :condition (over all (right)) :effect (at start (left)))
  (:durative-action b :parameters () :duration (= ?duration 1) :condition (over all (left)) :effect (at start (right))))`;

test.each([
  ["steps must overlap", KILN, pots(), 10],
  ["a step must end in a window", KILN, pots("(at 20 (market)) (at 20.5 (not (market)))"), 20],
  [
    "two steps each keep up what the other needs",
    SEESAW,
    "(define (problem p) (:domain seesaw) (:init) (:goal (and (left) (right))))",
    2,
  ],
  ["one robot holds a door for another", warehouse("world.pddl"), warehouse("problems/vault.pddl"), 42],
])("where %s, the plan is valid and shortest", async (_, domain, problem, makespan) => {
  expect(await planFor(domain, problem)).toMatchObject({ valid: true, makespan: expect.closeTo(makespan, 1) });
});

test.each([
  ["a step outlasts what it needs", KILN, edit(edit(pots(), "(size jug) 3", "(size jug) 6"), "(wood) 3", "(wood) 1")],
  ["the window closes too early", KILN, pots("(market) (at 6.5 (not (market)))")],
])("where %s, there is proved to be no plan", async (_, domain, problem) => {
  expect((await planFor(domain, problem)).outcome).toBe("unsolvable");
});

/** Each action can be taken once, and the goal is to have taken all. */
function randomTask(random) {
  const [facts, names] = [
    ["p", "q", "r"],
    ["a", "b", "c", "d"],
  ];
  const literal = (fact = random.pick(facts)) => (random.int(3) > 0 ? `(${fact})` : `(not (${fact}))`);
  const some = (moments) => moments.flatMap((moment) => (random.int(2) ? `(${moment} ${literal()})` : [])).join(" ");
  const steps = names.map((name) => ({ step: `(${name})`, duration: 1 + random.int(5) }));
  const actions = names.map(
    (name, i) => `(:durative-action ${name} :parameters () :duration (= ?duration ${steps[i].duration})
      :condition (and (at start (not (done-${name}))) ${some(["at start", "over all", "at end"])})
      :effect (and (at start (done-${name})) ${some(["at start", "at end"])}))`,
  );
  const done = names.map((name) => `(done-${name})`).join(" ");
  const timed = random.int(2) ? `(at ${1 + random.int(6)} ${literal()})` : "";
  return {
    steps,
    domain: `(define (domain d) (:predicates (p) (q) (r) ${done}) ${actions.join("\n")})`,
    problem: `(define (problem p) (:domain d) (:init (p) ${timed}) (:goal (and ${done})))`,
  };
}

test("on random tasks every plan is valid, and one is found whenever random schedules hit on one", async () => {
  const outcomes = [];
  for (let seed = 0; seed < 100; seed++) {
    const random = new Random(seed);
    const texts = randomTask(random);
    const { domain, problem } = task(texts.domain, texts.problem);
    const result = await planFor(texts.domain, texts.problem);
    outcomes.push(result.outcome);
    if (result.outcome === "plan") expect(result.valid, `seed ${seed}`).toBe(true);
    for (let tries = 0; result.outcome !== "plan" && tries < 100; tries++) {
      const guess = texts.steps.map((each) => ({ ...each, start: random.int(900) / 100 }));
      expect(validateTimedPlan(domain, problem, guess).valid, `seed ${seed}`).toBe(false);
    }
  }
  for (const outcome of ["plan", "unsolvable"])
    expect(outcomes.filter((each) => each === outcome).length).toBeGreaterThan(5);
});
