// What the tools return. The build derives their output schemas from these types and their comments.

import type { RepairReport } from "../../agent/repair/report.js";
import type { LogReport } from "../../learning/logs/learn-logs.js";
import type { WhyNot } from "../../metacognition/questions/answer.js";
import type { EventRow } from "../../trace/export.js";
import type {
  BaseReport,
  CauseRow,
  CheckReport,
  PlanReport,
  RunReport,
  TraceTotals,
  ValidateLogReport,
  ValidateReport,
} from "../reports/formats.js";

export interface Abridged {
  /** If the result was too large: how many items were left off the ends of lists, by the lists' names. */
  readonly omitted?: Readonly<Record<string, number>>;
}

type Body<T> = Partial<Omit<T, keyof BaseReport>>;

interface Traced {
  /** The id that the trace tools take. */
  readonly trace?: string;
}

export interface RepairAnswer extends BaseReport<"done">, Body<RepairReport>, Traced {
  readonly summary?: string;
}

export interface RunAnswer extends BaseReport<"done">, Body<RunReport>, Traced {
  /** The PDDL of the agent's model at the end, if it made repairs. */
  readonly model?: string;
}

export interface WorldsAnswer extends BaseReport<"done"> {
  readonly worlds?: readonly {
    readonly name: string;
    readonly description: string;
    readonly problems: readonly string[];
  }[];
  /** The trace files that the user has named. */
  readonly traces?: readonly string[];
  /** The steps that the world understands, with their parameters. */
  readonly actions?: readonly string[];
  /** The kinds of agent that `run` takes. */
  readonly agents?: readonly string[];
  /** The PDDL that the world's own agent starts with. It may be wrong. */
  readonly model?: string;
  /** The PDDL of one problem. */
  readonly problem?: string;
}

export interface SummaryAnswer extends BaseReport<"done">, Partial<TraceTotals> {}

export interface LearnLogAnswer extends BaseReport<"done">, Partial<LogReport> {}

export interface WhyAnswer extends BaseReport<"done"> {
  /** The event that was asked about, then its cause, and so on. */
  readonly chain?: readonly CauseRow[];
}

export interface WhyNotAnswer extends BaseReport<"done">, Partial<WhyNot> {}

export interface ShowAnswer extends BaseReport<"done"> {
  readonly events?: readonly EventRow[];
  /** If more events match: the `from` of the next call. */
  readonly next?: number;
}

export interface ToolAnswers {
  readonly check: CheckReport & Abridged;
  readonly plan: PlanReport & Abridged;
  readonly validate: ValidateReport & Abridged;
  readonly learn_log: LearnLogAnswer & Abridged;
  readonly validate_log: ValidateLogReport & Abridged;
  readonly worlds: WorldsAnswer & Abridged;
  readonly repair: RepairAnswer & Abridged;
  readonly run: RunAnswer & Abridged;
  readonly trace_summary: SummaryAnswer & Abridged;
  readonly trace_why: WhyAnswer & Abridged;
  readonly trace_why_not: WhyNotAnswer & Abridged;
  readonly trace_show: ShowAnswer & Abridged;
}

export type ToolName = keyof ToolAnswers;
