import { spreadOf } from "../../learning/model/findings.js";
import { InputError } from "../../support/errors.js";
import { rounded } from "../../support/odds.js";
import type { Mind } from "../mind.js";

/** A step that is stuck so often is not tried again. */
const MOST_STALLS = 3;

export function giveUpStep(mind: Mind, step: string, cause: number): void {
  const { store, working, senses } = mind;
  const position = working.clock?.running.findIndex((each) => each.step === step) ?? -1;
  if (position < 0) throw new InputError(`${step} is not running, so it cannot be cancelled`);
  const { stalls } = senses.stopwatch;
  stalls.set(step, (stalls.get(step) ?? 0) + 1);
  if (working.clock?.running[position].cancel === "asked")
    store.note("stuck", `${step} is stuck, and the world does not cancel it`);
  else if (stalls.get(step) === MOST_STALLS)
    store.note("stuck", `${step} has been stuck ${MOST_STALLS} times, and every plan takes it`);
  else store.remember({ op: "add", path: ["working", "clock", "running", position, "cancel"], value: "wanted" });
  if (mind.state.plan) store.set("plan", null);
  store.commit({ type: "conclusion", cause: "stuck", text: `it gives up ${step}` }, [cause]);
}

/** Takes an action's durations to vary by so much from now on. */
export function allowForSpread(
  { knowledge, store }: Mind,
  action: string,
  spread: number | undefined,
  cause: number,
): void {
  const { findings } = knowledge;
  if (spread === undefined || spread === spreadOf(findings, action)) return;
  knowledge.conclude({ spreads: { ...findings.spreads, [action]: spread } });
  const text =
    spread > 0
      ? `the durations of ${action} vary by about ${rounded(100 * spread)}%`
      : `the durations of ${action} do not vary after all`;
  store.commit({ type: "conclusion", cause: spread > 0 ? "variation" : "wrong-operator", text }, [cause]);
}
