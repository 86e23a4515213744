// What a happening reads and writes, which decides whether two may come at one time (Fox and Long, 2003, definition 12).

import { possibleClauses, possibleUpdates } from "../../pddl/chance.js";
import type { Guard } from "../../pddl/clauses.js";
import { fluentsIn, printExpression, substituteFluent } from "../../pddl/expressions.js";
import { bind, fluentsComparedIn, type Substitution, substituteAtom } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import type { Expression, Formula, Typed, Update } from "../../pddl/syntax.js";
import { obtain, product } from "../../support/collections.js";
import type { Dynamics } from "../dynamics.js";
import type { Changes } from "../state.js";
import type { Step } from "../step.js";
import { fluentText } from "../valuation.js";

/** Ways to use a fact or a fluent. An increase counts as an add, since those commute too. Any other update is both. */
export const READ = 1;
export const ADD = 2;
export const DELETE = 4;

/** The ways in which each fact or fluent is used. */
export type Footprint<Key = string> = ReadonlyMap<Key, number>;

export function modeOfUpdate({ operation }: Pick<Update, "operation">): number {
  return operation === "increase" || operation === "decrease" ? ADD : ADD | DELETE;
}

/** Two uses go together only if they are the same single one. */
export function conflict(a: number, b: number): boolean {
  return a !== b || (a & (a - 1)) !== 0;
}

/** A fact or fluent over which two happenings interfere, if there is one. */
export function interference<Key>(a: Footprint<Key>, b: Footprint<Key>): Key | undefined {
  for (const [key, mode] of a) if (conflict(mode, b.get(key) ?? mode) && b.has(key)) return key;
  return undefined;
}

class Tracer {
  readonly modes = new Map<string, number>();

  constructor(private readonly dynamics: Dynamics) {}

  use(key: string, mode: number): void {
    this.modes.set(key, (this.modes.get(key) ?? 0) | mode);
  }

  *bindings(variables: readonly Typed[], outer: Substitution): Generator<Substitution> {
    for (const objects of product(variables.map(({ types }) => [...this.dynamics.universe.members(types)])))
      yield new Map([...outer, ...bind(variables, objects)]);
  }

  quantity(expression: Expression, terms: Substitution): void {
    for (const each of fluentsIn(expression)) this.use(printExpression(substituteFluent(each, terms)), READ);
  }

  condition(formula: Formula, terms: Substitution): void {
    switch (formula.kind) {
      case "atom": {
        const fact = substituteAtom(formula, terms);
        const key = printFormula(fact);
        if ((this.modes.get(key) ?? 0) & READ) return;
        this.use(key, READ);
        for (const { name, parameters, body } of this.dynamics.domain.axioms)
          if (name === fact.predicate) this.condition(body, bind(parameters, fact.args));
        return;
      }
      case "comparison":
        for (const each of fluentsComparedIn(formula)) this.quantity(each, terms);
        return;
      case "and":
      case "or":
        for (const part of formula.parts) this.condition(part, terms);
        return;
      case "forall":
      case "exists":
        for (const inner of this.bindings(formula.variables, terms)) this.condition(formula.body, inner);
        return;
      default:
        if (formula.kind === "imply") this.condition(formula.condition, terms);
        this.condition(formula.body, terms);
    }
  }

  /** Reads an effect's conditions, for each way to bind its variables. */
  *guarded({ variables, conditions }: Guard, terms: Substitution): Generator<Substitution> {
    for (const inner of this.bindings(variables, terms)) {
      for (const each of conditions) this.condition(each, inner);
      yield inner;
    }
  }
}

function trace(dynamics: Dynamics, { operator: name, args }: Step, changes?: Changes): Footprint {
  const [tracer, operator] = [new Tracer(dynamics), dynamics.operator(name)];
  if (!operator) return tracer.modes;
  const terms = bind(operator.parameters, args);
  tracer.condition(operator.precondition, terms);
  for (const { expression } of operator.duration ?? []) tracer.quantity(expression, terms);
  for (const clause of possibleClauses(operator))
    for (const inner of tracer.guarded(clause, terms))
      if (!changes) tracer.use(printFormula(substituteAtom(clause.atom, inner)), clause.positive ? ADD : DELETE);
  for (const clause of possibleUpdates(operator))
    for (const inner of tracer.guarded(clause, terms)) {
      tracer.quantity(clause.update.amount, inner);
      if (!changes)
        tracer.use(printExpression(substituteFluent(clause.update.fluent, inner)), modeOfUpdate(clause.update));
    }
  for (const fact of changes?.adds ?? []) tracer.use(printFormula(fact), ADD);
  for (const fact of changes?.deletes ?? []) tracer.use(printFormula(fact), DELETE);
  for (const update of changes?.updates ?? []) tracer.use(fluentText(update), modeOfUpdate(update));
  return tracer.modes;
}

const known = new WeakMap<Dynamics, Map<string, Footprint>>();

/** @param changes What the step does in one state. Without them, every conditional effect counts. */
export function footprintOf(dynamics: Dynamics, step: Step, changes?: Changes): Footprint {
  if (changes) return trace(dynamics, step, changes);
  return obtain(
    obtain(known, dynamics, () => new Map()),
    step.text,
    () => trace(dynamics, step),
  );
}
