import { errorsOf } from "../../learning/evidence/errors.js";
import { noiseOf } from "../../learning/evidence/shifts.js";
import { COST_TEXT, type Transition, WAIT } from "../../learning/evidence/transition.js";
import { readListing } from "../../learning/explorers/listing.js";
import { breachesBetween } from "../../logic/constraints.js";
import { isUntracked } from "../../logic/fired-updates.js";
import { firstValues } from "../../logic/start.js";
import { State } from "../../logic/state.js";
import { rounded, TOTAL_COST } from "../../pddl/expressions.js";
import { namesOf } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { and, type Operator } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import type { MentalState } from "../../trace/mental-state.js";
import { isTaskGoal } from "../../trace/mental-state.js";
import { recordSign } from "../goals/rewards.js";
import { asideIn, observedIn } from "../hindsight.js";
import type { BuiltInAction, Mind } from "../mind.js";
import { noteSurprise } from "../patience.js";
import { recordLaps, recordStart } from "../time/record-laps.js";

function unexpectedIn({ discrepancies }: MentalState, ignored: readonly string[] = []): string[] | undefined {
  const facts = discrepancies
    .flatMap(({ added, deleted }) => [...added, ...deleted])
    .filter((fact) => !ignored.includes(fact));
  return facts.length > 0 ? facts : undefined;
}

function asideFromWait({ lastAction, explanations }: MentalState): string[] {
  const accounted = explanations.flatMap(({ accountsFor, learned }) => (learned ? [] : accountsFor));
  return lastAction ? [...asideIn(lastAction), ...(lastAction.overlooked ?? []), ...accounted] : accounted;
}

const tariffs = new WeakMap<object, State>();

/** What the world charged for the last step, if it says and the model keeps costs. */
function costsIn({
  senses: { charge },
  model,
  problem: { values },
  previous,
}: Mind): Pick<Transition, "readings" | "tariff"> | undefined {
  if (
    Number.isNaN(charge) ||
    !isUntracked(TOTAL_COST.name, "", previous) ||
    !namesOf(model.functions).includes(TOTAL_COST.name)
  )
    return undefined;
  const tariff = values && obtain(tariffs, values, () => State.of([]).valued(firstValues({ values, goal: and([]) })));
  return { readings: { [COST_TEXT]: [0, rounded(charge)] }, tariff };
}

/** A value that moved between two looks did so while the agent only waited. */
function recordDrift({ senses, state, knowledge, universe }: Mind): void {
  const isExact = (name: string): boolean => !noiseOf(knowledge.noise, name) && !state.lastAction?.unsteady?.[name];
  const seen = senses.gauges.looks.map((look) =>
    state.world.valued(state.world.valuation.with(look.only(isExact).readings())),
  );
  for (const [i, after] of seen.slice(1).entries()) {
    const unexpected = [...seen[i].changeTo(after).added];
    if (unexpected.length > 0)
      knowledge.evidence.add({ step: WAIT, universe, before: seen[i], after, unexpected, surprising: false });
  }
}

/** Whether the world has ended the episode with a goal unmet, and with nothing gained. */
function hasLost({ working, senses: { passedOver, reward = 0 }, state, dynamics, lexicon }: Mind): boolean {
  if (!working.done || reward > 0) return false;
  const goals = [
    ...(passedOver ? [passedOver] : []),
    ...state.agenda.flatMap(({ formula, raised }) => (raised || isTaskGoal(formula) ? [] : lexicon.formula(formula))),
  ];
  return !goals.every((goal) => dynamics.holds(goal, state.world));
}

function recordBreaches({ limits: { constraints }, previous, state, dynamics, store }: Mind): void {
  for (const broken of state.lastAction && constraints.length > 0
    ? breachesBetween(previous, state.world, constraints, dynamics)
    : [])
    store.record({ type: "breach", step: state.lastAction?.step ?? null, constraint: printFormula(broken) }, [
      store.worldEvent,
    ]);
}

function recordStep(mind: Mind): void {
  const { state, store } = mind;
  const seen = state.discrepancies.length > 0 ? store.authorOf("discrepancies") : store.worldEvent;
  const observed = observedIn(mind, state, seen);
  if (state.lastAction?.step) mind.knowledge.looks.isTerse = state.lastAction.ok === undefined;
  const { evidence } = mind.knowledge;
  const { sight } = mind.senses;
  const unexpected =
    state.discrepancies.length > 0 ? unexpectedIn(state, observed?.ignored ?? asideFromWait(state)) : undefined;
  if (mind.senses.gauges.looks.length > 1) recordDrift(mind);
  if (state.lastAction && !observed?.after) {
    // A refused step changes no more than a wait does.
    const [before, after, ignored] = [mind.previous, state.world, asideFromWait(state)];
    if (!state.lastAction.step || unexpected)
      evidence.add({
        step: WAIT,
        universe: mind.universe,
        before,
        after,
        ignored,
        sight,
        unexpected,
        surprising: false,
      });
  }
  if (!observed) return;
  store.cite(seen);
  const costs = observed.after && costsIn(mind);
  const readings = costs ? { ...mind.senses.gauges.readings, ...costs.readings } : mind.senses.gauges.readings;
  const [{ reward }, isLost] = [mind.senses, hasLost(mind) || undefined];
  const { experience } = evidence.add(
    sight || unexpected || readings || isLost || reward !== undefined
      ? { ...observed, ...costs, sight, readings, reward, isLost, unexpected: observed.after && unexpected }
      : observed,
  );
  // A cost is no part of the state, so a wrong one is no discrepancy.
  const isNew = costs && experience.occurrences.length === 1;
  if (isNew && errorsOf(mind.model, experience).shifts.some(({ name }) => name === TOTAL_COST.name))
    mind.knowledge.askForRecount();
  if (observed.surprising) noteSurprise(mind, observed.step, observed.before, mind.retries.maySlip(observed));
}

function recordList(mind: Mind, applicable: readonly string[]): void {
  const { dynamics, knowledge, store } = mind;
  const listing = {
    steps: applicable.map((text) => mind.stepOf(text)),
    state: mind.state.world,
    dynamics,
    event: store.worldEvent,
  };
  store.cite(store.worldEvent);
  for (const { name } of mind.own.operators.filter((each) => each.name !== knowledge.tracker.wait?.operator))
    readListing(listing, dynamics.operator(name) as Operator, knowledge.inquiry, knowledge.evidence);
}

/** Adds the last step to the evidence, also when it went as predicted: such steps keep rules from being too general. */
export const recordExperience: BuiltInAction = {
  name: "record-experience",
  phase: "interpret",
  run(mind) {
    const known = mind.knowledge.signs.all;
    if (mind.working.clock) recordLaps(mind);
    recordStep(mind);
    if (mind.working.clock) recordStart(mind);
    recordBreaches(mind);
    for (const sign of mind.knowledge.signs.all)
      if (!known.some(({ text, of }) => text === sign.text && of === sign.of)) recordSign(mind, sign);
    const { applicable } = mind.working;
    // A world that has been won takes no more steps, which says nothing of their preconditions.
    const isWon = (): boolean => mind.working.done && !hasLost(mind);
    if (applicable && mind.settings.metacognition && !isWon()) recordList(mind, applicable);
  },
};
