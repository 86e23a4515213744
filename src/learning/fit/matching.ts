import type { Misfit } from "../../trace/records.js";

/** What the two sides are called in a misfit's text, and where the misfits go. */
export interface Ledger {
  readonly model: string;
  readonly world: string;
  readonly misfits: Misfit[];
  /** What is worth mending only in a model that is being changed anyway. */
  readonly blemishes: Misfit[];
}

/** Pairs items off, the best pairs first. A pair that scores nothing is never made. */
export function pairUp<A, B>(ours: readonly A[], theirs: readonly B[], score: (a: A, b: B) => number): Map<A, B> {
  const rated = ours.flatMap((a) => theirs.map((b) => ({ a, b, merit: score(a, b) }))).filter(({ merit }) => merit > 0);
  const [pairs, taken] = [new Map<A, B>(), new Set<B>()];
  for (const { a, b } of rated.sort((x, y) => y.merit - x.merit)) {
    if (pairs.has(a) || taken.has(b)) continue;
    pairs.set(a, b);
    taken.add(b);
  }
  return pairs;
}
