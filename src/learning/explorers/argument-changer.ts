import type { Facts, Relation, Tuple } from "../../logic/relation.js";
import { namesOf } from "../../pddl/formulas.js";
import type { Domain } from "../../pddl/syntax.js";
import { maxBy, obtain } from "../../support/collections.js";
import type { Random } from "../../support/random.js";
import { PATTERN_FACTOR } from "../priors.js";
import type { Hint } from "./pattern-prior.js";

/** The shares of the changes that swap two arguments, and that put in all the objects of any fact. The rest follow a fact from an argument. */
const SHARES = { swap: 0.25, fact: 0.25 };
const ATTEMPTS = 8;

/** Draws arguments for a step along the facts of a state, so that they hang together. */
export class ArgumentChanger {
  readonly #relations: readonly Relation[];
  /** The properties that just one object has. */
  readonly #singular: readonly string[];
  /** By object, the facts that link it to others, for each predicate and place. */
  readonly #links = new Map<string, (readonly Tuple[])[]>();

  /** @param choices The objects that each parameter may take. None is empty. */
  constructor(
    private readonly facts: Facts,
    { predicates }: Domain,
    private readonly choices: readonly ReadonlySet<string>[],
    private readonly random: Random,
  ) {
    this.#singular = namesOf(
      predicates.filter(({ name, parameters }) => parameters.length === 1 && facts.relation(name).size === 1),
    );
    this.#relations = predicates.flatMap(({ name, parameters }) =>
      parameters.length > 0 && facts.relation(name).size > 0 ? facts.relation(name) : [],
    );
  }

  /** Arguments that make true as many of some hints as go together, the stronger mostly first. Facts give the rest. */
  following(hints: readonly Hint[]): Tuple {
    const { random, choices } = this;
    const args: (string | undefined)[] = choices.map(() => undefined);
    const singular = this.#singular.map((predicate) => ({
      predicate,
      terms: [random.int(choices.length)],
      factor: PATTERN_FACTOR.singular,
    }));
    const left = [...hints, ...singular].map((hint) => ({ ...hint, rank: Math.log(hint.factor) * random.float() }));
    while (left.length > 0) {
      // One that is tied to what has been chosen has few options, and leaves the others theirs.
      const next = maxBy(
        left,
        ({ terms, rank }) => rank * (terms.some((term) => typeof term === "number" && args[term]) ? 2 : 1),
      ) as (typeof left)[number];
      const [{ predicate, terms }] = left.splice(left.indexOf(next), 1);
      const wanted = terms.map((term) => (typeof term === "number" ? args[term] : term));
      const [relation, known] = [this.facts.relation(predicate), wanted.findIndex(Boolean)];
      const tuples = (known < 0 ? relation.tuples() : relation.matching(known, wanted[known] as string)).filter(
        (tuple) =>
          tuple.every((object, i) =>
            wanted[i] ? wanted[i] === object : choices[terms[i] as number].has(object) && !args.includes(object),
          ),
      );
      const tuple = tuples.length > 0 ? random.pick(tuples) : [];
      for (const [i, object] of tuple.entries()) if (!wanted[i]) args[terms[i] as number] = object;
    }
    for (const place of random.shuffle([...args.keys()])) {
      const bound = args.filter((each) => each !== undefined);
      for (let i = 0; i < ATTEMPTS && !args[place] && bound.length > 0; i++)
        args[place] = this.#factAbout(random.pick(bound)).find(
          (object) => choices[place].has(object) && !bound.includes(object),
        );
      args[place] ??= random.pick([...choices[place]]);
    }
    return args as Tuple;
  }

  /** Arguments that differ a little from these. */
  near(args: Tuple): Tuple {
    const { random, choices } = this;
    for (let i = 0; i < ATTEMPTS && this.#relations.length > 0; i++) {
      const draw = random.float();
      const next =
        draw < SHARES.swap
          ? this.#swapped(args)
          : this.#with(args, draw < SHARES.swap + SHARES.fact ? this.#anyFact() : this.#factAbout(random.pick(args)));
      if (next.some((object, j) => object !== args[j])) return next;
    }
    const place = random.int(args.length);
    return args.with(place, random.pick([...choices[place]]));
  }

  #swapped(args: Tuple): Tuple {
    const [i, j] = [this.random.int(args.length), this.random.int(args.length)];
    return this.choices[i].has(args[j]) && this.choices[j].has(args[i]) ? args.with(i, args[j]).with(j, args[i]) : args;
  }

  /** Each predicate is as likely as another, so a rare fact is likelier than a common one. */
  #anyFact(): Tuple {
    return this.random.pick(this.random.pick(this.#relations).tuples());
  }

  #factAbout(object: string): Tuple {
    const lists = obtain(this.#links, object, () =>
      this.#relations
        .flatMap((relation) =>
          relation.tuples()[0].length > 1 ? relation.tuples()[0].map((_, i) => relation.matching(i, object)) : [],
        )
        .filter(({ length }) => length > 0),
    );
    return lists.length > 0 ? this.random.pick(this.random.pick(lists)) : [];
  }

  /** The arguments, with each object of a fact that they lack in a place that it fits. */
  #with(args: Tuple, fact: Tuple): Tuple {
    return fact.reduce((next: Tuple, object) => {
      const places = next.includes(object)
        ? []
        : [...next.keys()].filter((i) => this.choices[i].has(object) && !fact.includes(next[i]));
      return places.length > 0 ? next.with(this.random.pick(places), object) : next;
    }, args);
  }
}
