import type { Tuple } from "../../logic/relation.js";
import { State, textOf } from "../../logic/state.js";
import type { Domain } from "../../pddl/syntax.js";
import { sum } from "../../support/collections.js";
import { type Completed, certain, type Recording } from "./recording.js";

/** So many readings in a row without a slip are enough to trust a recorder. */
const STEADY_READINGS = 100;

/** The states of a recording that leaves nothing out, taken at their word. */
export function asListed({ states, statics }: Recording): Completed[] {
  const omitted = [...statics.values()].flat();
  let state = State.of([]);
  return states.map((listed) => {
    state = state.replaced([...omitted, ...(listed?.affirmed ?? []).filter((atom) => !statics.has(atom.predicate))]);
    return certain(state);
  });
}

/**
 * A quick test that spares clean recordings the search. It looks at the atoms that are not about a step's objects:
 * none may change and at once change back, and some predicates must have plenty that never change.
 */
export function looksClean(
  { constants }: Domain,
  recordings: readonly Recording[],
  runs: readonly (readonly Completed[])[],
): boolean {
  const steady = new Map<string, number>();
  const straying = new Set<string>();
  for (const [run, { steps, statics }] of recordings.entries()) {
    let earlier = new Set<string>();
    for (const [time, step] of steps.entries()) {
      const [before, after] = [runs[run][time].state, runs[run][time + 1].state];
      const near = new Set([...(step?.call.args ?? []), ...constants.map(({ name }) => name)]);
      const isAway = (args: Tuple): boolean => args.some((object) => !near.has(object));
      const strays = new Set<string>();
      for (const predicate of step ? new Set([...before.relations.keys(), ...after.relations.keys()]) : []) {
        if (statics.has(predicate)) continue;
        const [from, to] = [before.relation(predicate), after.relation(predicate)];
        for (const args of [...from.minus(to), ...to.minus(from)].filter(isAway)) {
          if (earlier.has(textOf(predicate, args))) return false;
          strays.add(textOf(predicate, args));
          straying.add(predicate);
        }
        const count = steady.get(predicate) ?? 0;
        if (count < STEADY_READINGS) steady.set(predicate, count + [...from.tuples()].filter(isAway).length);
      }
      earlier = strays;
    }
  }
  return sum([...steady].map(([predicate, count]) => (straying.has(predicate) ? 0 : count))) >= STEADY_READINGS;
}
