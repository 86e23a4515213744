import type { Assessment } from "../../confidence/assessment.js";
import type { BoundInterval } from "../../confidence/rivals.js";
import type { InventionReport, LearnedEvent, MethodRepair, Misfit, OutcomeOdds } from "../../trace/records.js";

/** The step that shows something, and its event in the trace. */
export interface Proof {
  readonly step: string;
  /** What came of it: the world `took`, `refused`, `listed` or `omitted` it, it `ended` or `failed` after running, or a plan that should work or fail has it. */
  readonly outcome: "took" | "refused" | "listed" | "omitted" | "ended" | "failed" | "good-plan" | "bad-plan";
  /** The problem or plan, and the event. Absent for what a memory brought. */
  readonly source?: string;
  readonly event?: number;
}

/** One literal of an operator, or a larger part of its precondition or effect. */
export interface LiteralReport {
  readonly part: "precondition" | "effect" | "duration";
  /** In a durative action it says when, as in `(over all (at ?r ?p))`. */
  readonly text: string;
  /** Absent if the draft had it and it stays. */
  readonly change?: "added" | "removed";
  /**
   * It is `confirmed` if steps have turned on it and refuted its likely rivals, `ambiguous` if a rival fits them too, and
   * `untested` if none has turned on it. One that was removed is `refuted` if some step went against it.
   */
  readonly status: "confirmed" | "ambiguous" | "untested" | "refuted";
  readonly proof?: Proof;
  /** If it is ambiguous: what would fit in its place, and the situation in which a step would tell them apart. */
  readonly rivals?: readonly string[];
  readonly test?: string;
  /** For a comparison with a number. */
  readonly interval?: BoundInterval;
}

/** What became of one operator. */
export interface OperatorReport {
  readonly name: string;
  /** Its parameters, and the draft's if they differ. */
  readonly parameters: string;
  readonly draftParameters?: string;
  /** How many different steps of it were taken, and refused. */
  readonly taken: number;
  readonly refused: number;
  readonly literals: readonly LiteralReport[];
  /** How often each outcome of chance came. Absent if chance has no part in it. */
  readonly odds?: readonly OutcomeOdds[];
}

/** A repaired model, and the account of what was wrong with its draft. */
export interface RepairReport extends Assessment {
  readonly format: "midca-repair";
  readonly version: 1;
  /** The PDDL of the repaired model. */
  readonly model: string;
  /**
   * It is `settled` when the agent is sure enough, or every plan is judged rightly; `budget`, `time` or `memory` at a
   * limit; `no-experiment` when it is unsure and finds nothing more to try; and `unmet` when no edits were found for the plans.
   */
  readonly stopped: "settled" | "budget" | "time" | "memory" | "no-experiment" | "interrupted" | "unmet";
  /** The same, as a sentence. */
  readonly reason: string;
  readonly actions: number;
  readonly refused: number;
  /** What reading the draft dropped or corrected. */
  readonly corrections: readonly {
    readonly file: string;
    readonly line: number;
    readonly column: number;
    readonly message: string;
  }[];
  readonly misfits: readonly Misfit[];
  /** The state that the world does not report, and that the model keeps. Absent if there is none. */
  readonly inventions?: readonly InventionReport[];
  /** The methods of an HDDL draft that were edited or added. Absent if there are none. */
  readonly methods?: readonly MethodRepair[];
  /** The doubts that were left for the sake of a constraint or a forbidden step. This and the next two are absent if there are none. */
  readonly withheld?: readonly string[];
  /** The changes after which the world has ended an episode with its goal unmet, each as the constraint that keeps a plan from it. */
  readonly deadEnds?: readonly string[];
  /** The constraints that were broken unforeseen. */
  readonly breaches?: readonly { readonly step: string | null; readonly constraint: string; readonly event: number }[];
  readonly operators: readonly OperatorReport[];
  /** Present if the model has action costs and the world reported none. */
  readonly areCostsUntested?: true;
  /** The changes that kept happening whatever the agent did, if any did. */
  readonly events?: readonly LearnedEvent[];
  /** Whether each problem's goal was met, the last time that it was tried, and if not why. */
  readonly problems: readonly {
    readonly name: string;
    readonly file?: string;
    readonly solved?: boolean;
    readonly reason?: string;
  }[];
  /** From plans: other sets of as few edits that would do as well. */
  readonly alternatives: readonly (readonly string[])[];
}
