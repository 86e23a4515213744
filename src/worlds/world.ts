import type { State } from "../logic/state.js";
import type { Atom, Problem } from "../pddl/syntax.js";

/** What an agent sees after each request. */
export interface Observation {
  /** Every true fact. */
  readonly state: State;
  /** False if the step was refused. Without it, the agent infers a refusal from nothing having changed. */
  readonly ok?: boolean;
  /** The steps of others that the agent saw. */
  readonly events?: readonly string[];
  /** Goals newly asked for, as PDDL. */
  readonly goals?: readonly string[];
  /** Ends the episode. */
  readonly done?: boolean;
}

/** All that an agent can reach of the truth. */
export interface World {
  /** Starts an episode. `file` is where the problem was read from, if it was. */
  reset(problem: Problem, file?: string): Observation | Promise<Observation>;
  /** Tries a step, written as `(action args)`. */
  act(step: string): Observation | Promise<Observation>;
  /** Lets a cycle pass with no action. */
  wait(): Observation | Promise<Observation>;
  /** Makes a fact true or false from outside, in a world that allows it. */
  intervene?(fact: Atom, truth: boolean): void;
  close?(): void | Promise<void>;
}
