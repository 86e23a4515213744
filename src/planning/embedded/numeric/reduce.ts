import type { GroundAction, GroundExpression, GroundUpdate } from "../../../logic/grounding/task.js";
import { contestedIn, replaceVariables, variable } from "./algebra.js";
import { EXACT, HIGHER, needsOf } from "./needs.js";
import { type NumericQuestion, withReadsReplaced } from "./question.js";

/**
 * A question with only what its goal needs. Its variables come in three runs: mute ones, of which only having a value
 * matters; those whose exact value does; and resources, of which more is always better, or less.
 */
export interface ReducedQuestion extends NumericQuestion {
  readonly muteCount: number;
  /** For each resource, 1 if more is better and -1 if less is. */
  readonly resources: readonly number[];
}

export function reduce(question: NumericQuestion): ReducedQuestion {
  const { task, values, price } = question;
  const needs = needsOf(question);
  const isNeeded = (fact: number): boolean => needs.literals[2 * fact] + needs.literals[2 * fact + 1] > 0;
  const waysOf = (index: number): number => (index === price?.tally ? 0 : needs.variables[index] & EXACT);
  // An update that nothing reads is kept if it might have no result, since it then blocks its action.
  const mattering = (updates: readonly GroundUpdate[]): GroundUpdate[] => {
    const contested = contestedIn(updates);
    return updates.filter(
      ({ variable: index, amount }) => needs.variables[index] !== 0 || !Number.isFinite(amount) || contested.has(index),
    );
  };
  const actions = task.actions
    .filter((_, action) => needs.actions[action])
    .map((action) => ({ ...action, updates: mattering(action.updates ?? []) }));

  const updated = new Set(actions.flatMap(({ updates }) => updates.map((each) => each.variable)));
  const kept = values.flatMap((_, index) => (updated.has(index) || index === price?.tally ? index : []));
  const mute = kept.filter((index) => waysOf(index) === 0);
  const resources = kept.filter((index) => waysOf(index) !== 0 && waysOf(index) !== EXACT);
  const order = [...mute, ...kept.filter((index) => waysOf(index) === EXACT), ...resources];
  const places = new Map(order.map((index, place) => [index, place]));
  const replacement = (index: number): GroundExpression => {
    const place = places.get(index);
    return place === undefined ? values[index] : variable(place);
  };
  const renumbered = (action: (typeof actions)[number]): GroundAction => ({
    ...action,
    effects: action.effects
      .map(({ condition, literals }) => ({ condition, literals: literals.filter((each) => isNeeded(each >> 1)) }))
      .filter(({ literals }) => literals.length > 0),
    updates: action.updates.map((each) => ({ ...each, variable: places.get(each.variable) as number })),
  });
  return {
    task: withReadsReplaced(
      {
        ...task,
        actions: actions.map(renumbered),
        axioms: task.axioms.filter(({ head }) => isNeeded(head)),
        comparisons: task.comparisons.filter(({ fact }) => isNeeded(fact)),
        variables: order.map((index) => task.variables[index]),
      },
      replacement,
    ),
    facts: question.facts.filter(isNeeded),
    values: order.map((index, place) => (place < mute.length && !Number.isNaN(values[index]) ? 0 : values[index])),
    goal: question.goal,
    price: price && {
      tally: places.get(price.tally) as number,
      remainder: replaceVariables(price.remainder, replacement),
    },
    muteCount: mute.length,
    resources: resources.map((index) => (waysOf(index) === HIGHER ? 1 : -1)),
  };
}
