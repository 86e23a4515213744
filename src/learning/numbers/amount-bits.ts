import { printExpression } from "../../pddl/expressions.js";
import type { Expression, Fluent, Update } from "../../pddl/syntax.js";
import { sum } from "../../support/collections.js";
import { digitsOf, MOST_DIGITS, toDigits } from "../../support/digits.js";
import { AMOUNT_BITS } from "../priors.js";
import { areNamedAlike } from "./quantities.js";

/** A number is as short as its reciprocal, plus a digit. */
function numberBits(value: number): number {
  if (value === 0 || Math.abs(value) === 1) return AMOUNT_BITS.one;
  return (
    AMOUNT_BITS.number +
    AMOUNT_BITS.digit * Math.min(digitsOf(value), 1 + digitsOf(toDigits(1 / value, MOST_DIGITS - 1)))
  );
}

/** The size of an amount by which `target` changes. One that is `familiar` counts as a single word. */
export function amountBits(amount: Expression, target: Fluent, familiar: readonly Expression[]): number {
  if (typeof amount === "number") return numberBits(amount);
  if (familiar.some((each) => printExpression(each) === printExpression(amount))) return AMOUNT_BITS.familiar;
  if (amount.kind === "fluent")
    return AMOUNT_BITS[amount.name !== target.name && areNamedAlike(amount, target) ? "akin" : "fluent"];
  const isFactor = "*/".includes(amount.kind) && amount.parts.some((each) => typeof each === "number");
  return (
    sum(amount.parts.map((each) => amountBits(each, target, familiar))) +
    (isFactor ? 0 : AMOUNT_BITS.operation * (amount.parts.length - 1))
  );
}

/** What it takes to state an update's operation and amount, in place of a `written` one. */
export function updateBits(update: Update, familiar: readonly Expression[], written?: Update): number {
  if (update === written) return 0;
  const familyOfOperation = (operation: string): string => operation.replace(/-.*/, "").replace("decrease", "increase");
  const [own, usual] = [update.operation, written?.operation ?? "increase"].map(familyOfOperation);
  return (
    (own === usual ? 0 : AMOUNT_BITS[own === "scale" ? "scale" : "assign"]) +
    amountBits(update.amount, update.fluent, familiar)
  );
}
