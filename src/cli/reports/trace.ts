import { purposeOf } from "../../metacognition/questions/purpose.js";
import { stepAt, why } from "../../node/trace-queries.js";
import { type ReadOptions, readEvents, readTrace } from "../../node/trace-reader.js";
import { obtain } from "../../support/collections.js";
import { isAnomaly, isDiscrepancy, isTelling } from "../../trace/classify.js";
import { type EventRow, rowOf } from "../../trace/export.js";
import { matchesFilter, type TraceFilter } from "../../trace/filter.js";
import type { EpisodeResult } from "../../trace/records.js";
import type { TraceStep } from "../../trace/step.js";
import { tellGrounds } from "../../trace/uncertainty-sentences.js";
import type { CauseRow, TraceTotals } from "./formats.js";

const MAX_EPISODES_LISTED = 1000;

export interface Cycle {
  readonly problem: string;
  readonly cycle: number;
  readonly events: EventRow[];
}

export function* cyclesOf(file: string, filter: TraceFilter, options?: ReadOptions): Generator<Cycle> {
  let current: Cycle | undefined;
  for (const step of readTrace(file, options)) {
    const { event, problem } = step;
    if (current && (event.type === "episode" || event.cycle !== current.cycle)) {
      yield current;
      current = undefined;
    }
    if (!(isTelling(event) || filter.phase === "act") || !matchesFilter(step, filter)) continue;
    current ??= { problem, cycle: event.cycle, events: [] };
    current.events.push(rowOf(step));
  }
  if (current) yield current;
}

/** Unless a filter asks for it, what is implied by the rest is left out. */
export function worthShowing(events: EventRow[], { phase, level, atom, goal }: TraceFilter): EventRow[] {
  if (phase ?? level ?? atom ?? goal) return events;
  return events.filter(
    ({ label, type }) =>
      !["perception", "intention", "problem"].includes(label) &&
      (!type.startsWith("meta-") || type === "meta-explanation"),
  );
}

export function totalsOf(file: string, options?: ReadOptions): TraceTotals {
  const counts = {
    events: 0,
    episodes: 0,
    actions: 0,
    failedActions: 0,
    probes: 0,
    discrepancies: 0,
    anomalies: 0,
    rejections: 0,
  };
  const failures = new Map<string, { count: number }>();
  const problems: EpisodeResult[] = [];
  const repairs: { event: number; operator: string; change: string }[] = [];
  let configuration = {};
  for (const event of readEvents(file, options)) {
    counts.events++;
    if (isAnomaly(event)) counts.anomalies++;
    if (isDiscrepancy(event)) counts.discrepancies++;
    if (event.type === "header") configuration = { ...event.configuration, seed: event.seed };
    else if (event.type === "episode") counts.episodes++;
    else if (event.type === "episode-end" && problems.length < MAX_EPISODES_LISTED) problems.push(event.result);
    else if (event.type === "goal-rejected") counts.rejections++;
    else if (event.type === "expectation-failure") obtain(failures, event.expectation, () => ({ count: 0 })).count++;
    else if (event.type === "repair")
      repairs.push({ event: event.id, operator: event.repair.operator, change: event.repair.change });
    else if (event.type === "world" && event.step) {
      counts.actions++;
      if (event.ok === false) counts.failedActions++;
      if (event.probe) counts.probes++;
    }
  }
  const failedExpectations = Object.fromEntries([...failures].map(([name, { count }]) => [name, count]));
  return { configuration, ...counts, failedExpectations, problems, repairs };
}

/** The id in `42` or `#42`; nothing for any other words. */
export function eventIdIn(words: string): number | undefined {
  return /^#?\d+$/.test(words) ? Number(words.replace("#", "")) : undefined;
}

function withGrounds(step: TraceStep): EventRow {
  const row = rowOf(step);
  return step.event.type === "weighing" ? { ...row, text: `${row.text}. ${tellGrounds(step.event)}` } : row;
}

/** The chain of causes, from an event back to its root. The subject is an event's id, or words. */
export function causesOf(file: string, words: string, options?: ReadOptions): CauseRow[] {
  const subject = words.trim();
  const chain = why(file, eventIdIn(subject) ?? (subject || undefined), options);
  return chain.map((step): CauseRow => {
    const purpose = purposeOf(readEvents(file, options), step);
    if (purpose) return { ...rowOf(step), purpose };
    // A Meta-XP that goes by a verdict has it as its second cause.
    const { type, causes } = step.event;
    const weighed = type === "meta-explanation" && causes.length > 1 ? stepAt(file, causes[1], options) : undefined;
    return weighed?.event.type === "weighing" ? { ...rowOf(step), verdict: withGrounds(weighed) } : withGrounds(step);
  });
}
