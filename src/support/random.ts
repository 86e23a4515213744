import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { hashText } from "./hash.js";

/** A seeded source of randomness. The same seeds give the same draws on every machine. */
export class Random {
  readonly #generator: ReturnType<typeof xoroshiro128plus>;

  /** Several seeds name an independent stream, as in `new Random(seed, "world")`. */
  constructor(...seeds: (number | string)[]) {
    this.#generator = xoroshiro128plus(hashText(seeds.join("/")) | 0);
    // Nearby seeds start with nearly the same draws.
    this.#generator.jump();
  }

  /** A number from 0 up to, but not including, 1. */
  float(): number {
    return uniformFloat64(this.#generator);
  }

  /** A whole number from 0 to `count - 1`. */
  int(count: number): number {
    return uniformInt(this.#generator, 0, count - 1);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.int(items.length)];
  }

  /** A shuffled copy. */
  shuffle<T>(items: readonly T[]): T[] {
    const copy = [...items];
    for (let i = copy.length - 1; i > 0; i--) {
      const j = this.int(i + 1);
      [copy[i], copy[j]] = [copy[j], copy[i]];
    }
    return copy;
  }
}
