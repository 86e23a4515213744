import type { TraceEvent } from "../../trace/events.js";
import { newEditsOf } from "../../trace/new-edits.js";

/** Whether a run was stopped in the middle of a problem. */
export function isCutShort(events: readonly TraceEvent[]): boolean {
  const last = events.findLast(({ type }) => type === "episode" || type === "episode-end");
  return last?.type === "episode" || (last?.type === "episode-end" && last.result.stopped === "interrupted");
}

/** The last repair that made an edit which is still in the model. A later one can only have withdrawn something. */
export function finalRepair(events: readonly TraceEvent[]): TraceEvent<"repair"> | undefined {
  const repairs = events.filter((event) => event.type === "repair");
  const kept = new Map(repairs.map(({ repair }) => [repair.operator, repair.edits.map(({ text }) => text)]));
  return repairs.findLast(({ repair }) =>
    newEditsOf(repair).some(({ text }) => kept.get(repair.operator)?.includes(text)),
  );
}
