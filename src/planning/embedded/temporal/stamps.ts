import { ADD, DELETE, type Footprint, READ } from "../../../logic/time/footprint.js";
import { obtain } from "../../../support/collections.js";

const MODES = [READ, ADD, DELETE];

/** A footprint as places in a table of times: those that it must come after, and those that it marks. */
interface StampPlaces {
  readonly after: Int32Array;
  readonly marks: Int32Array;
}

/** Lays out tables of when each fact and variable was last read, added and deleted. Only what some step has used gets a place. */
export class StampLayout {
  readonly #firsts: Int32Array;
  readonly #places = new WeakMap<Footprint<number>, StampPlaces>();
  size = 0;

  constructor(keys: number) {
    this.#firsts = new Int32Array(keys).fill(-1);
  }

  placesOf(footprint: Footprint<number>): StampPlaces {
    return obtain(this.#places, footprint, () => {
      const [after, marks]: number[][] = [[], []];
      for (const [key, mode] of footprint) {
        if (this.#firsts[key] < 0) [this.#firsts[key], this.size] = [this.size, this.size + MODES.length];
        MODES.forEach((each, i) => {
          if (mode !== each) after.push(this.#firsts[key] + i);
          if (mode & each) marks.push(this.#firsts[key] + i);
        });
      }
      return { after: Int32Array.from(after), marks: Int32Array.from(marks) };
    });
  }

  /** When a fact or a variable was last used in any way. */
  lastUse(stamps: Float64Array, key: number): number {
    const at = this.#firsts[key];
    return at < 0 || at >= stamps.length ? 0 : Math.max(stamps[at], stamps[at + 1], stamps[at + 2]);
  }
}

/** The time of the last use that conflicts with a footprint. */
export function latestOf(stamps: Float64Array, { after }: StampPlaces): number {
  let latest = 0;
  for (const at of after) if (at < stamps.length && stamps[at] > latest) latest = stamps[at];
  return latest;
}
