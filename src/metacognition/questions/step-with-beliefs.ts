import type { TraceEvent } from "../../trace/events.js";
import { stepper } from "../../trace/replay.js";
import type { TraceStep } from "../../trace/step.js";
import { Beliefs, changesBeliefs } from "../introspection/beliefs.js";

/** A step of a trace, with the model and the problem as the agent had them then. */
export interface StepWithBeliefs extends TraceStep {
  readonly beliefs: Beliefs;
}

export function* stepsWithBeliefs(trace: Iterable<TraceEvent | TraceStep>): Generator<StepWithBeliefs> {
  const stepTo = stepper();
  let beliefs = new Beliefs();
  for (const each of trace) {
    const step = "type" in each ? stepTo(each) : each;
    if (changesBeliefs(step.event)) {
      beliefs = beliefs.copy();
      beliefs.see(step.event);
    }
    yield { ...step, beliefs };
  }
}
