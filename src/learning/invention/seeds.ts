import { maxBy, obtain, sum } from "../../support/collections.js";
import type { History } from "./history.js";
import type { Latch } from "./latch.js";
import type { Role, Roles } from "./roles.js";
import { type ExampleTally, OUTCOME, type StepExample } from "./tally.js";

// Any precondition comes apart into rules of one form: after this step, or from the start, that step needs one of these
// first. So the search starts from such rules. There are few of them, where there are very many whole predicates.

const MOST_ADDERS = 6;
const START = -1;

/** An example, and how many of the latest steps in a history came no earlier than the deleter. */
interface Interval {
  readonly example: StepExample;
  readonly history: History;
  readonly length: number;
}

function hasRole({ history, length }: Interval, id: number): boolean {
  for (let i = 0; i < length; i++) if (history[i].includes(id)) return true;
  return false;
}

/** By the role that may have deleted the fact. A step that needed it shows that it held, so nothing before that counts. */
function intervalsOf(need: Role, examples: readonly StepExample[]): Map<number, Interval[]> {
  const intervals = new Map<number, Interval[]>();
  for (const example of examples) {
    const history = example.histories[need.slot];
    if (!history) continue;
    const shown = history.findIndex((step) => step.includes(need.id));
    for (let i = 0; i <= (shown < 0 ? history.length - 1 : shown); i++)
      for (const id of history[i]) obtain(intervals, id, () => []).push({ example, history, length: i + 1 });
    if (shown < 0 && example.outcome !== OUTCOME.blind)
      obtain(intervals, START, () => []).push({ example, history, length: history.length });
  }
  return intervals;
}

/** The role that best tells the taken steps from the others, by FOIL's gain. */
function bestAdder(intervals: readonly Interval[], deleter: number): number | undefined {
  const counts = new Map<number, [taken: number, all: number]>();
  let taken = 0;
  for (const { example, history, length } of intervals) {
    const isTaken = Number(example.outcome === OUTCOME.taken);
    taken += isTaken;
    for (let i = 0; i < length; i++)
      for (const id of history[i]) {
        const own = counts.get(id) ?? obtain(counts, id, () => [0, 0]);
        own[0] += isTaken;
        own[1]++;
      }
  }
  const options = [...counts].filter(([id, [own, all]]) => id !== deleter && own > 0 && all < intervals.length);
  return maxBy(options, ([, [own, all]]) => own * Math.log2((own / all) * (intervals.length / taken)))?.[0];
}

/**
 * The rules for one need that would save at least so many bits, before their own price.
 * @param examples Those of its action that are allowed so far.
 */
export function seedsFor(
  need: Role,
  examples: readonly StepExample[],
  roles: Roles,
  tally: ExampleTally,
  least: number,
): Latch[] {
  const now = tally.bitsWith();
  const savedBy = (intervals: readonly Interval[]): number =>
    now - tally.bitsWith(intervals.map(({ example }) => example));
  const isUntaken = ({ example }: Interval): boolean => example.outcome !== OUTCOME.taken;
  return [...intervalsOf(need, examples)].flatMap(([deleter, all]) => {
    const adders: Role[] = [];
    let [best, count] = [least, -1];
    for (let left = all; savedBy(left.filter(isUntaken)) > best; ) {
      const saved = savedBy(left) - sum(adders.map(({ bits }) => bits));
      if (saved > best) [best, count] = [saved, adders.length];
      const next = adders.length < MOST_ADDERS ? bestAdder(left, deleter) : undefined;
      if (next === undefined) break;
      adders.push(roles.all[next]);
      left = left.filter((each) => !hasRole(each, next));
    }
    if (count < 0) return [];
    const effects = new Map(adders.slice(0, count).map((role) => [role, true]));
    if (deleter !== START) effects.set(roles.all[deleter], false);
    return {
      signature: need.signature,
      effects,
      needs: new Map([[need, true]]),
      start: deleter === START ? false : undefined,
    };
  });
}
