import { State } from "../../logic/state.js";
import type { Atom } from "../../pddl/syntax.js";
import { RECORDING_NATS } from "../priors.js";
import { LINK, smooth } from "./chain.js";
import { isLoose, type TrackFit } from "./fit.js";
import { forEachState, linksOf } from "./links.js";
import { withLikelyNeeds } from "./needs.js";
import type { Completed, Recording } from "./recording.js";
import { isSometimes } from "./roles.js";

const UNCERTAIN = 0.03;

const isUncertain = (chance: number, margin: number = UNCERTAIN): boolean => chance > margin && chance < 1 - margin;

/** Gives each atom in each state its likelier value, and notes where that is uncertain. A bold completion takes any change that is likelier than not as seen. */
export function complete(
  recordings: readonly Recording[],
  fits: readonly TrackFit[],
  manner: "careful" | "bold",
): Completed[][] {
  const runs = recordings.map(({ states, statics }) =>
    states.map(() => ({
      facts: [...statics.values()].flat(),
      guessed: [] as Atom[],
      unproven: [] as Atom[],
      unclear: [] as Atom[],
    })),
  );
  for (const fit of fits) {
    const { track, rates } = fit;
    const roles = withLikelyNeeds(fit);
    const loose = isLoose(fit);
    for (const timeline of track.timelines) {
      const { atom, run } = timeline;
      const chances = smooth(linksOf(timeline, rates, roles));
      const truthAt = (at: number): number => chances[at + 2] + chances[at + 3];
      const changeAt = (at: number): number => chances[at + 1] + chances[at + 2];
      forEachState(timeline, (time, at, touch) => {
        if (truthAt(at) > 0.5) runs[run][time].facts.push(atom);
        if (isUncertain(truthAt(at))) runs[run][time].guessed.push(atom);
        if (isUncertain(truthAt(at), Math.exp(-RECORDING_NATS.edit))) runs[run][time].unproven.push(atom);
        if (time === timeline.causes.length) return;
        const own = touch?.slots.map((slot) => roles[slot]) ?? [];
        if (own.some(({ add }) => add === 1) || (own.some(({ remove }) => remove === 1) && !own.some(isSometimes)))
          return;
        const change = changeAt(at) + (touch ? changeAt(at + LINK) : 0);
        const next = truthAt(at + (touch ? 2 * LINK : LINK));
        const differs = truthAt(at) > 0.5 !== next > 0.5;
        if (manner === "bold" && differs && change > 0.5) return;
        const hasUncertainCondition = touch?.slots.some((slot) =>
          [roles[slot], track.slots[slot].roles[0]].every(isSometimes),
        );
        if (isUncertain(change) || differs !== change > 0.5 || hasUncertainCondition || (loose && isUncertain(next)))
          runs[run][time + 1].unclear.push(atom);
      });
    }
  }
  return runs.map((states) => {
    let state = State.of([]);
    return states.map(({ facts, guessed, unproven, unclear }) => {
      state = state.replaced(facts);
      return { state, guessed, unproven, unclear };
    });
  });
}
