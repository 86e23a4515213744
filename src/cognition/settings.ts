import { TRIES_TO_CONFIRM } from "../learning/explorers/retries.js";
import type { Literal } from "../pddl/formulas.js";
import type { Atom, Fluent, Formula, Typed } from "../pddl/syntax.js";
import type { SightRule } from "../worlds/sighted-world.js";

/** In a pattern or a resource, the name of the agent that is reasoning. */
export const SELF = "?self";

/** Raises a goal when an explanation names an event, or when a condition holds, or both. */
export interface GoalPattern {
  readonly name?: string;
  readonly event?: Atom;
  readonly when: Formula;
  /** The variables of `when` that the event does not bind. */
  readonly variables: readonly Typed[];
  readonly goal: Formula;
  readonly while?: Formula;
  readonly priority?: number;
  readonly benefit?: number;
}

/** Some goals: those that a literal matches, or those that compare a fluent. */
export type GoalForm = Literal | Fluent;

/** A resource that comes in pieces. */
export interface CountedResource {
  readonly name: string;
  /** Each way in which this holds is one unit. */
  readonly unit: Atom;
  /** The goals that take a unit each, where that can be told without planning. */
  readonly spentOn?: GoalForm;
}

/** A resource that is a quantity. How much a goal takes is for the model to say, so it changes with a repair. */
export interface Supply {
  readonly name: string;
  readonly fluent: Fluent;
  /** The goals that compete for it. */
  readonly spentOn?: GoalForm;
}

/** Something that actions use up. */
export type Resource = CountedResource | Supply;

/** What an agent is told about a domain besides its PDDL. */
export interface DomainKnowledge {
  /** The operators that are not the agent's to use, and whether it would see them happen. */
  readonly events: readonly { readonly operator: string; readonly seen: boolean }[];
  readonly patterns: readonly GoalPattern[];
  /** What must hold in every state, besides the constraints in its PDDL. */
  readonly constraints: readonly Formula[];
  /** What the goals of each form are worth. The first that matches counts. */
  readonly priorities: readonly { readonly goal: GoalForm; readonly priority?: number; readonly benefit?: number }[];
  readonly resources: readonly Resource[];
  /** The facts that are not always in sight, and when they are. */
  readonly sight: readonly SightRule[];
  /** For a predicate, the one that it is a special case of. */
  readonly generalisations: ReadonlyMap<string, string>;
  /** For a function, the bounds that will do in a goal when the one asked for cannot be afforded. */
  readonly settleFor: ReadonlyMap<string, readonly number[]>;
  /** The world's predicates that the model lacks on purpose. */
  readonly ignored: readonly string[];
  /** The constants that stand for agents. */
  readonly team: readonly string[];
}

export const MONITORING_KINDS = ["immediate", "state", "informed", "regression"] as const;

/** Which unforeseen changes count as discrepancies. */
export type MonitoringKind = (typeof MONITORING_KINDS)[number];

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
  /** How many actions of an episode may be spent, once its goals are met, on testing what no step has confirmed. */
  readonly curiosity?: number;
  /** Whether it puts its model into the world's words. Without it, it does not see facts that the model has no words for. */
  readonly fitVocabulary?: boolean;
  /** How often in a row a step must fail before that is believed. A world that has contradicted itself needs at least four. */
  readonly tries?: number;
  /** How many hypotheses the learner may weigh for one repair. */
  readonly hypotheses?: number;
  /** How often one step may surprise it in one state before it gives up. */
  readonly patience: number;
  /** Whether it looks for cheapest plans. */
  readonly optimal: boolean;
  readonly expectations: MonitoringKind;
  /** What its actions may cost in all in one episode, probes included. Goals that do not fit are suspended. */
  readonly budget?: number;
  /**
   * What it will risk a protected goal for: nothing (0), a goal whose plan has at most this chance of harm, or whatever
   * is `expected` to gain more than it loses.
   */
  readonly risk?: number | "expected";
  /** Whether it takes any step that the world lists, or else that its model allows, and never plans. It is a baseline. */
  readonly actsAtRandom?: boolean;
  /** Whether it takes on goals that other agents ask for. */
  readonly helpful: boolean;
  /** The steps that it may never try, such as `(erase ?disk)` or `(move ?from cliff)`. */
  readonly never?: readonly string[];
  /** The goal patterns and Meta-XPs that it lacks, by name. */
  readonly without: readonly string[];
}

/** The kinds of goal that an agent forms for itself in an open world. It can be `without` either. */
export const OWN_GOALS = ["reward-goals", "survival-goals"] as const;

/** The same, with the defaults filled in. */
export type FullSettings = AgentSettings & Required<Omit<AgentSettings, "budget" | "actsAtRandom" | "never">>;

export const DEFAULT_SETTINGS: FullSettings = {
  metacognition: true,
  goalReasoning: true,
  partialPlans: true,
  persistent: false,
  maxCycles: 10_000,
  expansions: 20_000,
  probeBudget: 100,
  curiosity: 0,
  fitVocabulary: false,
  tries: TRIES_TO_CONFIRM,
  risk: 0,
  hypotheses: 200_000,
  patience: 8,
  optimal: false,
  expectations: "state",
  helpful: true,
  without: [],
};

/** The operators that are nature's or another agent's. */
export function eventNamesIn({ events }: DomainKnowledge): string[] {
  return events.map(({ operator }) => operator);
}
