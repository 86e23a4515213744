import { changeableIn } from "../../logic/grounding/ground.js";
import type { Scene } from "../../logic/join.js";
import { keyOf, type Tuple } from "../../logic/relation.js";
import { TOTAL_COST } from "../../pddl/expressions.js";
import { namesOf } from "../../pddl/formulas.js";
import { functionsUpdatedIn } from "../../pddl/numeric.js";
import { type Atom, atom, type Domain, type Operator, type Signature } from "../../pddl/syntax.js";
import { obtain, product } from "../../support/collections.js";
import { OBSTACLE_CHANCE } from "../priors.js";

// A step of an operator that has never worked is described by what is true of its arguments: its pattern. A precondition
// is mostly such facts, so a refusal speaks against every step of which no more is true.

/** The values that a fluent is compared with. A count that has risen past one makes a new pattern. */
const RUNGS = [1, 2, 3, 4, 6, 10, 20, 50, 100];

/** Something that is true of a step, in terms of its operator's parameters. */
export interface Trait {
  readonly id: number;
  /** Absent if it is a count, a kind of object, or a fact about other objects. */
  readonly atom?: Atom;
  /** The positions of the parameters that it speaks of. */
  readonly positions: readonly number[];
  /** For a kind, its name. */
  readonly kind?: string;
  /** How many tuples its predicate is false of, for each that it is true of, where it was first seen. */
  readonly rarity: number;
  /** Whether it was true of just one of several objects there, as a position is. */
  readonly isSingular?: boolean;
}

/** Finds the traits of one operator's steps. That takes time in the facts about their arguments, however many steps there are. */
export class TraitReader {
  readonly #traits = new Map<number | string, Trait>();
  readonly #surroundings = new WeakMap<object, Trait[]>();
  readonly #terms: readonly string[];
  readonly #constants: readonly string[];
  readonly #changeable: ReadonlySet<string>;
  readonly #counts: readonly Signature[];

