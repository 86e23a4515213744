import { State } from "../../logic/state.js";
import type { Atom } from "../../pddl/syntax.js";
import { smooth } from "./chain.js";
import { isLoose, type TrackFit } from "./fit.js";
import { forEachState, linksOf } from "./links.js";
import { withLikelyNeeds } from "./needs.js";
import type { Completed, Recording } from "./recording.js";
import { isSometimes } from "./roles.js";

const DOUBT = 0.03;

const isInDoubt = (chance: number): boolean => chance > DOUBT && chance < 1 - DOUBT;

/** Gives each atom in each state its likelier value, and notes where that is in doubt. */
export function complete(recordings: readonly Recording[], fits: readonly TrackFit[]): Completed[][] {
  const runs = recordings.map(({ states, statics }) =>
    states.map(() => ({ facts: [...statics.values()].flat(), guessed: [] as Atom[], unclear: [] as Atom[] })),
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
        if (isInDoubt(truthAt(at))) runs[run][time].guessed.push(atom);
        if (time === timeline.causes.length) return;
        const own = touch?.slots.map((slot) => roles[slot]) ?? [];
        if (own.some(({ add }) => add === 1) || (own.some(({ remove }) => remove === 1) && !own.some(isSometimes)))
          return;
        const change = changeAt(at) + (touch ? changeAt(at + 4) : 0);
        const next = truthAt(at + (touch ? 8 : 4));
        const differs = truthAt(at) > 0.5 !== next > 0.5;
        const hasDoubtfulCondition = touch?.slots.some((slot) => isSometimes(track.slots[slot].roles[0]));
        if (isInDoubt(change) || differs !== change > 0.5 || hasDoubtfulCondition || (loose && isInDoubt(next)))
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
