import type { Draft } from "immer";
import type { State } from "../logic/state.js";
import type { Domain, Formula, Problem } from "../pddl/syntax.js";
import type { PlanResult } from "../trace/inputs.js";
import type { MentalState } from "../trace/mental-state.js";
import type { Phase } from "../trace/phases.js";

/** How to put a question to the agent's planner. */
export interface PlanQuestion {
  /** A side question, which gets a tenth of the expansions and no outside planner behind `auto`. */
  readonly quick?: boolean;
  /** The member of the team whose steps to plan with, in place of the agent's own. */
  readonly as?: string;
  /** The state to plan from, in place of the present one. */
  readonly from?: State;
}

/** What a mental action or a meta action can find out about its agent. Goals and conditions are PDDL text. */
export interface AgentView {
  /** Always the latest. */
  readonly state: MentalState;
  readonly problem: Problem;
  /** What the agent believes now. */
  readonly model: Domain;
  /** Whether a condition is true of the world as the agent sees it. */
  holds(condition: string): boolean;
  /** Asks the agent's planner how to get from the present state to these goals. It changes nothing. */
  plan(goals: readonly (string | Formula)[], question?: PlanQuestion): Promise<PlanResult>;
}

/** A mental state being changed. The world is opaque: it is replaced, never edited. */
export type MentalDraft = Draft<Omit<MentalState, "world">> & { world: State };

/** What a mental action works with. */
export interface MentalContext extends AgentView {
  /** Changes the mental state by editing a draft of it. The change is traced. */
  update(recipe: (draft: MentalDraft) => void): void;
}

/**
 * One of the steps that make up the cognitive cycle.
 * @example
 * const oneAtATime: MentalAction = {
 *   name: "intend",
 *   phase: "intend",
 *   run(mind) {
 *     const next = mind.state.agenda.find(({ status }) => status === "pending");
 *     if (next && !mind.state.plan) mind.update((draft) => void (draft.goals = [next.formula]));
 *   },
 * };
 */
export interface MentalAction {
  readonly name: string;
  readonly phase: Phase;
  /** The fields that it depends on. The events that last changed them are recorded as its causes. */
  readonly reads?: readonly (keyof MentalState)[];
  /** @param replaced Runs the built-in action of the same name, if there is one. `perceive` and `act` alone reach the
   * world, so their replacements must call it. */
  run(mind: MentalContext, replaced: () => Promise<void>): void | Promise<void>;
}
