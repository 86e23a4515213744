import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { hashText } from "./hash.js";

type RandomGenerator = ReturnType<typeof xoroshiro128plus>;

function generatorFor(seeds: readonly (number | string)[]): RandomGenerator {
  const generator = xoroshiro128plus(hashText(seeds.join("/")) | 0);
  // Nearby seeds start with nearly the same draws.
  generator.jump();
  return generator;
}

/** A seeded source of randomness. The same seeds give the same draws on every machine. */
export class Random {
  #generator: RandomGenerator;

  /** Several seeds name an independent stream, as in `new Random(seed, "world")`. */
  constructor(...seeds: (number | string)[]) {
    this.#generator = generatorFor(seeds);
  }

  /** @internal */
  reseed(...seeds: (number | string)[]): void {
    this.#generator = generatorFor(seeds);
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

/** All the randomness of one run, by name, so that a fork can give it a new seed. */
export class RandomStreams {
  readonly #made: (readonly [name: string, random: Random])[] = [];

  constructor(private seed: number) {}

  open(name: string): Random {
    const random = new Random(this.seed, name);
    this.#made.push([name, random]);
    return random;
  }

  reseed(seed: number): void {
    this.seed = seed;
    for (const [name, random] of this.#made) random.reseed(seed, name);
  }
}
