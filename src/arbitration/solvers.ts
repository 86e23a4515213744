import type { ModelOfSelf } from "./model-of-self.js";

/** A fast solver's answer, with its confidence from 0 to 1. */
export interface Proposal<A> {
  readonly action: A;
  readonly confidence: number;
}

/** What a solver knows besides the state. */
export interface SolverContext {
  readonly self: ModelOfSelf;
  /** How many moves have been made in this attempt. */
  readonly moves: number;
}

/** System 1. Every fast solver is asked first, and the most confident answer is weighed. */
export interface FastSolver<S, A> {
  readonly name: string;
  propose(state: S, context: SolverContext): Proposal<A> | undefined | Promise<Proposal<A> | undefined>;
}

/** System 2. It works only when the arbiter engages it. */
export interface SlowSolver<S, A> {
  readonly name: string;
  solve(state: S, context: SolverContext): A | Promise<A>;
}
