// Proposes what a duration might be. It accepts nothing.

import { ARITHMETIC, DURATION, evaluateWith, printExpression } from "../../pddl/expressions.js";
import type { Expression, Operator } from "../../pddl/syntax.js";
import { sum, uniqueBy } from "../../support/collections.js";
import { digitsOf, toDigits } from "../../support/digits.js";
import { Random } from "../../support/random.js";
import type { ModelVocabulary } from "../model/vocabulary.js";
import { amountBits } from "../numbers/amount-bits.js";
import { leastSquares } from "../numbers/least-squares.js";
import { fluentsOver, gaugeOf } from "../numbers/quantities.js";
import { AMOUNT_BITS, DURATION_CODE, MISS_BITS } from "../priors.js";
import type { TimedStart } from "./timings.js";

/** The numbers in an expression are tried with up to so many digits. */
const MOST_DIGITS = 5;
const MOST_FLUENTS = 16;

/** An expression, and its value in each step that has ended. */
interface Column {
  readonly expression: Expression;
  readonly values: readonly number[];
}

function numbersIn(expression: Expression): number[] {
  if (typeof expression === "number") return [expression];
  return expression.kind === "fluent" ? [] : expression.parts.flatMap(numbersIn);
}

/** Its size as an amount, but with each digit at its full price: a number that is fitted to noise must pay for all that it takes up. */
export function expressionBits(expression: Expression, written: readonly Expression[]): number {
  const digits =
    typeof expression !== "number" && written.includes(expression) ? 0 : sum(numbersIn(expression).map(digitsOf));
  return (
    amountBits(
      expression,
      DURATION,
      written.filter((each) => typeof each !== "number"),
    ) +
    (MISS_BITS.digit - AMOUNT_BITS.digit) * digits
  );
}

/** The same for two ways of writing one function, such as twice a size and a size over a half. */
export function fingerprintOf(expression: Expression): number {
  return toDigits(
    evaluateWith(expression, (fluent) => 1 + new Random(printExpression(fluent)).float()),
    2 * MOST_DIGITS,
  );
}

/** An expression and all that are inside it. */
export function partsOfExpression(expression: Expression): Expression[] {
  return [
    expression,
    ...(typeof expression === "object" && "parts" in expression ? expression.parts.flatMap(partsOfExpression) : []),
  ];
}

function joined(kind: keyof typeof ARITHMETIC, a: Column, b: Column): Column {
  const values = a.values.map((value, i) => ARITHMETIC[kind](value, b.values[i]));
  return { expression: { kind, parts: [a.expression, b.expression] }, values };
}

function roundings(value: number): number[] {
  return Number.isFinite(value)
    ? [...new Set(Array.from({ length: MOST_DIGITS }, (_, i) => toDigits(value, i + 1)))]
    : [];
}

function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

function isSteady({ values }: Column): boolean {
  return values.every((each) => each === values[0]);
}

/** How far some values are from being proportional to the durations. */
function misfitOf({ values }: Column, durations: readonly number[]): number {
  const ratios = durations.map((each, i) => each / values[i]);
  const centre = mean(ratios);
  return mean(ratios.map((each) => (each / centre - 1) ** 2));
}

/** Fluents, and what two or three of them make: such as distance over speed, or what a tank lacks over the rate of filling. */
function* combinations(fluents: readonly Column[]): Generator<Column> {
  yield* fluents;
  for (const [i, a] of fluents.entries())
    for (const [j, b] of fluents.entries()) {
      if (i === j) continue;
      const pairs = (i < j ? (["/", "-", "*", "+"] as const) : (["/", "-"] as const)).map((kind) => joined(kind, a, b));
      yield* pairs;
      for (const pair of pairs.slice(1)) for (const c of fluents) if (c !== a && c !== b) yield joined("/", pair, c);
    }
}

/** A column with the numbers that bring it closest to the durations. */
function fitted({ expression, values }: Column, durations: readonly number[]): Expression[] {
  const scaled = (factor: number): Expression =>
    factor === 1 ? expression : { kind: "*", parts: [factor, expression] };
  const factor = mean(durations.map((each, i) => each / values[i]));
  const relative = [values.map((each, i) => each / durations[i]), durations.map((each) => 1 / each)];
  const [slope, offset] =
    leastSquares(
      relative,
      durations.map(() => 1),
    ) ?? [];
  return [
    expression,
    ...roundings(factor).map(scaled),
    ...roundings(1 / factor).map((divisor): Expression => ({ kind: "/", parts: [expression, divisor] })),
    ...roundings(slope).flatMap((own) =>
      roundings(offset).map((constant): Expression => ({ kind: "+", parts: [constant, scaled(own)] })),
    ),
  ];
}

/** Expressions such as `(/ 60 (speed ?r))` and `(/ (- 80 (energy ?r)) (rate ?r))`. */
function overRates(fluents: readonly Column[], durations: readonly number[]): Expression[] {
  return fluents.flatMap((rate) =>
    [undefined, ...fluents.filter((each) => each !== rate && !isSteady(each))].flatMap((level) => {
      const totals = durations.map((each, i) => each * rate.values[i] + (level?.values[i] ?? 0));
      return roundings(mean(totals)).map(
        (total): Expression => ({
          kind: "/",
          parts: [level ? { kind: "-", parts: [total, level.expression] } : total, rate.expression],
        }),
      );
    }),
  );
}

/** @param most How many combinations of fluents have numbers fitted to them. */
export function expressionsFor(
  operator: Operator,
  vocabulary: ModelVocabulary,
  ended: readonly TimedStart[],
  most: number,
): Expression[] {
  const durations = ended.map(({ elapsed }) => elapsed);
  const columnOf = (expression: Expression): Column => {
    const gauge = gaugeOf(expression, operator.parameters);
    return { expression, values: ended.map(({ within }) => gauge(within)) };
  };
  const isUsable = ({ values }: Column): boolean => values.every(Number.isFinite);
  const fluents = fluentsOver(vocabulary, operator.parameters).map(columnOf).filter(isUsable).slice(0, MOST_FLUENTS);
  const written = (operator.duration ?? [])
    .flatMap(({ expression }) => partsOfExpression(expression))
    .flatMap((expression) => (typeof expression === "number" ? [] : columnOf(expression)));
  const all = [...combinations(fluents)].filter(({ values }) => values.every((each) => each > 0));
  const closest = all
    .map((column) => ({ column, misfit: Math.max(misfitOf(column, durations), DURATION_CODE.precision ** 2) }))
    .sort(
      (a, b) =>
        a.misfit - b.misfit || expressionBits(a.column.expression, []) - expressionBits(b.column.expression, []),
    )
    .slice(0, most);
  const isNear = ({ values }: Column): boolean =>
    Math.abs(mean(durations.map((each, i) => each / values[i])) - 1) < Math.max(...DURATION_CODE.spreads) / 2;
  return uniqueBy(
    [
      ...[mean(durations), ...new Set(durations.slice(-3))].flatMap(roundings),
      ...all.filter(isNear).map(({ expression }) => expression),
      ...[...written, ...fluents, ...closest.map(({ column }) => column)]
        .filter(isUsable)
        .flatMap((each) => fitted(each, durations)),
      ...overRates(fluents, durations),
    ],
    printExpression,
  );
}
