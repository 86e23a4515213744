import { tellNode } from "../trace/meta-sentences.js";
import type { MetaAgenda } from "./agenda.js";
import type { Introspection, MentalTransition } from "./introspection/introspection.js";

/** Evaluate: for each goal whose plan has ended, looks at cognition to see whether it helped. */
export function evaluateMetaGoals(
  transitions: readonly MentalTransition[],
  agenda: MetaAgenda,
  trace: Introspection,
): void {
  for (const goal of agenda.goals.filter(({ steps }) => steps?.length === 0)) {
    const {
      remedy: { helped },
      data,
    } = agenda.metaXpOf(goal);
    const seen = helped.after ? transitions.find(({ action }) => action === helped.after) : transitions[0];
    if (!seen) continue;
    const view = { state: seen.after, phase: seen.phase, event: seen.event, trace };
    const cause = tellNode(data.nodes[data.goal.removes], goal.bindings);
    // The cause may well remain: a step that slips goes on slipping once its odds are known.
    if (helped.condition.matches(view, goal.bindings).length > 0)
      agenda.close(goal, "achieved", `the agent has acted on its finding that ${cause}`, seen.event);
    else agenda.close(goal, "failed", `the failure remains that was put down to this: ${cause}`, seen.event);
  }
}
