import type { Scene } from "../../logic/join.js";
import { textOf } from "../../logic/state.js";
import type { EffectClause } from "../../pddl/clauses.js";
import type { Atom, Domain } from "../../pddl/syntax.js";
import { groupBy, obtain } from "../../support/collections.js";
import { ModelVocabulary } from "../model/vocabulary.js";
import type { Recording } from "./recording.js";
import { type Slot, slotsOf } from "./slots.js";

/** A value is 0 for false, 1 for true, or this. */
export const UNREAD = 2;

// What may have changed an atom between two states. The domain's operators follow these, in order.
export const UNKNOWN_STEP = 0;
const REFUSED_STEP = 1;
export const FIRST_OPERATOR = 2;

/** Runs often end at their goals. All the goals of a predicate are worth this many nats: enough to fill a blank, too few for an edit. */
const GOAL_HINT = 6;

/** A step in which some slots stand for an atom. */
export interface Touch {
  readonly time: number;
  readonly slots: number[];
}

/** One atom through one recording. */
export interface Timeline {
  readonly atom: Atom;
  readonly run: number;
  /** Its value in the problem's initial state. */
  origin: number;
  /** The weight of its being false at the end: under 1 if the problem has it as a goal. */
  unmetGoal: number;
  /** Its recorded value in each state. */
  readonly readings: Uint8Array;
  /** The cause in each step. */
  readonly causes: readonly number[];
  readonly touches: Touch[];
}

/** All that bears on one predicate. Given the rates of misreading, each is a problem of its own. */
export interface Track {
  readonly predicate: string;
  readonly slots: Slot[];
  readonly timelines: Timeline[];
  readonly causeCount: number;
}

/**
 * Makes a timeline for each atom that a recording or its problem names, or that a step could set.
 * @param proposals By operator, conditional effects to weigh beside its own.
 * @param scenesAt The states in which a step may have been taken. Only conditional effects ask for them.
 */
export function tracksOf(
  domain: Domain,
  recordings: readonly Recording[],
  proposals: readonly (readonly EffectClause[])[],
  scenesAt: (run: number, time: number) => readonly Scene[],
): Track[] {
  const tracks = new Map<string, Track>();
  const causeCount = FIRST_OPERATOR + domain.operators.length;
  const trackOf = (predicate: string): Track =>
    obtain(tracks, predicate, () => ({ predicate, slots: [], timelines: [], causeCount }));
  const wanted = groupBy(
    recordings.flatMap(({ goals }) => goals),
    ({ predicate }) => predicate,
  );
  const taken = groupBy(
    recordings.flatMap(({ steps }) => steps),
    (step) => step?.call.predicate,
  );
  const vocabulary = new ModelVocabulary(domain);
  const slots = domain.operators.map((operator, i) =>
    slotsOf(operator, proposals[i], vocabulary, taken.get(operator.name)?.length ?? 0).map((slot) => ({
      slot,
      index: trackOf(slot.predicate).slots.push(slot) - 1,
    })),
  );

  for (const [run, { states, steps, init, goals, isOpen, statics, universe }] of recordings.entries()) {
    const causes = steps.map((step) => {
      if (!step || step.isRefused) return step ? REFUSED_STEP : UNKNOWN_STEP;
      return FIRST_OPERATOR + domain.operators.findIndex(({ name }) => name === step.call.predicate);
    });
    const unlisted = Uint8Array.from(states, (state) => (state && !isOpen ? 0 : UNREAD));
    const [byText, byIdentity] = [new Map<string, Timeline>(), new Map<Atom, Timeline>()];
    const timelineOf = (atom: Atom): Timeline =>
      obtain(byText, textOf(atom.predicate, atom.args), () => {
        const timeline = {
          atom,
          run,
          origin: init ? 0 : UNREAD,
          unmetGoal: 1,
          readings: unlisted.slice(),
          causes,
          touches: [],
        };
        if (!statics.has(atom.predicate)) trackOf(atom.predicate).timelines.push(timeline);
        return timeline;
      });
    for (const [time, state] of states.entries())
      for (const [value, atoms] of state ? [state.denied, state.affirmed].entries() : [])
        for (const atom of atoms) obtain(byIdentity, atom, () => timelineOf(atom)).readings[time] = value;
    for (const atom of init ?? []) timelineOf(atom).origin = 1;
    for (const atom of goals)
      timelineOf(atom).unmetGoal = Math.exp(-GOAL_HINT / (wanted.get(atom.predicate)?.length ?? 1));
    for (const [time, step] of steps.entries()) {
      if (!step || step.isRefused) continue;
      let scenes: readonly Scene[] | undefined;
      for (const { slot, index } of slots[causes[time] - FIRST_OPERATOR]) {
        for (const atom of slot.ground(step.call.args, universe, () => (scenes ??= scenesAt(run, time)))) {
          const { touches } = timelineOf(atom);
          if (touches.at(-1)?.time !== time) touches.push({ time, slots: [] });
          touches[touches.length - 1].slots.push(index);
        }
      }
    }
  }
  return [...tracks.values()].filter(({ timelines }) => timelines.length > 0);
}
