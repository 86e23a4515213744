import { obtain, sum } from "../../support/collections.js";
import { hashText } from "../../support/hash.js";
import type { Experience } from "../evidence/experience.js";
import { WAIT } from "../evidence/transition.js";
import { draftedIn, type InventionGrounds, missesOf, recentEpisodes } from "./grounds.js";

// Hidden state and chance both give one step two outcomes in one reported state. But only hidden state gives the same
// outcome whenever an episode is taken again from its start.

/** A miss is met in so many episodes at most, an operator gets so many replays, and none is longer than this. */
const [MOST_EPISODES, MOST_REPLAYS, LONGEST] = [3, 8, 30];

/** The steps that were taken from the `start` of an episode, and then the one that went otherwise than the model says. */
export interface EpisodeReplay {
  readonly start: number;
  readonly steps: readonly string[];
}

/** All the times that one step came after the same others. */
interface Sequel {
  readonly outcomes: Set<number | undefined>;
  readonly episodes: Set<unknown>;
  miss?: EpisodeReplay;
}

/** For each operator with misses that have never been shown to be chance, the replays that are left to do. */
export function replaysIn(grounds: InventionGrounds): Map<string, EpisodeReplay[]> {
  const { tracker } = grounds;
  const misses = new Set<Experience>(draftedIn(grounds).flatMap(({ operator }) => missesOf(operator, grounds)));
  const sequels = new Map([...misses].map(({ step }) => [step.operator, new Map<number, Sequel>()]));
  for (const episode of misses.size > 0 ? recentEpisodes(grounds).filter(({ length }) => length > 0) : []) {
    const [start, taken] = [tracker.reported(episode[0].before).hash, [] as string[]];
    let past = start;
    for (const { step, after, experience } of episode) {
      if (step === WAIT) break;
      const [key, own] = [hashText(step.text, past), sequels.get(step.operator)];
      const sequel = own && obtain(own, key, (): Sequel => ({ outcomes: new Set(), episodes: new Set() }));
      sequel?.outcomes.add(after?.hash);
      sequel?.episodes.add(episode);
      if (sequel && misses.has(experience) && taken.length < LONGEST)
        sequel.miss ??= { start, steps: [...taken, step.text] };
      if (!after) continue;
      taken.push(step.text);
      past = key;
    }
  }
  return new Map(
    [...sequels].flatMap(([operator, own]) => {
      const all = [...own.values()];
      if (all.some(({ outcomes }) => outcomes.size > 1)) return [];
      const isSpent = sum(all.map(({ miss, episodes }) => (miss ? episodes.size - 1 : 0))) >= MOST_REPLAYS;
      const left = all.flatMap(({ miss, episodes }) => (miss && !isSpent && episodes.size < MOST_EPISODES ? miss : []));
      return [[operator, left.sort((a, b) => a.steps.length - b.steps.length)] as const];
    }),
  );
}
