import { isEmpty } from "../../pddl/clauses.js";
import type { Operator } from "../../pddl/syntax.js";
import type { Discrepancy } from "../../trace/mental-state.js";
import { outcomeOf } from "../hindsight.js";
import type { BuiltInAction } from "../mind.js";
import { noticed } from "../monitoring.js";

/** Compares what is seen with what the model predicted from the state seen before. */
export const detectDiscrepancies: BuiltInAction = {
  name: "detect-discrepancies",
  phase: "interpret",
  reads: [],
  run(mind) {
    const { state } = mind;
    const { allowed, taken, expected } = outcomeOf(mind, state);
    // The reply comes first, since a refusal leaves the world as it was.
    mind.store.cite(mind.store.worldEvent);
    mind.store.cite(mind.store.authorOf("world"));
    const found: Discrepancy[] = [];
    if (taken === false) mind.store.count("failedActions");
    // An operator that is still empty makes no claim that its steps will be taken.
    const isUnclaimed = (): boolean =>
      !taken && isEmpty(mind.dynamics.operator(mind.stepOf(state.lastAction?.step as string).operator) as Operator);
    if (taken !== undefined && taken !== allowed && !isUnclaimed())
      found.push({ kind: taken ? "acceptance" : "refusal", added: [], deleted: [] });
    const { added, deleted } = noticed(mind, expected);
    if (added.length + deleted.length > 0) found.push({ kind: "change", added, deleted });
    if (found.length + state.discrepancies.length === 0) return;
    mind.store.set("discrepancies", found);
    if (state.explanations.length > 0) mind.store.set("explanations", []);
  },
};
