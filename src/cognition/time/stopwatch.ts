import type { Occurrence } from "../../learning/evidence/experience.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";

/** What has been seen of one durative step, from its start on. */
export interface Lap {
  readonly step: Step;
  readonly start: number;
  /** The states just before and after its start. */
  readonly before: State;
  after?: State;
  /** Its start, once that is in the evidence. */
  entry?: Occurrence;
  /** The states in which time has passed while it ran. */
  readonly states: State[];
}

/** What the latest reply showed of one step. It `broke` if it failed before its end. */
export interface LapNews {
  readonly lap: Lap;
  readonly outcome: "ended" | "broke" | "failed" | "overdue" | "cancelled";
  readonly elapsed: number;
}

/** Times the steps of one episode. It follows from the world's replies alone. */
export class Stopwatch {
  /** The world's time at the reset and in its last reply, if it has a clock. */
  origin: number | undefined;
  time: number | undefined;
  /** Whether the world has ever listed running steps. */
  hasRunning = false;
  /** How many waits in a row have brought neither time nor news. */
  standstill = 0;
  readonly laps = new Map<string, Lap>();
  news: readonly LapNews[] = [];
  /** A step that was over by the first reply, so that what its start did went unseen. */
  unseenStart: Lap | undefined;
  /** The purpose of each experiment on timing that has been begun. */
  readonly experiments: string[] = [];
  /** How often each step has been given up as stuck. */
  readonly stalls = new Map<string, number>();

  /** Without a clock or running steps, a reply says nothing of how long a step took. */
  get isMeasuring(): boolean {
    return this.origin !== undefined || this.hasRunning;
  }
}
