import { unconstrainedTask } from "../../../logic/constraints.js";
import { startOf } from "../../../logic/start.js";
import { Universe } from "../../../logic/universe.js";
import type { Decomposition } from "../../../pddl/decomposition.js";
import type { Domain, Problem, TaskNetwork } from "../../../pddl/syntax.js";
import { decompositionOf } from "../../../pddl/task-tree.js";
import { LimitError } from "../../../support/errors.js";
import type { PlanLimits } from "../../planner.js";
import { Budget, type MemoryGauge } from "../budget.js";
import { HierarchySolver } from "./hierarchy-solver.js";

/**
 * Finds a way to do a problem's tasks that meets its goal.
 * @returns Undefined if there is proved to be none.
 * @throws LimitError at a limit, or if only subtasks that interleave might make a plan.
 */
export async function planHierarchy(
  given: Domain,
  posed: Problem & { readonly network: TaskNetwork },
  limits: PlanLimits = {},
  memory?: MemoryGauge,
): Promise<Decomposition | undefined> {
  const [{ domain, problem }, { network }] = [unconstrainedTask(given, posed), posed];
  const budget = new Budget(limits, memory);
  const solver = new HierarchySolver(domain, new Universe(domain, problem.objects));
  const answer = await solver.solve({ network, state: startOf(problem, domain), goal: problem.goal }, budget);
  if (answer.outcome === "gave-up") throw new LimitError(answer.reason);
  return answer.outcome === "plan" ? decompositionOf(answer.tree) : undefined;
}
