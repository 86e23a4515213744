import type { GroundExpression, GroundLiteral, GroundUpdate } from "../../../logic/grounding/task.js";
import { groupBy } from "../../../support/collections.js";
import { invert, listAt, pack } from "../lists.js";
import { additionBy, isAdditive, linearOf, numericVariablesIn, variable } from "./algebra.js";
import type { NumericQuestion } from "./question.js";

/** How a variable may matter: a higher value may help, a lower one may, or it must have some value. */
export const HIGHER = 1;
const LOWER = 2;
export const EXACT: number = HIGHER | LOWER;
const DEFINED = 4;

/** What a plan can have any use for. */
interface Needs {
  readonly literals: Uint8Array;
  readonly variables: Uint8Array;
  readonly actions: Uint8Array;
}

function reversed(ways: number): number {
  return (ways & DEFINED) | (ways & HIGHER ? LOWER : 0) | (ways & LOWER ? HIGHER : 0);
}

function canHelp(update: GroundUpdate, ways: number): boolean {
  if (update.operation === "assign") return true;
  const addition = isAdditive(update) ? additionBy(update) : undefined;
  if (typeof addition !== "number") return (ways & EXACT) !== 0;
  return addition !== 0 && (ways & (addition > 0 ? HIGHER : LOWER)) !== 0;
}

/**
 * Works back from the goal. Leaving the other actions out of a plan keeps it valid and makes it no dearer, and so does
 * starting it with a higher value of a variable that is never needed lower.
 */
export function needsOf({ task, goal, values, price }: NumericQuestion): Needs {
  const literals = new Uint8Array(2 * task.facts);
  const variables = new Uint8Array(values.length);
  const actions = new Uint8Array(task.actions.length);
  const producers = invert(pack(task.actions.map((a) => a.effects.flatMap((each) => each.literals))), literals.length);
  const updaters = invert(pack(task.actions.map((a) => a.updates?.map((each) => each.variable) ?? [])), values.length);
  const rules = groupBy(task.axioms, ({ head }) => head);
  const slacks = new Map(task.comparisons.map(({ fact, slack }) => [fact, slack]));
  const todo: (() => void)[] = [];

  const needLiteral = (literal: GroundLiteral): void => {
    if (literals[literal]) return;
    literals[literal] = 1;
    todo.push(() => {
      for (const action of listAt(producers, literal)) needAction(action);
      for (const { body } of rules.get(literal >> 1) ?? []) for (const each of body) needLiteral(each ^ (literal & 1));
      needValue(slacks.get(literal >> 1) ?? 0, literal & 1 ? LOWER : HIGHER);
    });
  };
  const needValue = (expression: GroundExpression, ways: number): void => {
    if (typeof expression === "number") return;
    const linear = linearOf(expression);
    if (!linear) for (const index of numericVariablesIn(expression)) needVariable(index, EXACT);
    for (const [index, weight] of linear?.weights ?? [])
      needVariable(index, weight === 0 ? DEFINED : weight > 0 ? ways : reversed(ways));
  };
  const needVariable = (index: number, asked: number): void => {
    // A variable that has a value never loses it.
    const ways = Number.isNaN(values[index]) ? asked | DEFINED : asked & EXACT;
    if ((variables[index] | ways) === variables[index]) return;
    variables[index] |= ways;
    todo.push(() => {
      for (const action of listAt(updaters, index)) {
        for (const update of task.actions[action].updates ?? []) {
          if (update.variable !== index) continue;
          if (actions[action]) needInputs(update);
          else if (canHelp(update, ways)) needAction(action);
        }
      }
    });
  };
  const needInputs = (update: GroundUpdate): void => {
    const { operation, variable: index, amount } = update;
    if (operation !== "assign") needVariable(index, isAdditive(update) ? DEFINED : EXACT);
    const ways = operation === "assign" || isAdditive(update) ? variables[index] : EXACT;
    needValue(amount, DEFINED | (operation === "decrease" ? reversed(ways) : ways));
  };
  const needAction = (action: number): void => {
    if (actions[action]) return;
    actions[action] = 1;
    const { precondition, effects, updates = [] } = task.actions[action];
    precondition.forEach(needLiteral);
    for (const { condition } of [...effects, ...updates])
      for (const literal of condition) [literal, literal ^ 1].forEach(needLiteral);
    updates.forEach(needInputs);
  };

  goal.forEach(needLiteral);
  if (price) for (const part of [variable(price.tally), price.remainder]) needValue(part, LOWER);
  while (todo.length > 0) todo.pop()?.();
  return { literals, variables, actions };
}
