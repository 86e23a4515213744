import { expect, test } from "vitest";
import { planReport, validateReport } from "../../src/cli/reports/pddl.js";
import { embeddedPlanner, Random, requestFor, validatePlan } from "../../src/index.js";
import { withTotalCost } from "../../src/logic/cost.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { voidedBy } from "../../src/logic/fired-updates.js";
import { joined } from "../../src/logic/prospect.js";
import { textsOf } from "../../src/logic/step.js";
import { Universe } from "../../src/logic/universe.js";
import { realSteps, withEveryDraw } from "../../src/planning/chance/determinise.js";
import { product, uniqueBy } from "../../src/support/collections.js";
import { folderWith, midca, task } from "../helpers.js";
import { randomAdl } from "../random-adl.js";

const source = (text) => () => ({ file: "file", text });
const keyOf = (state) => String(state.toJSON());

function waysOf(prospect) {
  const draws = prospect.draws.map(({ outcomes }) => outcomes.flatMap((each) => waysOf(each.prospect)));
  return [...product(draws)].map((chosen) => joined([prospect, ...chosen]));
}

/** A random task, with every state that a step can lead to by brute force. */
function generated(seed, numeric) {
  const texts = randomAdl(seed, { chance: true, numeric });
  const { domain, problem } = task(texts.domain, texts.problem);
  const dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
  const { state } = requestFor(problem);
  const after = (from, step) =>
    dynamics.admits(from, step)
      ? waysOf(dynamics.prospect(from, step) ?? { ...dynamics.changesOf(from, step), draws: [] })
          .filter(({ updates }) => !voidedBy(updates, from))
          .map((changes) => from.after(changes))
      : [];
  const start = numeric && problem.metric ? withTotalCost(state, problem.values) : state;
  return { texts, domain, problem, dynamics, start, after };
}

/** The states of a random walk, with its steps. */
function walk({ dynamics, start, after }, random, length) {
  const [states, steps] = [[start], []];
  while (steps.length < length) {
    const possible = dynamics.admitted(states.at(-1)).filter((step) => after(states.at(-1), step).length > 0);
    if (possible.length === 0) break;
    steps.push(random.pick(possible));
    states.push(random.pick(after(states.at(-1), steps.at(-1))));
  }
  return { states, steps };
}

