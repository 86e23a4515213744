import { groupBy, obtain } from "../support/collections.js";
import { fluent, substituteExpression, substituteFluent, TOTAL_COST } from "./expressions.js";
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
import { isSnap } from "./snaps.js";
import {
  and,
  type Effect,
  type Expression,
  type Fluent,
  type Formula,
  not,
  type Operator,
  type Typed,
  type Update,
} from "./syntax.js";

/** What stands around an effect in flat form: for all `variables`, when every condition holds. */
export interface Guard {
  readonly variables: readonly Typed[];
  readonly conditions: readonly Formula[];
}

/** One add or delete in flat form. */
export interface EffectClause extends Literal, Guard {}

/** One update in flat form. */
export interface UpdateClause extends Guard {
  readonly update: Update;
}

type Simple = Extract<Effect, { kind: "atom" | "not" | "update" }>;

function flattened<T>(operator: Operator, pick: (effect: Simple, guard: Guard, renamed: Substitution) => T[]): T[] {
  const flatten = (effect: Effect, guard: Guard, renamed: Substitution): T[] => {
    const { variables, conditions } = guard;
    switch (effect.kind) {
      case "and":
        return effect.parts.flatMap((part) => flatten(part, guard, renamed));
      case "when":
        return flatten(
          effect.body,
          { variables, conditions: [...conditions, ...conjuncts(substitute(effect.condition, renamed))] },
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
        return flatten(effect.body, { variables: all, conditions }, inner);
      }
      default:
        return pick(effect, guard, renamed);
    }
  };
  return flatten(operator.effect, { variables: [], conditions: [] }, new Map());
}

const clauses = new WeakMap<Operator, readonly EffectClause[]>();

export function clausesOf(operator: Operator): EffectClause[] {
  const flatten = (): EffectClause[] =>
    flattened(operator, (effect, { variables, conditions }, renamed) => {
      if (effect.kind === "update") return [];
      const positive = effect.kind === "atom";
      return [{ variables, conditions, positive, atom: substituteAtom(positive ? effect : effect.body, renamed) }];
    });
  return [...obtain(clauses, operator, flatten)];
}

/** In the order in which they are written. */
export function updatesOf(operator: Operator): UpdateClause[] {
  return flattened(operator, (effect, guard, renamed) => {
    if (effect.kind !== "update") return [];
    const [fluent, amount] = [substituteFluent(effect.fluent, renamed), substituteExpression(effect.amount, renamed)];
    return [{ ...guard, update: { ...effect, fluent, amount } }];
  });
}

/** An operator's `costs`, as the updates that they were written as. */
export function costUpdatesOf({ costs }: Operator): UpdateClause[] {
  return costs.map((cost) =>
    plainUpdate("increase", TOTAL_COST, typeof cost === "number" ? cost : fluent(cost.predicate, cost.args)),
  );
}

export function plainUpdate(operation: Update["operation"], target: Fluent, amount: Expression): UpdateClause {
  return { variables: [], conditions: [], update: { kind: "update", operation, fluent: target, amount } };
}

export function hasEffect(operator: Operator): boolean {
  return flattened(operator, () => [true]).length > 0;
}

/** Clauses that share their variables and conditions, and so fire together. */
export function groupClauses(clauses: readonly EffectClause[]): EffectClause[][] {
  const bodyOf = (clause: EffectClause): string => printTyped(clause.variables) + printFormula(and(clause.conditions));
  return [...groupBy(clauses, bodyOf).values()];
}

function guarded({ variables, conditions }: Guard, effect: Effect): Effect {
  const body: Effect = conditions.length > 0 ? { kind: "when", condition: conjoin(conditions), body: effect } : effect;
  return variables.length > 0 ? { kind: "forall", variables, body } : body;
}

export function effectsOf(clauses: readonly EffectClause[]): Effect[] {
  return groupClauses(clauses).flatMap((group): Effect[] => {
    const { variables, conditions } = group[0];
    const literals = group.map((clause): Effect => (clause.positive ? clause.atom : not(clause.atom)));
    if (variables.length === 0 && conditions.length === 0) return literals;
    return [guarded(group[0], conjoin(literals))];
  });
}

function effectOfUpdate(clause: UpdateClause): Effect {
  return guarded(clause, clause.update);
}

export function printUpdate(clause: UpdateClause): string {
  return printFormula(effectOfUpdate(clause));
}

/** The effect that has these adds, deletes and updates. */
export function effectWith(clauses: readonly EffectClause[], updates: readonly UpdateClause[]): Effect {
  return and([...effectsOf(clauses), ...updates.map(effectOfUpdate)]);
}

/** Whether nothing at all is said of what it needs or does. It is usual for a part of a durative action to say nothing. */
export function isEmpty(operator: Operator): boolean {
  return !isSnap(operator) && conjuncts(operator.precondition).length === 0 && !hasEffect(operator);
}
