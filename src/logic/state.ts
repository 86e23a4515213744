import type { Atom } from "../pddl/syntax.js";
import { EMPTY, NO_TUPLES, Relation, type Tuple } from "./relation.js";

/** What changed between two states, as the text of the atoms. */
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
  const words = fact.toLowerCase().match(/[^\s()]+/g) ?? [""];
  return { kind: "atom", predicate: words[0], args: words.slice(1) };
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
 * An immutable set of ground atoms; all others are false. States share the predicates that did not change.
 * @example
 * const state = State.of(["(on a b)", "(clear a)"]);
 * state.with(["(clear b)"], ["(on a b)"]).has("(clear b)"); // true
 */
export class State {
  readonly #relations: ReadonlyMap<string, Relation>;
  #hash: number | undefined;

  private constructor(relations: ReadonlyMap<string, Relation>) {
    this.#relations = relations;
  }

  /** @internal */
  static ofRelations(relations: ReadonlyMap<string, Relation>): State {
    return new State(relations);
  }

  /** The state in which just these atoms are true. They are not checked against any domain. */
  static of(facts: Iterable<string | Atom>): State {
    return new State(new Map([...byPredicate(facts)].map(([predicate, tuples]) => [predicate, new Relation(tuples)])));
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

  /** Whether an atom is true. */
  has(fact: string | Atom): boolean {
    const { predicate, args } = atomOf(fact);
    return this.relation(predicate).has(args);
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
    const change = (predicate: string): void => {
      const before = this.relation(predicate);
      const after = before.changed(adds.get(predicate) ?? NO_TUPLES, deletes.get(predicate) ?? NO_TUPLES);
      if (after === before) return;
      relations ??= copyOf(this.#relations);
      if (after.size > 0) relations.set(predicate, after);
      else relations.delete(predicate);
    };
    for (const predicate of adds.keys()) change(predicate);
    for (const predicate of deletes.keys()) if (!adds.has(predicate)) change(predicate);
    return relations ? new State(relations) : this;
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

  /** @internal The state in which an atom has this truth. */
  setting(fact: string | Atom, truth: boolean): State {
    return truth ? this.with([fact]) : this.with([], [fact]);
  }

  equals(other: State): boolean {
    if (other === this) return true;
    if (other.#relations.size !== this.#relations.size) return false;
    for (const predicate of this.#relations.keys())
      if (!this.relation(predicate).equals(other.relation(predicate))) return false;
    return true;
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
    return relations ? new State(relations) : this;
  }

  /** @internal The same for equal states. */
  get hash(): number {
    if (this.#hash !== undefined) return this.#hash;
    let hash = 0;
    for (const predicate of this.#relations.keys()) hash = (hash + this.relation(predicate).hashAs(predicate)) | 0;
    this.#hash = hash;
    return hash;
  }

  toJSON(): string[] {
    return this.facts();
  }
}

/** The atoms that a step's effects add and delete, whether or not they were true. */
export interface Changes {
  readonly adds: Atom[];
  readonly deletes: Atom[];
}