/** The task's problem, with the end of a walk as its goal. */
function aimedAt(world, last) {
  const { added, deleted } = world.start.changeTo(last);
  const goal = [
    ...added.filter((fact) => !fact.includes("total-cost")),
    ...deleted.filter((fact) => !fact.startsWith("(= ")).map((fact) => `(not ${fact})`),
  ];
  return world.texts.problem.replace(/\(:goal .*/, `(:goal (and ${goal.join(" ")}))`);
}

test("validate accepts every plan that plan prints, with the same cost, and plan never denies a goal that a walk has met", async () => {
  const counts = { plans: 0, lucky: 0, unsolvable: 0 };
  for (let seed = 0; seed < 100; seed++) {
    const world = generated(seed, seed % 3 > 0);
    const reached = aimedAt(world, walk(world, new Random(seed), 4).states.at(-1));
    for (const problem of [world.texts.problem, reached]) {
      const files = [source(world.texts.domain), source(problem)];
      const optimal = seed % 5 === 0 && seed % 3 === 0;
      const planned = await planReport(...files, embeddedPlanner, { optimal, expansions: 200 });
      expect(planned.outcome, `seed ${seed}`).toMatch(
        problem === reached ? /^(plan|limit)$/ : /^(plan|limit|unsolvable)$/,
      );
      counts.unsolvable += planned.outcome === "unsolvable";
      if (planned.outcome !== "plan") continue;
      const { cost, metric, lucky } = planned;
      const judged = await validateReport(...files, source(planned.steps.join("\n")));
      expect([judged.outcome, judged.cost, judged.metric], `seed ${seed}`).toEqual(["valid", cost, metric]);
      counts.plans += planned.steps.length > 0;
      counts.lucky += lucky !== undefined;
    }
  }
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(10);
});

test("a plan is valid exactly if some outcomes take it to the goal, and otherwise fails where none goes on", () => {
  const counts = { lucky: 0, invalid: 0 };
  for (let seed = 0; seed < 200; seed++) {
    const [world, random] = [generated(seed, seed % 2 === 0), new Random(seed)];
    const [one, other] = [walk(world, random, 4), walk(world, random, 4)];
    const { domain, problem } = task(world.texts.domain, aimedAt(world, one.states.at(-1)));
    for (const steps of [one.steps, other.steps, one.steps.slice(1), one.steps.toReversed()]) {
      const layers = [[world.start]];
      for (const step of steps)
        layers.push(
          uniqueBy(
            layers.at(-1).flatMap((state) => world.after(state, step)),
            keyOf,
          ),
        );
      const valid = layers.at(-1).some((state) => world.dynamics.holds(problem.goal, state));
      const stuck = layers.findIndex((states) => states.length === 0);
      const verdict = validatePlan(domain, problem, textsOf(steps));
      expect([verdict.valid, verdict.step], `seed ${seed}`).toEqual([valid, stuck < 0 ? undefined : stuck]);
      counts.lucky += verdict.lucky !== undefined;
      counts.invalid += !valid;
    }
  }
  expect(Math.min(counts.lucky, counts.invalid)).toBeGreaterThan(100);
});

test("with every draw chosen, a planner reaches what any outcomes can, and nothing else", async () => {
  let plans = 0;
  for (let seed = 0; seed < 150; seed++) {
    const world = generated(seed, seed % 2 === 0);
    const reached = aimedAt(world, walk(world, new Random(seed), 2).states.at(-1));
    for (const text of [reached, world.texts.problem]) {
      const { domain, problem } = task(world.texts.domain, text);
      const ask = embeddedPlanner().prepare(withEveryDraw(domain, []), problem);
      const result = await ask({ ...requestFor(problem), expansions: 300 });
      if (text === reached) expect(result.outcome, `seed ${seed}`).not.toBe("unsolvable");
      if (result.outcome !== "plan") continue;
      expect(validatePlan(domain, problem, textsOf(realSteps(result.steps))).valid, `seed ${seed}`).toBe(true);
      plans += result.steps.length > realSteps(result.steps).length;
    }
  }
  expect(plans).toBeGreaterThan(20);
});

const names = (count) => Array.from({ length: count }, (_, i) => `l${i}`);
const hall = (count, goal) =>
  `(define (problem p) (:domain lamps) (:objects ${names(count).join(" ")})
    (:init (= (coins) 0) ${names(count)
      .map((name, i) => `(= (worth ${name}) ${Math.sqrt(2 + i)})`)
      .join(" ")}) (:goal ${goal}))`;
const LAMPS = `(define (domain lamps) (:predicates (on ?l) (tired) (used) (never)) (:functions (coins) (worth ?l))
  (:action flick :parameters (?l) :effect (and (tired) (probabilistic 0.01 (on ?l))))
  (:action storm :precondition (not (used)) :effect (and (used) (forall (?l) (probabilistic 0.01 (on ?l)))))
  (:action dig :parameters (?l) :effect (and (tired) (probabilistic 0.3 (increase (coins) 1))))
  (:action sell :parameters (?l) :effect (and (tired) (probabilistic 0.3 (increase (coins) (worth ?l))))))`;
const each = (operator, count) => names(count).map((name) => `(${operator} ${name})`);
const ALL_ON = "(forall (?l) (on ?l))";
const EVERY_OTHER = `(and ${names(60)
  .map((name, i) => (i % 2 ? `(on ${name})` : `(not (on ${name}))`))
  .reverse()
  .join(" ")})`;

test.each([
  ["sixty long shots", ALL_ON, each("flick", 60).reverse(), true],
  ["one of them left out", ALL_ON, each("flick", 59), false],
  ["sixty draws of one step", EVERY_OTHER, ["(storm)"], true],
  ["a count that most draws must add to", "(= (coins) 50)", each("dig", 60), true],
  ["a count that is out of reach", "(= (coins) 61)", each("dig", 60), false],
  ["a sum that needs every draw", "(> (coins) 320)", each("sell", 60), true],
  ["a goal that no draw bears on", "(never)", [...each("flick", 60), ...each("sell", 60)], false],
  ["a plan longer than the stack is deep", "(on l0)", ["(flick l0)", ...Array(20_000).fill("(flick l1)")], true],
])("validate decides on %s", (_, goal, steps, valid) => {
  const { domain, problem } = task(LAMPS, hall(60, goal));
  expect(validatePlan(domain, problem, steps).valid).toBe(valid);
});

test("validate names the steps that need luck, and says so where it cannot tell", () => {
  const cwd = folderWith({
    "d.pddl": LAMPS,
    "p.pddl": hall(60, "(on l1)"),
    "q.pddl": hall(60, "(> (coins) 400)"),
    "flicks.txt": each("flick", 3).join("\n"),
    "sales.txt": each("sell", 60).join("\n"),
  });
  expect(midca(["validate", "d.pddl", "p.pddl", "flicks.txt"], { cwd }).stdout).toMatch(
    /needs luck.* at step 2\.\nvalid/,
  );
  expect(midca(["validate", "d.pddl", "q.pddl", "sales.txt"], { cwd })).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("too many"),
  });
});

