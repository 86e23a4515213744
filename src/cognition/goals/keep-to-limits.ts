import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import type { Mind } from "../mind.js";

/** Drops a plan whose next step the user's limits rule out, whoever made it, and says whether it stays. This is the last word before the world. */
export function keepToLimits(mind: Mind, next?: string): boolean {
  const {
    limits,
    store,
    working,
    state: { plan, world },
  } = mind;
  const text = next ?? plan?.steps[plan.done];
  if (!plan || !text) return true;
  limits.check();
  const reason = limits.objectionTo(mind.stepOf(text), world, plan.probe !== undefined);
  if (!reason) return true;
  store.planEvent = store.record({ type: "withheld", step: text, reason }, [store.planEvent]);
  store.set("plan", null);
  if (plan.probe) store.note("probes", working.probes + 1);
  else if (working.avoided?.includes(text) && !mind.random)
    store.note("stuck", `every plan takes ${text}, but ${reason}`);
  store.remember({ op: "add", path: ["working", "avoided"], value: [...new Set([...(working.avoided ?? []), text])] });
  return false;
}

/** Whether the user's limits allow an experiment. One that they do not is noted, so that a report can name the doubt. */
export function mayTry({ limits, knowledge, universe }: Mind, step: Step, state: State): boolean {
  const reason = limits.objectionTo(step, state, true);
  if (reason) knowledge.withheld.add({ step, state, universe, reason });
  return !reason;
}
