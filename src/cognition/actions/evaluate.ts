import { atomOf } from "../../logic/state.js";
import { type Goal, isSetAside, type MentalState, type Plan, withStatus } from "../../trace/mental-state.js";
import { canAfford } from "../goals/budget.js";
import { monitorGoals } from "../goals/monitors.js";
import type { BuiltInAction, Mind } from "../mind.js";
import { stillWorks } from "../monitoring.js";
import { isIrreversible } from "../protection.js";
import { followTasks, forgetTasks } from "../tasks/follow-tasks.js";
import { isSpentInTime } from "../time/act-in-time.js";

function statusOf(goal: Goal, mind: Mind): Goal["status"] {
  const { formula, status, obstacle } = goal;
  if (status === "suspended" && !obstacle) return status;
  if (mind.holds(formula)) return "achieved";
  if (status === "pending") return status;
  if (status === "achieved") return isIrreversible(mind, formula) ? "lost" : "pending";
  // What stood in a goal's way may be gone.
  const disturbed =
    mind.settings.goalReasoning &&
    (mind.state.discrepancies.some(({ kind }) => kind === "change") || mind.state.lastAction?.discovered);
  return disturbed && isSetAside(goal) ? "pending" : status;
}

/** Whether the plan's last step did nothing, by bad luck. It is then simply taken again. */
function shouldRetryStep({ steps, done, times }: Plan, { state, previous, settings }: Mind): boolean {
  return (
    !times &&
    settings.goalReasoning &&
    state.explanations.some(({ learned, event }) => learned === "chance" && event === steps[done - 1]) &&
    state.world.equals(previous)
  );
}

function isSpent(plan: Plan, mind: Mind, goalsMet: boolean): boolean {
  if (mind.working.clock) return isSpentInTime(plan, mind, mind.working.clock, goalsMet);
  if (plan.done === plan.steps.length) return true;
  const { discrepancies, lastAction } = mind.state;
  const surprised = (discrepancies.length > 0 || lastAction?.discovered !== undefined) && mind.settings.goalReasoning;
  if (plan.seeks)
    return (
      surprised ||
      plan.seeks.some((each) => (each[0] === "(" ? !mind.senses.isUnknown(atomOf(each)) : mind.senses.hasSeen(each)))
    );
  // A probe that has yet to start was chosen in the light of this surprise.
  return plan.probe ? surprised && plan.done > 0 : goalsMet || (surprised && !stillWorks(plan, mind));
}

/** Steps that were taken again may have used up what the rest needs. The goals are then selected anew. */
function isOverBudget(mind: Mind): boolean {
  const { plan } = mind.state;
  const { goalReasoning, budget } = mind.settings;
  return goalReasoning && budget !== undefined && plan !== null && !canAfford(plan.steps.slice(plan.done), mind);
}

/** A goal that held from the first is put down to its request, and all else to the last step and its outcome. */
function ascribeChanges(mind: Mind, before: MentalState): void {
  const { store, state, previous } = mind;
  const statuses = new Map(state.agenda.map(({ formula, status }) => [formula, status]));
  const moved = before.agenda.filter(({ formula, status }) => statuses.get(formula) !== status);
  const sources = moved.map(({ formula }) => store.goals.of(formula)?.latest);
  const wasMet = ({ formula }: Goal): boolean => mind.holds(formula) && mind.holds(formula, previous);
  if (state.plan === before.plan && moved.every(wasMet)) store.ascribe(sources);
  else {
    const surprise = state.discrepancies.length > 0 ? store.authorOf("discrepancies") : undefined;
    store.ascribe([store.sighting ?? surprise ?? store.worldEvent, surprise, ...sources]);
  }
}

/** Notes which goals hold, and lets go of a plan that has ended or can no longer work. */
export const evaluate: BuiltInAction = {
  name: "evaluate",
  phase: "evaluate",
  reads: ["world", "discrepancies", "agenda"],
  run(mind) {
    if (mind.working.tasks) followTasks(mind, mind.working.tasks);
    monitorGoals(mind);
    const { state } = mind;
    const goalsMet = state.goals.length > 0 && state.goals.findLast((goal) => !mind.holds(goal)) === undefined;
    const slipped = state.plan !== null && state.explanations.length > 0 && shouldRetryStep(state.plan, mind);
    if (slipped) mind.store.change([{ op: "replace", path: ["plan", "done"], value: state.plan.done - 1 }]);
    const spent = state.plan !== null && ((!slipped && isSpent(state.plan, mind, goalsMet)) || isOverBudget(mind));
    const givesUp = spent && !mind.settings.goalReasoning;
    const gone: string[] = [];
    mind.store.reviseAgenda((goal) => {
      const status = statusOf(goal, mind);
      if (status === "pending" && givesUp)
        return { ...goal, status: "unplanned", reason: "its one plan ended without meeting it" };
      if (status !== "achieved" || goal.standing) return status === goal.status ? goal : withStatus(goal, status);
      gone.push(goal.formula);
      if (!goal.origin) mind.store.count("alsoMet");
      return null;
    });
    if (gone.length > 0) {
      mind.store.reviseAgenda((goal) => (goal.obstacle === "conflict" ? withStatus(goal, "pending") : goal));
      forgetTasks(mind, gone);
    }
    if (state.goals.length > 0 && ((goalsMet && !state.plan?.times) || spent)) mind.store.set("goals", []);
    else if (gone.length > 0)
      mind.store.set(
        "goals",
        state.goals.filter((goal) => !gone.includes(goal)),
      );
    if (spent) mind.store.set("plan", null);
    if (mind.state !== state) ascribeChanges(mind, state);
    // What is safe goes first, and then the risks of the rest are weighed.
    if (spent && mind.settings.risk !== 0 && mind.settings.goalReasoning)
      mind.store.reviseAgenda((goal) => (goal.status === "rejected" ? withStatus(goal, "pending") : goal));
  },
};
