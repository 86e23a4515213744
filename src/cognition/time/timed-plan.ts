// A plan in time is a list of happenings. Those that have come are at its front, in the order in which they came.

import type { State } from "../../logic/state.js";
import { type Step, textsOf } from "../../logic/step.js";
import { EPSILON, withDuration, withoutDuration } from "../../logic/time/durations.js";
import { isStart, snapOf, timeOf } from "../../logic/time/happenings.js";
import {
  chainOf,
  earliestTimes,
  precedencesOf,
  schedule,
  startsOfEnds,
  type Unscheduled,
  withDurations,
} from "../../logic/time/schedule.js";
import { expectedDuration } from "../../logic/time/whole-steps.js";
import { rounded } from "../../pddl/expressions.js";
import { momentOf } from "../../pddl/snaps.js";
import { maxBy } from "../../support/collections.js";
import type { EpisodeClock } from "../../trace/agent-state.js";
import type { MentalPatch } from "../../trace/events.js";
import type { Plan } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";

/** Only so many happenings are looked at for what can start now, besides the ends that they need. */
const WINDOW = 60;

/** The happenings that are left, each start with the duration that it was planned with. */
function restOf(
  { steps, times = [], done }: Plan,
  mind: Mind,
  { now, running }: EpisodeClock,
  most: number = steps.length,
): Unscheduled[] {
  const own: Step[] = [];
  for (let open = running.length; done + own.length < steps.length && (own.length < most || open > 0); ) {
    const step = mind.stepOf(steps[done + own.length]);
    open += mind.dynamics.operator(step.operator)?.duration ? 1 : momentOf(step.operator) === "at end" ? -1 : 0;
    own.push(step);
  }
  const starts = startsOfEnds(
    own,
    running.map(({ step }) => step),
  );
  const ends = new Map([...starts].map(([end, start]) => [start, end]));
  return own.map((step, i) => {
    const end = ends.get(i);
    const length = end === undefined ? undefined : rounded(times[done + end] - times[done + i]);
    const underway = starts.get(i) === -1 && running.find((each) => each.step === snapOf(step, "at start").text);
    return {
      step,
      duration: length === undefined ? undefined : { least: length, most: length },
      time: underway ? Math.max(underway.end, now + EPSILON) : timeOf(step.operator),
    };
  });
}

/** The position of the next start that waits for no other happening, and when it is due. An experiment keeps its whole order. */
export function nextStart(plan: Plan, mind: Mind, clock: EpisodeClock): { position: number; time: number } | undefined {
  const { now, running, isSerial } = clock;
  const rest = restOf(plan, mind, clock, WINDOW);
  const steps = rest.map(({ step }) => step);
  const starts = startsOfEnds(
    steps,
    running.map(({ step }) => step),
  );
  const isStrict = plan.probe !== undefined || isSerial;
  const precedences = isStrict ? chainOf(steps.length, EPSILON) : precedencesOf(mind.timed, steps, starts);
  // Where the times no longer fit, the order still holds.
  const times = earliestTimes(rest, withDurations(precedences, rest, starts), now) ?? rest.map(() => now);
  const waiting = new Set(precedences.map(({ to }) => to));
  const free = [...steps.keys()].filter(
    (i) => isStart(steps[i]) && !waiting.has(i) && !running.some(({ step }) => step === steps[i].text),
  );
  const first = maxBy(free, (i) => -times[i]);
  return first === undefined ? undefined : { position: plan.done + first, time: times[first] };
}

/** Whether the rest of a plan would meet the current goals from a state, in its order and by its deadlines. */
export function worksInTime(plan: Plan, mind: Mind, from: State): boolean {
  const { timed: dynamics, working, lexicon } = mind;
  const clock = working.clock as EpisodeClock;
  const rest = restOf(plan, mind, clock);
  const open = new Map(clock.running.map(({ step, start, end }) => [step, end - start]));
  let state = from;
  for (const [i, { step, duration }] of rest.entries()) {
    const { text } = snapOf(step, "at start");
    if (duration) open.set(text, duration.least);
    const next = dynamics.next(withDuration(state, open.get(text) ?? 0), step);
    if (!next || (!isStart(step) && timeOf(step.operator) === undefined && !open.delete(text))) return false;
    state = withoutDuration(next);
    const isInstant = plan.times?.[plan.done + i + 1] === plan.times?.[plan.done + i];
    const holds = ([own, length]: [string, number]): boolean =>
      dynamics.admits(withDuration(next, length), snapOf(mind.stepOf(own), "over all"));
    if (!isInstant && ![...open].every(holds)) return false;
  }
  return (
    mind.state.goals.every((goal) => dynamics.holds(lexicon.formula(goal), state)) &&
    schedule(dynamics, rest, { now: clock.now, running: clock.running.map(({ step }) => step) }) !== undefined
  );
}

/** Steps as a plan in time that keeps their order. Each that is not ended among them ends before the next begins. */
function inSequence(steps: readonly string[], mind: Mind, { now }: EpisodeClock): Pick<Plan, "steps" | "times"> {
  const { dynamics } = mind;
  const parsed = steps.map((text) => mind.stepOf(text));
  const ended = new Set(startsOfEnds(parsed).values());
  const all = parsed.flatMap((step, i) =>
    dynamics.operator(step.operator)?.duration && !ended.has(i) ? [step, snapOf(step, "at end")] : step,
  );
  const lengths = new Map<string, number>();
  let state = mind.state.world;
  const happenings = all.map((step): Unscheduled => {
    const length = dynamics.operator(step.operator)?.duration && (expectedDuration(dynamics, state, step) ?? 1);
    if (length !== undefined) lengths.set(step.text, length);
    state = dynamics.force(withDuration(state, lengths.get(snapOf(step, "at start").text) ?? 0), step);
    return { step, duration: length === undefined ? undefined : { least: length, most: length } };
  });
  const [starts, chain] = [startsOfEnds(all), chainOf(all.length, EPSILON)];
  const times = earliestTimes(happenings, withDurations(chain, happenings, starts), now);
  return { steps: textsOf(all), times: times ?? all.map(() => now) };
}

/** The patches that move a happening to the front of what is left, and count it as done. */
export function markDone({ steps, times = [], done }: Plan, position: number): MentalPatch[] {
  const moves = Object.entries({ steps, times }).flatMap(([field, list]): MentalPatch[] => [
    { op: "remove", path: ["plan", field, position] },
    { op: "add", path: ["plan", field, done], value: list[position] },
  ]);
  return [...(position === done ? [] : moves), { op: "replace", path: ["plan", "done"], value: done + 1 }];
}

/** Makes some steps the plan, to be taken in their order. */
export function adoptPlan(mind: Mind, plan: Plan): void {
  const { clock } = mind.working;
  mind.store.set("plan", clock ? { ...plan, ...inSequence(plan.steps, mind, clock) } : plan);
}
