import { State } from "../logic/state.js";
import { type Atom, atom } from "../pddl/syntax.js";
import type { TaskTree } from "../pddl/task-tree.js";
import type { Phase } from "./phases.js";

export type { Phase };

/**
 * What keeps a goal from a plan: the `model` has none, it is in `conflict` with other goals, a `resource` or the `budget` is short, the `search` gave up, or
 * the planner kept making `invalid-plans`.
 */
export type GoalObstacle = "model" | "conflict" | "resource" | "budget" | "search" | "invalid-plans";

/** A goal on the agenda. Its formula, as PDDL text, is also its name. */
export interface Goal {
  readonly formula: string;
  /**
   * `rejected`: achieving it would destroy a protected goal. `unplanned`: no plan was found. `lost`: it held once, and
   * no action can restore it. `suspended`: it is set aside for now. `delegated`: another agent has been asked.
   */
  readonly status: "pending" | "achieved" | "rejected" | "unplanned" | "lost" | "suspended" | "delegated";
  readonly priority: number;
  /** A problem's goals must still hold at its end, so they stay on the agenda. Others leave it once achieved. */
  readonly standing: boolean;
  /** Present if one of the agent's own patterns raised it. */
  readonly raised?: true;
  /** What it is worth, where not all goals can be afforded. 1 if absent. */
  readonly benefit?: number;
  /** Its monitor: it is dropped when this condition stops holding. */
  readonly while?: string;
  /** The goal that it was before it was changed. */
  readonly origin?: string;
  /** The agent that it is being done for. */
  readonly requester?: string;
  /** The agents that refused it or did not deliver. */
  readonly declined?: readonly string[];
  /** Why it has its status, or why the agent formed it, in words and as a kind. */
  readonly reason?: string;
  readonly obstacle?: GoalObstacle;
  /** While it is delegated: to whom, and the cycle after which it is taken back. */
  readonly helper?: string;
  readonly deadline?: number;
}

/** The same goal with a new status, and without what belonged to the old one. */
export function withStatus(goal: Goal, status: Goal["status"]): Goal {
  if (goal.reason === undefined) return { ...goal, status };
  const { reason: _reason, obstacle: _obstacle, helper: _helper, deadline: _deadline, ...rest } = goal;
  return { ...rest, status };
}

/** The steps that the agent is following. */
export interface Plan {
  /** In a task with time they are its happenings: starts, ends such as `(move:end a b)`, and timed literals such as `(at:10)`. */
  readonly steps: readonly string[];
  /** In a task with time: when each was planned for. */
  readonly times?: readonly number[];
  /** How many steps have been taken. */
  readonly done: number;
  /** Present if the plan is for learning, and says what it should find out. */
  readonly probe?: string;
  /** Present if the plan is a goal to find out: the unknown facts that it should bring into sight. */
  readonly seeks?: readonly string[];
  /** In an open world a plan is one leg of the way to its goal. This says what the leg is for. */
  readonly leg?: string;
  /** Present if the plan does tasks. Its first steps are the actions of the `tree` from the node `from` on. */
  readonly tasks?: {
    readonly tree: TaskTree;
    readonly from: number;
    /** If it mends an earlier plan: the highest task that had to be decomposed again. */
    readonly redone?: string;
  };
}

const TASK_MARK = ":task";

/** A goal that is a task has this for its formula, with `(deliver p dock)` as `(:task deliver p dock)`. No state makes it true. */
export function taskGoalOf({ predicate, args }: Pick<Atom, "predicate" | "args">): Atom {
  return atom(TASK_MARK, predicate, ...args);
}

export function isTaskGoal(formula: string): boolean {
  return formula.startsWith(`(${TASK_MARK} `);
}

/**
 * A difference between what the model predicted and what was seen: a `change` in the state, the `refusal` of a step
 * thought possible, or the `acceptance` of one thought impossible.
 */
