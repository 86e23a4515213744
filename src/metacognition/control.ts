import type { Edit } from "../cognition/edits.js";
import { textOf } from "../logic/state.js";
import { InputError } from "../support/errors.js";
import type { MetaAction, MetaContext, StepResult } from "./meta-action.js";
import type { MetaAgenda, MetaGoal } from "./meta-goal.js";

export type Apply = (edit: Edit, cause: number) => void;

/** Control: runs a meta plan's steps until one is pending, one fails, or none is left. */
export async function control(
  goal: MetaGoal,
  actions: readonly MetaAction[],
  context: MetaContext,
  agenda: MetaAgenda,
  apply: Apply,
): Promise<void> {
  while (goal.steps?.length) {
    let result: StepResult | undefined;
    if (!goal.running) {
      const { action, args } = goal.steps[0];
      const implementation = actions.findLast(({ name }) => name === action);
      if (!implementation)
        throw new InputError(`the meta-level operator "${action}" has no meta action to carry it out`);
      goal.event = agenda.recorder.record({ type: "meta-step", step: textOf(action, args) }, [goal.event]);
      const started = implementation.run(context, args);
      if ("status" in started) result = started;
      else goal.running = started;
    }
    const next = await goal.running?.next();
    if (next?.done) result = next.value;
    for (const edit of next && !next.done ? next.value : (result?.edits ?? [])) apply(edit, goal.event);
    if (!result) return;
    goal.running = undefined;
    goal.steps.shift();
    if (result.status !== "done")
      return agenda.close(goal, result.status, result.reason ?? "a step of its plan did not work");
  }
}
