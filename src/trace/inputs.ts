import type { ObservationCoverage } from "../logic/coverage.js";
import type { StateChange } from "../logic/state.js";
import type { TimedStep } from "../pddl/read-plan.js";
import type { Typed } from "../pddl/syntax.js";
import type { GridView } from "./grid-view.js";
import type { GoalObstacle } from "./mental-state.js";
import type { Message } from "./records.js";

// What reaches an agent from outside. All of it is in the trace, so that a run can be executed again.
/** What may be said about a goal when it is asked for. */
export interface GoalOptions {
  /** Higher goes first. The default is what the domain says of such goals, or 0. */
  readonly priority?: number;
  /** What it is worth, where not all goals can be afforded. The default is the domain's, or 1. */
  readonly benefit?: number;
  /** A condition in PDDL. The goal is dropped when it stops holding. */
  readonly while?: string;
  /** @internal The event that asked for it. */
  readonly cause?: number;
}

/** Something done to a goal on the agenda (Cox, Dannenhauer and Kondrakunta, 2017). */
export type GoalOperation = { readonly goal: string; readonly reason: string } & (
  | { readonly operation: "drop" }
  | { readonly operation: "suspend"; readonly obstacle?: GoalObstacle }
  /** `declinedBy` names a helper not to be asked for it again. */
  | { readonly operation: "resume"; readonly declinedBy?: string }
  /** Gives it a new `priority`. */
  | { readonly operation: "reprioritise"; readonly priority: number }
  /** Replaces it by the goal `to`. */
  | { readonly operation: "change"; readonly to: string }
  /** Asks the agent `to`, and takes it back if it is not met within so many `cycles`. */
  | { readonly operation: "delegate"; readonly to: string; readonly cycles: number }
);

/** What a planner answers. "Unsolvable" is a proof; a planner that merely found nothing gives up. */
export type PlanResult =
  | {
      readonly outcome: "plan";
      readonly steps: readonly string[];
      readonly cost: number;
      /** In a task with time: the same steps, with when each starts and how long it takes. */
      readonly schedule?: readonly TimedStep[];
      /** @internal Its starts, ends and timed literals, in an order that works. */
      readonly happenings?: readonly { readonly step: string; readonly time: number }[];
    }
  | {
      readonly outcome: "unsolvable";
      /** Positions of goals known to be out of reach while the irreversible ones are kept. */
      readonly unreachable?: readonly number[];
    }
  | { readonly outcome: "gave-up"; readonly reason: string };

/** A plan with its problem, and whether it should fail. */
export interface LabelledPlan {
  readonly name: string;
  readonly objects: readonly Typed[];
  readonly init: readonly string[];
  readonly goal: string;
  readonly steps: readonly string[];
  readonly isBad: boolean;
}

/** What a user asked for or changed between two steps. */
export type UserInstruction =
  | { readonly kind: "goal"; readonly goal: string; readonly options: GoalOptions }
  | { readonly kind: "operation"; readonly operation: GoalOperation }
  /** The fact may be a value, such as `(= (fuel t1) 3)`. */
  | { readonly kind: "fact"; readonly fact: string; readonly truth: boolean }
  | { readonly kind: "model"; readonly model: string }
  | { readonly kind: "agent"; readonly agent: string }
  | { readonly kind: "seed"; readonly seed: number }
  | { readonly kind: "plans"; readonly plans: readonly LabelledPlan[] }
  | { readonly kind: "stop" };

/** A world's reply, as a trace has it. */
export interface RecordedReply extends ObservationCoverage {
  /** How its facts differ from those of the last reply, or at the start from the problem's. It includes facts that the model has no words for. */
  readonly observed?: StateChange;
  readonly goals?: readonly string[];
  readonly messages?: readonly Message[];
  readonly reward?: number;
  readonly time?: number;
  readonly running?: readonly string[];
  readonly failed?: readonly string[];
  readonly done?: boolean;
  readonly applicable?: readonly string[];
  /** The objects that it newly named, with their types. */
  readonly met?: Readonly<Record<string, string>>;
  readonly withdrawn?: readonly string[];
  readonly view?: GridView;
}

/** How an agent was made, besides its domain, kind, seed and model. Planners are named only where they were chosen. */
export interface AgentRecipe {
  /** Whether the domain came from a folder, and not from loose PDDL files. */
  readonly folder: boolean;
  readonly settings: Readonly<Record<string, unknown>>;
  readonly planner?: string;
  readonly slowPlanner?: string;
  readonly fallbacks?: readonly string[];
  /** Whether the running of its colleagues was left to the caller. */
  readonly alone?: boolean;
  /** What the domain made the world from. Absent for an outside world. */
  readonly world?: WorldRecipe;
}

/** What a domain made a world from, so that a fork can make it again. */
export interface WorldRecipe {
  readonly seed: number;
  readonly parameters: Readonly<Record<string, string | number | boolean>>;
}
