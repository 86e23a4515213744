import { smooth } from "./chain.js";
import { type Bundle, linksUnder, touchAt } from "./compact-timelines.js";
import { ADD, DELETE, hasSameEffect, NONE, type SlotRole } from "./roles.js";

const ROUNDS = 20;
const START: SlotRole = { ...NONE, add: 0.1, remove: 0.1 };
/** Keeps the count of a slot without steps above zero, since it divides. */
const PSEUDO_STEPS = 0.01;

/**
 * A first guess at the roles. An add and the delete that undoes it are each worse than nothing alone, which stops a
 * climb. So every effect is given a chance of firing, and expectation-maximisation moves all the chances at once.
 */
export function soften({ track, compacts, bySlot }: Bundle): SlotRole[] {
  let soft = track.slots.map(() => START);
  for (let round = 0; round < ROUNDS; round++) {
    const counts = soft.map(() => ({ add: 0, remove: 0, steps: PSEUDO_STEPS }));
    for (const compact of compacts) {
      const links = linksUnder(compact, soft);
      const chances = smooth(links);
      for (const [i, { slots }] of compact.timeline.touches.entries()) {
        const at = touchAt(i);
        const rose = chances[at + 1] / links[at + 1];
        const fell = (chances[at + 2] / links[at + 2]) * links[at];
        const held = chances[at + 3] / links[at + 3];
        for (const slot of slots) {
          const [count, { add, remove }] = [counts[slot], soft[slot]];
          count.add += add * (rose + held);
          // A delete goes unseen if the atom was false, or if an add won.
          count.remove += remove * (fell + chances[at] + chances[at + 1] + held * links[at + 1]);
          count.steps++;
        }
      }
    }
    soft = counts.map(({ add, remove, steps }) => ({ ...NONE, add: add / steps, remove: remove / steps }));
  }
  return soft.map(({ add, remove }, slot) => {
    const { roles } = track.slots[slot];
    const effect = add > 0.5 ? ADD : remove > 0.5 ? DELETE : NONE;
    return (bySlot[slot].length > 0 && roles.find((role) => hasSameEffect(role, effect))) || roles[0];
  });
}
