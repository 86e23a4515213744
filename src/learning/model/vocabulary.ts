import { possibleClauses } from "../../pddl/chance.js";
import { isVariable, namesOf } from "../../pddl/formulas.js";
import { type Atom, atom, type Domain, type Formula, not, type Typed } from "../../pddl/syntax.js";
import { TypeHierarchy } from "../../pddl/types.js";
import { obtain, product } from "../../support/collections.js";
import type { HornLiteral, TypedTerm } from "../foil/clause.js";
import type { Language } from "../foil/language.js";

const MAX_ATOMS_PER_PREDICATE = 2000;

export function termOf({ name, types }: Typed): TypedTerm {
  return { name, type: types.join(" ") };
}

export function typedOf({ name, type }: TypedTerm): Typed {
  return { name, types: type.split(" ") };
}

export function formulaOf({ relation, args, positive }: HornLiteral): Formula {
  return positive ? atom(relation, ...args) : not(atom(relation, ...args));
}

/** What repairs may be made of: the domain's predicates, types and constants, and equality. Never a problem's objects. */
export class ModelVocabulary {
  readonly hierarchy: TypeHierarchy;
  readonly language: Language;
  readonly #added = new Set<string>();
  readonly #deleted = new Set<string>();

  constructor(readonly domain: Domain) {
    this.hierarchy = new TypeHierarchy(domain.types);
    for (const { atom, positive } of domain.operators.flatMap(possibleClauses))
      (positive ? this.#added : this.#deleted).add(atom.predicate);
    this.language = {
      relations: domain.predicates.map(({ name, parameters }) => ({
        name,
        types: parameters.map((each) => termOf(each).type),
      })),
      constants: domain.constants.map(termOf),
      compatible: (a, b) => a === b || this.hierarchy.overlap(a.split(" "), b.split(" ")),
      maxLiterals: 4,
      maxHelpers: 4,
      determinate: false,
      unanchored: true,
    };
  }

  isAdded(predicate: string): boolean {
    return this.#added.has(predicate);
  }

  /** Whether some operator deletes it, and none adds it. */
  isUsedUp(predicate: string): boolean {
    return this.#deleted.has(predicate) && !this.#added.has(predicate);
  }

  parametersOf(predicate: string): readonly Typed[] {
    return this.domain.predicates.find(({ name }) => name === predicate)?.parameters ?? [];
  }

  /** Every well-typed atom over these variables and the constants. */
  atomsOver(variables: readonly Typed[]): Atom[] {
    const terms = [...variables, ...this.domain.constants];
    const fitting = (types: readonly string[]): string[] =>
      namesOf(terms.filter((term) => this.hierarchy.overlap(term.types, types)));
    const atoms = this.domain.predicates.flatMap(({ name, parameters }) => {
      const own: Atom[] = [];
      for (const args of product(parameters.map(({ types }) => fitting(types)))) {
        if (own.push(atom(name, ...args)) === MAX_ATOMS_PER_PREDICATE) break;
      }
      return own;
    });
    const equalities = variables.flatMap(({ name, types }, i) =>
      fitting(types)
        .filter((other) => !isVariable(other) || namesOf(variables).indexOf(other) > i)
        .map((other) => atom("=", name, other)),
    );
    return [...atoms, ...equalities];
  }
}

const vocabularies = new WeakMap<Domain, ModelVocabulary>();

/** One for each domain, since much that is derived from it is kept. */
export function vocabularyOf(domain: Domain): ModelVocabulary {
  return obtain(vocabularies, domain, () => new ModelVocabulary(domain));
}
