import type { Tuple } from "../../logic/relation.js";
import { clausesOf } from "../../pddl/clauses.js";
import { isVariable, literalsIn, namesOf } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import type { Atom, Domain, Operator } from "../../pddl/syntax.js";
import { groupBy, obtain, sample } from "../../support/collections.js";
import { hashText } from "../../support/hash.js";
import { isWord } from "../../support/names.js";
import type { Evidence } from "../evidence/evidence.js";
import { PATTERN_FACTOR, TRUST } from "../priors.js";
import { textsOfParts } from "./candidates.js";
import { type Trait, TraitPattern, TraitReader } from "./patterns.js";

/** The atoms of an operator's successes are taken from so many of them. */
const STEPS_CONSULTED = 8;
const SHORTEST_STEM = 3;
const FADING = 0.25;
/** The share of the hints that a later round ignores, and the most by which it favours a predicate. */
const VARIATION = { ignored: 0.25, predicate: 4 };
/** From here on, a hint is more than weak ones taken together. */
const STRONG = PATTERN_FACTOR.familiar;

/** What an operator that has worked suggests about the others. */
export interface Precedent {
  readonly parameters: readonly string[];
  /** Each atom over its parameters that it needs, adds or has always met, with how much that suggests. */
  readonly atoms: ReadonlyMap<string, number>;
  /** The predicates that it needs, and that it adds. */
  readonly needed: readonly string[];
  readonly added: readonly string[];
}

export function precedentOf(operator: Operator, model: Domain, evidence: Evidence): Precedent {
  const reader = new TraitReader(operator, model, []);
  const steps = sample(
    evidence.of(operator.name).filter(({ after }) => after),
    STEPS_CONSULTED,
  );
  const each = steps.map(({ scene, step }) => reader.traitsOf(scene, step.args));
  const constant = (each[0] ?? []).filter((trait) => each.every((own) => own.includes(trait)));
  const [added, needed] = [clausesOf(operator), literalsIn(operator.precondition)].map((own) =>
    own.filter(({ positive }) => positive),
  );
  const worth = (own: readonly { atom?: Atom }[], factor: number): [string, number][] =>
    own.flatMap(({ atom }) => (atom ? [[printFormula(atom), factor]] : []));
  return {
    parameters: namesOf(operator.parameters),
    atoms: new Map([...worth([...constant, ...added], PATTERN_FACTOR.met), ...worth(needed, PATTERN_FACTOR.familiar)]),
    needed: needed.map(({ atom }) => atom.predicate),
    added: added.map(({ atom }) => atom.predicate),
  };
}

/** An atom that an operator may well need: for each argument, a parameter's position or a constant. */
export interface Hint {
  readonly predicate: string;
  readonly terms: readonly (number | string)[];
  readonly factor: number;
}

function wordsIn(name: string): string[] {
  return name.split(/[-_\d?]+/).filter(({ length }) => length >= SHORTEST_STEM);
}

/** Whether its last argument is named like its predicate, as in `(suit ?card ?suit)` or `(colspace ?cols)`. */
function isNamedAlike({ predicate, args }: Atom): boolean {
  const last = args.at(-1) ?? "";
  return (
    isVariable(last) &&
    wordsIn(last).some((word) => predicate.startsWith(word.replace(/s$/, "")) || word.startsWith(predicate))
  );
}

/** Whether one name is made from the other, as in `?size` and `?newsize`, or both from one word, as in `?loc-from` and `?loc-to`. */
function areAkin(a: string, b: string): boolean {
  return wordsIn(a).some((own) => wordsIn(b).some((other) => own.endsWith(other) || other.endsWith(own)));
}

/** By Gaussian elimination. The matrix is diagonally dominant, so it needs no pivoting. */
function determinantOf(matrix: number[][]): number {
  let product = 1;
  for (const [i, row] of matrix.entries()) {
    product *= row[i];
    for (let j = i + 1; j < matrix.length; j++) {
      const factor = matrix[j][i] / row[i];
      for (let k = i + 1; factor !== 0 && k < matrix.length; k++) matrix[j][k] -= factor * row[k];
    }
  }
  return product;
}

/** How much a step looks like one that an operator was made for, before any of its refusals is looked at. */
export class PatternPrior {
  readonly #hints: number[] = [];
  readonly #whims = new Map<string, number>();
  readonly #written: ReadonlySet<string>;
  /** How much likelier a link is from one parameter to another. */
  readonly #affinities: readonly (readonly number[])[];

