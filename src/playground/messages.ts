import type { ForkOptions, ForkResult } from "../agent/fork/options.js";
import type { RepairReport } from "../agent/repair/report.js";
import type { Diagnostic } from "../support/errors.js";
import type { TraceEvent } from "../trace/events.js";
import type { Project } from "./project.js";

/** An error or a warning, with its place if it has one. */
export type CheckerNote = Pick<Diagnostic, "severity" | "message"> & Partial<Diagnostic>;

export interface Inspection {
  readonly remarks: readonly CheckerNote[];
  /** These are known only if there is no error. */
  readonly description?: string;
  readonly kinds?: readonly string[];
}

export interface RunChoices {
  readonly kind: string;
  /** A problem's name, or "" for the domain's whole series. */
  readonly problem: string;
  readonly seed: number;
}

/** What a user changes, in a paused run or in a fork. The model is PDDL text. */
export interface Alterations extends Pick<ForkOptions, "facts" | "goals" | "drop" | "kind" | "seed"> {
  readonly model?: string;
}

export interface Headway {
  readonly isOver: boolean;
  /** The PDDL that the agent believes now. */
  readonly model: string;
  /** Once it is over, a sentence for each difference from the true model that no step could bring out. */
  readonly untested: readonly string[];
  /** Once it is over, how far the agent trusts its model. */
  readonly advice?: string;
}

/** What the page can ask of a worker. Those that make a run also send its parts as they come. */
export interface EngineCalls {
  inspect(project: Project): Inspection;
  begin(project: Project, choices: RunChoices): Promise<void>;
  /** Takes one action, or as many as fit into the time, and runs to just before the next. */
  advance(milliseconds: number): Promise<Headway>;
  alter(changes: Alterations): void;
  fork(
    project: Project,
    events: readonly TraceEvent[],
    at: number,
    changes: Alterations,
  ): Promise<Omit<ForkResult, "knowledge">>;
  /** Reads the files for `repair`, so that a fault in them is known before there is a run. */
  beginRepair(project: Project, choices: RunChoices): void;
  repair(): Promise<RepairReport>;
  /** A trace is drawn by the project that it names. */
  open(file: File, projects: readonly Project[]): Promise<void>;
}

export interface EngineRequest {
  readonly id: number;
  readonly name: keyof EngineCalls;
  readonly args: readonly unknown[];
}

/** A part is a `RunData` as JSON, so that its events are just as a file would have them. */
export type EngineMessage =
  | { readonly part: string }
  | { readonly id: number; readonly value: unknown }
  | { readonly id: number; readonly error: string };
