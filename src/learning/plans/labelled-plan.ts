import { Dynamics } from "../../logic/dynamics.js";
import { State } from "../../logic/state.js";
import { parseStep, type Step } from "../../logic/step.js";
import { Universe } from "../../logic/universe.js";
import { parseOpenGoal } from "../../pddl/read-open-problem.js";
import type { Domain, Formula } from "../../pddl/syntax.js";
import type { LabelledPlan } from "../../trace/inputs.js";

/** A plan that should work or fail, ready to be run. */
export interface PlanToJudge extends Omit<LabelledPlan, "init" | "goal" | "steps"> {
  readonly start: State;
  readonly goal: Formula;
  readonly steps: readonly Step[];
}

export function planToJudge({ init, goal, steps, ...rest }: LabelledPlan): PlanToJudge {
  return { ...rest, start: State.of(init), goal: parseOpenGoal(goal, rest.name), steps: steps.map(parseStep) };
}

/** Where a plan fails in a model: at a step, by its position, or after the last. */
export function failureOf({ objects, start, goal, steps }: PlanToJudge, model: Domain): number | undefined {
  const dynamics = new Dynamics(model, new Universe(model, objects));
  let state = start;
  for (const [i, step] of steps.entries()) {
    const next = dynamics.next(state, step);
    if (!next) return i;
    state = next;
  }
  return dynamics.holds(goal, state) ? undefined : steps.length;
}

export function isMisjudged(plan: PlanToJudge, model: Domain): boolean {
  return (failureOf(plan, model) === undefined) === plan.isBad;
}
