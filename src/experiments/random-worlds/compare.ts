import { Dynamics } from "../../logic/dynamics.js";
import type { Successor } from "../../logic/prospect.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { Universe } from "../../logic/universe.js";
import { namesOf } from "../../pddl/formulas.js";
import type { Domain, Operator } from "../../pddl/syntax.js";
import { successorsFor } from "../../planning/chance/policy.js";
import { groupBy, sum, uniqueBy } from "../../support/collections.js";
import { actionsOf, reported, type StateSpace, type Truth } from "./truth.js";

/** Learned odds are never quite the true ones. Every generated chance is further than this from both 0 and 1. */
const ODDS_TOLERANCE = 0.25;

/** A step of which a model predicts something else than the world does. */
export interface Misprediction {
  readonly problem: string;
  /** As the world reports it. */
  readonly state: State;
  readonly step: Step;
  /** The total variation distance between the two forecasts: 1 where they have no outcome in common. */
  readonly distance: number;
}

/** How a model does on every step in every reachable state. */
export interface ModelComparison {
  readonly isExact: boolean;
  /** The steps that the world or the model allows, over all states, and those of them that the model gets wrong. */
  readonly steps: number;
  readonly wrong: number;
  /** One of the wrong ones, as near to a start as any in its problem. */
  readonly example?: Misprediction;
}

/** What may come of a step. It is empty for one that is refused. */
function forecastOf(dynamics: Dynamics, state: State, step: Step): readonly Successor[] {
  if (dynamics.operator(step.operator)?.chance)
    return (dynamics.admits(state, step) && successorsFor(dynamics, state, step, Number.POSITIVE_INFINITY)) || [];
  const next = dynamics.next(state, step);
  return next ? [{ chance: 1, state: next }] : [];
}

function distanceBetween(real: readonly Successor[], believed: readonly Successor[]): number {
  if (real.length + believed.length === 0) return 0;
  const chanceOf = (state: State, forecast: readonly Successor[]): number =>
    sum(forecast.map((each) => (each.state.equals(state) ? each.chance : 0)));
  const outcomes = believed.filter(({ state }, i) => believed.findIndex((each) => each.state.equals(state)) === i);
  return 1 - sum(outcomes.map(({ state }) => Math.min(chanceOf(state, real), chanceOf(state, believed))));
}

/**
 * Each true state, with what a model is shown of it. One with words of its own keeps those along the way there, so it may
 * meet one true state with several beliefs.
 */
function* statesShown(
  truth: Truth,
  { dynamics, states }: StateSpace,
  own: Dynamics,
): Generator<[whole: State, shown: State]> {
  const known = namesOf([...truth.domain.predicates, ...own.domain.axioms]);
  const invented = namesOf(own.domain.predicates).filter((name) => !known.includes(name));
  if (invented.length === 0) return yield* states.map((whole): [State, State] => [whole, reported(whole, truth)]);
  const pairs: [State, State][] = [[states[0], reported(states[0], truth)]];
  const met = new Set(pairs.map(([whole, shown]) => `${whole.hash} ${shown.hash}`));
  for (const [whole, shown] of pairs) {
    yield [whole, shown];
    for (const step of dynamics.admitted(whole)) {
      const belief = own
        .force(shown, step)
        .atoms()
        .filter(({ predicate }) => invented.includes(predicate));
      for (const { state } of forecastOf(dynamics, whole, step)) {
        const next = reported(state, truth).with(belief);
        if (met.size < met.add(`${state.hash} ${next.hash}`).size) pairs.push([state, next]);
      }
    }
  }
}

/** Each step of these operators that the world or the model allows, in each state, with how far apart the two are. */
export function* forecasts(
  truth: Truth,
  spaces: readonly StateSpace[],
  model: Domain,
  names: readonly string[] = [...actionsOf(truth), ...model.operators].map(({ name }) => name),
): Generator<Misprediction> {
  const isAsked = ({ name }: Operator): boolean => names.includes(name);
  const [real, believed] = [actionsOf(truth).filter(isAsked), model.operators.filter(isAsked)];
  const unreported = namesOf(model.predicates).filter((name) => !namesOf(truth.domain.predicates).includes(name));
  for (const space of spaces) {
    const { problem, dynamics } = space;
    const own = new Dynamics(model, new Universe(model, problem.objects));
    for (const views of groupBy(statesShown(truth, space, own), ([whole]) => whole.hash).values()) {
      // A step counts once in a true state, by the belief with which the model does worst there.
      const worst = new Map<string, Misprediction>();
      for (const [whole, state] of views)
        for (const step of uniqueBy(
          [...dynamics.admitted(whole, real), ...own.admitted(state, believed)],
          ({ text }) => text,
        )) {
          const seen = forecastOf(dynamics, whole, step).map((each) => ({
            ...each,
            state: reported(each.state, truth),
          }));
          const foreseen = forecastOf(own, state, step).map((each) => ({
            ...each,
            state: reported(each.state, { unreported }),
          }));
          const distance = distanceBetween(seen, foreseen);
          if (distance > (worst.get(step.text)?.distance ?? -1))
            worst.set(step.text, { problem: problem.name, state, step, distance });
        }
      yield* worst.values();
    }
  }
}

export function isWrong({ distance }: Misprediction): boolean {
  return distance > ODDS_TOLERANCE;
}

/** Compares a model with the truth exhaustively. The model is shown only what the world reports. */
export function compareModel(truth: Truth, spaces: readonly StateSpace[], model: Domain): ModelComparison {
  let [steps, wrong] = [0, 0];
  let example: Misprediction | undefined;
  for (const each of forecasts(truth, spaces, model)) {
    steps++;
    if (!isWrong(each)) continue;
    wrong++;
    example ??= each;
  }
  return { isExact: wrong === 0, steps, wrong, example };
}

/** Whether some reachable state shows that one of a model's operators is not the true one. */
export function isShown(truth: Truth, spaces: readonly StateSpace[], model: Domain, operator: string): boolean {
  for (const each of forecasts(truth, spaces, model, [operator])) if (isWrong(each)) return true;
  return false;
}
