import { planCost } from "../../logic/cost.js";
import type { State } from "../../logic/state.js";
import { ARITHMETIC } from "../../pddl/expressions.js";
import { goalsWith } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";
import { operate } from "./operations.js";

export function budgetLeft({ settings: { budget }, working }: Mind): number {
  return budget === undefined ? Number.POSITIVE_INFINITY : ARITHMETIC["-"](budget, working.spent);
}

/** What the model says that some steps would cost from here. */
export function costOfSteps(steps: readonly string[], mind: Mind): number {
  const parsed = steps.map((step) => mind.stepOf(step));
  return planCost(parsed, mind.dynamics, mind.problem, mind.state.world);
}

export function canAfford(steps: readonly string[], mind: Mind): boolean {
  return mind.settings.budget === undefined || costOfSteps(steps, mind) <= budgetLeft(mind);
}

export function tellOverspending(what: string, cost: number, mind: Mind): string {
  return `${what} would cost ${cost}, and ${budgetLeft(mind)} of the budget is left`;
}

/** Why the budget rules out a probe, if it does. It must also cover meeting the goals afterwards, where a plan can. */
export async function objectionToProbe(steps: readonly string[], mind: Mind): Promise<string | undefined> {
  if (mind.settings.budget === undefined) return undefined;
  if (!canAfford(steps, mind)) return tellOverspending("its experiment", costOfSteps(steps, mind), mind);
  const after = (taken: readonly string[]): State =>
    taken.reduce((world, step) => mind.dynamics.force(world, mind.stepOf(step)), mind.state.world);
  const goals = goalsWith(mind.state, "pending", "achieved");
  // The last step is the test, so it may well be refused.
  for (const end of [after(steps), after(steps.slice(0, -1))]) {
    if (goals.every((goal) => mind.holds(goal, end))) continue;
    const onward = await mind.attempt(goals, "quick", mind.own, end);
    const cost = ARITHMETIC["+"](costOfSteps(steps, mind), onward.outcome === "plan" ? onward.cost : 0);
    if (cost > budgetLeft(mind)) return tellOverspending("its experiment and then the goals", cost, mind);
  }
  return undefined;
}

/** Drops a plan whose next step would pass the budget, whoever made it, and suspends the goals that it served. */
export function keepToBudget(mind: Mind): void {
  const { plan, goals } = mind.state;
  const next = plan?.steps.slice(plan.done, plan.done + 1);
  if (!plan || !next || canAfford(next, mind)) return;
  const reason = tellOverspending(`the next step, ${next[0]},`, costOfSteps(next, mind), mind);
  const served = plan.probe ? [] : goalsWith(mind.state, "pending").filter((goal) => goals.includes(goal));
  for (const goal of served)
    operate(mind, { operation: "suspend", goal, obstacle: "budget", reason }, mind.store.planEvent);
  if (mind.state.plan) mind.store.set("plan", null);
  const { selection } = mind.working;
  // Selection sees only a plan's total, and would resume them at once.
  if (selection && served.length > 0)
    mind.store.note("selection", {
      ...selection,
      world: mind.state.world.hash,
      spent: mind.working.spent,
      goals: goalsWith(mind.state, "pending"),
    });
}
