import { obtain, sum } from "../../support/collections.js";
import type { Observed } from "./observed.js";
import { hadNoEffect, WAIT } from "./observed.js";

/** One step or wait, and when it was, counted in steps. */
export interface Occurrence extends Observed {
  readonly time: number;
}

/** How many are kept of each operator, and how far back in a problem a late discovery may be put down to one. */
const CAPACITY = 1000;
const RECENT = 64;

/** Every step and wait as it came, repeats included, so that rates can be counted. */
export class History {
  /** The latest of the problem under way, oldest first. */
  recent: Occurrence[] = [];
  readonly #byOperator = new Map<string, Occurrence[]>();

  add(entry: Occurrence): void {
    const own = obtain(this.#byOperator, entry.step.operator, () => []);
    if (own.push(entry) > CAPACITY) own.splice(0, CAPACITY / 10);
    if (this.recent.push(entry) > 2 * RECENT) this.recent.splice(0, RECENT);
  }

  /** Those of one operator, or of all with the waits; oldest first. */
  of(operator?: string): readonly Occurrence[] {
    if (operator !== undefined) return this.#byOperator.get(operator) ?? [];
    return [...this.#byOperator.values()].flat().sort((a, b) => a.time - b.time);
  }

  get size(): number {
    return sum([...this.#byOperator.values()].map(({ length }) => length));
  }

  /** Corrects an entry, or with no `next` forgets it. */
  replace(entry: Occurrence, next?: Occurrence): void {
    for (const list of [this.recent, this.#byOperator.get(entry.step.operator) ?? []]) {
      const at = list.lastIndexOf(entry);
      if (at >= 0) list.splice(at, 1, ...(next ? [next] : []));
    }
  }

  revise(change: (entry: Occurrence) => Occurrence): void {
    const changed = new Map(this.of().map((entry) => [entry, change(entry)]));
    const renewed = (list: readonly Occurrence[]): Occurrence[] => list.flatMap((entry) => changed.get(entry) ?? []);
    for (const [operator, own] of this.#byOperator) this.#byOperator.set(operator, renewed(own));
    this.recent = renewed(this.recent);
  }
}

/** The step before the latest, if that did nothing and the latest is the same step working in the same state. */
export function slipBeforeLatest({ recent }: History): Occurrence | undefined {
  const last = recent.at(-1);
  const earlier = recent.slice(0, -1).findLast(({ step }) => step !== WAIT);
  if (!last?.after || !earlier?.unexpected || hadNoEffect(last)) return undefined;
  return earlier.step.text === last.step.text && hadNoEffect(earlier) && earlier.before.equals(last.before)
    ? earlier
    : undefined;
}
