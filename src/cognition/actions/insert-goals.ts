import { supposeFor } from "../belief/update.js";
import { formulate, newlyRaised } from "../goals/formulation.js";
import { listen } from "../goals/listening.js";
import { dropWithdrawn } from "../goals/withdrawal.js";
import type { BuiltInAction } from "../mind.js";

/** Adds to the agenda the goals that were asked for, those that the domain's patterns raise, and those of others. */
export const insertGoals: BuiltInAction = {
  name: "insert-goals",
  phase: "interpret",
  run(mind) {
    for (const { cause } of mind.working.inbox) mind.store.cite(cause);
    mind.store.cite(mind.store.authorOf("explanations"));
    mind.store.cite(mind.store.authorOf("world"));
    const asked = mind.store.take("inbox");
    const raised = newlyRaised(mind);
    formulate(
      mind,
      raised.length === 0
        ? asked
        : [...asked, ...raised.filter(({ formula }) => !asked.some((request) => request.formula === formula))],
    );
    if (mind.senses.hasUnknowns)
      supposeFor(
        mind,
        mind.state.agenda.map(({ formula }) => formula),
      );
    dropWithdrawn(mind);
    if (mind.working.heard.length > 0) return listen(mind);
  },
};
