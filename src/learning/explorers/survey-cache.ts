import type { State } from "../../logic/state.js";
import type { Typed } from "../../pddl/syntax.js";
import { isSameList, obtain } from "../../support/collections.js";
import type { CandidateStep, Finder } from "./best-step.js";
import type { Sweep } from "./sweep.js";

/** Sweeps are kept for so many problems. */
const MOST_PROBLEMS = 12;

/** What a finder made of one state, and what that took. */
interface Look {
  readonly found?: CandidateStep;
  readonly effort: number;
  /** The version of the operator's evidence. More evidence may spoil a find, and cannot make one where there was none. */
  readonly version: number;
}

/**
 * What surveys have worked out in one problem, under one set of limits. Most steps change the evidence of one operator
 * and leave the others' as it was, and a refused step leaves the state too. It only saves time.
 */
export class SurveyCache {
  readonly #looks = new WeakMap<Finder, Map<number, Look>>();
  #sweep: { readonly key: readonly unknown[]; readonly start: State; readonly sweep: Sweep } | undefined;

  constructor(readonly limits: string) {}

  /** By the hash of the state. */
  looksOf(finder: Finder): Map<number, Look> {
    return obtain(this.#looks, finder, () => new Map());
  }

  /** @param key All else that the sweep depends on. */
  sweepFrom(start: State, key: readonly unknown[], make: () => Sweep): Sweep {
    if (!this.#sweep?.start.equals(start) || !isSameList(this.#sweep.key, key))
      this.#sweep = { key, start, sweep: make() };
    return this.#sweep.sweep;
  }
}

export function cacheFor(
  caches: Map<readonly Typed[], SurveyCache>,
  objects: readonly Typed[],
  limits: string,
): SurveyCache {
  if (caches.get(objects)?.limits !== limits) caches.set(objects, new SurveyCache(limits));
  if (caches.size > MOST_PROBLEMS) caches.delete([...caches.keys()][0]);
  return caches.get(objects) as SurveyCache;
}
