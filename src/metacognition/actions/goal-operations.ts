import { maxBy } from "../../support/collections.js";
import type { GoalOperation } from "../../trace/inputs.js";
import type { Goal } from "../../trace/mental-state.js";
import type { MetaAction } from "../meta-action.js";

/** A meta action that does one thing to its goal, for the reason that its Meta-XP gives. */
function operating(
  name: string,
  operationFor: (about: { goal: string; reason: string }, others: readonly Goal[]) => GoalOperation,
): MetaAction {
  return {
    name,
    run({ state: { agenda }, reason }, [goal]) {
      const others = agenda.filter(({ formula }) => formula !== goal);
      if (others.length === agenda.length) return { status: "moot", reason: `${goal} is no longer on the agenda` };
      return { status: "done", edits: [{ kind: "goal", ...operationFor({ goal, reason }, others) }] };
    },
  };
}

/** One past the priorities of all the other goals, upwards or downwards. */
function beyond(others: readonly Goal[], direction: 1 | -1): number {
  return (maxBy(others, ({ priority }) => direction * priority)?.priority ?? 0) + direction;
}

export const GOAL_OPERATIONS: readonly MetaAction[] = [
  operating("drop-goal", (about) => ({ ...about, operation: "drop" })),
  operating("suspend-goal", (about) => ({ ...about, operation: "suspend" })),
  operating("promote-goal", (about, others) => ({ ...about, operation: "reprioritise", priority: beyond(others, 1) })),
  operating("demote-goal", (about, others) => ({ ...about, operation: "reprioritise", priority: beyond(others, -1) })),
];
