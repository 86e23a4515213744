import { listOf, plural } from "../../support/prose.js";
import type { MentalState } from "../../trace/mental-state.js";
import type { EpisodeResult } from "../../trace/records.js";
import type { RepairReport } from "./report.js";

/** How one problem went, the last time that it was tried. */
export interface ProblemOutcome {
  readonly solved: boolean;
  readonly reason?: string;
  /** Whether a planner reached a limit on it, so that the model may have a plan after all. */
  readonly limit?: "memory" | "search";
}

export type Ending = Pick<RepairReport, "stopped" | "reason">;

/** What is still undone, as sentences that follow the reason for a stop. */
export function tellUndone(outcomes: readonly (ProblemOutcome | undefined)[], unworked: readonly string[]): string {
  const unsolved = outcomes.filter((each) => each?.solved === false);
  const limits = new Set(unsolved.flatMap((each) => (each?.limit ? (each.reason ?? []) : [])));
  const problems = `${unsolved.length} of ${plural(outcomes.length, "problem")} ${unsolved.length === 1 ? "is" : "are"} still unsolved`;
  const clauses = [
    ...(unsolved.length > 0 ? [limits.size > 0 ? `${problems} (${[...limits].join("; ")})` : problems] : []),
    ...(unworked.length > 0 ? [`${listOf(unworked)} ${unworked.length === 1 ? "has" : "have"} never worked`] : []),
  ];
  return clauses.length > 0 ? `; ${clauses.join(", and ")}` : "";
}

/** From how an episode ended that did not meet its goals. */
export function outcomeOfUnmet({ agenda }: MentalState, result: EpisodeResult | undefined): ProblemOutcome {
  const given = agenda.find(({ obstacle }) => obstacle === "search");
  if (!given)
    return { solved: false, reason: result?.stopped === "interrupted" ? "no plan was found" : result?.reason };
  return { solved: false, reason: given.reason, limit: given.reason?.includes("memory") ? "memory" : "search" };
}
