import type { Residual } from "../learning/posterior/residuals.js";
import { atomOf } from "../logic/state.js";
import { groupBy, maxBy } from "../support/collections.js";
import { printNeed } from "./local-state.js";
import type { OpenEvidence } from "./open-evidence.js";
import type { OpenModel } from "./open-model.js";
import { surpriseIn } from "./surprises.js";

/** The steps that a model gets wrong, by their action and what went otherwise. */
export function missesOf(model: OpenModel, { transitions }: OpenEvidence): Residual[] {
  const misses = transitions.flatMap((transition) => {
    const { mismatch, values, added, deleted } = surpriseIn(model, transition);
    const [strange] = [...values.flatMap(({ name, process }) => (process ? [] : name)), ...added, ...deleted];
    const text = mismatch
      ? mismatch === "refusal"
        ? "it did not work"
        : "it did what no rule says"
      : strange && `${strange} changed unforeseen`;
    return text ? { step: transition.step ?? "(wait)", text, facing: transition.before.facing } : [];
  });
  return [...groupBy(misses, ({ step, text }) => step + text).values()].map((own) => ({
    operator: atomOf(own[0].step).predicate,
    cause: "unexplained",
    text: own[0].text,
    steps: own.length,
    examples: [`${own[0].step} facing ${own[0].facing}`],
  }));
}

/** The steps that are neither moves nor have a rule. */
export function idleStepsOf({ moves, rules }: OpenModel, { steps }: OpenEvidence): string[] {
  return steps.filter((step) => !moves.has(step) && !rules.some((rule) => rule.step === step));
}

/** What the least certain rule may be wrong about. */
export function tellWorstDoubt({ rules }: OpenModel): string | undefined {
  const rule = maxBy(rules, ({ confidence }) => -confidence);
  const [doubt] = rule?.doubts ?? [];
  return (
    rule &&
    `the least certain is ${rule.name} (${Math.floor(100 * rule.confidence)}%)${doubt ? `, as to whether it needs ${printNeed(doubt.need)}` : ""}`
  );
}
