import { EPSILON, TIME_TOLERANCE, withDuration } from "../../logic/time/durations.js";
import { snapOf } from "../../logic/time/happenings.js";
import { rounded } from "../../pddl/expressions.js";
import type { EpisodeClock, RunningStep } from "../../trace/agent-state.js";
import type { Plan } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";
import { nextStart } from "./timed-plan.js";

/** What Act asks of a world with time. */
export type TimedRequest =
  | { readonly type: "act"; readonly step: string }
  | { readonly type: "cancel"; readonly step: string }
  | { readonly type: "wait"; readonly until?: number };

/** The running step that is to be stopped: the meta level has given it up, or its `over all` condition is false. */
export function doomedStep(mind: Mind, { running, now }: EpisodeClock): RunningStep | undefined {
  const { dynamics, state } = mind;
  const isBroken = ({ step, start, end }: RunningStep): boolean =>
    // The condition need not hold at the very end. An experiment is there to see whether it is needed at all.
    !state.plan?.probe &&
    (end > now + TIME_TOLERANCE || !state.lastAction?.step) &&
    !dynamics.admits(withDuration(state.world, end - start), snapOf(mind.stepOf(step), "over all"));
  return running.find((each) => each.cancel === "wanted" || (!each.cancel && isBroken(each)));
}

export function nextRequest(mind: Mind, clock: EpisodeClock, plan: Plan | null): TimedRequest {
  const { now, running } = clock;
  const start = plan ? nextStart(plan, mind, clock) : undefined;
  const doomed = doomedStep(mind, clock);
  // A gap between happenings that interfere is only there to order them, unless an experiment needs that order of ends.
  const slack = plan?.probe && running.length > 0 ? TIME_TOLERANCE : 2 * EPSILON;
  if (plan && start && start.time <= now + slack && doomed?.cancel !== "wanted")
    return { type: "act", step: plan.steps[start.position] };
  if (doomed) return { type: "cancel", step: doomed.step };
  const timed = mind.problem.timed?.find(({ time }) => time > now + TIME_TOLERANCE);
  const until = Math.min(...[start, timed].flatMap((each) => each?.time ?? []), ...running.map(({ due }) => due));
  return { type: "wait", until: Number.isFinite(until) ? rounded(Math.max(now, until)) : undefined };
}
