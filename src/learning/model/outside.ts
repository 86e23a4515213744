import type { Atom, Domain } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import { errorsOf, type StateErrors } from "../evidence/errors.js";
import type { Evidence } from "../evidence/evidence.js";
import type { Experience, Occurrence } from "../evidence/experience.js";
import type { Noise } from "../evidence/shifts.js";
import { hadNoEffect, isOwnTo, kindOfChange, WAIT } from "../evidence/transition.js";
import { noiseIn } from "./findings.js";
import type { LearningContext } from "./task.js";

/** A step or wait, with what changed in it that the model does not foresee. */
export interface Stray extends StateErrors {
  readonly within: Occurrence;
  readonly kinds: readonly string[];
}

const unforeseen = new WeakMap<object, WeakMap<Experience, StateErrors>>();

export function straysIn(model: Domain, evidence: Evidence, noise: Noise): Stray[] {
  return evidence.surprises.flatMap((within) => {
    const { before, after, step, experience } = within;
    if (!after || hadNoEffect(within)) return [];
    const operator = model.operators.find(({ name }) => name === step.operator) ?? WAIT;
    const errors = obtain(
      obtain(unforeseen, operator, () => new WeakMap()),
      experience,
      () => errorsOf(model, within, noise),
    );
    const facts = errors.facts.filter((fact) => before.has(fact) !== after.has(fact));
    const kinds = [
      ...facts.map((fact) => kindOfChange(fact.predicate, after.has(fact))),
      ...errors.shifts.map(({ name }) => kindOfChange(name, "value")),
    ];
    return kinds.length > 0 ? { within, facts, shifts: errors.shifts, kinds } : [];
  });
}

/** What changes unforeseen in the cycles in which one operator is not taken. That is the rate to expect in those in which it is. */
export class OutsideRates {
  readonly cycles: number;
  readonly #counts = new Map<string, number>();
  readonly #amounts = new Map<string, Set<number>>();

  constructor({ model, evidence, findings }: LearningContext, operator: string) {
    this.cycles = evidence.cyclesOf() - evidence.cyclesOf(operator);
    for (const { within, facts, shifts, kinds } of straysIn(model, evidence, noiseIn(findings))) {
      const { step } = within;
      if (step.operator === operator) continue;
      // A change to a step's own objects may be the same flaw in another operator.
      const isApart = (fact: Atom): boolean => fact.args.length === 0 || !isOwnTo(step, fact);
      const apart = kinds.filter((_, i) => i >= facts.length || isApart(facts[i]));
      for (const kind of new Set(apart)) this.#counts.set(kind, this.countOf(kind) + 1);
      for (const { name, excess } of shifts) obtain(this.#amounts, name, () => new Set()).add(excess);
    }
  }

  /** In how many of those cycles there was such a change. */
  countOf(kind: string): number {
    return this.#counts.get(kind) ?? 0;
  }

  /** By how much a function has changed in them. */
  amountsOf(name: string): ReadonlySet<number> {
    return this.#amounts.get(name) ?? new Set();
  }
}
