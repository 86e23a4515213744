import { commute, OPERATIONS, TOTAL_COST } from "../pddl/expressions.js";
import type { Update } from "../pddl/syntax.js";
import type { Facts } from "./relation.js";
import { fluentText, type Reading } from "./valuation.js";

/** One update of one ground fluent, with its amount worked out. */
export interface FiredUpdate extends Omit<Reading, "value"> {
  readonly operation: Update["operation"];
  readonly amount: number;
}

type Values = Required<Pick<Facts, "valueAt">>;

/** The total cost is no part of a state unless something reads it, so that equal states stay equal. */
export function isUntracked(name: string, key: string, values: Values): boolean {
  return name === TOTAL_COST.name && Number.isNaN(values.valueAt(name, key));
}

/** The value in which each fluent ends. It is NaN if an update has no result, or if two of them conflict. */
export function resultsOf(updates: readonly FiredUpdate[], values: Values): Reading[] {
  const results = new Map<string, Reading & Pick<Update, "operation">>();
  for (const { name, key, operation, amount } of updates) {
    const earlier = results.get(`${name} ${key}`);
    const old = earlier?.value ?? (isUntracked(name, key, values) ? 0 : values.valueAt(name, key));
    const value = earlier && !commute(earlier.operation, operation) ? Number.NaN : OPERATIONS[operation](old, amount);
    results.set(`${name} ${key}`, { name, key, value, operation });
  }
  return [...results.values()].map(({ name, key, value }) => ({ name, key, value }));
}

/** A fluent that some updates would leave with no value. A step that makes them does not apply. */
export function voidedBy(updates: readonly FiredUpdate[] | undefined, values: Values): Reading | undefined {
  return updates && resultsOf(updates, values).find(({ value }) => Number.isNaN(value));
}

/** Why a step that makes these updates does not apply, if it does not. */
export function faultOfUpdates(updates: readonly FiredUpdate[] | undefined, values: Values): string | undefined {
  const voided = voidedBy(updates, values);
  if (!updates || !voided) return undefined;
  const [first, ...others] = updates.filter(({ name, key }) => name === voided.name && key === voided.key);
  const rival = others.find(({ operation }) => !commute(first.operation, operation));
  return rival
    ? `it updates ${fluentText(voided)} twice, by ${first.operation} and by ${rival.operation}, which conflict`
    : `its update of ${fluentText(voided)} reads a fluent that has no value, or divides by zero`;
}
