// The goals that an agent forms for itself in an open world: to stay alive, to earn each reward, and to stock up for those.

import { sum } from "../support/collections.js";
import { atLeast, isMet, nearTo, printNeed } from "./local-state.js";
import { ENTER } from "./local-transition.js";
import { drainOf, harmfulOf, harmsBy, isStock, madeKinds, type OpenModel, type StepRule } from "./open-model.js";
import { taking } from "./planning/legs.js";
import { type Course, CoursePlanner } from "./planning/means-ends.js";
import type { MapOutlook } from "./planning/outlook.js";

/** A goal, with why it is one and how to pursue it. */
export interface OwnGoal {
  readonly formula: string;
  readonly priority: number;
  readonly reason: string;
  course(): Course | undefined;
}

export const PRIORITY = { threat: 4, urgent: 3, shelter: 2, upkeep: 1, reward: 0, rest: -1 };

export const SHELTERED = "(sheltered)";

/** In steps: how much of a value should be left on reaching its source, and once a peril is over. */
const RESERVE = { usual: 70, afterPeril: 20 };
/** The steps that a detour may take, for each unit that a value lacks and for one of a stock. */
const DETOUR = { unit: 1.5, stock: 10 };
/** In steps: how long before a peril it provides for that, and how close a source must be to go before hiding. */
const LEAD = { peril: 45, atHand: 4 };
/** As shares of a vital value's top: when it hides, at most times and in peril, when it comes out, and the least that hiding may leave. */
const REST = { from: 0.45, inPeril: 0.8, to: 0.85, spare: 0.3 };

/** Whether a goal is on the agenda already. It then takes more to drop it than it took to form it. */
type IsHeld = (formula: string) => boolean;

function threatGoals(outlook: MapOutlook): OwnGoal[] {
  const { atlas, model } = outlook;
  const beside = atlas.offsets.flatMap((offset) => atlas.things.get(atlas.here + offset)?.kind ?? []);
  return harmsBy(model, "beside").flatMap(({ cause, value }) => {
    const kind = cause?.name as string;
    const rules = model.rules.filter(
      ({ cell, needs }) =>
        cell?.kind === "gone" && cell.name === kind && needs.every((need) => isMet(need, outlook.state)),
    );
    if (!beside.includes(kind) || rules.length === 0) return [];
    return {
      formula: printNeed(nearTo(kind, false)),
      priority: PRIORITY.threat,
      reason: `${value} falls beside ${kind}`,
      course: () => new CoursePlanner(outlook).toApplyAny(rules),
    };
  });
}

function upkeepGoals(outlook: MapOutlook, isHeld: IsHeld): OwnGoal[] {
  const { model, state } = outlook;
  return harmsBy(model, "empty").flatMap(({ cause, value }) => {
    const name = cause?.name as string;
    const rules = model.rules.filter(({ shifts }) => shifts[name] > 0);
    const [level, top] = [state.values[name], model.tops.get(name) as number];
    if (rules.length === 0) return [];
    // The last units are not worth a step that gives many.
    const target =
      top - Math.floor(Math.max(...rules.map(({ shifts, duration }) => (duration ? 0 : shifts[name]))) / 3);
    const formula = printNeed(atLeast(name, target));
    const course = level < target ? new CoursePlanner(outlook).toApplyAny(rules) : undefined;
    if (!course) return [];
    const lasts = level / drainOf(model, name);
    const margin = Number(isHeld(formula));
    const isLasting = rules.every(({ duration }) => duration);
    const isHandy = isLasting
      ? outlook.isSheltered
      : level + 1 - margin < target && course.cost <= DETOUR.unit * (top - level) * (1 + margin) + 2 * margin;
    const cost = Math.min(course.cost, RESERVE.usual);
    const peril = isLasting ? undefined : perilAhead(outlook);
    const hiding =
      peril && peril.begins > 0 && peril.begins <= course.cost + LEAD.peril * (1 + margin) ? peril.ends : 0;
    const reserve = Math.max(
      hiding + RESERVE.afterPeril,
      cost + RESERVE.usual * (isLasting ? 0.5 : 1) * (1 + margin / 2),
    );
    if (!isHandy && lasts >= reserve) return [];
    const isAtHand = course.cost <= LEAD.atHand && !isLasting;
    return {
      formula,
      priority: isAtHand ? PRIORITY.urgent : PRIORITY.upkeep,
      reason: `${value} falls when ${name} runs out, which will be in about ${Math.round(lasts)} steps`,
      course: () => course,
    };
  });
}

/** In how many steps the peril will begin, and in how many it will be over. */
function perilAhead({
  model: { peril },
  atlas,
  state,
}: MapOutlook): { readonly begins: number; readonly ends: number } | undefined {
  if (!peril) return undefined;
  const { first, lasts, period = Number.POSITIVE_INFINITY } = peril;
  const age = atlas.time - 1;
  const since = age < first ? age - first : (age - first) % period;
  if (isMet(peril.need, state)) return { begins: 0, ends: Math.max(0, lasts - Math.max(0, since)) };
  const begins = since < 0 ? -since : period - since;
  return { begins, ends: begins + lasts };
}