const planFor = (domain, problem, options = {}) =>
  planReport(source(domain), source(problem), embeddedPlanner, options);

test("a goal that needs the draws of one step to differ has a plan, however many the states", async () => {
  const domain = LAMPS.replace(/\(:action flick.*/, "");
  expect(await planFor(domain, hall(12, "(and (on l0) (not (on l1)))"))).toMatchObject({
    steps: ["(storm)"],
    lucky: [1],
  });
});

test.each([
  ["can be tried again", "(probabilistic 0.000000001 (won))"],
  ["is lost if it fails", "(and (over) (probabilistic 0.000000001 (won)))"],
  ["is what the others leave", "(and (over) (won) (probabilistic 0.999999999 (lost)))"],
])("a chance of one in a billion that %s is no dead end", async (_, effect) => {
  const domain = `(define (domain d) (:predicates (won) (lost) (over)) (:action try :precondition (not (over)) :effect ${effect}))`;
  const problem = "(define (problem p) (:domain d) (:goal (and (won) (not (lost)))))";
  expect(await planFor(domain, problem, { optimal: true })).toMatchObject({ steps: ["(try)"], cost: 1 });
});

const act = (name, precondition, effect, cost) =>
  `(:action ${name} :precondition (and (not (lost)) ${precondition}) :effect (and ${effect} (increase (total-cost) ${cost})))`;
const gamble = (risk) => `(probabilistic ${1 - risk} (won) ${risk} (lost))`;
const optimalWith = (...actions) =>
  planFor(
    `(define (domain d) (:predicates (won) (lost) (near)) (:functions (total-cost)) ${actions.join(" ")})`,
    "(define (problem p) (:domain d) (:init (= (total-cost) 0)) (:goal (won)) (:metric minimize (total-cost)))",
    { optimal: true },
  );
const [NEAR, BACK] = [act("near", "", "(near)", 0), act("back", "", "(not (near))", 0)];

test.each([
  ["a tiny risk beside none", [act("rash", "", gamble(1e-12), 1), act("safe", "", "(won)", 1000)], ["(safe)"]],
  ["a small risk beside a smaller", [act("rash", "", gamble(2e-7), 1), act("safe", "", gamble(1e-7), 1e6)], ["(safe)"]],
  ["equal risks", [act("dear", "", gamble(0.3), 2), act("cheap", "", gamble(0.3), 1)], ["(cheap)"]],
  [
    "small costs beside a huge one",
    [act("dear", "", "(won)", 9), NEAR, act("cheap", "(near)", "(won)", 2), act("huge", "", gamble(0.5), 1e9)],
    ["(near)", "(cheap)"],
  ],
  [
    "free steps that go round in a circle",
    [BACK, NEAR, act("try", "(near)", "(not (near)) (probabilistic 0.01 (won))", 1), act("dear", "", "(won)", 100.001)],
    ["(near)", "(try)"],
  ],
])("an optimal plan has the best chance and then the least cost, with %s", async (_, actions, steps) => {
  expect((await optimalWith(...actions)).steps).toEqual(steps);
});

test("an optimal plan is refused where a step that changes nothing gains", async () => {
  const { errors } = await optimalWith(act("idle", "", "", -1), act("try", "", gamble(0.5), 1));
  expect(errors[0].message).toContain("gain without end");
});

test("an optimal plan is refused where the states are too many to prove it one", async () => {
  const domain =
    "(define (domain lamps) (:predicates (on ?l)) (:action storm :effect (forall (?l) (oneof (on ?l) (and)))))";
  const problem = `(define (problem p) (:domain lamps) (:objects ${names(20).join(" ")}) (:goal ${ALL_ON}))`;
  expect((await planFor(domain, problem)).steps).toEqual(["(storm)"]);
  expect((await planFor(domain, problem, { optimal: true })).errors[0].message).toContain("20,000 states");
});
