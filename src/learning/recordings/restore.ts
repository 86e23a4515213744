// Each ground atom is a hidden Markov chain over a recording, and each reading of it is wrong at some rate. For each
// predicate, what the operators add, delete and require is found by expectation-maximisation, hill climbing and seeded
// annealing, in turn with the error rates. There is a weak prior that a run ends at its goal. A literal is taken to
// have held in every step if that is likelier than its holding in only some. Each atom then gets its likelier value,
// and the learner ignores changes that stay uncertain. It proposes conditional effects for what is still unexplained,
// and the next round keeps those that make the readings likelier.

import { Dynamics } from "../../logic/dynamics.js";
import { functionsUpdatedIn, isNumeric } from "../../pddl/numeric.js";
import type { Domain } from "../../pddl/syntax.js";
import { sum } from "../../support/collections.js";
import type { ReadingNoise } from "../../trace/mental-state.js";
import type { Observed } from "../evidence/transition.js";
import { isLoose, keepsEffects, type TrackFit } from "./fit.js";
import type { Misreading } from "./links.js";
import { FAULTLESS } from "./noise.js";
import { observedShare, type Recording } from "./recording.js";
import { fitInRounds } from "./rounds.js";
import { withStatics } from "./statics.js";
import { restoredSteps } from "./steps.js";
import { gaugesIn, movingIn, withValues } from "./values.js";
import { asListed, looksClean } from "./whole.js";

/** What the recordings show about their own quality. */
export interface Damage {
  /** The share of the atoms that were recorded. */
  readonly observed: number;
  readonly misreading: Misreading;
  /** The functions whose values are noisy. */
  readonly gauges: ReadonlyMap<string, ReadingNoise>;
  readonly unknownSteps: number;
  /** The static predicates that were filled in. */
  readonly filledIn: readonly string[];
  /** The predicates in which some first state is not its problem's. */
  readonly startsElsewhere: readonly string[];
  /** The predicates with changes that no effect was found for. */
  readonly loose: readonly string[];
}

/** Turns recordings that may be partial or noisy into steps between whole states, as the learner wants them. */
export function restore(domain: Domain, given: readonly Recording[]): { steps: Observed[][]; damage: Damage } {
  const recordings = withStatics(domain, given);
  const dynamics = recordings.map(({ universe }) => new Dynamics(domain, universe));
  const observed = observedShare(domain, recordings);
  const isWhole = observed === 1;
  const listed = isWhole ? recordings.map(asListed) : [];
  const isClean = isWhole && looksClean(domain, recordings, listed);
  const fitted = isClean ? undefined : fitInRounds(domain, recordings, dynamics, isWhole);
  const { fits, misreading, runs } = fitted ?? { fits: [], misreading: FAULTLESS, runs: listed };
  const predicatesWhere = (test: (fit: TrackFit) => boolean): string[] =>
    fits.filter(test).map(({ track }) => track.predicate);
  const upheld = new Set(predicatesWhere(keepsEffects));
  const moving = new Set([...functionsUpdatedIn(domain), ...movingIn(recordings)]);
  const steps = recordings.map((recording, i) => {
    const run = isNumeric(domain) || moving.size > 0 ? withValues(dynamics[i], recording, runs[i], moving) : runs[i];
    return [...restoredSteps(dynamics[i], recording, run, upheld)];
  });
  return {
    steps,
    damage: {
      gauges: gaugesIn(domain, steps.flat()),
      observed,
      misreading,
      unknownSteps: sum(recordings.map(({ steps }) => steps.filter((step) => !step).length)),
      filledIn: [...new Set(recordings.flatMap(({ statics }) => [...statics.keys()]))],
      startsElsewhere: predicatesWhere(({ freedom }) => freedom.start),
      loose: predicatesWhere(isLoose),
    },
  };
}
