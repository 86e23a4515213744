import { collapse, LINK, type Links, logLikelihood } from "./chain.js";
import { type ChainRates, forEachState, linksOf, writeStart, writeTouch } from "./links.js";
import type { SlotRole } from "./roles.js";
import type { Timeline, Track } from "./timelines.js";

/** A timeline in which all that lies between two touches is one link, so touch `i` is at offset `touchAt(i)`. */
export interface CompactTimeline {
  readonly links: Links;
  readonly timeline: Timeline;
  readonly rates: ChainRates;
}

export const touchAt = (i: number): number => 2 * LINK * (i + 1);

export function linksUnder({ links, timeline, rates }: CompactTimeline, roles: readonly SlotRole[]): Links {
  const { touches } = timeline;
  writeStart(links, timeline, rates, roles);
  for (let i = 0; i < touches.length; i++) writeTouch(links, touchAt(i), touches[i], roles);
  return links;
}

export function likelihoodOf(compacts: Iterable<CompactTimeline>, roles: readonly SlotRole[]): number {
  let total = 0;
  for (const compact of compacts) total += logLikelihood(linksUnder(compact, roles));
  return total;
}

/** A predicate's touched timelines at fixed rates, in a form in which roles are cheap to try. */
export interface Bundle {
  readonly track: Track;
  readonly compacts: readonly CompactTimeline[];
  readonly bySlot: readonly (readonly CompactTimeline[])[];
}

export function bundleOf(track: Track, rates: ChainRates): Bundle {
  const given = track.slots.map(({ roles }) => roles[0]);
  const bySlot = given.map((): CompactTimeline[] => []);
  const touched = track.timelines.filter(({ touches }) => touches.length > 0);
  const compacts = touched.map((timeline) => {
    const whole = linksOf(timeline, rates, given);
    const compact: CompactTimeline = { links: whole.slice(0, LINK), timeline, rates };
    let from = LINK;
    forEachState(timeline, (_, at, touch) => {
      if (!touch) return;
      compact.links.push(...collapse(whole, from, at + LINK), 1, 0, 0, 1);
      from = at + 2 * LINK;
      for (const slot of touch.slots) if (bySlot[slot].at(-1) !== compact) bySlot[slot].push(compact);
    });
    compact.links.push(...collapse(whole, from, whole.length));
    return compact;
  });
  return { track, compacts, bySlot };
}
