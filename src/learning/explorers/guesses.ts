// Where an operator has too many bindings to go through, the facts suggest some, as they would in a join.

import type { Scene } from "../../logic/join.js";
import type { Tuple } from "../../logic/relation.js";
import type { Random } from "../../support/random.js";
import type { PreconditionPosterior } from "./precondition-posterior.js";

/** An atom that may be needed: its predicate, and for each argument a parameter's position or a constant. */
interface Tie {
  readonly predicate: string;
  readonly terms: readonly (number | string)[];
  /** The chance that it is. */
  readonly need: number;
}

type Partly = (string | undefined)[];

const FEW = 12;

export class Guesser {
  readonly #links: readonly Tie[];

  /** @param choices The objects that each parameter may take. */
  constructor(
    { open, odds }: PreconditionPosterior,
    private readonly scene: Scene,
    private readonly choices: readonly ReadonlySet<string>[],
    private readonly random: Random,
  ) {
    this.#links = open.flatMap(({ literal, terms }, i) =>
      literal?.positive && terms && scene.facts.relation(literal.atom.predicate).size > 0
        ? { predicate: literal.atom.predicate, terms, need: odds.ofNeed(i) }
        : [],
    );
  }

  /** Arguments that make some of the atoms true, one after another. */
  binding(): Tuple {
    const { random, choices } = this;
    const args: Partly = choices.map(() => undefined);
    const links = random.shuffle(this.#links);
    // A first round takes only the atoms that are likely or leave few options, so that the arguments hang together.
    for (const most of [FEW / 3, FEW, Number.POSITIVE_INFINITY]) {
      for (const link of links) {
        const tuples = link.terms.some((term) => typeof term === "number" && !args[term])
          ? this.#tuplesFor(link, args)
          : [];
        if (tuples.length === 0 || (tuples.length > most && random.float() > link.need)) continue;
        const tuple = random.pick(tuples);
        for (const [i, term] of link.terms.entries()) if (typeof term === "number") args[term] = tuple[i];
      }
    }
    return args.map((object, i) => object ?? random.pick([...choices[i]]));
  }

  /** Other objects for one argument: all, if they are few, and else those that would make an atom true. */
  alternatives(args: Tuple, position: number): Iterable<string> {
    const all = this.choices[position];
    if (all.size <= FEW) return all;
    const rest = (args as Partly).with(position, undefined);
    const linked = this.#links.flatMap((link) => {
      const tuples = link.terms.includes(position) ? this.#tuplesFor(link, rest) : [];
      return (tuples.length > FEW ? [this.random.pick(tuples)] : tuples).map(
        (tuple) => tuple[link.terms.indexOf(position)],
      );
    });
    return new Set([...linked, ...args.filter((object) => all.has(object)), this.random.pick([...all])]);
  }

  #tuplesFor({ predicate, terms }: Tie, args: Partly): Tuple[] {
    const relation = this.scene.facts.relation(predicate);
    const values = terms.map((term) => (typeof term === "number" ? args[term] : term));
    const known = values.findIndex((value) => value !== undefined);
    const tuples = known < 0 ? [...relation.tuples()] : relation.matching(known, values[known] as string);
    return tuples.filter((tuple) =>
      tuple.every((object, i) =>
        values[i] === undefined ? this.choices[terms[i] as number].has(object) : values[i] === object,
      ),
    );
  }
}
