import type { Bindings, ExpectationDefinition, OpportunityDefinition } from "../trace/records.js";
import type { Introspection, MentalTransition, View } from "./introspection/introspection.js";
import { type MentalCondition, type Readings, readsAlike } from "./introspection/mental-condition.js";

/** What the meta level watches a mental action for: a broken expectation, or an opportunity. */
export type Trigger = { readonly name: string; readonly action: string } & (
  | {
      readonly kind: "expectation";
      readonly data: ExpectationDefinition;
      readonly before: MentalCondition;
      readonly after: MentalCondition;
    }
  | { readonly kind: "opportunity"; readonly data: OpportunityDefinition; readonly when: MentalCondition }
);

const NO_CASES: readonly Bindings[] = [];

/** The condition whose bindings a Meta-XP starts from. */
export function premiseOf(trigger: Trigger): MentalCondition {
  return trigger.kind === "expectation" ? trigger.before : trigger.when;
}

/** Looks for one trigger's cases in transition after transition. */
export class TriggerWatch {
  /** What the last look read ahead of and behind the mental action, if it found nothing. While that stays, so does the answer. */
  #quiet: readonly [before: Readings, after: Readings] | undefined;
  /** An opportunity's cases at the last look. One that lasts is reported once. */
  #open: ReadonlySet<string> | undefined;

  constructor(readonly trigger: Trigger) {}

  /** Every binding under which a transition breaks the expectation, or newly offers the opportunity. */
  casesIn({ event, phase, before, after }: MentalTransition, trace: Introspection): readonly Bindings[] {
    const { trigger } = this;
    const ahead = { state: before, phase, event, trace };
    const behind = { state: after, phase, event, trace };
    if (trigger.kind === "opportunity") return this.#newOf(trigger.when.matches(behind));
    if (this.#quiet && readsAlike(this.#quiet[0], ahead) && readsAlike(this.#quiet[1], behind)) return NO_CASES;
    const readings = [new Map(), new Map()] as const;
    const cases = trigger.before.matches(ahead, undefined, readings[0]);
    const broken = cases.length === 0 ? cases : trigger.after.unmet(behind, cases, readings[1]);
    this.#quiet = broken.length === 0 ? readings : undefined;
    return broken;
  }

  #newOf(cases: readonly Bindings[]): Bindings[] {
    const earlier = this.#open;
    this.#open = new Set(cases.map((each) => JSON.stringify(each)));
    return cases.filter((each) => !earlier?.has(JSON.stringify(each)));
  }
}

/** Whether such a case is still there in a later state. */
export function stillStands(trigger: Trigger, view: View, bindings: Bindings): boolean {
  return trigger.kind === "opportunity"
    ? trigger.when.unmet(view, [bindings]).length === 0
    : trigger.after.unmet(view, [bindings]).length > 0;
}
