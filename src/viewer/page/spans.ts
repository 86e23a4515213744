import { parseStep } from "../../logic/step.js";
import { snapOf } from "../../logic/time/happenings.js";
import type { EpisodeClock } from "../../trace/agent-state.js";
import type { Plan } from "../../trace/mental-state.js";
import type { ViewedRun } from "./run.js";

export interface TimeSpan {
  readonly start: number;
  readonly end: number;
}

/** One step of an episode with time: when the plan of that moment had it, and when it ran. */
export interface StepSpan {
  /** The event that started it. */
  readonly id: number;
  readonly step: string;
  readonly planned?: TimeSpan;
  actual: TimeSpan;
  outcome: "ended" | "running" | "failed" | "cancelled" | "refused";
}

/** The steps of an episode, and its clock from each reply on. */
interface EpisodeSpans {
  readonly spans: readonly StepSpan[];
  readonly ticks: readonly { readonly id: number; readonly time: number }[];
}

function plannedIn(plan: Plan | null, step: string): TimeSpan | undefined {
  const start = plan?.steps.indexOf(step, plan.done) ?? -1;
  if (!plan?.times || start < 0) return undefined;
  const end = plan.steps.indexOf(snapOf(parseStep(step), "at end").text, start);
  return { start: plan.times[start], end: plan.times[Math.max(start, end)] };
}

/** @param first The event that begins the episode. */
export function spansFrom(run: ViewedRun, first: number): EpisodeSpans {
  const [spans, ticks]: [StepSpan[], { id: number; time: number }[]] = [[], []];
  let open: StepSpan[] = [];
  for (let id = first + 1; id < run.events.length && run.events[id].type !== "episode"; id++) {
    const event = run.events[id];
    const clock = event.memory?.findLast(({ path }) => path.join() === "working,clock")?.value as
      | EpisodeClock
      | undefined;
    if (event.type !== "world" || !clock) continue;
    const start = ticks.at(-1)?.time ?? 0;
    ticks.push({ id, time: clock.now });
    if (event.step) {
      const planned = plannedIn(run.step(id).before.plan, event.step);
      const outcome = event.ok === false ? "refused" : "running";
      spans.push({ id, step: event.step, planned, actual: { start, end: start }, outcome });
      if (outcome === "running") open.push(spans[spans.length - 1]);
    }
    for (const span of open) {
      span.actual = { ...span.actual, end: clock.now };
      if (clock.running.some(({ step }) => step === span.step)) continue;
      span.outcome = event.cancel === span.step ? "cancelled" : event.failed?.includes(span.step) ? "failed" : "ended";
    }
    open = open.filter(({ outcome }) => outcome === "running");
  }
  return { spans, ticks };
}
