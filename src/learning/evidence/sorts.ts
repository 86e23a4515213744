import type { Relation } from "../../logic/relation.js";
import type { State } from "../../logic/state.js";

/**
 * The types that states imply, where a domain declares none or loose ones. Two positions of predicates are of one sort
 * if some object has stood in both.
 */
export class Sorts {
  /** It moves on whenever something is learned. */
  version = 0;
  readonly #seen = new WeakSet<Relation>();
  /** Objects and positions, each with the one that it was merged into. */
  readonly #parents = new Map<string, string>();
  readonly #predicates = new Set<string>();

  absorb(state: State): void {
    for (const [predicate, relation] of state.relations) {
      if (this.#seen.has(relation)) continue;
      this.#seen.add(relation);
      if (this.#predicates.size < this.#predicates.add(predicate).size) this.version++;
      for (const tuple of relation.tuples())
        tuple.forEach((object, i) => void this.#merge(`${predicate} ${i}`, object));
    }
  }

  /** Whether some atom of the predicate has been true. */
  hasSeen(predicate: string): boolean {
    return this.#predicates.has(predicate);
  }

  /** The sort of a predicate's position, once something has stood there. */
  at(predicate: string, position: number): string | undefined {
    return this.hasSeen(predicate) ? this.of(`${predicate} ${position}`) : undefined;
  }

  of(object: string): string {
    const parent = this.#parents.get(object);
    if (parent === undefined) return object;
    const root = this.of(parent);
    if (root !== parent) this.#parents.set(object, root);
    return root;
  }

  #merge(position: string, object: string): void {
    const [sort, other] = [this.of(position), this.of(object)];
    if (sort === other) return;
    this.#parents.set(other, sort);
    if (other !== object) this.version++;
  }
}
