import type { Dynamics } from "../../logic/dynamics.js";
import { Query } from "../../logic/query.js";
import { keyOf } from "../../logic/relation.js";
import type { State } from "../../logic/state.js";
import { differenceOf, evaluateWith } from "../../pddl/expressions.js";
import { bind, negate, substitute } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { type Atom, type Comparison, type Formula, not } from "../../pddl/syntax.js";

/** A fact or a comparison that has to be true, or false. */
export interface Subgoal {
  readonly base: Atom | Comparison;
  readonly positive: boolean;
}

export function printSubgoal({ base, positive }: Subgoal): string {
  return printFormula(positive ? base : not(base));
}

/** The facts and comparisons by which a condition has its truth in a state. Of alternatives, one is enough. */
export function subgoalsOf(condition: Formula, state: State, dynamics: Dynamics): Subgoal[] {
  const derived = new Set<string>();
  const visit = (formula: Formula, positive: boolean): Subgoal[] => {
    switch (formula.kind) {
      case "comparison":
        return [{ base: formula, positive }];
      case "atom": {
        const rules = dynamics.domain.axioms.filter(({ name }) => name === formula.predicate);
        if (rules.length === 0) return formula.predicate === "=" ? [] : [{ base: formula, positive }];
        if (derived.size === derived.add(printFormula(formula)).size) return [];
        const parts = rules.map(({ parameters, body }) => substitute(body, bind(parameters, formula.args)));
        return visit({ kind: "or", parts }, positive);
      }
      case "not":
        return visit(formula.body, !positive);
      case "imply":
        return visit({ kind: "or", parts: [not(formula.condition), formula.body] }, positive);
      case "and":
      case "or": {
        if ((formula.kind === "and") === positive) return formula.parts.flatMap((part) => visit(part, positive));
        const witness = formula.parts.find((part) => dynamics.holds(part, state) === positive);
        return witness ? visit(witness, positive) : [];
      }
      default: {
        const { variables, body } = formula;
        const limit = (formula.kind === "forall") === positive ? undefined : 1;
        return new Query(positive ? body : negate(body), [], variables)
          .solutions(dynamics.scene(state), [], limit)
          .flatMap((values) => visit(substitute(body, bind(variables, values)), positive));
      }
    }
  };
  return visit(condition, true);
}

/** Whether going from one state to the next made a fact as it has to be, or brought a number nearer to that. */
export function isFurthered({ base, positive }: Subgoal, before: State, after: State): boolean {
  if (base.kind === "atom") return before.has(base) !== positive && after.has(base) === positive;
  const [from, to] = [before, after].map((state) => {
    const difference = evaluateWith(differenceOf(base), ({ name, args }) => state.valueAt(name, keyOf(args)));
    const margin =
      base.comparator === "=" ? -Math.abs(difference) : base.comparator[0] === ">" ? difference : -difference;
    return positive ? margin : -margin;
  });
  return to > from || (Number.isNaN(from) && !Number.isNaN(to));
}
