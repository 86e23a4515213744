import { expect, test } from "vitest";
import { embeddedPlanner, requestFor } from "../../src/index.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { Universe } from "../../src/logic/universe.js";
import { ChancePlanner } from "../../src/planning/chance/chance-planner.js";
import { runTexts, task } from "../helpers.js";

const domainWith = (actions) => `(define (domain ford) (:predicates (over) (wet) (ready))
  (:functions (load) (paid) (total-cost)) ${actions})`;
const problemWith = (rest) =>
  `(define (problem p) (:domain ford) (:init (= (load) 8) (= (paid) 0) (= (total-cost) 0)) ${rest})`;
const measuredBy = (metric) => problemWith(`(:goal (over)) (:metric ${metric})`);

async function best(domainText, problemText) {
  const { domain, problem } = task(domainText, problemText);
  const request = { ...requestFor(problem), optimal: true, expansions: 100 };
  const dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
  const result = await new ChancePlanner(problem).plan(
    { ...request, dynamics, protect: [], isQuick: false, isOptimal: true },
    (view, state) => embeddedPlanner().prepare(view, problem)({ ...request, state }),
  );
  return result.steps ?? result.outcome;
}

test("a step is priced in the state in which it is taken", async () => {
  const ferry = domainWith(`
    (:action unload :precondition (> (load) 1) :effect (and (assign (load) 1) (increase (paid) 2)))
    (:action cross :effect (and (over) (increase (paid) (load)) (probabilistic 0.1 (wet))))`);
  expect(await best(ferry, measuredBy("minimize (paid)"))).toEqual(["(unload)", "(cross)"]);
});

test.each([
  ["paid", 1, 20, "(wade)"],
  ["paid", 1, 40, "(bridge)"],
  ["total-cost", 1, 40, "(bridge)"],
  ["paid", 1e8, 20, "(wade)"],
  ["paid", 1e-6, 20, "(wade)"],
])("an unusual outcome counts by its chance (%s, in units of %d, a loss of %d)", async (fluent, unit, loss, step) => {
  const river = domainWith(`
    (:action bridge :effect (and (over) (increase (${fluent}) ${3 * unit})))
    (:action wade :effect (and (over) (probabilistic 0.1 (increase (${fluent}) ${loss * unit}))))`);
  expect(await best(river, measuredBy(`minimize (${fluent})`))).toEqual([step]);
});

test("a gain is worth a further step", async () => {
  const trade = domainWith(`
    (:action sell :precondition (not (ready)) :effect (and (ready) (probabilistic 0.6 (increase (paid) 5))))
    (:action cross :effect (over))`);
  expect(await best(trade, measuredBy("maximize (paid)"))).toEqual(["(sell)", "(cross)"]);
});

test("a gain without end is not taken for a dead end", async () => {
  const idle = domainWith(`(:action rise :effect (ready)) (:action sit :effect (not (ready)))
    (:action cross :effect (and (over) (probabilistic 0.1 (wet))))`);
  expect(await best(idle, measuredBy("maximize (total-time)"))).toBe("gave-up");
});

test("a step with chance uses up a budget of total cost, in the plan and in the world", async () => {
  const river = domainWith(`
    (:action fly :effect (and (over) (increase (total-cost) 9) (probabilistic 0.1 (wet))))
    (:action fetch :effect (and (ready) (increase (total-cost) 1) (probabilistic 0.1 (wet))))
    (:action row :precondition (ready) :effect (and (over) (increase (total-cost) 1)))`);
  const problem = problemWith("(:goal (and (over) (= (total-cost) 2)))");
  const { results, of } = await runTexts(river, river, [problem]);
  expect([results[0].stopped, of("world").flatMap(({ step }) => step ?? [])]).toEqual([
    "achieved",
    ["(fetch)", "(row)"],
  ]);
});

test("an agent tops up before a step that may use more than usual", async () => {
  const desert = domainWith(`
    (:action top-up :precondition (and (not (ready)) (< (load) 12)) :effect (increase (load) 4))
    (:action go :precondition (not (ready)) :effect (and (ready) (probabilistic 0.7 (decrease (load) 2) 0.3 (decrease (load) 9))))
    (:action arrive :precondition (and (ready) (>= (load) 1)) :effect (over))`);
  const { results, agent } = await runTexts(desert, desert, Array(10).fill(problemWith("(:goal (over))")));
  expect(results.map(({ stopped, actions }) => `${stopped} ${actions}`)).toEqual(Array(10).fill("achieved 3"));
  expect(agent.knowledge.repairs).toEqual([]);
});
