import { textOf } from "../../logic/state.js";
import { parseStep } from "../../logic/step.js";
import { isBetween, TIME_TOLERANCE } from "../../logic/time/durations.js";
import { isStart, snapOf, timedOperators, timeOf } from "../../logic/time/happenings.js";
import { rounded } from "../../pddl/expressions.js";
import { momentOf } from "../../pddl/snaps.js";
import { ExternalError } from "../../support/errors.js";
import { plural } from "../../support/prose.js";
import type { EpisodeClock } from "../../trace/agent-state.js";
import type { LastAction, Plan } from "../../trace/mental-state.js";
import { checkClock } from "../../worlds/clock-check.js";
import type { Observation, World } from "../../worlds/world.js";
import type { Mind } from "../mind.js";
import type { TimedRequest } from "./next-request.js";
import { markDone, nextStart, worksInTime } from "./timed-plan.js";

/** A plain action that the world goes on running is waited for so often at most, each time for twice as long. */
const MOST_WAITS = 10_000;
const LONGEST_WAIT = 2 ** 30;

/** For a step that the model gives no duration: the reply once it is over. */
export async function whenOver(world: World, step: string, first: Observation): Promise<Observation> {
  let reply = first;
  const events = [...(first.events ?? [])];
  for (let waits = 0; reply.running?.includes(step); waits++) {
    const elapsed = (reply.time ?? waits) - (first.time ?? 0);
    if (waits === MOST_WAITS || elapsed > LONGEST_WAIT)
      throw new ExternalError(
        `the world has not ended ${step} after ${plural(waits, "wait")}; make it a durative action, so that it can be cancelled`,
      );
    const next = await world.wait(undefined, reply.time === undefined ? undefined : reply.time + Math.max(1, elapsed));
    checkClock(reply, next);
    events.push(...(next.events ?? []));
    const lists = (["goals", "withdrawn", "messages"] as const).map((key) => [
      key,
      reply[key] ? [...reply[key], ...(next[key] ?? [])] : next[key],
    ]);
    const reward = next.reward === undefined ? reply.reward : next.reward + (reply.reward ?? 0);
    reply = {
      ...next,
      ...Object.fromEntries(lists),
      objects: reply.objects ? { ...reply.objects, ...next.objects } : next.objects,
      reward,
    };
  }
  const failed = reply.failed?.filter((each) => each !== step);
  return { ...reply, ok: failed?.length === reply.failed?.length, failed, events };
}

export async function askInTime(mind: Mind, world: World, request: TimedRequest): Promise<Observation> {
  const { origin = 0 } = mind.senses.stopwatch;
  if (request.type === "wait")
    return world.wait(undefined, request.until === undefined ? undefined : rounded(origin + request.until));
  // A world that cannot cancel goes on listing the step, and that is how the agent finds out.
  if (request.type === "cancel")
    return world.cancel ? world.cancel(request.step) : world.wait(undefined, mind.senses.stopwatch.time);
  const reply = await world.act(request.step);
  const isPlain = !mind.dynamics.operator(mind.stepOf(request.step).operator)?.duration;
  return isPlain && reply.running?.includes(request.step) ? whenOver(world, request.step, reply) : reply;
}

/** Counts what has come as done. */
export function followPlan(
  { store, problem }: Mind,
  from: EpisodeClock,
  to: EpisodeClock,
  request: TimedRequest,
  last: LastAction,
): void {
  const due = timedOperators(problem).filter(({ name }) => isBetween(timeOf(name) as number, from.now, to.now));
  const happened = [
    ...(request.type === "act" ? [request.step] : []),
    ...[last.step, ...last.others].filter((text) => text && momentOf(parseStep(text).operator) === "at end"),
    ...due.map(({ name }) => textOf(name, [])),
  ];
  for (const text of happened) {
    const { plan } = store.state.mental;
    const position = plan && text ? plan.steps.indexOf(text, plan.done) : -1;
    if (plan && position >= 0) store.change(markDone(plan, position));
  }
}

/** Whether a plan in time is of no more use. Only news calls for checking the rest of it. */
export function isSpentInTime(
  plan: Plan,
  mind: Mind,
  { running, now, isSerial }: EpisodeClock,
  goalsMet: boolean,
): boolean {
  const { lastAction: last, discrepancies } = mind.state;
  if (plan.done === plan.steps.length || (goalsMet && running.length === 0 && !plan.probe)) return true;
  const isNew =
    plan.done === 0 && mind.store.planEvent !== undefined && mind.store.planEvent > (mind.store.worldEvent ?? 0);
  if (isNew) return false;
  const isLost = last?.failed || last?.cancelled || last?.ok === false;
  // With nothing to start and nothing to wait for, it would never get on.
  const isBlocked =
    running.length === 0 &&
    !nextStart(plan, mind, { running, now, isSerial }) &&
    !mind.problem.timed?.some(({ time }) => time > now);
  const overlaps = (): boolean =>
    plan.steps.some(
      (text, i) =>
        i >= plan.done &&
        !isStart(mind.stepOf(text)) &&
        timeOf(mind.stepOf(text).operator) === undefined &&
        snapOf(mind.stepOf(text), "at start").text !== plan.steps[i - 1],
    );
  if (isLost || isBlocked || (isSerial && overlaps())) return true;
  if (!mind.settings.goalReasoning) return false;
  if (plan.probe) return discrepancies.length > 0 && plan.done > 0;
  const { times = [], done } = plan;
  const isOutOfTurn =
    times[done - 1] > times[done] ||
    (mind.problem.timed !== undefined && Math.abs(now - times[done - 1]) > TIME_TOLERANCE);
  return (
    Boolean(discrepancies.length > 0 || last?.discovered || last?.aside || last?.offTime || isOutOfTurn) &&
    !worksInTime(plan, mind, mind.state.world)
  );
}
