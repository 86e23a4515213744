import { readListing } from "../../learning/inquiry/listing.js";
import { situationOf } from "../../learning/repair/evidence.js";
import type { Operator } from "../../pddl/syntax.js";
import { observedIn } from "../hindsight.js";
import type { BuiltInAction, Mind } from "../mind.js";

function recordStep(mind: Mind): void {
  const { state, store } = mind;
  const seen = state.discrepancies.length > 0 ? store.authorOf("discrepancies") : store.worldEvent;
  const observed = observedIn(mind, state, seen);
  if (state.lastAction?.step) mind.knowledge.isWorldTerse = state.lastAction.ok === undefined;
  if (!observed) return;
  store.cite(seen);
  mind.knowledge.evidence.add(observed);
  if (!observed.surprising) return;
  const key = situationOf(observed.step, observed.before);
  store.append("surprises", key);
  const count = mind.working.surprises.filter((each) => each === key).length;
  if (count >= mind.settings.patience)
    store.note(
      "stuck",
      `${observed.step.text} has gone against the model ${count} times in the same state, and the model has not been mended`,
    );
}

function recordList(mind: Mind, applicable: readonly string[]): void {
  const { dynamics, knowledge, store } = mind;
  const listing = {
    steps: applicable.map((text) => mind.stepOf(text)),
    state: mind.state.world,
    dynamics,
    event: store.worldEvent,
  };
  store.cite(store.worldEvent);
  for (const { name } of mind.own.operators)
    readListing(listing, dynamics.operator(name) as Operator, knowledge.inquiry, knowledge.evidence);
}

/** Adds the last step to the evidence, also when it went as predicted: such steps keep rules from being too general. */
export const recordExperience: BuiltInAction = {
  name: "record-experience",
  phase: "interpret",
  run(mind) {
    recordStep(mind);
    const { applicable } = mind.working;
    if (applicable && mind.settings.metacognition) recordList(mind, applicable);
  },
};
