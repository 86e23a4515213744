import type { Atom, Formula, Typed } from "../pddl/syntax.js";

/** Raises a goal when an explanation names an event, or when a condition holds, or both. */
export interface GoalPattern {
  readonly event?: Atom;
  readonly when: Formula;
  /** The variables of `when` that the event does not bind. */
  readonly variables: readonly Typed[];
  readonly goal: Formula;
  readonly priority: number;
}

/** What an agent is told about a domain besides its PDDL. */
export interface DomainKnowledge {
  /** The operators that are not the agent's to use, and whether it would see them happen. */
  readonly events: readonly { readonly operator: string; readonly seen: boolean }[];
  readonly patterns: readonly GoalPattern[];
}

/** How an agent reasons. */
export interface AgentSettings {
  /** Whether the meta cycle runs. */
  readonly metacognition: boolean;
  /** Without it, the agent plans once and follows that plan whatever happens. */
  readonly goalReasoning: boolean;
  /** Whether to pursue some goals when not all can be met. */
  readonly partialPlans: boolean;
  /** Whether to wait for new goals when there is nothing to do, until `maxCycles`. */
  readonly persistent: boolean;
  readonly maxCycles: number;
  /** How many states the embedded planner may expand for one plan. */
  readonly expansions: number;
  /** How many actions of an episode may be spent on exploring. */
  readonly probeBudget: number;
}

export const DEFAULT_SETTINGS: AgentSettings = {
  metacognition: true,
  goalReasoning: true,
  partialPlans: true,
  persistent: false,
  maxCycles: 10_000,
  expansions: 20_000,
  probeBudget: 100,
};