  /**
   * @param outsiders The chance that a parameter takes a kind of object that its type does not have.
   * @param round After the first, each round ignores some hints and favours some predicates at random, since a false hint would otherwise draw every try.
   */
  constructor(
    private readonly operator: Operator,
    private readonly precedents: readonly Precedent[],
    private readonly outsiders: ReadonlyMap<string, number>,
    private readonly round: number,
  ) {
    this.#written = textsOfParts(operator);
    const names = namesOf(operator.parameters);
    this.#affinities = names.map((a, i) =>
      names.map((b, j) => (j < i ? PATTERN_FACTOR.reversed : 1) * (areAkin(a, b) ? PATTERN_FACTOR.akin : 1)),
    );
  }

  /** The atoms over the parameters that are much likelier than others, each with how much. */
  hintsAmong(atoms: readonly Atom[]): Hint[] {
    const names = namesOf(this.operator.parameters);
    return atoms
      .filter(({ predicate, args }) => predicate !== "=" && args.some(isVariable) && new Set(args).size === args.length)
      .map((each) => ({
        predicate: each.predicate,
        terms: each.args.map((term) => (isVariable(term) ? names.indexOf(term) : term)),
        factor: this.#hintOfAtom(each),
      }))
      .filter(({ factor }) => factor > PATTERN_FACTOR.any * PATTERN_FACTOR.unused);
  }

  patternOf(traits: readonly Trait[], args: Tuple): TraitPattern {
    const firsts = args.map((object) => args.indexOf(object));
    const objectsOf = ({ positions }: Trait): number => positions.reduce((all, i) => all | (1 << firsts[i]), 0);
    const alike = groupBy(traits, objectsOf);
    let weight =
      this.#forestsIn(traits, firsts) * PATTERN_FACTOR.repeat ** firsts.filter((first, i) => first < i).length;
    // An operator seldom needs several atoms of one predicate, or all that another brings about, so each further such hint says less.
    for (const own of groupBy(traits, (each) =>
      this.#hintFor(each) < STRONG ? "" : (each.atom as Atom).predicate,
    ).values())
      weight *= own
        .map((each) => this.#hintFor(each))
        .sort((a, b) => b - a)
        .reduce((all, hint, i) => all * (hint < 1 ? hint : hint ** (FADING ** i)), 1);
    for (const predicate of this.round > 0
      ? new Set(traits.map(({ atom, positions }) => positions.length > 0 && atom?.predicate))
      : [])
      if (predicate)
        weight *= obtain(this.#whims, predicate, () => VARIATION.predicate ** (2 * this.#draw(predicate) - 1));
    const needs = traits.map((each) => {
      const hint = this.#hintFor(each);
      const odds =
        each.atom && each.positions.length > 0
          ? PATTERN_FACTOR.needed / (alike.get(objectsOf(each)) as Trait[]).length
          : PATTERN_FACTOR.incidental;
      return Math.min(TRUST.most, (odds * hint) / (1 + odds * hint));
    });
    return new TraitPattern(traits, weight, needs);
  }

  /**
   * A precondition ties its parameters into a few trees of facts, each rooted in a fact about one of them. This is the
   * weight of all the ways to do that with what is true, by the matrix-forest theorem (Chebotarev and Shamis, 1997).
   */
  #forestsIn(traits: readonly Trait[], firsts: readonly number[]): number {
    const matrix = firsts.map((_, i) => firsts.map((_, j) => (i === j ? PATTERN_FACTOR.free : 0)));
    for (const {
      atom,
      positions: [first, ...rest],
      rarity,
    } of traits) {
      if (!atom || first === undefined) continue;
      if (rest.length === 0) matrix[first][first] += PATTERN_FACTOR.property * Math.sqrt(rarity);
      const odds = PATTERN_FACTOR.link * rarity ** (0.5 / rest.length);
      for (const other of rest) {
        const own = odds * this.#affinities[first][other];
        matrix[first][first] += own;
        matrix[other][other] += own;
        matrix[first][other] -= own;
        matrix[other][first] -= own;
      }
    }
    return determinantOf(matrix);
  }

  /** A number from 0 to 1 that stays the same for this round. */
  #draw(text: string): number {
    return hashText(text, this.round) / 2 ** 32;
  }

  #hintFor(trait: Trait): number {
    const { id, atom, kind, positions } = trait;
    this.#hints[id] ??= atom
      ? this.#hintOfAtom(atom) * (trait.isSingular && positions.length > 0 ? PATTERN_FACTOR.singular : 1)
      : kind
        ? (this.outsiders.get(`${positions} ${kind}`) ?? 1)
        : PATTERN_FACTOR.any;
    return this.#hints[id];
  }

  #hintOfAtom(fact: Atom): number {
    const text = printFormula(fact);
    if (this.#written.has(text)) return PATTERN_FACTOR.written;
    const own = namesOf(this.operator.parameters);
    // A letter means little by itself, unless the two operators have much the same ones.
    const isTelling = fact.args.every((term) => !isVariable(term) || isWord(term));
    const kinship = ({ parameters }: Precedent): number =>
      isTelling
        ? 1
        : (own.filter((name) => parameters.includes(name)).length / new Set([...own, ...parameters]).size) ** 2;
    if (!fact.args.some(isVariable) || (this.round > 0 && this.#draw(text) < VARIATION.ignored))
      return PATTERN_FACTOR.any;
    const familiar = Math.max(1, ...this.precedents.map((each) => (each.atoms.get(text) ?? 1) ** kinship(each)));
    const isUnused =
      this.precedents.length > 0 && !this.precedents.some(({ needed }) => needed.includes(fact.predicate));
    const isInName = (name: string): boolean =>
      !isVariable(name) && wordsIn(name).some((word) => this.operator.name.includes(word));
    return (
      PATTERN_FACTOR.any *
      familiar *
      (isNamedAlike(fact) || fact.args.some(isInName) ? PATTERN_FACTOR.namesake : 1) *
      (isInName(fact.predicate) ? PATTERN_FACTOR.inName : 1) *
      (isUnused
        ? PATTERN_FACTOR[this.precedents.some(({ added }) => added.includes(fact.predicate)) ? "orphan" : "unused"]
        : 1)
    );
  }
}
