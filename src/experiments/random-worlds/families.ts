import { Random } from "../../support/random.js";
import {
  BEYOND_LANGUAGE,
  DISTURBANCES,
  LANGUAGE_FEATURES,
  type RandomWorld,
  randomWorld,
  type WorldFeature,
} from "./generate.js";

/** Which further features, and how many flaws, the worlds of each family have. */
export const FAMILIES = {
  /** The draft is all that is wrong, so a learner can be exact. */
  inside: (random: Random) => ({ features: [], flaws: 1 + random.int(3) }),
  /** Nothing is wrong. */
  sound: () => ({ features: [], flaws: 0 }),
  /** The draft is as good as its words allow, so a learner can do little but harm. */
  outside: (random: Random) => ({ features: [random.pick(BEYOND_LANGUAGE)], flaws: 0 }),
  /** A latch, a toggle or a count is not reported, and the draft may be flawed too. */
  hidden: (random: Random) => ({ features: ["hidden-state"], flaws: random.int(2) }),
  /** A surprise may have any cause. */
  mixed: (random: Random) => ({
    features: random.shuffle(DISTURBANCES).slice(0, 1 + random.int(2)),
    flaws: random.int(2),
  }),
} satisfies Record<string, (random: Random) => { features: WorldFeature[]; flaws: number }>;

/** A kind of random world. */
export type Family = keyof typeof FAMILIES;

/**
 * A small random world with a draft, on which a learner can be judged in every reachable state. The truth is `inside`
 * the learner's language or `outside` it, the draft is `sound`, or flaws, chance, noise and events are `mixed`.
 */
export function generatedWorld(
  family: Family,
  seed: number,
): RandomWorld & { readonly features: readonly WorldFeature[] } {
  const random = new Random(seed, family);
  const language = LANGUAGE_FEATURES.filter(() => random.float() < 0.5);
  const { features: further, flaws } = FAMILIES[family](random);
  const features = [...language, ...further];
  return { ...randomWorld(seed, features, flaws), features };
}
