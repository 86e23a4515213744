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
const FAMILIES = {
  /** The draft is all that is wrong, so a learner can be exact. */
  inside: (random: Random) => ({ features: [], flaws: 1 + random.int(3) }),
  /** Nothing is wrong. */
  sound: () => ({ features: [], flaws: 0 }),
  /** The draft is as good as its words allow, so a learner can do little but harm. */
  outside: (random: Random) => ({ features: [random.pick(BEYOND_LANGUAGE)], flaws: 0 }),
  /** A surprise may have any cause. */
  mixed: (random: Random) => ({
    features: random.shuffle(DISTURBANCES).slice(0, 1 + random.int(2)),
    flaws: random.int(2),
  }),
} satisfies Record<string, (random: Random) => { features: WorldFeature[]; flaws: number }>;

export type Family = keyof typeof FAMILIES;

export const FAMILY_NAMES: readonly string[] = Object.keys(FAMILIES);

/** A world of a family. Each has each language feature with a chance of one half. */
export function worldOf(family: Family, seed: number): RandomWorld & { readonly features: readonly WorldFeature[] } {
  const random = new Random(seed, family);
  const language = LANGUAGE_FEATURES.filter(() => random.float() < 0.5);
  const { features: further, flaws } = FAMILIES[family](random);
  const features = [...language, ...further];
  return { ...randomWorld(seed, features, flaws), features };
}
