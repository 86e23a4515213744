import { expect, test } from "vitest";
import { embeddedPlanner, requestFor, validatePlan } from "../../src/index.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { startOf } from "../../src/logic/start.js";
import { Universe } from "../../src/logic/universe.js";
import { isNumericMetric } from "../../src/pddl/expressions.js";
import { regress, valueIn, variable } from "../../src/planning/embedded/numeric/algebra.js";
import { task } from "../helpers.js";
import { randomAdl } from "../random-adl.js";

const SEEDS = 200;

/** Some short plans, by breadth-first search, and whether that saw every state. */
function explore(domain, problem) {
  const dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
  const open = [[startOf(problem, domain), []]];
  const seen = new Set([String(open[0][0].toJSON())]);
  const plans = [];
  for (const [state, steps] of open) {
    if (dynamics.holds(problem.goal, state)) plans.push(steps);
    for (const step of open.length > 60 ? [] : dynamics.applicable(state)) {
      const next = dynamics.next(state, step);
      if (seen.size < seen.add(String(next.toJSON())).size) open.push([next, [...steps, step.text]]);
      else if (dynamics.holds(problem.goal, next) && plans.length < 20) plans.push([...steps, step.text]);
    }
  }
  return { plans, isWhole: open.length <= 60, states: open.map(([state]) => state) };
}

test("the numeric searches agree with breadth-first search on what is solvable, and no plan beats an optimal one", async () => {
  const counts = { unsolvable: 0, plan: 0, "gave-up": 0, steps: 0, beaten: 0 };
  for (let seed = 0; seed < SEEDS; seed++) {
    const texts = randomAdl(seed, { numeric: true });
    const { domain, problem } = task(texts.domain, texts.problem);
    const { plans, isWhole } = explore(domain, problem);
    const ask = embeddedPlanner().prepare(domain, problem);
    for (const optimal of [false, true]) {
      const result = await ask({ ...requestFor(problem), optimal, expansions: 300 });
      const which = `seed ${seed}, optimal ${optimal}`;
      counts[result.outcome]++;
      if (result.outcome === "unsolvable") expect(plans[0], which).toBeUndefined();
      if (result.outcome === "gave-up" && !optimal) expect(isWhole, which).toBe(false);
      if (result.outcome !== "plan") continue;
      expect(validatePlan(domain, problem, result.steps), which).toMatchObject({ valid: true, cost: result.cost });
      counts.steps += result.steps.length;
      for (const plan of optimal ? plans.slice(0, 30) : []) {
        const { cost, metric } = validatePlan(domain, problem, plan);
        if (isNumericMetric(problem.metric) && metric === undefined) continue;
        expect(cost, `${which}: ${plan}`).toBeGreaterThan(result.cost - 1e-6);
        if (cost > result.cost) counts.beaten++;
      }
    }
  }
  expect(Math.min(counts.unsolvable, counts.steps, counts.beaten)).toBeGreaterThan(15);
});

test.each([
  ["assign", 2],
  ["increase", 8],
  ["decrease", 4],
  ["scale-up", 12],
  ["scale-down", 3],
])("the heuristics foresee what %s does", (operation, after) => {
  const update = { condition: [], operation, variable: 0, amount: variable(1) };
  expect(valueIn(regress(variable(0), [update]), [6, 2])).toBe(after);
});
