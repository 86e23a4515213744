import { oppositeOf, printExpression, VALUE_TOLERANCE } from "../pddl/expressions.js";
import { conjuncts } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import type { Comparison, Formula } from "../pddl/syntax.js";
import { InputError } from "../support/errors.js";
import { type LocalState, type Need, nearTo } from "./local-state.js";
import type { TargetState } from "./planning/means-ends.js";

function boundsOf({ comparator, left, right }: Comparison): Need[] | undefined {
  const isTurned = typeof left === "number";
  const [value, bound] = isTurned ? [right, left] : [left, right];
  if (typeof bound !== "number" || typeof value === "number" || value.kind !== "fluent") return undefined;
  const name = printExpression(value);
  const margin = comparator.endsWith("=") ? 0 : 2 * VALUE_TOLERANCE;
  const least: Need = { kind: "least", name, bound: bound + margin };
  const most: Need = { kind: "most", name, bound: bound - margin };
  if (comparator === "=") return [least, most];
  return [comparator.startsWith(">") === isTurned ? most : least];
}

function needsOf(formula: Formula): Need[] | undefined {
  const [body, positive] = formula.kind === "not" ? [formula.body, false] : [formula, true];
  if (body.kind === "comparison") return positive ? boundsOf(body) : needsOf(oppositeOf(body));
  if (body.kind !== "atom" || body.predicate === "facing") return undefined;
  return [
    body.predicate === "near" ? nearTo(body.args[0], positive) : { kind: "fact", name: printFormula(body), positive },
  ];
}

/**
 * A user's goal as the planner takes it.
 * @throws InputError if it is not made of facts, what is faced or near, and bounds on the world's values.
 */
export function targetFor(goal: Formula, { values }: LocalState): TargetState {
  const refusal = (why: string): InputError => new InputError(`the goal ${printFormula(goal)} ${why}`);
  const faced = conjuncts(goal).find((part) => part.kind === "atom" && part.predicate === "facing");
  const needs = conjuncts(goal).flatMap((part) => {
    const own = part === faced ? [] : needsOf(part);
    if (own) return own;
    throw refusal('cannot be pursued in an open world: it may have facts, one "facing", "near" and bounds on values');
  });
  const stray = needs.find((need) => "bound" in need && !(need.name in values));
  if (stray) throw refusal(`has ${stray.name}, but the world's values are ${Object.keys(values).join(" ") || "none"}`);
  return { needs, facing: faced?.kind === "atom" ? faced.args : undefined };
}
