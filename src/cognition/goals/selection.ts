import { Query } from "../../logic/query.js";
import { clausesOf } from "../../pddl/clauses.js";
import { freeVariables, untyped } from "../../pddl/formulas.js";
import { obtain, sum } from "../../support/collections.js";
import type { PlanResult } from "../../trace/inputs.js";
import { type Goal, goalsWith } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";
import type { CountedResource, Supply } from "../settings.js";
import { type Resource, SELF } from "../settings.js";
import { budgetLeft } from "./budget.js";
import { hasForm } from "./forms.js";
import { operate } from "./operations.js";
import { amountTaken, isSupply, shortageAmong, stockOf, tellShortage } from "./supplies.js";

type Shortage = { readonly obstacle: "resource" | "budget"; readonly reason: string };
type SoloPlan = Extract<PlanResult, { outcome: "plan" }>;

const queries = new WeakMap<CountedResource, Query>();

function unitsOf(resource: CountedResource, mind: Mind): number {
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

/** What has changed since goals were last selected: the model, the world, or else the agenda. */
function newsSinceSelection(mind: Mind): number | undefined {
  const { store, working, state, knowledge } = mind;
  const last = working.selection;
  const repair = knowledge.versions.at(-1)?.event;
  if (last && last.means !== meansOf(mind) && repair !== undefined) return repair;
  return store.authorOf(last && last.world !== state.world.hash ? "world" : "agenda");
}

function needs(goal: Goal, { spentOn }: Resource, { lexicon }: Mind): boolean {
  return spentOn !== undefined && hasForm(lexicon.formula(goal.formula), spentOn);
}

/** The steps and cost of a plan for each goal alone, if it has one. */
async function soloPlans(goals: readonly Goal[], mind: Mind): Promise<Map<Goal, SoloPlan>> {
  const plans = new Map<Goal, SoloPlan>();
  for (const goal of goals) {
    const result = await mind.attempt([goal.formula], "quick");
    if (result.outcome === "plan") plans.set(goal, result);
  }
  return plans;
}

/** By priority; then by benefit over the share of the short supplies that a goal takes; then by benefit over its plan's cost. */
function ranked(
  goals: readonly Goal[],
  plans: ReadonlyMap<Goal, SoloPlan>,
  short: readonly Supply[],
  mind: Mind,
): Goal[] {
  const shareOf = (supply: Supply, { steps }: SoloPlan): number =>
    amountTaken(supply, steps, mind) / (sum(stockOf(supply, mind, mind.state.world).map(({ value }) => value)) || 1);
  const rated = goals.map((goal) => {
    const plan = plans.get(goal);
    if (!plan) return { goal, thrift: -1, worth: -1 };
    const per = (price: number): number => (goal.benefit ?? 1) / Math.max(price, Number.EPSILON);
    const share = sum(short.filter((each) => needs(goal, each, mind)).map((each) => shareOf(each, plan)));
    return { goal, thrift: short.length > 0 ? per(share) : 0, worth: per(plan.cost) };
  });
  rated.sort((a, b) => b.goal.priority - a.goal.priority || b.thrift - a.thrift || b.worth - a.worth);
  return rated.map(({ goal }) => goal);
}

function canRefill({ unit }: CountedResource, { own }: Mind): boolean {
  return own.operators.flatMap(clausesOf).some(({ positive, atom }) => positive && atom.predicate === unit.predicate);
}

/** Some goals with those that are met, which a plan must keep. */
function withAchieved(goals: readonly Goal[], agenda: readonly Goal[]): string[] {
  return agenda.filter((each) => each.status === "achieved" || goals.includes(each)).map(({ formula }) => formula);
}

/** Keeps the best goals that the resources and the budget allow. It suspends the others, and resumes any that now fit. */
export async function select(mind: Mind): Promise<void> {
  const { state, settings } = mind;
  const rivals = rivalsIn(mind);
  const news = newsSinceSelection(mind);
  mind.store.recorder.occasion = news;
  const needing = (goals: readonly Goal[], resource: Resource): number =>
    goals.filter((goal) => needs(goal, resource, mind)).length;
  const planFor = (goals: readonly Goal[]): Promise<PlanResult> =>
    mind.attempt(withAchieved(goals, state.agenda), "full");
  const scarce = mind.told.resources
    .flatMap((resource) => (isSupply(resource) ? [] : { resource, units: unitsOf(resource, mind) }))
    .filter(({ resource, units }) => needing(rivals, resource) > units);
  // Only a plan can tell whether a supply will do, since the way takes some too, and there may be more to fetch.
  const supplies = mind.told.resources.filter(isSupply).filter((each) => needing(rivals, each) > 0);
  const whole = supplies.length > 0 ? await planFor(rivals) : undefined;
  const rationed = whole?.outcome === "plan" ? [] : supplies;
  const left = budgetLeft(mind);
  const hasChoice = settings.budget !== undefined || rationed.length > 0 || scarce.some(({ units }) => units > 0);
  const plans = await soloPlans(hasChoice ? rivals : [], mind);
  const kept: Goal[] = [];
  const planWith = async (goal: Goal): Promise<PlanResult> =>
    whole && kept.length + 1 === rivals.length ? whole : planFor([...kept, goal]);
  const shortageOf = async (goal: Goal): Promise<Shortage | undefined> => {
    const short = scarce.find(({ resource, units }) => needs(goal, resource, mind) && needing(kept, resource) >= units);
    if (short && !(canRefill(short.resource, mind) && (await planWith(goal)).outcome === "plan"))
      return {
        obstacle: "resource",
        reason: `there is ${short.resource.name} for only ${short.units} of the goals that need it`,
      };
    if (settings.budget === undefined && rationed.length === 0) return void kept.push(goal);
    const result = await planWith(goal);
    if (result.outcome === "plan" && result.cost <= left) return void kept.push(goal);
    if (result.outcome === "plan")
      return {
        obstacle: "budget",
        reason: `with it the plan would cost ${result.cost}, and ${left} of the budget is left`,
      };
    const wanted = rationed.filter((each) => needs(goal, each, mind));
    const lacking = await shortageAmong(wanted, withAchieved([...kept, goal], state.agenda), mind);
    const isRival = kept.length > 0 && plans.has(goal);
    if (lacking) {
      const company = isRival ? " besides the goals that are worth more" : "";
      return { obstacle: "resource", reason: tellShortage(lacking, result.outcome === "unsolvable", company, mind) };
    }
    // One that fails by itself goes on to Plan, which will say why.
    return isRival && settings.budget !== undefined
      ? { obstacle: "budget", reason: "it does not go with the goals that are worth more" }
      : undefined;
  };
  for (const goal of ranked(rivals, plans, rationed, mind)) {
    const shortage = await shortageOf(goal);
    if (shortage && goal.status === "pending") operate(mind, { operation: "suspend", goal: goal.formula, ...shortage });
    if (!shortage && goal.status === "suspended")
      operate(mind, { operation: "resume", goal: goal.formula, reason: "it can be afforded now" }, news);
  }
  mind.store.note("selection", {
    world: state.world.hash,
    spent: mind.working.spent,
    means: meansOf(mind),
    goals: goalsWith(mind.state, "pending"),
  });
}
