import { textOf } from "../../logic/state.js";
import type { Literal } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { type Atom, type Formula, not, type Typed } from "../../pddl/syntax.js";

/** A method for the task of making one literal true: where `needs` hold, do `first`, and then go on with that task. */
export interface Skill {
  readonly goal: Literal;
  readonly parameters: readonly Typed[];
  readonly needs: readonly Literal[];
  /** In each list, some pair of terms must differ. Otherwise a step would undo what a later one needs. */
  readonly distinct: readonly (readonly (readonly [string, string])[])[];
  readonly first: { readonly step: Atom } | { readonly subgoal: Literal };
  /** How many steps and subgoals it is from the goal. */
  readonly distance: number;
}

export function formulaOf({ atom, positive }: Literal): Formula {
  return positive ? atom : not(atom);
}

/** The predicate with its sign. Skills and goals are filed under it. */
export function kindOf({ atom, positive }: Literal): string {
  return (positive ? "+" : "-") + atom.predicate;
}

export function literalKey(literal: Literal): string {
  return textOf(kindOf(literal), literal.atom.args);
}

export function tellSkill({ goal, needs, first }: Skill): string {
  const text = (literal: Literal): string => printFormula(formulaOf(literal));
  const deed = "step" in first ? printFormula(first.step) : `first achieve ${text(first.subgoal)}`;
  return `for ${text(goal)}${needs.length > 0 ? `, where ${needs.map(text).join(" ")}` : ""}: ${deed}`;
}
