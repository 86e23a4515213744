import type { Evidence } from "../learning/evidence/evidence.js";
import type { Transition } from "../learning/evidence/transition.js";
import { Dynamics } from "../logic/dynamics.js";
import type { State } from "../logic/state.js";
import type { Universe } from "../logic/universe.js";
import type { Domain, Operator } from "../pddl/syntax.js";
import { sample, uniqueBy } from "../support/collections.js";
import { Random } from "../support/random.js";

const MOST_STARTS = 12;
/** How many states come from walks, and from the evidence, in all. */
const STATES = { walked: 120, seen: 40 };
const LONGEST_WALK = 20;
const STEPS_PER_OPERATOR = 30;

/** A state of some problem. */
export interface ProblemState {
  readonly state: State;
  readonly universe: Universe;
}

/** Stands for "problems like those given": states that have been seen, and those that random walks in the model reach. */
export function sampleStates(
  model: Domain,
  operators: readonly Operator[],
  evidence: Evidence,
  starts: readonly ProblemState[],
): ProblemState[] {
  const random = new Random("sample");
  const placeOf = ({ before, universe }: Transition): ProblemState => ({ state: before, universe });
  const distinct = (places: readonly ProblemState[]): ProblemState[] => uniqueBy(places, ({ state }) => state.hash);
  const firsts = evidence.episodes.flatMap((episode) => episode.slice(0, 1).map(placeOf));
  const origins = sample(distinct([...starts, ...sample(firsts, STATES.walked)]), MOST_STARTS);
  const walked: ProblemState[] = [];
  for (let i = 0; origins.length > 0 && walked.length < STATES.walked; i++) {
    let { state } = origins[i % origins.length];
    const { universe } = origins[i % origins.length];
    const dynamics = new Dynamics(model, universe);
    for (let left = Math.min(LONGEST_WALK, STATES.walked / origins.length); left > 0; left--) {
      walked.push({ state, universe });
      const operator = random.shuffle(operators).find((each) => dynamics.applicable(state, [each], 1).length > 0);
      if (!operator) break;
      state = dynamics.force(state, random.pick(dynamics.applicable(state, [operator], STEPS_PER_OPERATOR)));
    }
  }
  return distinct([...walked, ...sample(evidence.of(), STATES.seen).map(placeOf)]);
}
