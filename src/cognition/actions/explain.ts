import type { Step } from "../../logic/step.js";
import { maxBy } from "../../support/collections.js";
import type { Explanation } from "../../trace/mental-state.js";
import { outcomeOf } from "../hindsight.js";
import type { BuiltInAction } from "../mind.js";

const MAX_HYPOTHESES = 500;

interface Supposition {
  readonly event: Step;
  readonly explanation: Explanation;
  /** Whether all that the event would change has changed. */
  readonly fits: boolean;
}

/** Accounts for an unexpected change by what others were seen to do, and then by known events that go unseen. */
export const explain: BuiltInAction = {
  name: "explain",
  phase: "interpret",
  reads: ["discrepancies"],
  run(mind) {
    const { state } = mind;
    if (!state.discrepancies.some(({ kind }) => kind === "change")) return;
    const { dynamics } = mind;
    let believed = outcomeOf(mind, state).expected;
    const suppose = (event: Step, seen: boolean): Supposition => {
      const { added, deleted } = believed.changeTo(dynamics.force(believed, event));
      const accountsFor = [
        ...added.filter((fact) => state.world.has(fact)),
        ...deleted.filter((fact) => !state.world.has(fact)),
      ];
      return {
        event,
        explanation: { event: event.text, seen, accountsFor },
        fits: accountsFor.length === added.length + deleted.length,
      };
    };
    const found: Explanation[] = [];
    const accept = ({ event, explanation }: Supposition): void => {
      believed = dynamics.force(believed, event);
      if (explanation.accountsFor.length > 0) found.push(explanation);
    };
    for (const event of state.lastAction?.others ?? []) accept(suppose(mind.stepOf(event), true));

    const unseen = dynamics.domain.operators.filter(({ name }) =>
      mind.told.events.some(({ operator, seen }) => operator === name && !seen),
    );
    for (;;) {
      const fitting = dynamics
        .applicable(believed, unseen, MAX_HYPOTHESES)
        .map((event) => suppose(event, false))
        .filter(({ fits }) => fits);
      const best = maxBy(fitting, ({ explanation }) => explanation.accountsFor.length);
      if (!best?.explanation.accountsFor.length) break;
      accept(best);
    }
    if (found.length > 0) mind.store.set("explanations", found);
  },
};
