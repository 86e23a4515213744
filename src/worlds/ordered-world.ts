import type { State } from "../logic/state.js";
import { BLANK } from "../trace/mental-state.js";
import type { Observation, World } from "./world.js";

/**
 * Planners break ties by the order of a state's facts, and a trace has only the changes. So an outside world's states
 * are built from their changes too, and the trace alone is enough to repeat the run.
 */
export function inTraceOrder(world: World): World {
  let last = BLANK.world;
  const cancel = world.cancel?.bind(world);
  const ordered = (reply: Observation, base: State = last): Observation => {
    const { added, deleted } = base.changeTo(reply.state);
    last = base.with(added, deleted);
    return { ...reply, state: last };
  };
  return {
    reset: async (problem, ...rest) => ordered(await world.reset(problem, ...rest), last.replaced(problem.init)),
    act: async (step, turn) => ordered(await world.act(step, turn)),
    wait: async (turn, until) => ordered(await world.wait(turn, until)),
    cancel: cancel && (async (step) => ordered(await cancel(step))),
    intervene: world.intervene?.bind(world),
    assign: world.assign?.bind(world),
    truth: world.truth?.bind(world),
  };
}
