import { State } from "../../logic/state.js";
import type { Atom } from "../../pddl/syntax.js";
import { smooth } from "./chain.js";
import type { TrackFit } from "./fit.js";
import { forEachState, linksOf } from "./links.js";
import { likelyNeeds, pinsFor } from "./needs.js";
import type { Completed, Recording } from "./recording.js";
import { ADD, DELETE, isSometimes } from "./slots.js";

const DOUBT = 0.03;

const isInDoubt = (chance: number): boolean => chance > DOUBT && chance < 1 - DOUBT;

/** Gives each atom in each state its likelier value, and notes where that is in doubt. */
export function complete(recordings: readonly Recording[], fits: readonly TrackFit[]): Completed[][] {
  const runs = recordings.map(({ states, statics }) =>
    states.map(() => ({ facts: [...statics.values()].flat(), guessed: [] as Atom[], unclear: [] as Atom[] })),
  );
  for (const fit of fits) {
    const { track, rates, pushes } = fit;
    const pins = pinsFor(fit, likelyNeeds(fit));
    for (const timeline of track.timelines) {
      const { atom, run } = timeline;
      const chances = smooth(linksOf(timeline, rates, pushes, pins));
      const truthAt = (at: number): number => chances[at + 2] + chances[at + 3];
      const changeAt = (at: number): number => chances[at + 1] + chances[at + 2];
      forEachState(timeline, (time, at, touch) => {
        if (truthAt(at) > 0.5) runs[run][time].facts.push(atom);
        if (isInDoubt(truthAt(at))) runs[run][time].guessed.push(atom);
        if (time === timeline.causes.length) return;
        const own = touch?.slots.map((slot) => pushes[slot]) ?? [];
        if (own.includes(ADD) || (own.includes(DELETE) && !own.some(isSometimes))) return;
        const change = changeAt(at) + (touch ? changeAt(at + 4) : 0);
        const differs = truthAt(at) > 0.5 !== truthAt(at + (touch ? 8 : 4)) > 0.5;
        const hasDoubtfulCondition = touch?.slots.some((slot) => isSometimes(track.slots[slot].given));
        if (isInDoubt(change) || differs !== change > 0.5 || hasDoubtfulCondition)
          runs[run][time + 1].unclear.push(atom);
      });
    }
  }
  return runs.map((states) => {
    let state = State.of([]);
    return states.map(({ facts, guessed, unclear }) => {
      state = state.replaced(facts);
      return { state, guessed, unclear };
    });
  });
}
