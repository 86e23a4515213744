import type { MetaAgenda, MetaGoal } from "./meta-goal.js";

/** Intend: commits to every goal that still has work to do, the newest first, since an older one may be waiting on it. */
export function intend(agenda: MetaAgenda): MetaGoal[] {
  return agenda.goals.filter(({ steps }) => steps?.length !== 0).reverse();
}
