import { printExpression, rounded } from "../../pddl/expressions.js";
import type { Expression } from "../../pddl/syntax.js";
import { groupBy, sum } from "../../support/collections.js";
import { digitsOf, MOST_DIGITS, toDigits } from "../../support/digits.js";

/** An expression times a number. */
export interface Addend {
  readonly factor: number;
  readonly expression: Expression;
}

/** A sum of products of fluents, sorted, and a constant. Two ways to write one quantity have the same. */
export interface Polynomial {
  readonly addends: readonly Addend[];
  readonly constant: number;
}

function factorsOf(expression: Expression): Expression[] {
  return typeof expression !== "number" && expression.kind === "*" ? expression.parts.flatMap(factorsOf) : [expression];
}

/** In pairs, since not every planner takes more. */
function chained(kind: "+" | "*", parts: readonly Expression[]): Expression {
  return parts.reduce((left, right) => ({ kind, parts: [left, right] }));
}

function times(a: Addend, b: Addend): Addend {
  const factors = [a, b].flatMap(({ expression }) => factorsOf(expression)).filter((each) => each !== 1);
  const sorted = factors.sort((x, y) => (printExpression(x) < printExpression(y) ? -1 : 1));
  return { factor: a.factor * b.factor, expression: sorted.length > 0 ? chained("*", sorted) : 1 };
}

function expanded(expression: Expression): Addend[] {
  if (typeof expression === "number") return [{ factor: expression, expression: 1 }];
  if (expression.kind === "fluent") return [{ factor: 1, expression }];
  const scaled = (part: Expression, by: number): Addend[] =>
    expanded(part).map((each) => ({ ...each, factor: each.factor * by }));
  const [first, second] = expression.parts;
  switch (expression.kind) {
    case "+":
      return expression.parts.flatMap(expanded);
    case "-":
      return second === undefined ? scaled(first, -1) : [...expanded(first), ...scaled(second, -1)];
    case "/":
      return typeof second === "number" && second !== 0 ? scaled(first, 1 / second) : [{ factor: 1, expression }];
    default: {
      const parts = expression.parts.map(expanded);
      // A product of sums would grow with each factor, so it stays whole.
      if (parts.filter(({ length }) => length > 1).length > 1) return [{ factor: 1, expression }];
      return parts.reduce((left, right) => left.flatMap((a) => right.map((b) => times(a, b))));
    }
  }
}

export function polynomialOf(expression: Expression): Polynomial {
  const merged = [...groupBy(expanded(expression), (each) => printExpression(each.expression))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, own]) => ({ expression: own[0].expression, factor: rounded(sum(own.map(({ factor }) => factor))) }));
  return {
    addends: merged.filter((each) => each.expression !== 1 && each.factor !== 0),
    constant: merged.find((each) => each.expression === 1)?.factor ?? 0,
  };
}

function written({ factor, expression }: Addend): Expression {
  if (expression === 1) return factor;
  if (factor === 1) return expression;
  const divisor = toDigits(1 / factor, MOST_DIGITS - 1);
  return digitsOf(divisor) + 1 < digitsOf(factor)
    ? { kind: "/", parts: [expression, divisor] }
    : { kind: "*", parts: [factor, expression] };
}

/** The sum of the positive addends, and that of the negative ones without their signs. */
export function sidesOf(addends: readonly Addend[]): [Expression, Expression] {
  const side = (sign: number): Expression => {
    const own = addends
      .filter(({ factor }) => factor * sign > 0)
      .map((each) => written({ ...each, factor: each.factor * sign }));
    return own.length > 0 ? chained("+", own) : 0;
  };
  return [side(1), side(-1)];
}

/** As a person would write it. */
export function expressionOf(addends: readonly Addend[]): Expression {
  const [plus, minus] = sidesOf(addends);
  if (minus === 0) return plus;
  if (plus === 0) return typeof minus === "number" ? -minus : { kind: "-", parts: [0, minus] };
  return { kind: "-", parts: [plus, minus] };
}
