import { Beliefs } from "../../metacognition/introspection/beliefs.js";
import { ownModelIn } from "../../metacognition/introspection/own-model.js";
import type { ViewedRun } from "./run.js";

const STEPS_PER_OPERATOR = 50;

/** What can be asked about at one turn. */
interface StepOffers {
  /** The step that the agent took. */
  readonly taken: string | null;
  /** The others that its model allowed it. */
  readonly allowed: readonly string[];
  /** The actions of which it allowed none. */
  readonly barred: readonly string[];
}

/** Only the agent's own actions are offered, and only those that the problem has objects for. */
export function stepOffersAt(run: ViewedRun, id: number): StepOffers {
  const acts = run.episodeEvents(id).filter((event) => event.type === "world" && !event.look);
  const { event: now, header } = run.step(id);
  const hasActed = now.type === "mental" && now.action === "act";
  const turn = (hasActed ? acts.findLast((each) => each.id < id) : acts.find((each) => each.id >= id)) ?? now;
  const beliefs = new Beliefs();
  for (const event of run.teachings) if (event.id <= turn.id) beliefs.see(event);
  const { dynamics } = beliefs;
  const own = ownModelIn(header, dynamics.domain).operators.filter(({ parameters }) =>
    parameters.every(({ types }) => dynamics.universe.members(types).size > 0),
  );
  const steps = dynamics.applicable(run.step(turn.id).after.world, own, STEPS_PER_OPERATOR);
  const taken = turn.type === "world" ? turn.step : null;
  return {
    taken,
    allowed: steps.map(({ text }) => text).filter((text) => text !== taken),
    barred: own.map(({ name }) => name).filter((name) => steps.every(({ operator }) => operator !== name)),
  };
}
