import { possibleClauses } from "../../pddl/chance.js";
import { clausesOf, type EffectClause } from "../../pddl/clauses.js";
import { conjuncts, isVariable, literalsIn, namesOf } from "../../pddl/formulas.js";
import { type Atom, and, type Domain, type Formula, not, type Operator } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import type { Step } from "../step.js";

type PartialTruth = boolean | undefined;

/** A step's object for each variable of its operator. Any other term stands for itself. */
type Naming = (term: string) => string;

interface OperatorParts {
  readonly names: readonly string[];
  readonly conditions: readonly Formula[];
  readonly clauses: readonly EffectClause[];
}

const parts = new WeakMap<Operator, OperatorParts>();

function partsOfOperator(operator: Operator): OperatorParts {
  return obtain(parts, operator, () => ({
    names: namesOf(operator.parameters),
    conditions: conjuncts(operator.precondition),
    clauses: operator.chance ? possibleClauses(operator) : clausesOf(operator),
  }));
}

function namingOf(operator: Operator, { args }: Step): Naming {
  const { names } = partsOfOperator(operator);
  return (term) => args[names.indexOf(term)] ?? term;
}

/**
 * What some steps have shown of a state. A condition counts against a step only if it is known to be false. Numbers,
 * quantifiers and derived facts are never known, since a log does not say which objects there are.
 */
export class PartialState {
  /** By predicate and objects. A fact that is in here as `undefined` is unknown, whatever its predicate's default. */
  readonly #facts = new Map<string, Map<string, PartialTruth>>();
  /** The predicates whose other facts are false. */
  readonly #closed: Set<string>;
  readonly #derived: readonly string[];

  /**
   * @param init The facts that are known to be true at the start.
   * @param closed The predicates of which those are all.
   */
  constructor({ axioms }: Domain, init: readonly Atom[] = [], closed: readonly string[] = []) {
    this.#derived = namesOf(axioms);
    this.#closed = new Set(closed);
    for (const fact of init) this.#set(fact, (term) => term, true);
  }

  /** The parts of its operator's precondition that are known to be false for a step. */
  unmetBy(operator: Operator, step: Step): Formula[] {
    const naming = namingOf(operator, step);
    return partsOfOperator(operator).conditions.filter((each) => this.#truthOf(each, naming) === false);
  }

  /** Takes a step as having worked, so that its precondition held. */
  take(operator: Operator, step: Step): void {
    const [{ conditions, clauses }, naming] = [partsOfOperator(operator), namingOf(operator, step)];
    for (const condition of conditions) this.#assume(condition, naming, true);
    const fired = clauses.map(({ conditions, variables }) => {
      const truth = variables.length > 0 ? undefined : this.#truthOf(and(conditions), naming);
      return operator.chance && truth ? undefined : truth;
    });
    for (const positive of [false, true])
      for (const [i, clause] of clauses.entries())
        if (clause.positive !== positive || fired[i] === false) continue;
        else if (fired[i]) this.#set(clause.atom, naming, positive);
        else this.#forget(clause, naming);
  }

  valueOf(predicate: string, objects: readonly string[]): PartialTruth {
    if (predicate === "=") return objects[0] === objects[1];
    if (this.#derived.includes(predicate)) return undefined;
    const [own, key] = [this.#facts.get(predicate), objects.join(" ")];
    return own?.has(key) ? own.get(key) : this.#closed.has(predicate) ? false : undefined;
  }

  #set({ predicate, args }: Atom, naming: Naming, truth: PartialTruth): void {
    obtain(this.#facts, predicate, () => new Map()).set(args.map(naming).join(" "), truth);
  }

  /** An effect may have come or not. */
  #forget({ atom, positive }: EffectClause, naming: Naming): void {
    const terms = atom.args.map(naming);
    if (!terms.some(isVariable)) {
      if (this.valueOf(atom.predicate, terms) !== positive) this.#set(atom, naming, undefined);
      return;
    }
    if (positive) this.#closed.delete(atom.predicate);
    const own = this.#facts.get(atom.predicate) ?? new Map<string, PartialTruth>();
    for (const [key, truth] of own)
      if (truth !== positive && key.split(" ").every((object, i) => isVariable(terms[i]) || terms[i] === object))
        own.set(key, undefined);
  }

  #truthOf(formula: Formula, naming: Naming): PartialTruth {
    switch (formula.kind) {
      case "atom":
        return this.valueOf(formula.predicate, formula.args.map(naming));
      case "not": {
        const truth = this.#truthOf(formula.body, naming);
        return truth === undefined ? undefined : !truth;
      }
      case "imply":
        return this.#truthOf({ kind: "or", parts: [not(formula.condition), formula.body] }, naming);
      case "and":
      case "or": {
        const [decisive, truths] = [formula.kind === "or", formula.parts.map((part) => this.#truthOf(part, naming))];
        return truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive;
      }
      default:
        return undefined;
    }
  }

  #assume(formula: Formula, naming: Naming, truth: boolean): void {
    if (formula.kind === "atom" && formula.predicate !== "=") this.#set(formula, naming, truth);
    else if (formula.kind === "not") this.#assume(formula.body, naming, !truth);
    else if (formula.kind === "imply")
      this.#assume({ kind: "or", parts: [not(formula.condition), formula.body] }, naming, truth);
    else if (formula.kind === "and" || formula.kind === "or") {
      const isOfAll = truth === (formula.kind === "and");
      const isSettled = (part: Formula): boolean => this.#truthOf(part, naming) === truth;
      if (!isOfAll && formula.parts.some(isSettled)) return;
      // Of alternatives that are all false, one on the arguments alone cannot be the one that was misjudged.
      const open = formula.parts.filter((part) => this.#truthOf(part, naming) === undefined);
      const mutable = formula.parts.filter((part) => literalsIn(part).some(({ atom }) => atom.predicate !== "="));
      const left = isOfAll ? formula.parts : open.length > 0 ? open : mutable;
      if (isOfAll || left.length === 1) for (const part of left) this.#assume(part, naming, truth);
    }
  }
}
