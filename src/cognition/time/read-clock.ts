// Works out from a reply what has happened to the running steps.

import { tolerated } from "../../learning/durations/timings.js";
import { spreadOf } from "../../learning/model/findings.js";
import { readingIn, type StateChange } from "../../logic/state.js";
import { type Step, stepOf } from "../../logic/step.js";
import {
  type DurationRange,
  durationIn,
  EPSILON,
  isBetween,
  isFeasible,
  readsDuration,
  TIME_TOLERANCE,
} from "../../logic/time/durations.js";
import { footprintOf, READ } from "../../logic/time/footprint.js";
import { snapOf, timedOperators, timeOf } from "../../logic/time/happenings.js";
import { expectedDuration } from "../../logic/time/whole-steps.js";
import { fluentText, isValueFact } from "../../logic/valuation.js";
import { rounded } from "../../pddl/expressions.js";
import { isTemporal } from "../../pddl/snaps.js";
import type { Operator } from "../../pddl/syntax.js";
import { ExternalError } from "../../support/errors.js";
import type { EpisodeClock, RunningStep } from "../../trace/agent-state.js";
import type { LastAction, OffTime } from "../../trace/mental-state.js";
import { checkClock } from "../../worlds/clock-check.js";
import type { Observation } from "../../worlds/world.js";
import { withLastValues } from "../actions/perceive.js";
import type { Mind } from "../mind.js";
import type { TimedRequest } from "./next-request.js";
import type { Lap, LapNews } from "./stopwatch.js";

/** With no meta level to say that a step is stuck, it is given up at so many times its duration. */
const LONGEST_OVERRUN = 1000;
const MOST_STANDSTILL = 1000;

export function openClock({ store, senses, model, problem }: Mind, { time, running }: Observation): void {
  if (!isTemporal(model, problem)) return;
  checkClock({}, { time, running });
  Object.assign(senses.stopwatch, { origin: time, time, hasRunning: running !== undefined });
  store.remember({ op: "add", path: ["working", "clock"], value: { now: 0, running: [] } });
}

/** How long a step of this operator may take from a state, and be no surprise. */
function toleratedBy(mind: Mind, { step, before }: Lap): DurationRange {
  const range = durationIn(mind.dynamics.operator(step.operator) as Operator, mind.dynamics.scene(before), step.args);
  return tolerated(isFeasible(range) ? range : { least: 1, most: 1 }, spreadOf(mind.knowledge.findings, step.operator));
}

function offTimeOf(mind: Mind, { lap, outcome, elapsed }: LapNews): OffTime[] {
  const { least, most } = toleratedBy(mind, lap);
  const isOff = outcome === "overdue" ? elapsed >= most : outcome === "ended" && (elapsed < least || elapsed > most);
  if (!isOff || !mind.senses.stopwatch.isMeasuring) return [];
  const expected = rounded(expectedDuration(mind.dynamics, lap.before, lap.step) ?? 1);
  return [{ step: lap.step.text, expected, elapsed, isRunning: outcome === "overdue" }];
}

function begin(mind: Mind, step: Step, now: number): RunningStep {
  const lap = { step, start: now, before: mind.state.world, states: [] };
  mind.senses.stopwatch.laps.set(step.text, lap);
  const expected = expectedDuration(mind.dynamics, lap.before, step) ?? 1;
  const { most } = toleratedBy(mind, lap);
  const due = now + (Number.isFinite(most) ? most : 2 * expected) + EPSILON;
  return { step: step.text, start: now, end: rounded(now + expected), due: rounded(due) };
}

/** The facts that have changed, and that timed literals or the undoing of some steps account for. */
function asideOf(mind: Mind, reply: Observation, from: number, to: number, undone: readonly Lap[]): string[] {
  const { timed: dynamics, state } = mind;
  const due = timedOperators(mind.problem).filter(({ name }) => isBetween(timeOf(name) as number, from, to));
  if (due.length + undone.length === 0) return [];
  const written = [...due.map(({ name }) => stepOf(name, [])), ...undone.map(({ step }) => step)].flatMap((step) =>
    [...footprintOf(dynamics, step)].flatMap(([key, mode]) => (mode === READ ? [] : key)),
  );
  const subjectOf = (fact: string): string => (isValueFact(fact) ? fluentText(readingIn(fact)) : fact);
  const factsIn = ({ added, deleted }: StateChange): string[] => [...deleted, ...added];
  const started = undone.flatMap(({ before, after = before }) => factsIn(before.changeTo(after)).map(subjectOf));
  const keys = new Set([...written, ...started]);
  return factsIn(state.world.changeTo(withLastValues(reply.state, state.world))).filter((fact) =>
    keys.has(subjectOf(fact)),
  );
}

function checkProgress({ senses: { stopwatch }, working }: Mind, request: TimedRequest, isStill: boolean): void {
  stopwatch.standstill =
    request.type === "wait" && request.until !== undefined && isStill ? stopwatch.standstill + 1 : 0;
  if (stopwatch.standstill > MOST_STANDSTILL)
    throw new ExternalError(
      `the world's clock has stood at ${(stopwatch.origin ?? 0) + (working.clock as EpisodeClock).now} through ${MOST_STANDSTILL} waits. A wait must be answered at the time "until", or when something happens first.`,
    );
}

/** One request with its reply, and the steps that were running when it was answered. */
interface Exchange {
  readonly request: TimedRequest;
  readonly reply: Observation;
  readonly known: readonly RunningStep[];
  readonly from: number;
  readonly now: number;
}

