import { comparison } from "../../pddl/expressions.js";
import { withOperator } from "../../pddl/rewrite.js";
import type { Formula, Operator } from "../../pddl/syntax.js";
import { groupBy } from "../../support/collections.js";
import type { Experience } from "../evidence/experience.js";
import type { ModelVocabulary } from "../model/vocabulary.js";
import { fluentsOver, gaugeOf, talliesIn } from "./quantities.js";

/**
 * The situation in which a step would break a coincidence among its values. While a fluent has had the same value in every
 * step, or the same as another, an amount could be either, and an assignment of one to the other would not have shown.
 */
export function unlikeSoFar(
  operator: Operator,
  vocabulary: ModelVocabulary,
  taken: readonly Experience[],
): Formula | undefined {
  const tallies = talliesIn(withOperator(vocabulary.domain, operator));
  const columns = fluentsOver(vocabulary, operator.parameters)
    .filter(({ name }) => !tallies.has(name))
    .map((fluent) => ({ fluent, values: taken.map(gaugeOf(fluent, operator.parameters)) }))
    .filter(({ values }) => values.length > 0 && values.every(Number.isFinite));
  const differences = [...groupBy(columns, ({ values }) => values.join()).values()].flatMap(([first, ...rest]) => {
    const isConstant = first.values.every((each) => each === first.values[0]);
    const anchor = isConstant ? first.values[0] : first.fluent;
    return (isConstant ? [first, ...rest] : rest).flatMap(({ fluent }) => [
      comparison("<", fluent, anchor),
      comparison(">", fluent, anchor),
    ]);
  });
  return differences.length > 0 ? { kind: "or", parts: differences } : undefined;
}
