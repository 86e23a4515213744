import type { Domain, Operator } from "../pddl/syntax.js";
import type { Doubt } from "./explorers/doubts.js";
import type { SeenStep } from "./proposers/users.js";

/** What a learner is given to work on one operator. */
export interface Assignment {
  /** The model that the agent was given, in the world's words. */
  readonly given: Domain;
  /** The operator as the agent believes it now. */
  readonly operator: Operator;
  /** Its steps so far, oldest first, each with its problem's objects. */
  readonly experiences: readonly SeenStep[];
  /** How many hypotheses it may weigh. */
  readonly budget: number;
  /** What the built-in learner makes of the same evidence. */
  builtIn(): Promise<Operator>;
}

/**
 * Turns evidence into operators, in place of the built-in learner.
 * @example
 * // Learns effects as usual, and never touches a precondition.
 * const learner: Learner = {
 *   name: "effects-only",
 *   revise: async ({ operator, builtIn }) => ({ ...operator, effect: (await builtIn()).effect }),
 * };
 */
export interface Learner {
  readonly name: string;
  /** Returns the operator as it should be, with the same name and number of parameters. */
  revise(assignment: Assignment): Operator | Promise<Operator>;
  /** What it would have the agent test. Without this, the agent chooses its own experiments. */
  doubts?(assignment: Assignment): readonly Doubt[];
}