function newsOf({ senses: { stopwatch }, state }: Mind, { request, reply, known, from, now }: Exchange): LapNews[] {
  const { running = [], failed = [] } = reply;
  const hasPassed = now > from + TIME_TOLERANCE;
  // A step that fails along with another change has lost what it needed throughout. One that fails by itself has come to its end.
  const isQuiet = request.type === "wait" && known.every(({ step }) => running.includes(step) || failed.includes(step));
  return known.flatMap(({ step, start, end, due, cancel }): LapNews[] => {
    const [lap, elapsed] = [stopwatch.laps.get(step) as Lap, rounded(now - start)];
    const isNew = request.type === "act" && request.step === step;
    if (hasPassed && !isNew && lap.states.at(-1) !== state.world) lap.states.push(state.world);
    if (running.includes(step)) return now >= due - TIME_TOLERANCE ? [{ lap, outcome: "overdue", elapsed }] : [];
    if ((request.type === "cancel" && request.step === step) || (cancel === "asked" && failed.includes(step)))
      return [{ lap, outcome: "cancelled", elapsed }];
    if (!failed.includes(step)) return [{ lap, outcome: "ended", elapsed }];
    const isAtEnd = isNew ? hasPassed : isQuiet && (hasPassed || Math.abs(now - end) <= TIME_TOLERANCE);
    return [{ lap, outcome: isAtEnd ? "failed" : "broke", elapsed }];
  });
}

/** A step that is overdue is looked at again when it has run twice as long. */
function stillRunning({ store }: Mind, { request, reply, known, now }: Exchange): RunningStep[] {
  const running = known.filter(({ step }) => reply.running?.includes(step));
  for (const { step, start, end } of running)
    if (now - start > LONGEST_OVERRUN * Math.max(end - start, EPSILON))
      store.note(
        "stuck",
        `${step} should take ${rounded(end - start)}, and the world has not ended it after ${rounded(now - start)}`,
      );
  return running.map((each) => ({
    ...each,
    due: now >= each.due - TIME_TOLERANCE ? rounded(2 * now - each.start) : each.due,
    ...(request.type === "cancel" && request.step === each.step && { cancel: "asked" }),
  }));
}

/** What the agent is to interpret: the step that it started, or else one that has ended. Further ends count as others' steps. */
function lastActionOf(
  mind: Mind,
  { request, reply, from, now }: Exchange,
  ok: boolean | undefined,
): Omit<LastAction, "probe"> {
  const { dynamics, state } = mind;
  const { news, unseenStart } = mind.senses.stopwatch;
  const asked = request.type === "act" && !unseenStart ? mind.stepOf(request.step) : undefined;
  const ended = news.filter(({ outcome }) => outcome === "ended").reverse();
  const own = asked ? undefined : ended.shift();
  const step = asked ?? (own && snapOf(own.lap.step, "at end"));
  const operator = step && dynamics.operator(step.operator);
  const undone = news.flatMap(({ lap, outcome }) => (outcome === "ended" || outcome === "overdue" ? [] : lap));
  const aside = asideOf(mind, reply, from, now, undone);
  const offTime = news.flatMap((each) => offTimeOf(mind, each));
  return {
    step: step?.text ?? null,
    ok: asked ? ok : own && true,
    others: [...ended.map(({ lap }) => snapOf(lap.step, "at end").text), ...(reply.events ?? [])],
    ...(operator &&
      readsDuration(operator) && { duration: own?.elapsed ?? expectedDuration(dynamics, state.world, step) }),
    ...(aside.length > 0 && { aside }),
    ...(reply.failed?.length && { failed: [...reply.failed] }),
    ...(request.type === "cancel" && { cancelled: request.step }),
    ...(offTime.length > 0 && { offTime }),
  };
}

/**
 * The clock after a reply, and what has happened.
 * @throws ExternalError if the reply cannot follow the last.
 */
export function readClock(
  mind: Mind,
  clock: EpisodeClock,
  request: TimedRequest,
  reply: Observation,
): { clock: EpisodeClock; last: Omit<LastAction, "probe"> } {
  const { stopwatch } = mind.senses;
  const { origin, time } = stopwatch;
  const asked = request.type === "act" ? mind.stepOf(request.step) : undefined;
  checkClock({ time, running: clock.running.map(({ step }) => step) }, reply, asked?.text);
  stopwatch.time = reply.time;
  stopwatch.hasRunning ||= reply.running !== undefined;
  const now = rounded(origin === undefined || reply.time === undefined ? clock.now + 1 : reply.time - origin);
  const hasChanged = !reply.state.equals(mind.working.observed);
  const isDurative = asked && mind.dynamics.operator(asked.operator)?.duration;
  const isListed = asked && [reply.running, reply.failed].some((each) => each?.includes(asked.text));
  const ok = isDurative ? (reply.ok ?? (isListed || hasChanged)) : reply.ok;
  const known = isDurative && ok ? [...clock.running, begin(mind, asked, clock.now)] : clock.running;
  const exchange = { request, reply, known, from: clock.now, now };
  const running = stillRunning(mind, exchange);
  checkProgress(mind, request, now <= clock.now && !hasChanged && running.length === known.length);
  stopwatch.news = newsOf(mind, exchange);
  stopwatch.unseenStart = stopwatch.news.find(({ lap, outcome }) => lap.step === asked && outcome !== "overdue")?.lap;
  for (const { lap, outcome } of stopwatch.news) if (outcome !== "overdue") stopwatch.laps.delete(lap.step.text);
  const isSerial = clock.isSerial || (stopwatch.unseenStart && !stopwatch.hasRunning);
  return { clock: { now, running, ...(isSerial && { isSerial: true }) }, last: lastActionOf(mind, exchange, ok) };
}
