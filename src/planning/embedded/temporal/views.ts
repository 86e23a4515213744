// The ground task as classical searches and relaxations can take it. Each view is only a guide: its plans are checked.

import { distinct } from "../../../logic/grounding/instantiate.js";
import type { GroundAction, GroundLiteral, GroundTask, GroundUpdate } from "../../../logic/grounding/task.js";
import { groupBy } from "../../../support/collections.js";
import { additionBy, isAdditive, linearOf, numericVariablesIn, regress, replaceVariables } from "../numeric/algebra.js";
import type { Activity, GroundTimed } from "./ground-timed.js";
import { markIn } from "./timed-space.js";

export function sureLiteralsOf({ effects: [first] }: GroundAction): readonly GroundLiteral[] {
  return first?.condition.length === 0 ? first.literals : [];
}

function merged({ task, durationVariable }: GroundTimed, { start, during, end, bounds, step }: Activity): GroundAction {
  const { operator, args } = step;
  // An action that needs a fact and its negation keeps its number, and is never taken.
  const impossible = { operator, args, cost: 1, precondition: [0, 1], effects: [] };
  if (start < 0) return impossible;
  if (end < 0) return task.actions[start];
  const [first, held, last] = [start, during, end].map((action) => task.actions[action]);
  const [early, late] = [first, last].map(sureLiteralsOf);
  const given = first.effects.flatMap(({ literals }) => literals);
  const later = [...held.precondition, ...last.precondition].filter((literal) => !given.includes(literal));
  if (later.some((literal) => early.includes(literal ^ 1))) return impossible;
  const sure = [...early.filter((literal) => !late.includes(literal ^ 1)), ...late].filter(
    (literal) => literal >> 1 !== markIn(task, during) >> 1,
  );
  const longest = bounds.find(({ comparator }) => comparator !== ">=") ?? bounds.at(0);
  const timed = (update: GroundUpdate): GroundUpdate => ({
    ...update,
    amount: replaceVariables(update.amount, (index) => (index === durationVariable ? longest?.value : undefined)),
  });
  const opening = first.updates?.map(timed) ?? [];
  const closing = last.updates?.map((each) => timed({ ...each, amount: regress(each.amount, opening) })) ?? [];
  return {
    operator,
    args,
    cost: 1,
    precondition: distinct([...first.precondition, ...later]),
    effects: [
      { condition: [], literals: distinct(sure) },
      ...[...first.effects, ...last.effects].filter(({ condition }) => condition.length > 0),
    ],
    updates: [...opening, ...closing],
  };
}

/** The task in which each activity is one action, with the same number. */
export function wholeSteps(ground: GroundTimed): GroundTask {
  return { ...ground.task, actions: ground.activities.map((each) => merged(ground, each)) };
}

/** The task of the snap actions, in which an end needs what had to hold all along. The `over all` snaps do nothing. */
export function snapSteps({ task, activities }: GroundTimed): GroundTask {
  const actions = task.actions.map((each): GroundAction => ({ ...each, effects: [], updates: [] }));
  for (const { start, during, end } of activities) {
    if (start >= 0) actions[start] = task.actions[start];
    if (end < 0) continue;
    const precondition = distinct([...task.actions[during].precondition, ...task.actions[end].precondition]);
    actions[end] = { ...task.actions[end], precondition };
  }
  return { ...task, actions };
}

/** The same task with no numbers, in which an update makes true whatever comparison it might help. */
export function propositionalPart(task: GroundTask): GroundTask {
  const readers = groupBy(
    task.comparisons.flatMap(({ fact, slack }) => {
      const weights = linearOf(slack)?.weights;
      return [...new Set(numericVariablesIn(slack))].map((index) => ({ index, fact, weight: weights?.get(index) }));
    }),
    ({ index }) => index,
  );
  const actions = task.actions.map((action) => {
    const helped = (action.updates ?? []).map((update) => {
      const addition = isAdditive(update) ? additionBy(update) : undefined;
      const literals = (readers.get(update.variable) ?? []).flatMap(({ fact, weight }) => {
        if (typeof addition !== "number" || weight === undefined) return [2 * fact, 2 * fact + 1];
        return addition * weight > 0 ? 2 * fact : 2 * fact + 1;
      });
      return { condition: update.condition, literals };
    });
    const effects = [...action.effects, ...helped].filter(({ literals }) => literals.length > 0);
    const sure = effects.flatMap(({ condition, literals }) => (condition.length === 0 ? literals : []));
    return {
      ...action,
      effects: [
        { condition: [], literals: distinct(sure) },
        ...effects.filter(({ condition }) => condition.length > 0),
      ],
    };
  });
  return { ...task, actions };
}
