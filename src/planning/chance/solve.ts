import { planCost } from "../../logic/cost.js";
import { Dynamics } from "../../logic/dynamics.js";
import type { State } from "../../logic/state.js";
import { textsOf } from "../../logic/step.js";
import { Universe } from "../../logic/universe.js";
import type { Domain, Problem } from "../../pddl/syntax.js";
import { LimitError } from "../../support/errors.js";
import type { PlanResult } from "../../trace/inputs.js";
import { Budget, type MemoryGauge } from "../embedded/budget.js";
import type { Planner, PlanRequest } from "../planner.js";
import { ChancePlanner } from "./chance-planner.js";
import { hasJointOutcomes, realSteps, withEveryDraw } from "./determinise.js";

/**
 * Plans once for a problem with chance, within one set of limits. Where an agent makes do with a good guess, this
 * calls a task unsolvable only if no outcomes solve it, and gives up on an optimal plan that it cannot prove to be one.
 */
export async function planUnderChance(
  domain: Domain,
  problem: Problem,
  planner: Planner,
  request: PlanRequest,
  memory?: MemoryGauge,
): Promise<PlanResult> {
  const budget = new Budget(request, memory);
  const dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
  const task = { ...request, dynamics, protect: [], isQuick: false, isOptimal: false, budget };
  const ask = async (view: Domain, state: State): Promise<PlanResult> => {
    budget.check();
    const result = await planner.prepare(view, problem)({ ...request, state, seconds: budget.secondsLeft() });
    // The planner would name only the time that was left for it.
    if (result.outcome === "gave-up") budget.check();
    return result;
  };
  try {
    const chance = new ChancePlanner(problem);
    if (request.optimal) return await chance.best(task);
    const result = await chance.plan(task, ask);
    if (result.outcome !== "unsolvable" || chance.hasPolicyFor(task) || !hasJointOutcomes(domain)) return result;
    const exact = await ask(withEveryDraw(domain, []), request.state);
    if (exact.outcome !== "plan") return exact;
    const steps = realSteps(exact.steps);
    return { outcome: "plan", steps: textsOf(steps), cost: planCost(steps, dynamics, problem, request.state) };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { outcome: "gave-up", reason: error.message };
  }
}
