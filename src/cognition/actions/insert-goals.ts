import type { GoalRequest } from "../../trace/agent-state.js";
import { supposeFor } from "../belief/update.js";
import { formulate, newlyRaised } from "../goals/formulation.js";
import { listen } from "../goals/listening.js";
import { goalsFromRewards } from "../goals/rewards.js";
import { dropWithdrawn } from "../goals/withdrawal.js";
import type { BuiltInAction, Mind } from "../mind.js";

/** A request that names no event came with the problem, or with the world's reply. */
function citeSources({ store, state, told }: Mind, asked: readonly GoalRequest[], isRaised: boolean): void {
  for (const { cause } of asked) store.cite(cause ?? store.worldEvent);
  if (!isRaised) return;
  if (state.explanations.length > 0 && told.patterns.some(({ event }) => event))
    store.cite(store.authorOf("explanations"));
  store.cite(store.authorOf("world"));
}

/** Adds to the agenda the goals that were asked for, those that the domain's patterns raise, and those of others. */
export const insertGoals: BuiltInAction = {
  name: "insert-goals",
  phase: "interpret",
  run(mind) {
    const given = mind.store.take("inbox");
    const asked = given.length > 0 ? given : goalsFromRewards(mind);
    const raised = newlyRaised(mind);
    if (asked.length + raised.length > 0) citeSources(mind, asked, raised.length > 0);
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
