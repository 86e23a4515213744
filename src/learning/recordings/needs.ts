import { sum } from "../../support/collections.js";
import { RECORDING_NATS } from "../priors.js";
import { smooth } from "./chain.js";
import type { TrackFit } from "./fit.js";
import { forEachState, linksOf } from "./links.js";
import type { SlotRole } from "./roles.js";
import type { Slot } from "./slots.js";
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

function oddsOf({ roles: [given], isUncharted }: Slot, { add, remove }: SlotRole): number {
  if (given.need !== undefined) return RECORDING_NATS.edit;
  if (!isUncharted) return Number.NEGATIVE_INFINITY;
  return ODDS[remove === 1 ? "deleted" : add === 1 ? "added" : "other"];
}

/**
 * The roles, with a need wherever a precondition is probable. The learner drops a precondition that is false in a single
 * state, so a guess or a misreading must not be left to make it false.
 */
export function withLikelyNeeds({ track, rates, roles: found }: TrackFit): SlotRole[] {
  // The search takes any need that nothing contradicts. Here each must stand on its own evidence, unless it came with a new effect.
  const roles = found.map((role, i) =>
    track.slots[i].isUncharted && role.isNew ? role : { ...role, need: undefined },
  );
  // One atom in several steps is mostly the same evidence again, so only its worst step counts.
  const worst = track.slots.map(() => new Map<Timeline, number>());
  for (const timeline of track.timelines.filter(({ touches }) => touches.length > 0)) {
    const chances = smooth(linksOf(timeline, rates, roles));
    forEachState(timeline, (_, at, touch) => {
      for (const slot of touch?.slots ?? []) {
        const row = track.slots[slot].roles[0].need === false ? at : at + 2;
        worst[slot].set(timeline, Math.min(worst[slot].get(timeline) ?? 1, chances[row] + chances[row + 1]));
      }
    });
  }
  return track.slots.map((slot, i) => {
    const need = slot.roles[0].need ?? true;
    const evidence = evidenceFor([...worst[i].values()], need ? rates.base : 1 - rates.base);
    return oddsOf(slot, roles[i]) + evidence > 0 ? { ...roles[i], need } : roles[i];
  });
}
