import type { Evidence } from "../learning/evidence/evidence.js";
import type { Transition } from "../learning/evidence/transition.js";
import { Dynamics } from "../logic/dynamics.js";
import type { State } from "../logic/state.js";
import type { Step } from "../logic/step.js";
import { withDuration, withoutDuration } from "../logic/time/durations.js";
import { snapOf } from "../logic/time/happenings.js";
import type { Universe } from "../logic/universe.js";
import { isAction, isTemporal } from "../pddl/snaps.js";
import type { Domain, Operator } from "../pddl/syntax.js";
import { sample, uniqueBy } from "../support/collections.js";
import { Random } from "../support/random.js";

const MOST_STARTS = 12;
/** How many states come from walks, and from the evidence, in all. */
const STATES = { walked: 120, seen: 40 };
const LONGEST_WALK = 20;
const STEPS_PER_OPERATOR = 30;
const IN_TIME = { walks: 8, happenings: 40, atOnce: 3 };

/** A state of some problem. */
export interface ProblemState {
  readonly state: State;
  readonly universe: Universe;
  /** In a task with time: the steps that are running in it. */
  readonly running?: readonly Step[];
}

/** Random walks in which a few steps may run at once. They end in any order, as they might with other durations. */
function walksInTime(
  model: Domain,
  operators: readonly Operator[],
  origins: readonly ProblemState[],
  random: Random,
): ProblemState[] {
  const walked: ProblemState[] = [];
  for (let i = 0; origins.length > 0 && i < IN_TIME.walks; i++) {
    const { universe } = origins[i % origins.length];
    const dynamics = new Dynamics(model, universe);
    let [{ state }, running]: [ProblemState, Step[]] = [origins[i % origins.length], []];
    const after = (step: Step): State => withoutDuration(dynamics.force(withDuration(state, 1), step));
    for (let left = IN_TIME.happenings; left > 0; left--) {
      walked.push({ state, universe, running });
      const isRunnable = (step: Step, next: State): boolean =>
        dynamics.admits(withDuration(next, 1), snapOf(step, "over all"));
      const mayStart = running.length === 0 || (running.length < IN_TIME.atOnce && random.float() < 1 / 2);
      const starts = mayStart
        ? random
            .shuffle(operators.filter(isAction))
            .flatMap((each) => random.shuffle(dynamics.admitted(state, [each], STEPS_PER_OPERATOR)))
        : [];
      const [step, others] =
        [...starts, ...random.shuffle(running).map((each) => snapOf(each, "at end"))]
          .filter((each) => !running.some(({ text }) => text === each.text))
          .map((each): [Step, Step[]] => [
            each,
            dynamics.operator(each.operator)?.duration
              ? [...running, each]
              : running.filter(({ text }) => text !== snapOf(each, "at start").text),
          ])
          .find(
            ([each, rest]) =>
              dynamics.admits(withDuration(state, 1), each) && rest.every((own) => isRunnable(own, after(each))),
          ) ?? [];
      if (!step || !others) break;
      [state, running] = [after(step), others];
    }
  }
  return walked;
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
  if (isTemporal(model)) return walksInTime(model, operators, origins, random);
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
