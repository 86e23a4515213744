import { COMPARATORS } from "../pddl/expressions.js";
import type { Atom } from "../pddl/syntax.js";
import { interned } from "../support/intern.js";
import { type FiredUpdate, isUntracked, resultsOf } from "./fired-updates.js";
import { EMPTY, keyOf, NO_TUPLES, Relation, type Tuple } from "./relation.js";
import { argsOf, fluentText, type Reading, readingOf, Valuation, valueFact } from "./valuation.js";

/** What changed between two states, as the text of the atoms. A value is there as `(= (fuel t1) 3.5)`. */
export interface StateChange {
  readonly added: readonly string[];
  readonly deleted: readonly string[];
}

/** The text of a ground atom or step: `(on a b)`. */
export function textOf(name: string, args: Tuple): string {
  return args.length === 0 ? `(${name})` : `(${name} ${args.join(" ")})`;
}

/** The inverse of `textOf`, in any case and spacing. */
export function atomOf(fact: string | Atom): Atom {
  if (typeof fact !== "string") return fact;
  const words = fact
    .toLowerCase()
    .match(/[^\s()]+/g)
    ?.map(interned) ?? [""];
  return { kind: "atom", predicate: words[0], args: words.slice(1) };
}

/** What `atomOf` takes for the predicate of a value. */
export const VALUES = "=";

/** The fluent and the number in a fact such as `(= (fuel t1) 3.5)`. */
export function readingIn(fact: string): Reading {
  return readingOf(atomOf(fact).args);
}

/** The same for values by the text of their fluents. */
export function readingsIn(values: Readonly<Record<string, number>> = {}): Reading[] {
  return Object.entries(values).map(([text, value]) => {
    const { predicate, args } = atomOf(text);
    return { name: predicate, key: keyOf(args), value };
  });
}

function byPredicate(facts: Iterable<string | Atom>): Map<string, Tuple[]> {
  const groups = new Map<string, Tuple[]>();
  let last: string | undefined;
  let group: Tuple[] = [];
  for (const fact of facts) {
    const { predicate, args } = atomOf(fact);
    // Atoms of one predicate mostly come together.
    if (predicate !== last) {
      last = predicate;
      group = groups.get(predicate) ?? [];
      groups.set(predicate, group);
    }
    group.push(args);
  }
  return groups;
}

/** Unlike `new Map(map)`, this makes no array for each entry. */
function copyOf<K, V>(map: ReadonlyMap<K, V>): Map<K, V> {
  const copy = new Map<K, V>();
  map.forEach((value, key) => void copy.set(key, value));
  return copy;
}

/**
 * An immutable set of ground atoms, all others being false, and the values of any numeric fluents. States share the
 * predicates that did not change. Wherever a method takes facts, a value may be among them as `(= (fuel t1) 3.5)`.
 * @example
 * const state = State.of(["(on a b)", "(clear a)"]);
 * state.with(["(clear b)"], ["(on a b)"]).has("(clear b)"); // true
 */
export class State {
  readonly #relations: ReadonlyMap<string, Relation>;
  readonly #valuation: Valuation;
  #hash: number | undefined;

  private constructor(relations: ReadonlyMap<string, Relation>, valuation: Valuation = Valuation.NONE) {
    this.#relations = relations;
    this.#valuation = valuation;
  }

  /** @internal */
  static ofRelations(relations: ReadonlyMap<string, Relation>, valuation?: Valuation): State {
    return new State(relations, valuation);
  }

  /** The state in which just these atoms are true. They are not checked against any domain. */
  static of(facts: Iterable<string | Atom>): State {
    const groups = byPredicate(facts);
    const valuation = Valuation.NONE.with(groups.get(VALUES)?.map(readingOf) ?? []);
    groups.delete(VALUES);
    return new State(new Map([...groups].map(([predicate, tuples]) => [predicate, new Relation(tuples)])), valuation);
  }

  /** @internal Like `State.of`, but cheap for each predicate whose atoms are the very ones that this state was made of. */
  replaced(facts: Iterable<Atom>): State {
    const relations = new Map<string, Relation>();
    for (const [predicate, tuples] of byPredicate(facts)) {
      const own = this.relation(predicate);
      const fresh = own.isMadeOf(tuples) ? own : new Relation(tuples);
      relations.set(predicate, fresh.equals(own) ? own : fresh);
    }
    return new State(relations);
  }

  /** @internal */
  relation(predicate: string): Relation {
    return this.#relations.get(predicate) ?? EMPTY;
  }

  /** @internal */
  get relations(): ReadonlyMap<string, Relation> {
    return this.#relations;
  }

  /** @internal */
  get valuation(): Valuation {
    return this.#valuation;
  }

  /** @internal */
  valueAt(name: string, key: string): number {
    return this.#valuation.at(name, key);
  }

  /** @internal */
  valuedTuples(name: string): Tuple[] {
    return this.valuation.readings([name]).map(argsOf);
  }

  /** Whether an atom is true. */
  has(fact: string | Atom): boolean {
    const { predicate, args } = atomOf(fact);
    if (predicate !== VALUES) return this.relation(predicate).has(args);
    const { name, key, value } = readingOf(args);
    return COMPARATORS["="](this.valueAt(name, key) - value);
  }

  /** The value of a fluent such as `(fuel t1)`, if it has one. */
  value(fluent: string): number | undefined {
    const { predicate, args } = atomOf(fluent);
    return this.#valuation.tables.get(predicate)?.get(keyOf(args));
  }

