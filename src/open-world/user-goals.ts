import { conjuncts } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import type { Formula } from "../pddl/syntax.js";
import { atLeast, type Need, nearTo, negated } from "./local-state.js";
import type { TargetState } from "./planning/means-ends.js";

function needOf(formula: Formula): Need | undefined {
  if (formula.kind === "not") {
    const inner = needOf(formula.body);
    return inner && negated(inner);
  }
  if (formula.kind === "atom")
    return formula.predicate === "near"
      ? nearTo(formula.args[0])
      : { kind: "fact", name: printFormula(formula), positive: true };
  const [, comparator, name, bound] = /^\((>=?) (\([^()]+\)) ([\d.]+)\)$/.exec(printFormula(formula)) ?? [];
  return name ? atLeast(name, comparator === ">" ? Math.floor(Number(bound)) + 1 : Number(bound)) : undefined;
}

/** A user's goal as the planner takes it, if it is made of facts, what is faced or near, and least amounts. */
export function targetFor(goal: Formula): TargetState | undefined {
  const faced = conjuncts(goal).find((part) => part.kind === "atom" && part.predicate === "facing");
  const needs = conjuncts(goal)
    .filter((part) => part !== faced)
    .map(needOf);
  return needs.every((need) => need !== undefined)
    ? { needs, facing: faced?.kind === "atom" ? faced.args : undefined }
    : undefined;
}
