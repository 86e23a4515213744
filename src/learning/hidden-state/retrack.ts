import { Dynamics } from "../../logic/dynamics.js";
import type { State } from "../../logic/state.js";
import { Universe } from "../../logic/universe.js";
import type { Domain } from "../../pddl/syntax.js";
import { countWhile, obtain } from "../../support/collections.js";
import type { Evidence } from "../evidence/evidence.js";
import type { Occurrence } from "../evidence/experience.js";
import { type Observed, WAIT } from "../evidence/transition.js";
import type { Tracker } from "./tracker.js";

/** The changes beside a refused step are kept as a wait before it, though the two were one request. */
export function isBesideRefusal({ step, before, episode, position }: Occurrence): boolean {
  const next = episode[position + 1];
  return step === WAIT && next !== undefined && !next.after && next.before.equals(before);
}

/** Where in the episodes a world's list came: after this entry, or at a start, or either. */
interface ListPlace {
  readonly follows?: Occurrence;
  readonly mayBeStart: boolean;
}

/** A list is kept with its time and state alone, and no step lies between the end of one episode and the start of the next. */
export function placesOfLists(evidence: Evidence, tracker: Tracker): Map<Occurrence, ListPlace> {
  const lists = evidence.ledger.flatMap(({ listed, occurrences }) => (listed === undefined ? [] : occurrences));
  const entries = lists.length > 0 ? evidence.episodes.flat() : [];
  const starts = new Set(evidence.episodes.flatMap(([first]) => (first ? tracker.reported(first.before).hash : [])));
  return new Map(
    lists.map((list): [Occurrence, ListPlace] => {
      const seen = tracker.reported(list.before);
      const last = entries[countWhile(entries, ({ time }) => time < list.time) - 1];
      const follows = last && tracker.reported(last.after ?? last.before).equals(seen) ? last : undefined;
      return [list, { follows, mayBeStart: !follows || (follows === follows.episode.at(-1) && starts.has(seen.hash)) }];
    }),
  );
}

/**
 * Reads all the evidence again with other inventions, as if the agent had had them from the start.
 * @param model The one so far, which says which steps slipped.
 * @returns The belief at the end of the episode under way, unless that has no step yet.
 */
export function retrack(
  evidence: Evidence,
  old: Tracker,
  tracker: Tracker,
  prior: Domain,
  model: Domain,
): State | undefined {
  const [revised, ends] = [new Map<Observed, Observed>(), new Map<Occurrence, State>()];
  const universes = new Map<Universe, Universe>();
  const universeOf = ({ universe }: Occurrence): Universe =>
    obtain(universes, universe, () => new Universe(prior, universe.objects));
  for (const episode of evidence.episodes) {
    let belief = episode[0] && tracker.opening(old.reported(episode[0].before), episode[0].before);
    for (const entry of episode) {
      const step = entry.step.text === old.wait?.text && entry.step.text !== tracker.wait?.text ? WAIT : entry.step;
      const before = tracker.believing(old.reported(entry.before), belief);
      const request = {
        ...entry,
        step: old.hasSlipped(entry, model) ? WAIT : step,
        before,
        universe: universeOf(entry),
      };
      const next = isBesideRefusal(entry) ? before : tracker.next(request, prior);
      const after = entry.after && tracker.believing(old.reported(entry.after), next);
      revised.set(entry, { ...entry, step, before, after });
      ends.set(entry, next);
      belief = next;
    }
  }
  for (const [list, { follows, mayBeStart }] of placesOfLists(evidence, old)) {
    const seen = old.reported(list.before);
    const states = [
      ...(follows ? [tracker.believing(seen, ends.get(follows))] : []),
      ...(mayBeStart ? [tracker.opening(seen, follows ? undefined : list.before)] : []),
    ];
    const fits = (state: State): boolean =>
      new Dynamics(prior, universeOf(list)).admits(state, list.step) === list.listed;
    revised.set(list, { ...list, before: states.find(fits) ?? states[0] });
  }
  const last = ends.get(evidence.episode.at(-1) as Occurrence);
  evidence.reread(prior, (entry) => revised.get(entry) as Observed);
  return last;
}
