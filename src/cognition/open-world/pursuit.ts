// Forming goals in an open world, and choosing and planning for them.

import { ruleFor, type Terrain } from "../../open-world/open-model.js";
import { type OwnGoal, PRIORITY, rewardGoals, survivalGoals } from "../../open-world/own-goals.js";
import { searchFor } from "../../open-world/planning/legs.js";
import { type Course, CoursePlanner, firstLegOf } from "../../open-world/planning/means-ends.js";
import { targetFor } from "../../open-world/user-goals.js";
import { maxBy } from "../../support/collections.js";
import { type Goal, type Plan, withStatus } from "../../trace/mental-state.js";
import { formulate } from "../goals/formulation.js";
import { monitorGoals } from "../goals/monitors.js";
import type { Mind } from "../mind.js";
import type { OWN_GOALS } from "../settings.js";
import { recordDeath } from "./death.js";
import { hasGotOn } from "./interpretation.js";
import type { Life } from "./life.js";
import type { OpenAction } from "./open-action.js";

/** The goal that it is committed to counts as this much cheaper, so that it does not dither between two. */
const COMMITMENT = 0.7;

const ENDS_LIFE: readonly (Terrain | undefined)[] = ["deadly", "winning"];

const isPending = ({ status }: Goal): boolean => status === "pending";

function ownGoalsOf({ state, settings, working }: Mind, life: Life): OwnGoal[] {
  const forms = (name: (typeof OWN_GOALS)[number]): boolean =>
    settings.goalReasoning && !settings.without.includes(name);
  const asked = state.agenda.filter(({ raised }) => !raised);
  const rewards = forms("reward-goals") && asked.length === 0 ? rewardGoals(life.outlook) : [];
  // With nothing left to do or to learn, there is no reason to go on.
  const hasReason = life.isLearning || working.persistent || rewards.length > 0 || asked.some(isPending);
  const isHeld = (formula: string): boolean => life.ownGoals.has(formula);
  const all = [...(forms("survival-goals") && hasReason ? survivalGoals(life.outlook, isHeld) : []), ...rewards];
  return all.filter(
    ({ formula }) => !working.dismissed.includes(formula) && !asked.some((each) => each.formula === formula),
  );
}

export const insertGoals: OpenAction = {
  name: "insert-goals",
  phase: "interpret",
  run(mind, life) {
    const { store } = mind;
    const asked = store.take("inbox");
    for (const { cause } of asked) store.cite(cause ?? store.worldEvent);
    formulate(mind, asked);
    if (life.running || mind.working.done) return;
    life.ownGoals = new Map(ownGoalsOf(mind, life).map((own) => [own.formula, own]));
    const { agenda } = mind.state;
    store.reviseAgenda((goal) => {
      const { priority = goal.priority, reason } = life.ownGoals.get(goal.formula) ?? {};
      return priority === goal.priority ? goal : { ...goal, priority, reason };
    });
    const formed = [...life.ownGoals.values()]
      .filter(({ formula }) => !agenda.some((goal) => goal.formula === formula))
      .map(
        ({ formula, priority, reason }): Goal => ({
          formula,
          status: "pending",
          priority,
          standing: false,
          raised: true,
          reason,
        }),
      );
    store.change(formed.map((value, i) => ({ op: "add", path: ["agenda", agenda.length + i], value })));
    if (mind.state.agenda !== agenda) store.cite(store.sighting ?? store.worldEvent);
  },
};

/** A route holds while each step has done its part, and the next is as safe and as sure to work as when it was planned. */
function goesOn({ steps, done }: Plan, life: Life): boolean {
  if (done >= steps.length) return false;
  if (done === 0) return true;
  const { atlas, model, state } = life.outlook;
  const direction = model.moves.get(steps[done]);
  if (direction === undefined) return ruleFor(model, steps[done], state)?.cell?.kind === "ground";
  const cell = atlas.here + atlas.offsets[direction];
  return (
    hasGotOn(life) && !atlas.things.has(cell) && !ENDS_LIFE.includes(model.terrain.get(atlas.ground[cell] as string))
  );
}

function settle(goal: Goal, mind: Mind, life: Life): Goal | null {
  const { store } = mind;
  if (goal.raised && life.ownGoals.has(goal.formula)) return goal;
  if (!mind.holds(goal.formula)) return goal.status === "achieved" ? withStatus(goal, "pending") : goal;
  if (goal.standing) return goal.status === "achieved" ? goal : withStatus(goal, "achieved");
  if (!goal.raised || life.outlook.model.prizes.includes(goal.formula)) store.count("alsoMet");
  return null;
}

