import { hadNoEffect } from "../../learning/evidence/transition.js";
import { Dynamics } from "../../logic/dynamics.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { valueFact } from "../../logic/valuation.js";
import { partsOf } from "../../pddl/chance.js";
import { hasEffect } from "../../pddl/clauses.js";
import { namesOf } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { maxBy } from "../../support/collections.js";
import type { Explanation } from "../../trace/mental-state.js";
import { outcomeOf } from "../hindsight.js";
import type { BuiltInAction, Mind } from "../mind.js";

const MAX_HYPOTHESES = 500;

interface Supposition {
  readonly event: Step;
  readonly explanation: Explanation;
  /** Whether all that the event would change has changed. */
  readonly fits: boolean;
}

/** The outcome of the last step that the model allows for, if another fits better than the usual one. */
function byChance(mind: Mind, usual: State): { world: State; explanation: Explanation } | undefined {
  const { state, previous, dynamics, knowledge } = mind;
  const step = mind.stepOf(state.lastAction?.step as string);
  const operator = dynamics.operator(step.operator);
  if (!operator?.chance) return undefined;
  const world = dynamics.closest(previous, step, (fact) => state.world.has(fact));
  const values = [usual.valuation.minus(world.valuation), world.valuation.minus(usual.valuation)].flat().map(valueFact);
  const accountsFor = [...usual.differences(world).map(printFormula), ...values].filter(
    (fact) => world.has(fact) === state.world.has(fact),
  );
  // A step that slips every time is no matter of luck.
  const earlier = knowledge.evidence.find(step, previous);
  const isStubborn =
    world.equals(previous) &&
    hasEffect(partsOf(operator).core) &&
    earlier &&
    hadNoEffect(earlier) &&
    earlier.situation.streak + 1 >= mind.retries.idleTries;
  if (accountsFor.length === 0 || isStubborn) return undefined;
  return { world, explanation: { event: step.text, seen: true, accountsFor, learned: "chance" } };
}

/** Accounts for an unexpected change by the odds of the step, by what others were seen to do, and then by events that go unseen. */
export const explain: BuiltInAction = {
  name: "explain",
  phase: "interpret",
  reads: ["discrepancies"],
  run(mind) {
    const { state } = mind;
    if (!state.discrepancies.some(({ kind }) => kind === "change")) return;
    const { dynamics, knowledge } = mind;
    const outcome = outcomeOf(mind, state);
    let believed = outcome.expected;
    const found: Explanation[] = [];
    const luck = outcome.taken ? byChance(mind, believed) : undefined;
    if (luck) {
      believed = luck.world;
      found.push(luck.explanation);
    }
    const learned = knowledge.events.map(({ operator }) => operator);
    const { domain, universe } = dynamics;
    const nature =
      learned.length > 0
        ? new Dynamics({ ...domain, operators: [...domain.operators, ...learned] }, universe)
        : dynamics;
    const after = (event: Step): State => nature.closest(believed, event, (fact) => state.world.has(fact));
    const suppose = (event: Step, seen: boolean): Supposition => {
      const { added, deleted } = believed.changeTo(after(event));
      const accountsFor = [
        ...added.filter((fact) => state.world.has(fact)),
        ...deleted.filter((fact) => !state.world.has(fact)),
      ];
      return {
        event,
        explanation: {
          event: event.text,
          seen,
          accountsFor,
          ...(namesOf(learned).includes(event.operator) && { learned: "event" }),
        },
        fits: accountsFor.length === added.length + deleted.length,
      };
    };
    const accept = ({ event, explanation }: Supposition): void => {
      believed = after(event);
      if (explanation.accountsFor.length > 0) found.push(explanation);
    };
    for (const event of state.lastAction?.others ?? []) accept(suppose(mind.stepOf(event), true));

    const unseen = dynamics.domain.operators.filter(({ name }) =>
      mind.told.events.some(({ operator, seen }) => operator === name && !seen),
    );
    for (;;) {
      const fitting = nature
        .applicable(believed, [...unseen, ...learned], MAX_HYPOTHESES)
        .map((event) => suppose(event, false))
        .filter(({ fits }) => fits);
      const best = maxBy(fitting, ({ explanation }) => explanation.accountsFor.length);
      if (!best?.explanation.accountsFor.length) break;
      accept(best);
    }
    if (found.length > 0) mind.store.set("explanations", found);
  },
};
