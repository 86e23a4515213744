import type { Agent } from "../../agent/agent.js";
import type { EpisodeResult, Repair } from "../../trace/records.js";
import type { RunReport } from "./formats.js";

export function runReport(problems: readonly EpisodeResult[], repairs: readonly Repair[], agent: Agent): RunReport {
  const { knowledge } = agent;
  return {
    format: "midca-run",
    version: 1,
    ...agent.assess(),
    problems,
    repairs: repairs.map(({ operator, change, before, after }) => ({ operator, change, before, after })),
    odds: knowledge.odds,
    events: knowledge.learnedEvents,
    ...(knowledge.inventions.length > 0 && { inventions: knowledge.invented }),
  };
}
