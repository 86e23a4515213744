import type { Step } from "../../logic/step.js";
import { type Atom, atom } from "../../pddl/syntax.js";
import type { Invention } from "../invention/invention.js";
import { countsOf } from "../invention/invention-pddl.js";
import { objectsIn, type Role } from "../invention/roles.js";
import { isMet } from "./counters.js";

/** What one predicate with memory comes to along an episode. It gives the same as its PDDL does, far more quickly. */
export class MemoryRun {
  /** By a fact's objects, how many steps have counted towards it. One that is set has as many as it needs. */
  readonly #counts = new Map<string, number>();
  readonly #times: number | "odd";

  constructor(private readonly memory: Invention) {
    this.#times = memory.counted?.times ?? 1;
  }

  holds(objects: readonly string[]): boolean {
    return isMet(this.#counts.get(objects.join(" ")) ?? 0, this.#times);
  }

  take({ operator, args }: Step): void {
    const { effects, counted } = this.memory;
    const keyOf = (rule: Pick<Role, "terms">): string => (objectsIn(rule, args) as string[]).join(" ");
    // As in PDDL, an add wins over a delete.
    for (const value of [false, true])
      for (const rule of effects)
        if (rule.operator === operator && rule.value === value)
          this.#counts.set(keyOf(rule), !value ? 0 : this.#times === "odd" ? 1 : this.#times);
    if (counted?.operator === operator) this.#counts.set(keyOf(counted), (this.#counts.get(keyOf(counted)) ?? 0) + 1);
  }

  facts(): Atom[] {
    return [...this.#counts].flatMap(([key, count]) =>
      [...countsOf(this.memory).slice(0, count), ...(isMet(count, this.#times) ? [this.memory.name] : [])].map((word) =>
        atom(word, ...(key ? key.split(" ") : [])),
      ),
    );
  }
}
