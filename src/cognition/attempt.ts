import type { TaskProgress } from "../trace/agent-state.js";
import type { PlanResult } from "../trace/inputs.js";

export type Effort = "full" | "quick";

/** A planner's answer, with the events behind it. */
export type Attempt = PlanResult & {
  /** How many of its steps can be taken before chance has to be reckoned with again, if not all. */
  readonly sure?: number;
  /** The last invalid plan, if every one was invalid. That counts as giving up. */
  readonly invalid?: number;
  /** The event in which an arbiter chose who was to plan. */
  readonly decision?: number;
  /** For a plan that does tasks: their decomposition, and the task from which an earlier one was mended. */
  readonly tasks?: { readonly progress: TaskProgress; readonly redone?: string };
};
