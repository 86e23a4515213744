import type { Observed } from "../learning/evidence/transition.js";
import { tariffFor } from "../learning/evidence/transition.js";
import type { Dynamics } from "../logic/dynamics.js";
import { atomOf, type State } from "../logic/state.js";
import { parseStep, type Step } from "../logic/step.js";
import { withDuration, withoutDuration } from "../logic/time/durations.js";
import { hasEffect } from "../pddl/clauses.js";
import { type LastAction, type MentalState, unexplained } from "../trace/mental-state.js";

/** What it takes, besides a mental state, to tell what came of the last step. A living agent has it, and so has a trace. */
export interface Hindsight {
  readonly dynamics: Dynamics;
  /** The world before that step. */
  readonly previous: State;
  stepOf(text: string): Step;
}

interface Outcome {
  /** Whether the model allowed the last step. */
  readonly allowed: boolean;
  /** Whether the world took it. Undefined if there was no step, or no way to tell. */
  readonly taken: boolean | undefined;
  /** What the model says that the state should be, given that. */
  readonly expected: State;
}

/** The facts that differ from before for no reason to do with the last step. */
export function asideIn({ discovered = [], unseen = [], aside = [] }: LastAction): string[] {
  return [...discovered, ...unseen, ...aside];
}

export function outcomeOf(hindsight: Hindsight, { lastAction, world }: MentalState): Outcome {
  const { dynamics } = hindsight;
  if (!lastAction?.step) return { allowed: true, taken: undefined, expected: hindsight.previous };
  const { duration } = lastAction;
  const previous = duration === undefined ? hindsight.previous : withDuration(hindsight.previous, duration);
  const step = hindsight.stepOf(lastAction.step);
  const predicted = dynamics.next(previous, step);
  const inferred = (): boolean | undefined => {
    let undisturbed = previous;
    for (const other of lastAction.others) undisturbed = dynamics.force(undisturbed, hindsight.stepOf(other));
    for (const fact of asideIn(lastAction)) undisturbed = undisturbed.setting(fact, world.has(fact));
    if (!world.equals(undisturbed)) return true;
    // Every operator does something, so one with no effect yet is not expected to do nothing.
    const operator = dynamics.operator(step.operator);
    return predicted?.equals(previous) && operator && hasEffect(operator) ? undefined : false;
  };
  const taken = lastAction.ok ?? inferred();
  const expected = taken ? (predicted ?? dynamics.force(previous, step)) : previous;
  return {
    allowed: predicted !== undefined,
    taken,
    expected: duration === undefined ? expected : withoutDuration(expected),
  };
}

/** Whether another agent was seen acting on an object of an unexplained change, or on one a single fact away. */
export function othersNearby({ lastAction, discrepancies, explanations, world }: MentalState): boolean {
  if (!lastAction?.others.length) return false;
  const theirs = new Set(lastAction.others.flatMap((step) => parseStep(step).args));
  const changed = discrepancies.flatMap((each) => unexplained(each, explanations)).flatMap((fact) => atomOf(fact).args);
  if (changed.some((object) => theirs.has(object))) return true;
  return world
    .atoms()
    .some(({ args }) => args.some((object) => theirs.has(object)) && args.some((object) => changed.includes(object)));
}

type Surprise = Pick<Observed, "ignored" | "surprising">;

const ROUTINE: Surprise = { ignored: undefined, surprising: false };

function surpriseIn(state: MentalState, taken: boolean, previous: State): Surprise {
  const { lastAction, discrepancies, explanations } = state;
  const left = discrepancies.flatMap((each) => unexplained(each, explanations));
  const ignored = [
    ...(lastAction?.overlooked ?? []),
    ...(lastAction ? asideIn(lastAction) : []),
    // An effect that showed only at a later look may have taken that long.
    ...(lastAction?.misread ?? []).filter((fact) => previous.has(fact) !== state.world.has(fact)),
    // What only a lesson accounts for stays evidence, since the lesson may be wrong. An event may hide a step's effect, though.
    ...explanations.flatMap(({ accountsFor, learned }) =>
      learned
        ? accountsFor.filter((fact) => learned === "event" && previous.has(fact) === state.world.has(fact))
        : accountsFor,
    ),
    ...(othersNearby(state) ? left : []),
  ];
  return {
    ignored: ignored.length > 0 ? ignored : undefined,
    surprising:
      discrepancies.some(({ kind }) => kind !== "change") || (taken && left.some((fact) => !ignored.includes(fact))),
  };
}

/** What an interpreted state says about the last step, if anything. */
export function observedIn(hindsight: Hindsight, state: MentalState, event?: number): Observed | undefined {
  const { lastAction, discrepancies, world } = state;
  if (!lastAction?.step) return undefined;
  const taken = lastAction.ok ?? outcomeOf(hindsight, state).taken;
  if (taken === undefined) return undefined;
  const { ignored, surprising } =
    discrepancies.length + state.explanations.length > 0 ||
    lastAction.overlooked ||
    lastAction.discovered ||
    lastAction.aside ||
    lastAction.misread
      ? surpriseIn(state, taken, hindsight.previous)
      : ROUTINE;
  return {
    step: hindsight.stepOf(lastAction.step),
    universe: hindsight.dynamics.universe,
    before: hindsight.previous,
    after: taken ? world : undefined,
    ignored,
    surprising,
    event,
    ...(lastAction.duration !== undefined && { tariff: tariffFor(lastAction.duration) }),
  };
}
