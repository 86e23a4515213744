import type { State } from "../../logic/state.js";
import { argsOf, fluentText, type Reading } from "../../logic/valuation.js";
import { fluent, substituteFluent } from "../../pddl/expressions.js";
import { namesOf } from "../../pddl/formulas.js";
import { sum } from "../../support/collections.js";
import { listOf } from "../../support/prose.js";
import { tellValue } from "../../trace/value-sentences.js";
import type { Attempt } from "../attempt.js";
import type { Mind } from "../mind.js";
import { withPlenty } from "../model-views.js";
import { type Resource, SELF, type Supply } from "../settings.js";
import { compares, mayBeSame } from "./forms.js";

/** More of a supply than any plan needs. */
const PLENTY = 1e9;

export function isSupply(resource: Resource): resource is Supply {
  return "fluent" in resource;
}

/** The values that make up what an agent has of a supply. */
export function stockOf(supply: Supply, { self }: Mind, world: State): Reading[] {
  const own = substituteFluent(supply.fluent, new Map([[SELF, self]]));
  return world.valuation.readings([own.name]).filter((each) => mayBeSame(own, fluent(each.name, argsOf(each))));
}

/** How much of a supply the model says that some steps take, whatever they put back. They need not apply. */
export function amountTaken(supply: Supply, steps: readonly string[], mind: Mind): number {
  let [world, taken] = [mind.state.world, 0];
  for (const step of steps) {
    const next = mind.dynamics.force(world, mind.stepOf(step));
    const drops = stockOf(supply, mind, world).map(({ name, key, value }) => value - next.valueAt(name, key));
    taken += sum(drops.filter((drop) => drop > 0));
    world = next;
  }
  return taken;
}

function planWithPlenty(goals: readonly string[], resources: readonly Resource[], mind: Mind): Promise<Attempt> {
  const { world } = mind.state;
  const supplies = resources.filter(isSupply);
  // The model no longer asks for them, but a goal, a rule or the condition of an effect still may.
  const plenty = supplies.flatMap((each) => stockOf(each, mind, world)).map((each) => ({ ...each, value: PLENTY }));
  const isMoot = (goal: string): boolean =>
    supplies.some((each) => compares(mind.lexicon.formula(goal), each.fluent)) && mind.holds(goal);
  return mind.attempt(
    goals.filter((goal) => !isMoot(goal)),
    "quick",
    withPlenty(mind.own, resources),
    world.valued(world.valuation.with(plenty)),
  );
}

/** The first of the resources, or else all of them, without the need for which some goals would have a plan. */
export async function shortageAmong<R extends Resource>(
  resources: readonly R[],
  goals: readonly string[],
  mind: Mind,
): Promise<readonly R[] | undefined> {
  for (const short of [...resources.map((each) => [each]), ...(resources.length > 1 ? [resources] : [])])
    if ((await planWithPlenty(goals, short, mind)).outcome === "plan") return short;
  return undefined;
}

/** A search that gave up proves nothing, but the hint is worth following first. */
export function tellShortage(short: readonly Resource[], isProved: boolean, company: string, mind: Mind): string {
  const stock = short.filter(isSupply).flatMap((each) => stockOf(each, mind, mind.state.world));
  const left = listOf(stock.map((each) => tellValue(fluentText(each), each.value)));
  return `there ${isProved ? "is" : "may be"} too little ${namesOf(short).join(" and ")} for it${company}${left && `: ${left}`}`;
}
