import { type Facts, keyOf, Relation } from "../../logic/relation.js";
import type { Changes, State } from "../../logic/state.js";
import type { Literal } from "../../pddl/formulas.js";
import { obtain } from "../../support/collections.js";
import { hashText } from "../../support/hash.js";

/** A state that is changed in place, so that a step costs the same however many facts there are. */
export class ScratchState implements Facts {
  /** The same whenever it comes back to the same facts. */
  hash = 0;
  readonly #relations = new Map<string, Relation>();

  constructor(private readonly start: State) {}

  relation(predicate: string): Relation {
    return this.#relations.get(predicate) ?? this.start.relation(predicate);
  }

  holds({ atom, positive }: Literal): boolean {
    return this.relation(atom.predicate).has(atom.args) === positive;
  }

  /** @returns The literals that it made true. */
  apply({ adds, deletes }: Changes): Literal[] {
    const stays = (predicate: string, key: string): boolean =>
      adds.some((each) => each.predicate === predicate && keyOf(each.args) === key);
    return [
      ...deletes
        .filter(({ predicate, args }) => !stays(predicate, keyOf(args)))
        .map((atom) => ({ atom, positive: false })),
      ...adds.map((atom) => ({ atom, positive: true })),
    ].filter((literal) => this.#make(literal));
  }

  undo(made: readonly Literal[]): void {
    for (const { atom, positive } of made) this.#make({ atom, positive: !positive });
  }

  #make({ atom: { predicate, args }, positive }: Literal): boolean {
    const own = obtain(this.#relations, predicate, () => new Relation(this.start.relation(predicate).tuples()));
    const key = keyOf(args);
    const isNew = positive ? own.add(args, key) : own.delete(args, key);
    if (isNew) this.hash ^= hashText(key, hashText(predicate));
    return isNew;
  }
}