/** Why the agent should be in a refuge, unless going without what it lacks would cost it more than it can spare. */
export function reasonToHide(outlook: MapOutlook, isHiding: boolean): string | undefined {
  const { model, state } = outlook;
  const wants = harmsBy(model, "empty").filter(({ cause }) => state.values[cause?.name as string] <= 0);
  const peril = perilAhead(outlook);
  if (harmsBy(model, "beside").length === 0) return undefined;
  const shareOf = (name: string, lost: number = 0): number =>
    (state.values[name] - lost) / (model.tops.get(name) as number);
  const isPerilous = model.peril !== undefined && peril?.begins === 0;
  const low = model.vitals.find(
    (name) => shareOf(name) <= (isHiding ? REST.to : isPerilous ? REST.inPeril : REST.from),
  );
  if (!low) return undefined;
  if (isPerilous)
    return wants.every(({ value, amount, rate }) => shareOf(value, -amount * rate * peril.ends) > REST.spare)
      ? `${low} is down, and harm is more likely while ${printNeed(model.peril.need)}`
      : undefined;
  const isFed = harmfulOf(model, "empty").every((name) => state.values[name] > 1);
  const mends = model.processes.some(({ value, amount }) => value === low && amount > 0);
  return isFed && mends ? `${low} is low, and comes back with time` : undefined;
}

/** Once it is inside, its other goals go on as far as they can from there. */
function shelterGoals(outlook: MapOutlook, isHeld: IsHeld): OwnGoal[] {
  const reason = reasonToHide(outlook, isHeld(SHELTERED));
  const course = reason && new CoursePlanner(outlook).toShelter();
  if (!reason || !course) return [];
  const staying = { cost: 0, legs: [taking(undefined, "stay in its refuge")] };
  const priority = outlook.isConfined ? PRIORITY.rest : PRIORITY.shelter;
  return [{ formula: SHELTERED, priority, reason, course: () => (course.legs.length > 0 ? course : staying) }];
}

/** What has to be done to stay alive. */
export function survivalGoals(outlook: MapOutlook, isHeld: IsHeld): OwnGoal[] {
  return [...threatGoals(outlook), ...upkeepGoals(outlook, isHeld), ...shelterGoals(outlook, isHeld)];
}

function rulesThatAdd({ rules }: OpenModel, fact: string): StepRule[] {
  return rules.filter(({ adds }) => adds.includes(fact));
}

/** The stocks that the rewards still to be earned will use up, where some are to be had close by. */
function stockGoals(outlook: MapOutlook, wanted: readonly string[]): OwnGoal[] {
  const { model, state } = outlook;
  const uses = wanted.flatMap((fact) => rulesThatAdd(model, fact).slice(0, 1));
  const stations = madeKinds(model).filter((kind) =>
    uses.some(({ needs }) => needs.some((need) => need.kind === "near" && need.name === kind)),
  );
  const all = [...uses, ...model.rules.filter(({ cell }) => stations.includes(cell?.name as string))];
  return [...model.tops].flatMap(([name, top]) => {
    const demand = Math.min(top, sum(all.map(({ shifts }) => Math.max(0, -(shifts[name] ?? 0)))));
    if (!isStock(model, name) || state.values[name] >= demand) return [];
    const sources = model.rules.filter(
      ({ shifts, needs }) =>
        shifts[name] > 0 &&
        Object.values(shifts).every((amount) => amount > 0) &&
        needs.every((need) => isMet(need, state)),
    );
    const course = sources.length > 0 ? new CoursePlanner(outlook).toApplyAny(sources) : undefined;
    if (!course || course.cost > DETOUR.stock) return [];
    return {
      formula: printNeed(atLeast(name, demand)),
      priority: PRIORITY.reward,
      reason: "other goals will use that up",
      course: () => course,
    };
  });
}

/** Each reward that has yet to be earned in this life. One that ends it, or that never runs out, waits for the others. */
export function rewardGoals(outlook: MapOutlook): OwnGoal[] {
  const { model, state } = outlook;
  const wanted = model.prizes.filter((fact) => !state.facts.includes(fact));
  const isLast = ({ step, facing = [] }: StepRule): boolean =>
    step === ENTER && facing.some((kind) => model.terrain.get(kind) === "winning");
  return [
    ...wanted.map((fact) => ({
      formula: fact,
      priority: rulesThatAdd(model, fact).some(isLast) ? PRIORITY.rest : PRIORITY.reward,
      reason: "it has earned a reward before",
      course: () => outlook.keep(fact, () => new CoursePlanner(outlook).toApplyAny(rulesThatAdd(model, fact))),
    })),
    ...stockGoals(outlook, wanted),
    ...model.earners.map((name) => ({
      formula: printNeed(atLeast(name, Math.floor(state.values[name]) + 1)),
      priority: PRIORITY.rest,
      reason: `each rise of ${name} earns a reward`,
      course: () => new CoursePlanner(outlook).toApplyAny(model.rules.filter(({ shifts }) => shifts[name] > 0)),
    })),
  ];
}
