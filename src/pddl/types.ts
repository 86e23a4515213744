import { obtain } from "../support/collections.js";
import type { Typed } from "./syntax.js";

/** Which types are kinds of which. Cycles and undeclared parents are allowed, as files in the wild have them. */
export class TypeHierarchy {
  readonly #parents = new Map<string, string[]>([["object", []]]);
  readonly #ancestors = new Map<string, Set<string>>();

  constructor(declared: readonly Typed[]) {
    for (const { name, types } of declared) {
      obtain(this.#parents, name, () => []).push(...types);
      for (const parent of types) obtain(this.#parents, parent, () => []);
    }
  }

  names(): Iterable<string> {
    return this.#parents.keys();
  }

  has(type: string): boolean {
    return this.#parents.has(type);
  }

  /** The type itself and all above it. */
  ancestors(type: string): ReadonlySet<string> {
    return obtain(this.#ancestors, type, () => {
      const found = new Set([type, "object"]);
      for (const each of found) {
        if (each !== "object") for (const parent of this.#parents.get(each) ?? []) found.add(parent);
      }
      return found;
    });
  }

  /** Whether everything of the types `narrow` is also of one of the types `wide`. */
  within(narrow: readonly string[], wide: readonly string[]): boolean {
    return narrow.every((type) => wide.some((other) => this.ancestors(type).has(other)));
  }

  /** Whether one object can be of both. */
  overlap(a: readonly string[], b: readonly string[]): boolean {
    return a.some((type) => this.within([type], b)) || b.some((type) => this.within([type], a));
  }
}
