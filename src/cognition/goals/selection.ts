import { Query } from "../../logic/query.js";
import { clausesOf } from "../../pddl/clauses.js";
import { freeVariables, matchesLiteral, untyped } from "../../pddl/formulas.js";
import { obtain } from "../../support/collections.js";
import type { PlanResult } from "../../trace/inputs.js";
import { type Goal, goalsWith } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";
import { type Resource, SELF } from "../settings.js";
import { operate } from "./operations.js";

type Shortage = { readonly obstacle: "resource" | "budget"; readonly reason: string };

const queries = new WeakMap<Resource, Query>();

function unitsOf(resource: Resource, mind: Mind): number {
  const { state } = mind;
  const { unit } = resource;
  const query = obtain(
    queries,
    resource,
    () => new Query(unit, untyped([SELF]), untyped(freeVariables(unit).filter((name) => name !== SELF))),
  );
  return query.solutions(mind.dynamics.scene(state.world), [mind.self]).length;
}

/** A new planner or a repaired model may put other costs on the same goals. */
function meansOf({ deliberation, knowledge }: Mind): string {
  return `${deliberation.method.name} ${knowledge.versions.length}`;
}

/** The goals that compete for what is scarce. One that the user suspended does not. */
function rivalsIn({ state }: Mind): Goal[] {
  return state.agenda.filter(({ status, obstacle }) => status === "pending" || (status === "suspended" && obstacle));
}

/** Whether something is scarce, and the goals or the means have changed since goals were last selected. */
export function mustSelect(mind: Mind): boolean {
  const { state } = mind;
  const {
    settings,
    told: { resources },
  } = mind;
  if (!settings.goalReasoning || (settings.budget === undefined && !resources.some(({ spentOn }) => spentOn)))
    return false;
  const [last, rivals] = [mind.working.selection, rivalsIn(mind)];
  const selected = new Set(last?.goals);
  if (rivals.some(({ formula, status }) => status === "pending" && !selected.has(formula))) return true;
  if (rivals.length > 0 && last?.means !== meansOf(mind)) return true;
  const kept = rivals.filter(({ status }) => status === "pending").length;
  return (
    rivals.length > 0 &&
    !state.plan &&
    (last?.world !== state.world.hash || last.spent !== mind.working.spent || selected.size !== kept)
  );
}

/** The benefit of each goal over the cost of a plan for it alone. One with no plan has none. */
async function worthOf(goals: readonly Goal[], mind: Mind): Promise<Map<Goal, number>> {
  const worth = new Map<Goal, number>();
  for (const goal of goals) {
    const result = await mind.attempt([goal.formula], "quick");
    if (result.outcome === "plan") worth.set(goal, (goal.benefit ?? 1) / Math.max(result.cost, Number.EPSILON));
  }
  return worth;
}

function canRefill({ unit }: Resource, { own }: Mind): boolean {
  return own.operators.flatMap(clausesOf).some(({ positive, atom }) => positive && atom.predicate === unit.predicate);
}

/** Keeps the best goals that the resources and the budget allow. It suspends the others, and resumes any that now fit. */
export async function select(mind: Mind): Promise<void> {
  const { state } = mind;
  const {
    settings,
    told: { resources },
  } = mind;
  const rivals = rivalsIn(mind);
  const needs = (goal: Goal, { spentOn }: Resource): boolean =>
    spentOn !== undefined && matchesLiteral(spentOn, mind.lexicon.formula(goal.formula));
  const scarce = resources
    .map((resource) => ({
      resource,
      units: unitsOf(resource, mind),
      wanted: rivals.filter((goal) => needs(goal, resource)).length,
    }))
    .filter(({ units, wanted }) => wanted > units);
  const left = (settings.budget ?? Number.POSITIVE_INFINITY) - mind.working.spent;
  const hasChoice = settings.budget !== undefined || scarce.some(({ units }) => units > 0);
  const worth = hasChoice ? await worthOf(rivals, mind) : new Map<Goal, number>();
  const ranked = rivals.toSorted((a, b) => b.priority - a.priority || (worth.get(b) ?? -1) - (worth.get(a) ?? -1));
  const kept: Goal[] = [];
  const planWith = (goal: Goal): Promise<PlanResult> => {
    const together = state.agenda.filter((each) => each.status === "achieved" || each === goal || kept.includes(each));
    return mind.attempt(
      together.map(({ formula }) => formula),
      "full",
    );
  };
  const shortageOf = async (goal: Goal): Promise<Shortage | undefined> => {
    const short = scarce.find(
      ({ resource, units }) => needs(goal, resource) && kept.filter((each) => needs(each, resource)).length >= units,
    );
    if (short && !(canRefill(short.resource, mind) && (await planWith(goal)).outcome === "plan"))
      return {
        obstacle: "resource",
        reason: `there is ${short.resource.name} for only ${short.units} of the goals that need it`,
      };
    if (settings.budget === undefined) return void kept.push(goal);
    const result = await planWith(goal);
    if (result.outcome === "plan" && result.cost <= left) return void kept.push(goal);
    if (result.outcome === "plan")
      return {
        obstacle: "budget",
        reason: `with it the plan would cost ${result.cost}, and ${left} of the budget is left`,
      };
    // One that fails by itself goes on to Plan, which will say why.
    const isRival = kept.length > 0 && worth.has(goal);
    return isRival ? { obstacle: "budget", reason: "it does not go with the goals that are worth more" } : undefined;
  };
  const cause = mind.store.authorOf("agenda");
  for (const goal of ranked) {
    const shortage = await shortageOf(goal);
    if (shortage && goal.status === "pending")
      operate(mind, { operation: "suspend", goal: goal.formula, ...shortage }, cause);
    if (!shortage && goal.status === "suspended")
      operate(
        mind,
        { operation: "resume", goal: goal.formula, reason: "it can be afforded now" },
        mind.store.authorOf("world"),
      );
  }
  mind.store.note("selection", {
    world: state.world.hash,
    spent: mind.working.spent,
    means: meansOf(mind),
    goals: goalsWith(mind.state, "pending"),
  });
}
