import type { State } from "../../logic/state.js";
import type { Goal, MentalState, Plan } from "../../trace/mental-state.js";
import type { Episode } from "../episode.js";
import type { MentalAction, Mind } from "../mind.js";
import { isIrreversible } from "../protection.js";

function statusOf({ formula, status }: Goal, episode: Episode, state: MentalState): Goal["status"] {
  if (episode.dynamics.holds(episode.formula(formula), state.world)) return "achieved";
  if (status === "pending") return status;
  if (status === "achieved") return isIrreversible(episode, formula, state) ? "lost" : "pending";
  // What stood in a goal's way may be gone.
  const disturbed =
    episode.faculties.settings.goalReasoning && state.discrepancies.some(({ kind }) => kind === "change");
  return disturbed && status !== "lost" ? "pending" : status;
}

function stillWorks({ steps, done }: Plan, { episode, state }: Mind): boolean {
  let world: State | undefined = state.world;
  for (const step of steps.slice(done)) world = world && episode.dynamics.next(world, step);
  const end = world;
  return end !== undefined && state.goals.every((goal) => episode.dynamics.holds(episode.formula(goal), end));
}

function isSpent(plan: Plan, mind: Mind, goalsMet: boolean): boolean {
  if (plan.done === plan.steps.length) return true;
  const surprised =
    plan.done > 0 && mind.state.discrepancies.length > 0 && mind.episode.faculties.settings.goalReasoning;
  return plan.probe ? surprised : goalsMet || (surprised && !stillWorks(plan, mind));
}

/** Notes which goals hold, and lets go of a plan that has ended or can no longer work. */
export const evaluate: MentalAction = {
  name: "evaluate",
  phase: "evaluate",
  reads: ["world", "discrepancies", "agenda"],
  run(mind) {
    const { state, episode } = mind;
    const isMet = (goal: string): boolean => episode.dynamics.holds(episode.formula(goal), state.world);
    const goalsMet = state.goals.length > 0 && state.goals.findLast((goal) => !isMet(goal)) === undefined;
    const spent = state.plan !== null && isSpent(state.plan, mind, goalsMet);
    const givesUp = spent && !episode.faculties.settings.goalReasoning;
    const gone: string[] = [];
    mind.reviseAgenda((goal) => {
      const { formula, priority, standing } = goal;
      const status = statusOf(goal, episode, state);
      if (status === "pending" && givesUp)
        return { formula, status: "unplanned", priority, standing, reason: "its one plan ended without meeting it" };
      if (status !== "achieved" || standing)
        return status === goal.status ? goal : { formula, status, priority, standing };
      gone.push(formula);
      return null;
    });
    if (state.goals.length > 0 && (goalsMet || spent)) mind.set("goals", []);
    else if (gone.length > 0)
      mind.set(
        "goals",
        state.goals.filter((goal) => !gone.includes(goal)),
      );
    if (spent) mind.set("plan", null);
  },
};
