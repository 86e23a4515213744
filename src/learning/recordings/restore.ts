import { Dynamics } from "../../logic/dynamics.js";
import { State, textOf } from "../../logic/state.js";
import { clausesOf } from "../../pddl/clauses.js";
import { bind, conjuncts, substitute } from "../../pddl/formulas.js";
import type { Domain, Operator } from "../../pddl/syntax.js";
import { sum } from "../../support/collections.js";
import type { Observed } from "../repair/evidence.js";
import { complete } from "./complete.js";
import { isLoose, polish } from "./fit.js";
import type { Misreading } from "./links.js";
import { explain, FAULTLESS, type OverallFit } from "./noise.js";
import { type Completed, countAtoms, observedShare, type Recording, stepIn } from "./recording.js";
import { isConditional } from "./slots.js";
import { withStatics } from "./statics.js";
import { type Track, tracksOf } from "./timelines.js";
import { asListed, looksClean } from "./whole.js";

/** Conditional effects fire by the states, which are completed by the effects. */
const CONDITIONAL_ROUNDS = 3;

/** What the recordings show about their own quality. */
export interface Damage {
  /** The share of the atoms that were recorded. */
  readonly observed: number;
  readonly misreading: Misreading;
  readonly unknownSteps: number;
  /** The static predicates that were filled in. */
  readonly filledIn: readonly string[];
  /** The predicates in which some first state is not its problem's. */
  readonly startsElsewhere: readonly string[];
  /** The predicates with changes that no given or unconditional effect explains. */
  readonly loose: readonly string[];
}

/** A completed state, and the same with all its guesses true and with all false. */
function versionsOf({ state, guessed }: Completed): State[] {
  return guessed.length === 0 ? [state] : [state, state.with(guessed), state.with([], guessed)];
}

/** A first guess at the states, for conditional effects to fire in: what the given model makes of the start. */
function simulated(dynamics: Dynamics, { init, states, steps, statics }: Recording): Completed[] {
  let state = State.of([...(init ?? states[0]?.affirmed ?? []), ...[...statics.values()].flat()]);
  return steps.map((step) => {
    const before = state;
    if (step && !step.isRefused) state = dynamics.force(state, stepIn(step));
    return { state: before, guessed: [], unclear: [] };
  });
}

function countSilent(domain: Domain, recordings: readonly Recording[], tracks: readonly Track[]): number {
  const unnamed = recordings.map((recording) => countAtoms(domain, recording));
  for (const { timelines } of tracks) for (const { run } of timelines) unnamed[run]--;
  return sum(recordings.map(({ isOpen, states }, run) => (isOpen ? 0 : Math.max(0, unnamed[run]) * states.length)));
}

function* stepsOf(dynamics: Dynamics, { steps, universe }: Recording, run: readonly Completed[]): Generator<Observed> {
  for (const [time, recorded] of steps.entries()) {
    if (!recorded) continue;
    const step = stepIn(recorded);
    const [{ state: before, guessed }, { state: after, unclear }] = [run[time], run[time + 1]];
    // A refusal, or a precondition's failure, that hangs on a guess is no evidence.
    if (recorded.isRefused) {
      if (!guessed.some(({ args }) => args.every((object) => step.args.includes(object))))
        yield { step, universe, before, surprising: false };
      continue;
    }
    const { parameters, precondition } = dynamics.operator(step.operator) as Operator;
    const parts = guessed.length > 0 ? conjuncts(substitute(precondition, bind(parameters, step.args))) : [];
    const unmet = parts.filter((part) => !dynamics.holds(part, before));
    if (unmet.some((part) => versionsOf(run[time]).some((state) => dynamics.holds(part, state)))) continue;
    const ignored = unclear.length > 0 ? unclear.map(({ predicate, args }) => textOf(predicate, args)) : undefined;
    yield { step, universe, before, after, ignored, surprising: false };
  }
}

/** Turns recordings that may be partial or noisy into steps between whole states, as the learner wants them. */
export function restore(domain: Domain, given: readonly Recording[]): { steps: Observed[][]; damage: Damage } {
  const recordings = withStatics(domain, given);
  const dynamics = recordings.map(({ universe }) => new Dynamics(domain, universe));
  const observed = observedShare(domain, recordings);
  let runs = observed === 1 ? recordings.map(asListed) : undefined;
  let found: OverallFit = { fits: [], misreading: FAULTLESS };
  if (!runs || !looksClean(domain, recordings, runs)) {
    const rounds = domain.operators.flatMap(clausesOf).some(isConditional) ? CONDITIONAL_ROUNDS : 1;
    for (let round = 0; round < rounds; round++) {
      const guess = (round > 0 && runs) || recordings.map((recording, run) => simulated(dynamics[run], recording));
      const tracks = tracksOf(domain, recordings, (run, time) =>
        versionsOf(guess[run][time]).map((state) => dynamics[run].scene(state)),
      );
      found = explain(tracks, countSilent(domain, recordings, tracks));
      const isClean = observed === 1 && found.misreading === FAULTLESS;
      runs = isClean ? recordings.map(asListed) : complete(recordings, found.fits.map(polish));
    }
  }
  const { fits, misreading } = found;
  return {
    steps: recordings.map((recording, run) => [...stepsOf(dynamics[run], recording, runs?.[run] ?? [])]),
    damage: {
      observed,
      misreading,
      unknownSteps: sum(recordings.map(({ steps }) => steps.filter((step) => !step).length)),
      filledIn: [...new Set(recordings.flatMap(({ statics }) => [...statics.keys()]))],
      startsElsewhere: fits.filter(({ freedom }) => freedom.start).map(({ track }) => track.predicate),
      loose: fits.filter(isLoose).map(({ track }) => track.predicate),
    },
  };
}
