import { WAIT } from "../../learning/evidence/transition.js";
import type { State } from "../../logic/state.js";
import type { LastAction } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";

/** What is seen after a request, with what the agent then believes of the state that it has invented. */
export function withBelief(mind: Mind, seen: State, last: Pick<LastAction, "step" | "ok"> | null): State {
  const { knowledge, state, universe, model } = mind;
  const { tracker } = knowledge;
  if (tracker.words.size === 0) return seen;
  const before = state.world;
  if (!last) return tracker.believing(seen, before);
  const step = last.step ? mind.stepOf(last.step) : WAIT;
  // A world that does not say has taken a step if it shows, or if the model has it show nothing.
  const isTaken = (): boolean => {
    const [was, expected] = [tracker.reported(before), mind.dynamics.next(before, step)];
    return !tracker.reported(seen).equals(was) || (expected !== undefined && tracker.reported(expected).equals(was));
  };
  const after = step === WAIT || (last.ok ?? isTaken()) ? seen : undefined;
  return tracker.believing(seen, tracker.next({ step, before, after, universe }, model));
}
