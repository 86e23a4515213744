import { comparison, printExpression } from "../../pddl/expressions.js";
import { negate } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import type { Comparison, Formula } from "../../pddl/syntax.js";
import { expressionOf, type Polynomial, polynomialOf, sidesOf } from "./polynomial.js";

/** A comparison in normal form: the polynomial is at least 0, or if `isStrict` above it. */
export interface Inequality extends Polynomial {
  readonly isStrict: boolean;
}

/** Nothing, unless it compares some fluent with `<`, `<=`, `>=` or `>`. */
export function inequalityOf(formula: Formula): Inequality | undefined {
  if (formula.kind !== "comparison" || formula.comparator === "=") return undefined;
  const { comparator, left, right } = formula;
  const polynomial = polynomialOf({ kind: "-", parts: comparator[0] === ">" ? [left, right] : [right, left] });
  return polynomial.addends.length > 0 ? { ...polynomial, isStrict: comparator.length === 1 } : undefined;
}

export function comparisonOf({ addends, constant, isStrict }: Inequality): Comparison {
  const [plus, minus] = sidesOf(addends);
  if (minus === 0) return comparison(isStrict ? ">" : ">=", plus, 0 - constant);
  if (plus === 0) return comparison(isStrict ? "<" : "<=", minus, constant);
  const [greater, lesser] = sidesOf([...addends, { factor: constant, expression: 1 }]);
  return comparison(isStrict ? "<" : "<=", lesser, greater);
}

/** The same for inequalities that differ only in their constant. */
export function shapeOf({ addends }: Inequality): string {
  return printExpression(expressionOf(addends));
}

/** The same for conditions that agree on all whole numbers, such as `(> (x) 0)` and `(<= 1 (x))`. */
export function meaningOf(formula: Formula): string {
  const inequality = inequalityOf(formula);
  if (inequality) return `${shapeOf(inequality)} ${inequality.constant - Number(inequality.isStrict)}`;
  return formula.kind === "comparison"
    ? [formula.left, formula.right].map(printExpression).sort().join("=")
    : printFormula(formula);
}

/** Whether one condition is an inequality that follows from the other. */
export function isWeaker(formula: Formula, than: Formula): boolean {
  const [own, other] = [formula, than].map(inequalityOf);
  if (!own || !other || shapeOf(own) !== shapeOf(other)) return false;
  return own.constant > other.constant || (own.constant === other.constant && other.isStrict && !own.isStrict);
}

const OPPOSITES = { "<": ">=", "<=": ">", ">=": "<", ">": "<=" } as const;

/** Like `negate`, for a condition whose fluents have values. */
export function oppositeCondition(formula: Formula): Formula {
  return formula.kind === "comparison" && formula.comparator !== "="
    ? { ...formula, comparator: OPPOSITES[formula.comparator] }
    : negate(formula);
}
