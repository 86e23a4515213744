import { situationOf } from "../learning/evidence/evidence.js";
import type { State } from "../logic/state.js";
import type { Step } from "../logic/step.js";
import type { Mind } from "./mind.js";

/** Counts a step that went against the model, and gives up if it has done so too often in one state. */
export function noteSurprise(mind: Mind, step: Step, before: State, maySlip: boolean): void {
  if (mind.random) return;
  const key = situationOf(step, before);
  mind.store.append("surprises", key);
  const count = mind.working.surprises.filter((each) => each === key).length;
  if (count >= mind.settings.patience && !(maySlip && count <= mind.retries.idleTries))
    mind.store.note(
      "stuck",
      `${step.text} has gone against the model ${count} times in the same state, and the model has not been mended`,
    );
}
