import type { MetaGoal } from "../trace/agent-state.js";

/** Intend: commits to every goal that still has work to do, the newest first, since an older one may be waiting on it. */
export function intendMetaGoals(goals: readonly MetaGoal[]): MetaGoal[] {
  return goals.filter(({ steps }) => steps?.length !== 0).reverse();
}
