import type { GroundExpression, GroundUpdate } from "../../../logic/grounding/task.js";
import { calculate, commute } from "../../../pddl/expressions.js";
import { obtain } from "../../../support/collections.js";

/** A constant plus a weight for each variable. A variable that cancels out keeps a weight of 0. */
export interface Linear {
  readonly constant: number;
  readonly weights: ReadonlyMap<number, number>;
}

type Arithmetic = Parameters<typeof calculate>[0];

const ARITHMETIC_OF = { increase: "+", decrease: "-", "scale-up": "*", "scale-down": "/" } as const;

export function variable(index: number): GroundExpression {
  return { kind: "variable", index };
}

/** With constants worked out. */
export function combine(kind: Arithmetic, ...parts: readonly GroundExpression[]): GroundExpression {
  if (parts.some(Number.isNaN) || (kind === "/" && parts.includes(0, 1))) return Number.NaN;
  return parts.every((part) => typeof part === "number") ? calculate(kind, parts) : { kind, parts };
}

export function numericVariablesIn(expression: GroundExpression): number[] {
  if (typeof expression === "number") return [];
  return expression.kind === "variable" ? [expression.index] : expression.parts.flatMap(numericVariablesIn);
}

export function replaceVariables(
  expression: GroundExpression,
  replacement: (index: number) => GroundExpression | undefined,
): GroundExpression {
  if (typeof expression === "number") return expression;
  if (expression.kind === "variable") return replacement(expression.index) ?? expression;
  return combine(expression.kind, ...expression.parts.map((part) => replaceVariables(part, replacement)));
}

export function valueIn(expression: GroundExpression, values: ArrayLike<number>): number {
  return replaceVariables(expression, (index) => values[index]) as number;
}

export function isAdditive({ operation }: GroundUpdate): boolean {
  return operation === "increase" || operation === "decrease";
}

/** The variables on which two of an action's updates would conflict, if both fired. */
export function contestedIn(updates: readonly GroundUpdate[]): Set<number> {
  const first = new Map<number, GroundUpdate>();
  const conflicts = (update: GroundUpdate): boolean => {
    const earlier = obtain(first, update.variable, () => update);
    return earlier !== update && !commute(earlier.operation, update.operation);
  };
  return new Set(updates.filter(conflicts).map((each) => each.variable));
}

/** What an increase or a decrease adds. */
export function additionBy({ operation, amount }: GroundUpdate): GroundExpression {
  return operation === "decrease" ? combine("-", amount) : amount;
}

/** What an expression will be once all these updates have applied, in terms of the values before. */
export function regress(expression: GroundExpression, updates: readonly GroundUpdate[]): GroundExpression {
  const results = new Map<number, GroundExpression>();
  for (const { operation, variable: index, amount } of updates) {
    const old = results.get(index) ?? variable(index);
    results.set(index, operation === "assign" ? amount : combine(ARITHMETIC_OF[operation], old, amount));
  }
  return replaceVariables(expression, (index) => results.get(index));
}

function scaled({ constant, weights }: Linear, factor: number): Linear {
  return { constant: constant * factor, weights: new Map([...weights].map(([index, each]) => [index, each * factor])) };
}

/** `a` plus `factor` times `b`. */
export function added(a: Linear, b: Linear, factor: number): Linear {
  const weights = new Map(a.weights);
  for (const [index, weight] of b.weights) weights.set(index, (weights.get(index) ?? 0) + factor * weight);
  return { constant: a.constant + factor * b.constant, weights };
}

export function linearOf(expression: GroundExpression): Linear | undefined {
  if (typeof expression === "number") return { constant: expression, weights: new Map() };
  if (expression.kind === "variable") return { constant: 0, weights: new Map([[expression.index, 1]]) };
  const { kind, parts } = expression;
  let whole = linearOf(parts[0]);
  if (kind === "-" && parts.length === 1) return whole && scaled(whole, -1);
  for (let i = 1; i < parts.length; i++) {
    const part = linearOf(parts[i]);
    if (!whole || !part) return undefined;
    if (kind === "+" || kind === "-") whole = added(whole, part, kind === "+" ? 1 : -1);
    else if (part.weights.size === 0) whole = scaled(whole, calculate(kind, [1, part.constant]));
    else whole = kind === "*" && whole.weights.size === 0 ? scaled(part, whole.constant) : undefined;
  }
  return whole;
}

/** The same value wherever there is one. Equal linear expressions come out alike. */
export function simplified(expression: GroundExpression): GroundExpression {
  const linear = linearOf(expression);
  if (!linear) return expression;
  const terms = [...linear.weights].filter(([, weight]) => weight !== 0).sort(([a], [b]) => a - b);
  return combine("+", linear.constant, ...terms.map(([index, weight]) => combine("*", weight, variable(index))));
}
