import type { ObservationCoverage } from "../logic/coverage.js";
import type { State } from "../logic/state.js";
import type { Atom, Problem } from "../pddl/syntax.js";
import type { GridView } from "../trace/grid-view.js";
import type { Message } from "../trace/records.js";

/** What an agent sees after each request. */
export interface Observation extends ObservationCoverage {
  /**
   * Every true fact; or, with `visible` or `complete`, those that are seen. It also has the values of numeric fluents.
   * One that is left out keeps its last value, which at first is the problem's.
   */
  readonly state: State;
  /** Values to add to those in `state`, as in `{ "(fuel t1)": 3.5 }`. */
  readonly values?: Readonly<Record<string, number>>;
  /** False if the step was refused. Without it, the agent infers a refusal from nothing having changed. */
  readonly ok?: boolean;
  /** @internal What the step added to `(total-cost)`, from a world that keeps that out of its states. */
  readonly charge?: number;
  /** The steps of others that the agent saw. */
  readonly events?: readonly string[];
  /** Goals newly asked for, as PDDL. */
  readonly goals?: readonly string[];
  /** What other agents have said to this one. */
  readonly messages?: readonly Message[];
  /** What the step just taken has earned. In reply to a reset, 0 says that there are rewards to be had. */
  readonly reward?: number;
  /** The world's clock. Without it, each request is one unit. */
  readonly time?: number;
  /** The steps that have begun and not ended. A world without it replies when a step is over. */
  readonly running?: readonly string[];
  /** The steps that have just ended without their effect. */
  readonly failed?: readonly string[];
  /** Ends the episode. */
  readonly done?: boolean;
  /** In reply to a reset: the steps that the world understands, such as `(move ?from - room ?to - room)`. */
  readonly actions?: readonly string[];
  /** Every step that would be accepted now. */
  readonly applicable?: readonly string[];
  /** The objects newly met, each with its type. */
  readonly objects?: Readonly<Record<string, string>>;
  /** Goals that are no longer wanted. */
  readonly withdrawn?: readonly string[];
  /** What is in sight of a map. It makes this an open world, and every reply must then have one. */
  readonly view?: GridView;
}

/** Where several agents share a world: whose turn it is, and what that agent says as it takes it. */
export interface Turn {
  readonly agent: string;
  readonly messages?: readonly Message[];
}

/** How many seeds a world may be given. Most libraries take any of these. */
export const SEEDS = 2 ** 31;

/** What a world is told about the episode that it is to start. */
export interface ResetOptions {
  /** For all that is random in it. It is below 2³¹, and agents that are compared get the same. */
  readonly seed: number;
  /** Those of the trial, or of `run --set`. */
  readonly parameters?: Readonly<Record<string, string | number | boolean>>;
}

/** All that an agent can reach of the truth. */
export interface World {
  /** @internal It reports its own faults, so they need not be put down to a user's code. */
  readonly isOurs?: true;
  /** Starts an episode. `file` is where the problem was read from, if it was. */
  reset(problem: Problem, file?: string, options?: ResetOptions): Observation | Promise<Observation>;
  /** Tries a step, written as `(action args)`. */
  act(step: string, turn?: Turn): Observation | Promise<Observation>;
  /** Lets a cycle pass with no action. A world with a clock replies at the time `until`, or when something happens first. */
  wait(turn?: Turn, until?: number): Observation | Promise<Observation>;
  /** Stops a running step. */
  cancel?(step: string): Observation | Promise<Observation>;
  /** Makes a fact true or false from outside, in a world that allows it. */
  intervene?(fact: Atom, truth: boolean): void;
  /** Gives a fluent such as `(fuel t1)` a value from outside, in a world that allows it. */
  assign?(fluent: string, value: number): void;
  /** What the world has counted in this episode, such as points. It is for reports: no agent reads it. */
  measures?(): Readonly<Record<string, number>>;
  /** The true state, in a world that shows less or misreports. Results are scored on it: no agent reads it. */
  truth?(): State | undefined;
  close?(): void | Promise<void>;
}
