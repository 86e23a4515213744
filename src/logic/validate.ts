import type { Domain, Operator, Problem } from "../pddl/syntax.js";
import { costOf, Dynamics } from "./dynamics.js";
import { State } from "./state.js";
import { parseStep } from "./step.js";
import { Universe } from "./universe.js";

/** The verdict on a plan. `step` counts from 1, and is absent when every step applies but the goal is not met. */
export type Validation =
  | { readonly valid: true; readonly cost: number }
  | { readonly valid: false; readonly step?: number; readonly reason: string };

/** Runs a plan, whose steps are written as `(action args)`, from a problem's initial state. */
export function validatePlan(domain: Domain, problem: Problem, steps: readonly string[]): Validation {
  const dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
  let state = State.of(problem.init);
  let total = 0;
  for (const [i, step] of steps.map(parseStep).entries()) {
    const next = dynamics.next(state, step);
    if (!next) return { valid: false, step: i + 1, reason: dynamics.obstacle(state, step) as string };
    const cost = problem.metric ? costOf(dynamics.operator(step.operator) as Operator, step.args, problem.values) : 1;
    if (cost === undefined) return { valid: false, step: i + 1, reason: "the problem gives its cost no value" };
    total += cost;
    state = next;
  }
  const reason = dynamics.falsehood(problem.goal, state);
  return reason ? { valid: false, reason } : { valid: true, cost: total };
}
