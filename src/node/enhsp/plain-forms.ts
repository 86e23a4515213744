// ENHSP fails on a minus of one operand, on scaling, on a negated quantifier and on an update under `forall` with no `when`.

import { oppositeOf } from "../../pddl/expressions.js";
import { and, type Effect, type Expression, type Formula, not } from "../../pddl/syntax.js";

const DUALS = { and: "or", or: "and", forall: "exists", exists: "forall" } as const;

/** With two operands to each operator. */
export function plainExpression(expression: Expression): Expression {
  if (typeof expression === "number" || expression.kind === "fluent") return expression;
  const { kind } = expression;
  const parts = expression.parts.map(plainExpression);
  return (parts.length === 1 ? [0, ...parts] : parts).reduce((a, b) => ({ kind, parts: [a, b] }));
}

/** In negation normal form. */
export function plainFormula(formula: Formula, isPositive: boolean = true): Formula {
  switch (formula.kind) {
    case "atom":
      return isPositive ? formula : not(formula);
    case "comparison":
      if (isPositive) return { ...formula, left: plainExpression(formula.left), right: plainExpression(formula.right) };
      return plainFormula(oppositeOf(formula));
    case "not":
      return plainFormula(formula.body, !isPositive);
    case "imply":
      return plainFormula({ kind: "or", parts: [not(formula.condition), formula.body] }, isPositive);
    case "and":
    case "or": {
      const parts = formula.parts.map((part) => plainFormula(part, isPositive));
      return { kind: isPositive ? formula.kind : DUALS[formula.kind], parts };
    }
    default: {
      const body = plainFormula(formula.body, isPositive);
      return { kind: isPositive ? formula.kind : DUALS[formula.kind], variables: formula.variables, body };
    }
  }
}

export function plainEffect(effect: Effect): Effect {
  switch (effect.kind) {
    case "and":
      return and(effect.parts.map(plainEffect));
    case "when":
      return { kind: "when", condition: plainFormula(effect.condition), body: plainEffect(effect.body) };
    case "forall": {
      const body = plainEffect(effect.body);
      return { ...effect, body: body.kind === "update" ? { kind: "when", condition: and([]), body } : body };
    }
    case "update": {
      const { operation, fluent } = effect;
      const amount = plainExpression(effect.amount);
      if (operation !== "scale-up" && operation !== "scale-down") return { ...effect, amount };
      const kind = operation === "scale-up" ? "*" : "/";
      return { ...effect, operation: "assign", amount: { kind, parts: [fluent, amount] } };
    }
    default:
      return effect;
  }
}
