import { groupBy } from "../support/collections.js";
import {
  conjoin,
  conjuncts,
  freshName,
  type Literal,
  namesOf,
  type Substitution,
  substitute,
  substituteAtom,
} from "./formulas.js";
import { printFormula, printTyped } from "./print.js";
import { and, type Effect, type Formula, not, type Operator, type Typed } from "./syntax.js";

/** One add or delete in flat form: for all `variables`, when every condition holds, make the literal true. */
export interface EffectClause extends Literal {
  readonly variables: readonly Typed[];
  readonly conditions: readonly Formula[];
}

export function clausesOf(operator: Operator): EffectClause[] {
  const flatten = (
    effect: Effect,
    variables: readonly Typed[],
    conditions: readonly Formula[],
    renamed: Substitution,
  ): EffectClause[] => {
    switch (effect.kind) {
      case "atom":
        return [{ variables, conditions, positive: true, atom: substituteAtom(effect, renamed) }];
      case "not":
        return [{ variables, conditions, positive: false, atom: substituteAtom(effect.body, renamed) }];
      case "and":
        return effect.parts.flatMap((part) => flatten(part, variables, conditions, renamed));
      case "when":
        return flatten(
          effect.body,
          variables,
          [...conditions, ...conjuncts(substitute(effect.condition, renamed))],
          renamed,
        );
      case "forall": {
        // Flattening puts all variables in one scope, so one that hides another needs a new name.
        const all = [...variables];
        const inner = new Map(renamed);
        for (const { name, types } of effect.variables) {
          const taken = namesOf([...operator.parameters, ...all]);
          const unique = taken.includes(name) ? freshName(`${name}-inner`, taken) : name;
          inner.set(name, unique);
          all.push({ name: unique, types });
        }
        return flatten(effect.body, all, conditions, inner);
      }
    }
  };
  return flatten(operator.effect, [], [], new Map());
}

/** Clauses that share their variables and conditions, and so fire together. */
export function groupClauses(clauses: readonly EffectClause[]): EffectClause[][] {
  const bodyOf = (clause: EffectClause): string => printTyped(clause.variables) + printFormula(and(clause.conditions));
  return [...groupBy(clauses, bodyOf).values()];
}

export function effectsOf(clauses: readonly EffectClause[]): Effect[] {
  return groupClauses(clauses).flatMap((group): Effect[] => {
    const { variables, conditions } = group[0];
    const literals = group.map((clause): Effect => (clause.positive ? clause.atom : not(clause.atom)));
    if (variables.length === 0 && conditions.length === 0) return literals;
    let body = literals.length === 1 ? literals[0] : and(literals);
    if (conditions.length > 0) body = { kind: "when", condition: conjoin(conditions), body };
    return [variables.length > 0 ? { kind: "forall", variables, body } : body];
  });
}