  /** @param kinds For each parameter, the kinds of object that may matter. */
  constructor(
    private readonly operator: Operator,
    private readonly model: Domain,
    private readonly kinds: readonly (readonly string[])[],
  ) {
    this.#constants = namesOf(model.constants);
    this.#terms = [...namesOf(operator.parameters), ...this.#constants];
    this.#changeable = changeableIn(model);
    this.#counts = model.functions.filter(
      ({ name }) => name !== TOTAL_COST.name && functionsUpdatedIn(model).has(name),
    );
  }

  /** In ascending order. A fact is there once for each way to write it. */
  traitsOf(scene: Scene, args: Tuple): Trait[] {
    const objects = [...args, ...this.#constants];
    const found = [...obtain(this.#surroundings, scene.facts, () => this.#surroundingsIn(scene))];
    const { predicates } = this.model;
    const write = (predicate: number, tuple: Tuple, places: number[]): void => {
      if (places.length === tuple.length) found.push(this.#atomTrait(predicate, places, scene));
      else
        for (let i = objects.indexOf(tuple[places.length]); i >= 0; i = objects.indexOf(objects[i], i + 1))
          write(predicate, tuple, [...places, i]);
    };
    for (let p = 0; p < predicates.length; p++) {
      const relation = scene.facts.relation(predicates[p].name);
      if (relation.size === 0) continue;
      if (predicates[p].parameters.length === 0) write(p, [], []);
      else
        for (let i = 0; i < objects.length; i++)
          for (const tuple of relation.matching(0, objects[i]))
            if (tuple.length === 1 || objects.includes(tuple[1])) write(p, tuple, [i]);
    }
    for (const [position, kinds] of this.kinds.entries())
      for (const kind of kinds)
        if (scene.universe.members([kind]).has(args[position]))
          found.push(this.#trait(`${position} ${kind}`, { positions: [position], kind }));
    return [...found, ...this.#countsOf(scene, args)].sort((a, b) => a.id - b.id);
  }

  #trait(key: number | string, fields: Partial<Trait>): Trait {
    return obtain(this.#traits, key, () => ({ id: this.#traits.size, positions: [], rarity: 1, ...fields }));
  }

  #atomTrait(predicate: number, places: readonly number[], { facts, universe }: Scene): Trait {
    const key =
      places.reduce((all, place) => all * this.#terms.length + place, 0) * this.model.predicates.length + predicate;
    const known = this.#traits.get(key);
    if (known) return known;
    const { name, parameters } = this.model.predicates[predicate];
    const tuples = parameters.reduce((count, { types }) => count * universe.members(types).size, 1);
    return this.#trait(key, {
      atom: atom(name, ...places.map((place) => this.#terms[place])),
      positions: [...new Set(places)].filter((place) => place < this.operator.parameters.length),
      rarity: Math.max(1, tuples / facts.relation(name).size),
      isSingular: parameters.length === 1 && facts.relation(name).size === 1 && tuples > 2,
    });
  }

  #countsOf({ facts }: Scene, args: Tuple): Trait[] {
    return this.#counts.flatMap(({ name, parameters }) => {
      return [...product(parameters.map(() => [...args.keys()]))].flatMap((places) => {
        const value = facts.valueAt?.(name, keyOf(places.map((place) => args[place]))) ?? Number.NaN;
        const reached = value <= 0 ? [0] : RUNGS.filter((rung) => value >= rung);
        return reached.map((rung) => this.#trait(`${name} ${places} ${rung}`, {}));
      });
    });
  }

  /** The changing predicates that are true of anything, and the pairs of properties that some object has at once, whether or not the step names it. */
  #surroundingsIn({ facts }: Scene): Trait[] {
    const present = this.model.predicates.filter(
      ({ name, parameters }) => parameters.length > 0 && facts.relation(name).size > 0,
    );
    const unary = namesOf(present.filter(({ parameters }) => parameters.length === 1));
    const meets = (name: string, other: string): boolean =>
      other !== name &&
      facts
        .relation(name)
        .tuples()
        .some((each) => facts.relation(other).has(each));
    return namesOf(present)
      .filter((name) => this.#changeable.has(name))
      .flatMap((name) => [
        name,
        ...(unary.includes(name) ? unary.filter((other) => meets(name, other)) : []).map(
          (other) => `${name} & ${other}`,
        ),
      ])
      .map((key) => this.#trait(`some ${key}`, {}));
  }
}

/** A pattern, and how well the idea that the operator works there has stood up to refusals. */
export class TraitPattern {
  /** For each trait, the chance that the operator needs it, if this is where it works. */
  readonly #needs: number[];
  #likelihood = 1;
  #heard = 0;

  /** @param prior In proportion to its chance before any refusal. */
  constructor(
    readonly traits: readonly Trait[],
    readonly prior: number,
    needs: number[],
  ) {
    this.#needs = needs;
  }

  /** The chance of all the refusals, if the operator works here. It can only fall, so it is not worked out further than to below `floor`. */
  likelihoodOf(refusals: readonly RefusedPattern[], floor: number = 0): number {
    const { traits } = this;
    for (; this.#heard < refusals.length && this.#likelihood >= floor; this.#heard++) {
      const { has, size, leak } = refusals[this.#heard];
      let [unneeded, shared] = [1 - leak, 0];
      for (let i = 0; i < traits.length; i++)
        if (has[traits[i].id]) shared++;
        else unneeded *= 1 - this.#needs[i];
      // What was true of the refused step alone may also have stood in its way.
      const likelihood = 1 - unneeded * (1 - OBSTACLE_CHANCE) ** (size - shared);
      for (let i = 0; i < traits.length; i++)
        if (!has[traits[i].id]) this.#needs[i] = Math.min(1, this.#needs[i] / likelihood);
      this.#likelihood *= likelihood;
    }
    return this.#likelihood;
  }
}

/** The traits of a refused step, by their ids, and the chance that it was refused for no reason. */
export interface RefusedPattern {
  readonly has: Uint8Array;
  readonly size: number;
  readonly leak: number;
}

export function refusedPattern(traits: readonly Trait[], leak: number): RefusedPattern {
  const has = new Uint8Array((traits.at(-1)?.id ?? 0) + 1);
  for (const { id } of traits) has[id] = 1;
  return { has, size: traits.length, leak };
}
