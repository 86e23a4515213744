import { changeableIn } from "../../logic/grounding/ground.js";
import { atom, type Domain, type Problem } from "../../pddl/syntax.js";
import type { Random } from "../../support/random.js";
import { Simulator } from "../../worlds/simulator.js";
import type { Observation, World } from "../../worlds/world.js";
import { reported, type Truth } from "./truth.js";
import { tuplesFor } from "./vocabulary.js";

/** The chance that an event fires in a cycle. */
const EVENT_RATE = 0.1;
/** The chance that a reply has one atom wrong. */
const MISREAD_RATE = 0.1;
/** How many steps are taken before the rules change, over all episodes. */
export const CHANGE_AFTER = 20;

/** What a world does besides following its rules. */
interface Disturbances {
  readonly isNoisy: boolean;
  /** The rules that it starts with, if they change. */
  readonly earlier?: Domain;
}

/** A world that follows the truth, and tells an agent only what it may know. */
export function worldFor(truth: Truth, { isNoisy, earlier }: Disturbances, random: Random): World {
  const { domain, problems } = truth;
  const events = truth.events.map((operator) => ({ operator, seen: false, probability: EVENT_RATE, from: 1 }));
  const simulator = new Simulator(earlier ?? domain, { events, random });
  const changing = domain.predicates.filter(
    ({ name }) => changeableIn(domain).has(name) && !truth.unreported.includes(name),
  );
  let [problem, steps] = [problems[0], 0];
  const shown = (reply: Observation, mayErr: boolean = isNoisy): Observation => {
    const state = reported(reply.state, truth);
    if (!mayErr || random.float() >= MISREAD_RATE) return { ...reply, state };
    const { name, parameters } = random.pick(changing);
    const fact = atom(name, ...random.pick(tuplesFor(parameters, domain, problem)));
    return { ...reply, state: state.setting(fact, !state.has(fact)) };
  };
  return {
    reset({ name }) {
      problem = problems.find((each) => each.name === name) as Problem;
      return shown(simulator.reset(problem), false);
    },
    act(step) {
      if (earlier && steps++ === CHANGE_AFTER) simulator.switchTo(domain);
      return shown(simulator.act(step));
    },
    wait: () => shown(simulator.wait()),
    truth: () => reported(simulator.state, truth),
  };
}
