import type { State } from "../../logic/state.js";
import type { Goal, Plan } from "../../trace/mental-state.js";
import type { MentalAction, Mind } from "../mind.js";
import { isIrreversible } from "../protection.js";

function statusOf({ formula, status }: Goal, { episode, state }: Mind): Goal["status"] {
  if (episode.dynamics.holds(episode.formula(formula), state.world)) return "achieved";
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
    let statuses = state.agenda.map((goal) => statusOf(goal, mind));
    const met = new Set(state.agenda.filter((_, i) => statuses[i] === "achieved").map(({ formula }) => formula));
    const goalsMet = state.goals.length > 0 && state.goals.every((goal) => met.has(goal));
    const spent = state.plan !== null && isSpent(state.plan, mind, goalsMet);
    const givesUp = spent && !episode.faculties.settings.goalReasoning;
    if (givesUp) statuses = statuses.map((status) => (status === "pending" ? "unplanned" : status));
    const changed = statuses.flatMap((status, i) => (status === state.agenda[i].status ? [] : i));
    if (changed.length === 0 && !spent && !goalsMet) return;
    mind.update((draft) => {
      for (const i of changed.reverse()) {
        if (statuses[i] === "achieved" && !state.agenda[i].standing) draft.agenda.splice(i, 1);
        else {
          draft.agenda[i].status = statuses[i];
          if (statuses[i] === "unplanned") draft.agenda[i].reason = "its one plan ended without meeting it";
          else delete draft.agenda[i].reason;
        }
      }
      const left = state.goals.filter(
        (goal) => !met.has(goal) || state.agenda.some((each) => each.standing && each.formula === goal),
      );
      if (goalsMet || spent) draft.goals = [];
      else if (left.length < state.goals.length) draft.goals = left;
      if (spent) draft.plan = null;
    });
  },
};
