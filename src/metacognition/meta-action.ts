import type { Edit } from "../cognition/edits.js";
import type { AgentView } from "../cognition/mental-action.js";
import type { Doubt } from "../learning/explorers/doubts.js";
import type { Survey } from "../learning/explorers/survey.js";
import type { PlanFit } from "../learning/plans/fit-plans.js";
import type { Revision } from "../learning/posterior/revision.js";
import type { SeenStep } from "../learning/proposers/users.js";
import type { State } from "../logic/state.js";
import type { Step } from "../logic/step.js";
import type { Formula, Operator } from "../pddl/syntax.js";
import type { Random } from "../support/random.js";
import type { Phase } from "../trace/phases.js";
import type { Bindings } from "../trace/records.js";

/** What the agent's model says would happen. None of it reaches the world. */
export interface Foresight {
  /** The model's operators that are the agent's own to use. */
  readonly operators: readonly Operator[];
  /**
   * What must stay true: the goals that hold and that no action could restore, the constraints, and that no known dead end is entered.
   * @param isBold Whether to leave out the dead ends that rest on little evidence.
   */
  protectedGoals(isBold?: boolean): Formula[];
  /** @internal In a task with time: the ends of the running steps, the earliest first. */
  pendingEnds(): string[];
  /** Whether the user's limits allow a step as an experiment. */
  mayTry(step: Step, state: State): boolean;
  /** The goals that the domain's patterns would raise for a member of the team. */
  goalsOf(member: string): string[];
  /** A goal or condition, read. */
  formula(text: string): Formula;
  holds(condition: Formula, state: State): boolean;
  /** The state after a step's effects, even if its precondition is false. Any chance of harm to a protected goal comes true. */
  after(state: State, step: Step): State;
  /** The agent's own steps of an operator whose arguments fit `where`, which is by default the precondition. */
  steps(operator: Operator, state: State, options?: { readonly where?: Formula; readonly limit?: number }): Step[];
}

/** What an experiment must keep to. */
export interface SurveyOptions {
  /** How much it must tell, in bits. */
  readonly least: number;
  /** The goals that must hold after each of its steps, as far as the model knows. */
  readonly protect?: readonly Formula[];
  /** With `coverage` it looks for steps unlike those so far, and not for those on which the likely models differ. With `here` it takes no route. */
  readonly aim?: "coverage" | "here";
  /** The operators not to test. */
  readonly without?: readonly string[];
}

/** @internal What an experiment on hidden state must keep to. */
export interface InventionTestOptions {
  readonly steps: number;
  readonly protect: readonly Formula[];
  /** Replays and the `rivals` of inventions, steps in a new `order`, or the `first-success` of an operator. In a flawed draft that is left to the `last-hope`. */
  readonly aim: "rivals" | "order" | "first-success" | "last-hope";
}

/** The agent's learner, and its evidence. */
export interface Learning {
  /** How many repairs the model has had. */
  readonly version: number;
  /**
   * Derives an operator afresh from all the evidence. It changes nothing until it is returned in an edit.
   * It weighs the explanations that the agent's Meta-XPs name.
   */
  revise(operator: string): Promise<Revision | undefined>;
  /** The fewest edits after which each plan that the agent was told of works or fails as it should, if it finds any. */
  fitPlans(): Promise<PlanFit | undefined>;
  /** Of the operator's steps that count as evidence, how many the model gets wrong. */
  check(operator: string): { readonly steps: number; readonly wrong: number };
  /** Looks through the states nearby for the step that would tell the most. */
  survey(options: SurveyOptions): Promise<Survey>;
  /** @internal The next experiment on state that the world may hide. */
  testOfInvention(options: InventionTestOptions): Promise<Extract<Edit, { kind: "probe" }> | undefined>;
  /** @internal The next steps of an experiment in an open world, if now is the time for one. */
  openExperiment(): Extract<Edit, { kind: "probe" }> | undefined;
  /** What the evidence leaves open about an operator. */
  doubts(operator: string): Doubt[];
  /** The situations that an operator's learned rules say nothing about, and that no step has tried. */
  gaps(operator: string): Doubt[];
  /** The steps that might open a way where a goal has no plan: the first of an empty operator, or one that a guess of the agent's forbids. */
  hopes(operator: string): Doubt[];
  /** The situations on either side of each rule that the agent has added to an operator. */
  checks(operator: string): Doubt[];
  /** How many different steps of an operator have gone as the model says, since the last that it learned from. */
  timesForeseen(operator: string): number;
  hasTried(step: Step, state: State): boolean;
  /** Whether anything is known of an operator's steps, whether one has been taken, and whether it has a precondition that it was not given. */
  hasEvidence(operator: string): boolean;
  hasWorked(operator: string): boolean;
  hasGuessed(operator: string): boolean;
  /** Whether an operator has been repaired, or some step of it had an outcome that was not foreseen. */
  hasSurprised(operator: string): boolean;
  /** The step last interpreted. It `failed` if it was refused or did nothing, and is `confirmed` once that is not chance. */
  latest(): { readonly step: Step; readonly failed: boolean; readonly confirmed: boolean } | undefined;
}

/** What a meta action can see. The built-in ones have nothing more. `state` and `phase` are always the latest. */
export interface MetaContext extends AgentView {
  /** The cognitive phase that has just ended. */
  readonly phase: Phase;
  readonly random: Random;
  /** Why this meta goal is being pursued: its Meta-XP's causal path, in words. */
  readonly reason: string;
  readonly foresight: Foresight;
  readonly learner: Learning;
  /** Each way in which a condition on cognition holds now, in the words of expectations and Meta-XPs. */
  ask(condition: string, given?: Bindings): Bindings[];
  /** What was last noted under a key in this episode. */
  recall(key: string): unknown;
  /** Notes a JSON value for the rest of the episode, as part of the agent's state. */
  note(key: string, value: unknown): void;
  /** The steps of an operator that the agent has seen, oldest first. One that was refused has no `after`. */
  experiences(operator: string): readonly SeenStep[];
}

/** How a step of a meta plan ended. `moot` means that the cause has gone by itself, so the rest is not needed. */
export interface MetaActionResult {
  readonly status: "done" | "failed" | "moot";
  readonly edits?: readonly Edit[];
  readonly reason?: string;
}

/**
 * The implementation of one meta-level operator. One that takes time is a generator: each `yield` applies some edits
 * and leaves the step pending until the next meta cycle.
 */
export interface MetaAction {
  readonly name: string;
  run(
    context: MetaContext,
    args: readonly string[],
  ): MetaActionResult | Promise<MetaActionResult> | AsyncGenerator<readonly Edit[], MetaActionResult>;
}
