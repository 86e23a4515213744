// What commands print with --json. The build derives the output schemas of `midca mcp` from these types and their comments.

import type { Assessment } from "../../confidence/assessment.js";
import type { UntestedStep } from "../../confidence/untested-steps.js";
import type { Purpose } from "../../metacognition/questions/purpose.js";
import type { Decomposition } from "../../pddl/decomposition.js";
import type { TimedStep } from "../../pddl/read-plan.js";
import type { EventRow } from "../../trace/export.js";
import type { EpisodeResult, InventionReport, LearnedEvent, OutcomeOdds, Repair } from "../../trace/records.js";

/** An error or a warning. It has a place if it is about one place in a text. */
export interface Complaint {
  readonly file?: string;
  /** Lines and columns count from 1. */
  readonly line?: number;
  readonly column?: number;
  readonly message: string;
  /** The line, and a caret under the place. */
  readonly excerpt?: string;
}

export type FailedOutcome = "bad-input" | "limit" | "failed";

export interface BaseReport<Outcome extends string = string> {
  readonly format: string;
  readonly version: 1;
  /** With `bad-input`, `limit` or `failed`, the cause is in `errors`. */
  readonly outcome: Outcome | FailedOutcome;
  readonly errors: readonly Complaint[];
  readonly warnings: readonly Complaint[];
}

/** A call of a log that cannot work. */
export interface ImpossibleCall {
  readonly file: string;
  readonly line: number;
  readonly name: string;
  readonly reason: string;
  /** Whether the log says that it failed. */
  readonly failed: boolean;
}

export interface ValidateLogReport extends BaseReport<"valid" | "invalid"> {
  readonly calls?: number;
  /** How many cannot work, and the first thousand of those. */
  readonly impossible?: number;
  readonly first?: readonly ImpossibleCall[];
  /** How many failed, though the model allows them. */
  readonly unforeseen?: number;
}

export interface CheckReport extends BaseReport<"ok"> {
  /** Present if the domain has no errors. */
  readonly domain?: {
    readonly name: string;
    readonly predicates: number;
    readonly actions: number;
    readonly tasks?: number;
    readonly methods?: number;
  };
  readonly problem?: { readonly name: string; readonly objects: number; readonly facts: number };
}

export interface Priced {
  readonly cost?: number;
  /** In a task with time: when the last step ends. */
  readonly makespan?: number;
  /** The value at the end of a metric other than the total cost; null if it has none there. */
  readonly metric?: number | null;
  /** Whether some steps have several outcomes. A plan is then valid if some of those take it to the goal. */
  readonly hasChance?: boolean;
  /** If it fails with the usual outcomes: the steps, counted from 1, that have another in one way for it to work. */
  readonly lucky?: readonly number[];
  /** With a memory: the steps that rest on something which no step has tested. */
  readonly untested?: readonly UntestedStep[];
}

export interface PlanReport extends BaseReport<"plan" | "unsolvable">, Priced {
  readonly steps?: readonly string[];
  /** In a task with time: the same steps, with when each starts and how long it takes. */
  readonly schedule?: readonly TimedStep[];
  /** For an HDDL problem: the methods that make the steps of its tasks. */
  readonly decomposition?: Decomposition;
  /** With `unsolvable`: the goals that are known to be out of reach. There may be none, if only their combination is. */
  readonly unreachable?: readonly string[];
}

export interface ValidateReport extends BaseReport<"valid" | "invalid">, Priced {
  /** The number of steps in the plan. */
  readonly length?: number;
  /** The first step that fails, counted from 1. Absent if all apply, but the goal is not met. */
  readonly step?: number;
  readonly action?: string;
  /** For an HDDL problem, if the decomposition is at fault: the id of the task, or "root". */
  readonly task?: string;
  /** In a task with time: when the plan fails. */
  readonly time?: number;
  readonly reason?: string;
  /** Every condition of that step, or of the goal, that is false. */
  readonly unmet?: readonly string[];
}

export interface RunReport extends Assessment {
  readonly format: "midca-run";
  readonly version: 1;
  readonly problems: readonly EpisodeResult[];
  readonly repairs: readonly Pick<Repair, "operator" | "change" | "before" | "after">[];
  readonly odds: readonly OutcomeOdds[];
  readonly events: readonly LearnedEvent[];
  readonly inventions?: readonly InventionReport[];
}

export interface TraceTotals {
  readonly configuration: Readonly<Record<string, string | number | boolean>>;
  readonly events: number;
  readonly episodes: number;
  readonly actions: number;
  readonly failedActions: number;
  readonly probes: number;
  readonly discrepancies: number;
  readonly anomalies: number;
  readonly rejections: number;
  readonly failedExpectations: Readonly<Record<string, number>>;
  readonly problems: readonly EpisodeResult[];
  readonly repairs: readonly { readonly event: number; readonly operator: string; readonly change: string }[];
}

export interface CauseRow extends EventRow {
  /** The weighing of rival causes that an explanation went by. */
  readonly verdict?: EventRow;
  /** What an action was taken for. */
  readonly purpose?: Purpose;
}
