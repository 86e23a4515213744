import { hashText } from "../support/hash.js";

/** The arguments of a ground atom. */
export type Tuple = readonly string[];

export const NO_TUPLES: readonly Tuple[] = [];

export function keyOf(tuple: Tuple): string {
  if (tuple.length === 1) return tuple[0];
  return tuple.length === 2 ? `${tuple[0]} ${tuple[1]}` : tuple.join(" ");
}

/** The true atoms of one predicate, indexed on demand for joins. Once inside a state it no longer grows. */
export class Relation {
  readonly #tuples = new Map<string, Tuple>();
  #indexes: (Map<string, Tuple[]> | undefined)[] | undefined;
  #list: Tuple[] | undefined;
  #hash: number | undefined;

  constructor(tuples: Iterable<Tuple> = NO_TUPLES) {
    for (const tuple of tuples) this.add(tuple);
  }

  get size(): number {
    return this.#tuples.size;
  }

  /** Whether the tuple was new. */
  add(tuple: Tuple, key: string = keyOf(tuple)): boolean {
    if (this.#tuples.has(key)) return false;
    this.#tuples.set(key, tuple);
    this.#list?.push(tuple);
    for (let position = 0; this.#indexes && position < this.#indexes.length; position++) {
      const index = this.#indexes[position];
      if (index) file(index, tuple, position);
    }
    return true;
  }

  /** Whether the tuple was there. Only for a relation that is in no state. */
  delete(tuple: Tuple, key: string = keyOf(tuple)): boolean {
    const own = this.#tuples.get(key);
    if (!own) return false;
    this.#tuples.delete(key);
    this.#list?.splice(this.#list.indexOf(own), 1);
    this.#indexes?.forEach((index, position) => {
      const bucket = index?.get(own[position]);
      bucket?.splice(bucket.indexOf(own), 1);
    });
    return true;
  }

  has(tuple: Tuple): boolean {
    return this.#tuples.has(keyOf(tuple));
  }

  hasKey(key: string): boolean {
    return this.#tuples.has(key);
  }

  /** The list grows with the relation. */
  tuples(): readonly Tuple[] {
    this.#list ??= Array.from(this.#tuples.values());
    return this.#list;
  }

  /** The tuples that have this object at this position. */
  matching(position: number, object: string): readonly Tuple[] {
    this.#indexes ??= [];
    let index = this.#indexes[position];
    if (!index) {
      index = new Map();
      for (const tuple of this.#tuples.values()) file(index, tuple, position);
      this.#indexes[position] = index;
    }
    return index.get(object) ?? NO_TUPLES;
  }

  /** The tuples that `other` lacks. */
  minus(other: Relation): Tuple[] {
    const rest: Tuple[] = [];
    if (other !== this) this.#tuples.forEach((tuple, key) => void (other.#tuples.has(key) || rest.push(tuple)));
    return rest;
  }

  /** The same as keys, which are the arguments as an atom's text has them. */
  keysNotIn(other: Relation): string[] {
    const rest: string[] = [];
    for (const key of this.#tuples.keys()) if (!other.#tuples.has(key)) rest.push(key);
    return rest;
  }

  equals(other: Relation): boolean {
    if (other === this) return true;
    if (other.size !== this.size) return false;
    for (const key of this.#tuples.keys()) if (!other.#tuples.has(key)) return false;
    return true;
  }

  /** Whether it holds these very arrays, in this order. No key needs to be made to tell. */
  isMadeOf(tuples: readonly Tuple[]): boolean {
    let i = 0;
    for (const tuple of this.#tuples.values()) if (tuple !== tuples[i++]) return false;
    return i === tuples.length;
  }

  /** A copy without `deletes` and with `adds`, or this relation itself if that is the same. */
  changed(adds: readonly Tuple[], deletes: readonly Tuple[]): Relation {
    let gone: Set<string> | undefined;
    for (const tuple of deletes) {
      const key = keyOf(tuple);
      if (!this.#tuples.has(key)) continue;
      gone ??= new Set();
      gone.add(key);
    }
    let isSame = true;
    for (const tuple of adds) {
      const key = keyOf(tuple);
      gone?.delete(key);
      isSame &&= this.#tuples.has(key);
    }
    if (isSame && !gone?.size) return this;
    if (adds.length === 0 && gone?.size === this.size) return EMPTY;
    const copy = new Relation();
    this.#tuples.forEach((tuple, key) => {
      if (!gone?.has(key)) copy.#tuples.set(key, tuple);
    });
    for (const tuple of adds) copy.add(tuple);
    return copy;
  }

  /** The same for equal relations of one predicate, whatever their order. */
  hashAs(predicate: string): number {
    if (this.#hash === undefined) {
      const seed = hashText(predicate);
      this.#hash = 0;
      for (const key of this.#tuples.keys()) this.#hash = (this.#hash + hashText(key, seed)) | 0;
    }
    return this.#hash;
  }
}

function file(index: Map<string, Tuple[]>, tuple: Tuple, position: number): void {
  const bucket = index.get(tuple[position]);
  if (bucket) bucket.push(tuple);
  else index.set(tuple[position], [tuple]);
}

export const EMPTY: Relation = new Relation();

/** Anything that a query can read. */
export interface Facts {
  relation(predicate: string): Relation;
  /** The value of a fluent, or NaN. Absent where there are no fluents. */
  valueAt?(name: string, key: string): number;
  /** @internal The arguments for which a function has a value. It goes with `valueAt`. */
  valuedTuples?(name: string): readonly Tuple[];
}