export interface Discrepancy {
  readonly kind: "change" | "refusal" | "acceptance";
  /** True, though expected to be false. */
  readonly added: readonly string[];
  /** False, though expected to be true. */
  readonly deleted: readonly string[];
}

/** Another agent's action or an event of nature, and the unexpected atoms that it accounts for. */
export interface Explanation {
  readonly event: string;
  /** False if it was inferred from its effects. */
  readonly seen: boolean;
  readonly accountsFor: readonly string[];
  /** Present if it is an outcome of the agent's own step that `chance` may have, or an `event` that it has learned of. */
  readonly learned?: "chance" | "event";
}

/** The noise in a function's readings: their standard deviation, and how many of them that rests on. */
export interface ReadingNoise {
  readonly deviation: number;
  readonly readings: number;
}

/** A step that has not taken the time that the model gives it. */
export interface OffTime {
  readonly step: string;
  readonly expected: number;
  readonly elapsed: number;
  readonly isRunning: boolean;
}

/** What the agent did in its last Act. */
export interface LastAction {
  /** Null if the agent waited. If a step ended meanwhile, it is that end, such as `(move:end a b)`. */
  readonly step: string | null;
  readonly probe: boolean;
  /** Whether the world accepted it, where the world says. */
  readonly ok?: boolean;
  /** What others were seen to do meanwhile. */
  readonly others: readonly string[];
  /** The unforeseen changes that followed, and that its expectations do not cover. */
  readonly overlooked?: readonly string[];
  /** The facts that were in sight for the first time, and not as it had supposed. They are no surprise. */
  readonly discovered?: readonly string[];
  /** The facts that changed while they were out of sight, and are not put down to this step. */
  readonly unseen?: readonly string[];
  /** The facts that one look reported wrongly, as further looks showed. */
  readonly misread?: readonly string[];
  /** The facts that timed literals changed, or the undoing of a step that did not end. They are no surprise. */
  readonly aside?: readonly string[];
  /** The step's duration, if it reads that. */
  readonly duration?: number;
  /** The running steps that failed or were cancelled. */
  readonly failed?: readonly string[];
  readonly cancelled?: string;
  readonly offTime?: readonly OffTime[];
  /** Each `over all` or `at end` condition, as a step such as `(move:during a b)`, that the model has just been wrong about. */
  readonly misjudged?: readonly string[];
  /** The functions whose values went up and down from one look to the next, where that is news. */
  readonly unsteady?: Readonly<Record<string, ReadingNoise>>;
}

/** The seven fields of a mental state (Cox et al., section 3.1). It is immutable. */
export interface MentalState {
  /** The formulas of the goals committed to. */
  readonly goals: readonly string[];
  readonly agenda: readonly Goal[];
  readonly plan: Plan | null;
  readonly world: State;
  readonly discrepancies: readonly Discrepancy[];
  readonly explanations: readonly Explanation[];
  readonly lastAction: LastAction | null;
}

export const BLANK: MentalState = Object.freeze({
  goals: [],
  agenda: [],
  plan: null,
  world: State.of([]),
  discrepancies: [],
  explanations: [],
  lastAction: null,
});

/** Whether Plan has given it up, until something changes. */
export function isSetAside({ status }: Goal): boolean {
  return status === "rejected" || status === "unplanned";
}

/** The formulas of the goals that have any of these statuses, in the agenda's order. */
export function goalsWith({ agenda }: MentalState, ...statuses: Goal["status"][]): string[] {
  return agenda.filter(({ status }) => statuses.includes(status)).map(({ formula }) => formula);
}

/** The unexpected atoms of a discrepancy that no explanation accounts for. */
export function unexplained({ added, deleted }: Discrepancy, explanations: readonly Explanation[]): string[] {
  return [...added, ...deleted].filter((fact) => !explanations.some(({ accountsFor }) => accountsFor.includes(fact)));
}

/** The world as the agent expected to find it. */
export function expectedIn({ world, discrepancies }: MentalState): State {
  return discrepancies.reduce((state, { added, deleted }) => state.with(deleted, added), world);
}
