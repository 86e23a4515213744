/** What came of an action. */
export interface MoveOutcome<S> {
  readonly next: S;
  readonly reward: number;
  /** How many constraints it broke. Risk aversion magnifies the penalty of a move that broke any. */
  readonly violations?: number;
  readonly done?: boolean;
}

/** Takes an action, in the world or in a simulation of it. */
export type TakeAction<S, A> = (state: S, action: A) => MoveOutcome<S> | Promise<MoveOutcome<S>>;

/** One decision, and what came of it. */
export interface Move<S, A> extends MoveOutcome<S> {
  readonly state: S;
  readonly action: A;
  readonly slow: boolean;
  /** The time that the solver whose action was played took. */
  readonly milliseconds: number;
}