export const evaluate: OpenAction = {
  name: "evaluate",
  phase: "evaluate",
  reads: ["world", "agenda"],
  run(mind, life) {
    const { store } = mind;
    if (mind.working.done) recordDeath(mind, life);
    monitorGoals(mind);
    for (const { formula, raised } of mind.state.agenda) {
      if (!raised || life.ownGoals.has(formula) || mind.holds(formula)) continue;
      store.reviseAgenda((goal) => (goal.formula === formula ? null : goal));
      store.commit({ type: "goal-operation", operation: "drop", goal: formula, reason: "it is no longer called for" }, [
        store.worldEvent,
      ]);
    }
    store.reviseAgenda((goal) => settle(goal, mind, life));
    const { plan, goals, agenda } = mind.state;
    const isWanted = goals.every((formula) => agenda.some((goal) => goal.formula === formula && isPending(goal)));
    if (!isWanted) store.set("goals", []);
    if (plan && ((!isWanted && !plan.probe) || !goesOn(plan, life))) store.set("plan", null);
  },
};

function courseFor({ formula, raised }: Goal, mind: Mind, life: Life): Course | undefined {
  if (raised) return life.ownGoals.get(formula)?.course();
  return life.outlook.keep(`asked ${formula}`, () =>
    new CoursePlanner(life.outlook).toFulfil(targetFor(mind.lexicon.formula(formula), life.state), formula),
  );
}

/** The pending goal that has a plan, of the highest priority above `floor`, and of those the cheapest. */
export function nextGoal(
  mind: Mind,
  life: Life,
  floor: number = Number.NEGATIVE_INFINITY,
): { goal: Goal; cost: number } | undefined {
  const { agenda, goals } = mind.state;
  const pending = agenda.filter((goal) => isPending(goal) && goal.priority > floor);
  for (const priority of new Set(pending.map((goal) => goal.priority).sort((a, b) => b - a))) {
    const options = pending.flatMap((goal) => {
      const course = goal.priority === priority ? courseFor(goal, mind, life) : undefined;
      return course
        ? { goal, cost: (course.cost - (course.wear ?? 0)) * (goals.includes(goal.formula) ? COMMITMENT : 1) }
        : [];
    });
    if (options.length > 0) return maxBy(options, ({ cost }) => -cost);
  }
  return undefined;
}

export const intend: OpenAction = {
  name: "intend",
  phase: "intend",
  run(mind, life) {
    const { store, state } = mind;
    if (life.running) return;
    const committed = state.agenda.find(({ formula }) => formula === state.goals[0]);
    // An experiment was chosen with the goals to stay alive in view, so it yields only to what presses.
    const floor = state.plan
      ? state.plan.probe
        ? PRIORITY.upkeep - Number(state.plan.done > 0)
        : committed?.priority
      : undefined;
    const formula = nextGoal(mind, life, floor)?.goal.formula;
    if (state.plan && !formula) return;
    if (state.plan) store.set("plan", null);
    if (formula === state.goals[0]) return;
    store.cite(formula ? store.goals.of(formula)?.latest : store.authorOf("agenda"));
    store.set("goals", formula ? [formula] : []);
  },
};

/** With no plan for any goal it looks around. With no way to do that, or while it has no goal but to learn, it tries any step. */
function idleSteps({ state, working, settings }: Mind, life: Life): string[] | undefined {
  const hasGoals = state.agenda.some(isPending);
  if (!hasGoals && !life.isLearning && (working.alsoMet > 0 || state.agenda.length > 0)) return undefined;
  const search = hasGoals && !life.isLearning ? searchFor(life.outlook, []) : undefined;
  if (search) return search.steps();
  const { atlas, model } = life.outlook;
  const isDeadly = (direction: number | undefined): boolean =>
    direction !== undefined &&
    model.terrain.get(atlas.kindAt(atlas.here + atlas.offsets[direction]) as string) === "deadly";
  const safe = life.steps.filter((step) => settings.actsAtRandom || !isDeadly(model.moves.get(step)));
  return safe.length > 0 ? [life.random.pick(safe)] : [];
}

export const plan: OpenAction = {
  name: "plan",
  phase: "plan",
  reads: ["goals"],
  run(mind, life) {
    const { store, state, settings } = mind;
    if (state.plan) return;
    const goal = state.agenda.find(({ formula }) => formula === state.goals[0]);
    const course = goal && !life.running && !settings.actsAtRandom ? courseFor(goal, mind, life) : undefined;
    const leg = course && firstLegOf(course);
    const steps = life.running ? [] : course ? (leg?.steps() ?? []) : idleSteps(mind, life);
    if (steps) store.set("plan", { steps, done: 0, ...(leg && { leg: leg.purpose }) });
  },
};
