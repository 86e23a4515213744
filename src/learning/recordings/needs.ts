import { obtain, sum } from "../../support/collections.js";
import { smooth } from "./chain.js";
import type { TrackFit } from "./fit.js";
import { forEachState, linksOf, type Pins } from "./links.js";
import { ADD, DELETE, EDIT, type Push, type Slot } from "./slots.js";
import type { Timeline } from "./timelines.js";

/** The log odds that an empty operator needs an atom that it deletes, one that it adds, and any other. */
const ODDS = { deleted: 2.5, added: -4, other: -1 };
const SHARES = Array.from({ length: 20 }, (_, i) => (i + 0.5) / 20);
const IMPOSSIBLE = 1e-7;

/**
 * The log of how much likelier the readings are if a literal held in every step than if it held in some share of them.
 * @param chances For each of its atoms, the chance that it held.
 * @param base The same chance before any reading.
 */
function evidenceFor(chances: readonly number[], base: number): number {
  if (chances.some((chance) => chance < IMPOSSIBLE)) return Number.NEGATIVE_INFINITY;
  const at = (share: number): number =>
    sum(chances.map((chance) => Math.log((share * chance) / base + ((1 - share) * (1 - chance)) / (1 - base))));
  const always = at(1);
  return -Math.log(sum(SHARES.map((share) => Math.exp(at(share) - always))) / SHARES.length);
}

function oddsOf({ needed, isUncharted }: Slot, push: Push): number {
  if (needed !== undefined) return EDIT;
  if (!isUncharted) return Number.NEGATIVE_INFINITY;
  return ODDS[push === DELETE ? "deleted" : push === ADD ? "added" : "other"];
}

/** Asks of each step's atoms what the chosen slots need. */
export function pinsFor({ track }: TrackFit, isChosen: readonly boolean[]): Pins {
  const pins = new Map<Timeline, Map<number, boolean>>();
  for (const timeline of track.timelines)
    for (const { time, slots } of timeline.touches)
      for (const slot of slots.filter((each) => isChosen[each]))
        obtain(pins, timeline, () => new Map()).set(time, track.slots[slot].needed ?? true);
  return pins;
}

/**
 * For each slot, whether it is probably a precondition. The learner drops a precondition that is false in a single
 * state, so a guess or a misreading must not be left to make it false.
 */
export function likelyNeeds({ track, rates, pushes }: TrackFit): boolean[] {
  // One atom in several steps is mostly the same evidence again, so only its worst step counts.
  const worst = track.slots.map(() => new Map<Timeline, number>());
  for (const timeline of track.timelines.filter(({ touches }) => touches.length > 0)) {
    const chances = smooth(linksOf(timeline, rates, pushes));
    forEachState(timeline, (_, at, touch) => {
      for (const slot of touch?.slots ?? []) {
        const row = track.slots[slot].needed === false ? at : at + 2;
        worst[slot].set(timeline, Math.min(worst[slot].get(timeline) ?? 1, chances[row] + chances[row + 1]));
      }
    });
  }
  const base = (sum(track.timelines.map(({ origin }) => rates.start[origin])) + 1) / (track.timelines.length + 2);
  return track.slots.map(
    (slot, i) =>
      oddsOf(slot, pushes[i]) + evidenceFor([...worst[i].values()], slot.needed === false ? 1 - base : base) > 0,
  );
}
