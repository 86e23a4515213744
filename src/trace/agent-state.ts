import type { State } from "../logic/state.js";
import { ARITHMETIC } from "../pddl/expressions.js";
import type { TaskTree } from "../pddl/task-tree.js";
import type { EventData } from "./events.js";
import type { GoalOptions } from "./inputs.js";
import { BLANK, type Goal, type MentalState } from "./mental-state.js";
import type { Phase } from "./phases.js";
import type { Bindings, EpisodeResult, Message, MetaExplanation } from "./records.js";

/** A goal that Interpret has yet to insert. */
export interface GoalRequest extends GoalOptions, Pick<Goal, "formula" | "requester" | "raised"> {
  readonly standing?: boolean;
}

/** Where an episode with time stands. */
export interface EpisodeClock {
  /** Since the episode began. */
  readonly now: number;
  readonly running: readonly RunningStep[];
  /** Present once the world has shown that it replies only when a step is over, so that steps cannot overlap. */
  readonly isSerial?: true;
}

/** A durative step that has begun and not ended. */
export interface RunningStep {
  readonly step: string;
  readonly start: number;
  /** When the model says that it will end, and when it is next to be looked at if it has not. */
  readonly end: number;
  readonly due: number;
  /** Present once it is to be cancelled, and then once the world has been asked to. */
  readonly cancel?: "wanted" | "asked";
}

/** How far the agent has got with its tasks. It outlasts any one plan. */
export interface TaskProgress {
  /** The latest decomposition, and the position of its first node that has not begun. */
  readonly tree: TaskTree;
  readonly next: number;
  /** The goals that its unfinished roots stand for, in order. */
  readonly roots: readonly string[];
  /** The goals whose tasks are done, and the objects that were chosen for the parameters of the problem's tasks. */
  readonly done: readonly string[];
  readonly values: Readonly<Record<string, string>>;
}

/** What cognition keeps during an episode, besides the paper's seven fields. */
export interface WorkingMemory
  extends Pick<EpisodeResult, "alsoMet" | "actions" | "failedActions" | "probes" | "changed"> {
  /** The facts of the world's last reply, and whether that ended the episode. */
  readonly observed: State;
  readonly done: boolean;
  /** The steps that the world would take now, if it says. */
  readonly applicable?: readonly string[];
  /** The steps that went wrong for no reason that the model can state. Plans do without them if they can. */
  readonly avoided?: readonly string[];
  /** Present in a task with time. */
  readonly clock?: EpisodeClock;
  /** Present once it has planned for a task. */
  readonly tasks?: TaskProgress;
  /** The world as it was before the last action. */
  readonly previous: State;
  /** Whether it waits for new goals when there is nothing to do. */
  readonly persistent: boolean;
  readonly inbox: readonly GoalRequest[];
  /** What it has heard and not yet interpreted, and what it will say at its next Act. */
  readonly heard: readonly Message[];
  readonly outbox: readonly Message[];
  /** What its actions have cost. */
  readonly spent: number;
  /** The goals that were dropped, which no pattern may raise again until it has once ceased to. */
  readonly dismissed: readonly string[];
  /** For each surprise, a number that stands for the step and the state. */
  readonly surprises: readonly number[];
  /** The atoms that its steps were to set, under `informed` expectations. */
  readonly effects: readonly string[];
  /** What goals were last selected from: the world's hash, and the planner and model as `means`. */
  readonly selection: {
    readonly world: number;
    readonly spent: number;
    readonly means: string;
    readonly goals: readonly string[];
  } | null;
  /** Whether the next Act should only wait, so that a change from outside is not put down to a step. */
  readonly holdsStill: boolean;
  /** The last cycle in which Intend and Plan were run a second time. */
  readonly rethought: number;
  /** The problem's goals that have been withdrawn, and the goals of any kind that Interpret has yet to drop for that reason. */
  readonly withdrawn?: readonly string[];
  readonly withdrawing?: readonly string[];
  /** Why it cannot go on, once that is so. */
  readonly stuck: string | null;
}

/** A failed expectation or an opportunity, with the explanations that have yet to be tried on it. */
export interface MetaTrigger {
  readonly event: number;
  readonly expectation: string;
  readonly bindings: Bindings;
  /** The mental action at which it arose. */
  readonly at: { readonly event: number; readonly phase: Phase };
  readonly rivals: readonly MetaExplanation[];
}

/** One step of a meta goal's plan: a meta action, by name, and its arguments. */
export interface MetaStep {
  readonly action: string;
  readonly args: readonly string[];
}

/** A goal on the meta level's agenda, and how far its plan has got. */
export interface MetaGoal extends MetaExplanation {
  /** The event that formulated it, and its latest. */
  readonly id: number;
  readonly event: number;
  readonly text: string;
  /** The Meta-XP and what it blames. Two goals with one subject would do the same work. */
  readonly subject: string;
  /** The version of the model when it was formulated. */
  readonly version: number;
  /** The failures that it is to mend. */
  readonly failures: readonly MetaTrigger[];
  /** The steps still to do, once it has a plan. */
  readonly steps: readonly MetaStep[] | null;
}

/** What the meta level keeps during an episode. */
export interface MetaMemory {
  readonly goals: readonly MetaGoal[];
  /** The subjects whose plan ran without helping, with the version of the model that it left unchanged. */
  readonly unhelpful: Readonly<Record<string, number>>;
  /** What meta actions have noted for later. */
  readonly notes: Readonly<Record<string, unknown>>;
}

/** All of an agent's state within an episode, as one immutable value. What it has learned is its `Knowledge`. */
export interface AgentState {
  readonly mental: MentalState;
  readonly working: WorkingMemory;
  readonly meta: MetaMemory;
  readonly cycle: number;
  /** The phase under way, or between steps the next one. */
  readonly phase: Phase;
}

export const BLANK_AGENT: AgentState = {
  mental: BLANK,
  working: {
    observed: BLANK.world,
    done: false,
    previous: BLANK.world,
    persistent: false,
    inbox: [],
    heard: [],
    outbox: [],
    alsoMet: 0,
    actions: 0,
    failedActions: 0,
    probes: 0,
    spent: 0,
    changed: [],
    dismissed: [],
    surprises: [],
    effects: [],
    selection: null,
    holdsStill: false,
    rethought: 0,
    stuck: null,
  },
  meta: { goals: [], unhelpful: {}, notes: {} },
  cycle: 0,
  phase: "perceive",
};

/** The state at the start of an episode. */
export function freshState(world: State, observed: State): AgentState {
  const working = { ...BLANK_AGENT.working, observed, previous: observed };
  return { ...BLANK_AGENT, mental: Object.freeze({ ...BLANK, world }), working, cycle: 1 };
}

/** Working memory once the world has replied. Each cycle changes these fields, so its `world` event stands for their patches. */
export function afterReply(
  working: WorkingMemory,
  { step, probe, cost = 1, applicable }: EventData["world"],
  observed: State,
): WorkingMemory {
  const next = { ...working, observed };
  if (applicable ?? working.applicable) next.applicable = applicable;
  if (step) {
    next.actions++;
    next.spent = ARITHMETIC["+"](next.spent, cost);
    if (probe) next.probes++;
  }
  return next;
}
