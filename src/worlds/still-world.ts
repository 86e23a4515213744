import { State } from "../logic/state.js";
import type { World } from "./world.js";

/** For an agent that has only plans or recordings to go by: each problem stays as it starts. */
export function stillWorld(): World {
  let state = State.of([]);
  return {
    reset(problem) {
      state = State.of(problem.init);
      return { state };
    },
    act: () => ({ state, ok: false }),
    wait: () => ({ state }),
  };
}