  /** Every value, by the text of its fluent. */
  values(): Record<string, number> {
    return Object.fromEntries(this.#valuation.readings().map((each) => [fluentText(each), each.value]));
  }

  /** The state in which these fluents have these values. */
  withValues(values: Readonly<Record<string, number>>): State {
    return this.valued(this.#valuation.with(readingsIn(values)));
  }

  /** @internal The same atoms, with other values. */
  valued(valuation: Valuation): State {
    return valuation === this.#valuation ? this : new State(this.#relations, valuation);
  }

  /** @internal The text of every value, sorted. */
  valueFacts(): string[] {
    return this.#valuation.readings().map(valueFact).sort();
  }

  /** The arguments of each true atom of a predicate. */
  tuples(predicate: string): (readonly string[])[] {
    return [...this.relation(predicate).tuples()];
  }

  /** Every true atom. */
  atoms(): Atom[] {
    return [...this.#relations.keys()].flatMap((predicate) =>
      this.tuples(predicate).map((args): Atom => ({ kind: "atom", predicate, args })),
    );
  }

  /** The text of every true atom, sorted. */
  facts(): string[] {
    return this.atoms()
      .map(({ predicate, args }) => textOf(predicate, args))
      .sort();
  }

  /** The state after these changes. An atom that is both added and deleted ends up true, as in PDDL. */
  with(added: readonly (string | Atom)[], deleted: readonly (string | Atom)[] = []): State {
    const adds = byPredicate(added);
    const deletes = byPredicate(deleted);
    let relations: Map<string, Relation> | undefined;
    let valuation = this.#valuation;
    const change = (predicate: string): void => {
      if (predicate === VALUES) {
        const gone = deletes.get(VALUES)?.map((words) => ({ ...readingOf(words), value: Number.NaN })) ?? [];
        valuation = valuation.with([...gone, ...(adds.get(VALUES)?.map(readingOf) ?? [])]);
        return;
      }
      const before = this.relation(predicate);
      const after = before.changed(adds.get(predicate) ?? NO_TUPLES, deletes.get(predicate) ?? NO_TUPLES);
      if (after === before) return;
      relations ??= copyOf(this.#relations);
      if (after.size > 0) relations.set(predicate, after);
      else relations.delete(predicate);
    };
    for (const predicate of adds.keys()) change(predicate);
    for (const predicate of deletes.keys()) if (!adds.has(predicate)) change(predicate);
    return relations ? new State(relations, valuation) : this.valued(valuation);
  }

  /** @internal The state after a step's effects. An update that has no result leaves its fluent as it was. */
  after({ adds, deletes, updates }: Changes): State {
    const next = this.with(adds, deletes);
    if (!updates) return next;
    return next.valued(
      this.#valuation.with(
        resultsOf(updates, this).filter(
          ({ name, key, value }) => !Number.isNaN(value) && !isUntracked(name, key, this),
        ),
      ),
    );
  }

  /** What must be added to and deleted from this state to get `next`. */
  changeTo(next: State): StateChange {
    if (next === this) return { added: [], deleted: [] };
    return { added: next.#minus(this), deleted: this.#minus(next) };
  }

  #minus(other: State): string[] {
    const rest: string[] = [];
    this.#relations.forEach((relation, predicate) => {
      const theirs = other.relation(predicate);
      if (theirs !== relation)
        for (const key of relation.keysNotIn(theirs)) rest.push(key ? `(${predicate} ${key})` : `(${predicate})`);
    });
    if (this.#valuation !== other.#valuation)
      for (const each of this.#valuation.minus(other.#valuation)) rest.push(valueFact(each));
    return rest;
  }

  /** @internal The atoms that are true in just one of the two states. */
  differences(other: State): Atom[] {
    if (other === this) return [];
    const only = (a: State, b: State): Atom[] =>
      [...a.#relations].flatMap(([predicate, relation]) =>
        relation.minus(b.relation(predicate)).map((args): Atom => ({ kind: "atom", predicate, args })),
      );
    return [...only(this, other), ...only(other, this)];
  }

  /** @internal The part that is about some predicates and functions. */
  only(keeps: (name: string) => boolean): State {
    return State.ofRelations(new Map([...this.relations].filter(([name]) => keeps(name))), this.valuation.only(keeps));
  }

  /** @internal The state in which an atom has this truth. */
  setting(fact: string | Atom, truth: boolean): State {
    return truth ? this.with([fact]) : this.with([], [fact]);
  }

  equals(other: State): boolean {
    if (other === this) return true;
    if (other.#relations.size !== this.#relations.size) return false;
    for (const predicate of this.#relations.keys())
      if (!this.relation(predicate).equals(other.relation(predicate))) return false;
    return this.#valuation.equals(other.#valuation);
  }

  /** @internal An equal state that reuses the storage and indexes of `other` wherever the two agree. */
  sharing(other: State): State {
    let relations: Map<string, Relation> | undefined;
    for (const predicate of this.#relations.keys()) {
      const relation = this.relation(predicate);
      const theirs = other.relation(predicate);
      if (theirs === relation || !theirs.equals(relation)) continue;
      relations ??= new Map(this.#relations);
      relations.set(predicate, theirs);
    }
    return relations ? new State(relations, this.#valuation) : this;
  }

  /** @internal The same for equal states. */
  get hash(): number {
    if (this.#hash !== undefined) return this.#hash;
    let hash = this.#valuation.isEmpty ? 0 : this.#valuation.hash;
    for (const predicate of this.#relations.keys()) hash = (hash + this.relation(predicate).hashAs(predicate)) | 0;
    this.#hash = hash;
    return hash;
  }

  toJSON(): string[] {
    return [...this.facts(), ...this.valueFacts()];
  }
}

/** The atoms that a step's effects add and delete, whether or not they were true. */
export interface Changes {
  readonly adds: Atom[];
  readonly deletes: Atom[];
  updates?: FiredUpdate[];
}
