import type { Knowledge } from "../../cognition/knowledge.js";
import { fitOf } from "../../cognition/model-fit.js";
import type { EpisodeResult, Repair } from "../../trace/records.js";
import type { RunReport } from "./formats.js";

export function runReport(
  problems: readonly EpisodeResult[],
  repairs: readonly Repair[],
  knowledge: Knowledge,
): RunReport {
  return {
    format: "midca-run",
    version: 1,
    problems,
    repairs: repairs.map(({ operator, change, before, after }) => ({ operator, change, before, after })),
    odds: knowledge.odds,
    events: knowledge.learnedEvents,
    ...fitOf(knowledge),
  };
}
