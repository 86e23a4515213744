import type { Scene } from "../../logic/join.js";
import { Query } from "../../logic/query.js";
import { effectWith, type UpdateClause, updatesOf } from "../../pddl/clauses.js";
import { printExpression } from "../../pddl/expressions.js";
import { conjuncts, exists } from "../../pddl/formulas.js";
import { and, type Comparison, type Formula, type Operator } from "../../pddl/syntax.js";
import { type Attempts, type Experience, testOf } from "../evidence/experience.js";
import type { ModelVocabulary } from "../model/vocabulary.js";
import { type Bound, consumptionBy, naturalBounds, PLAUSIBLE, unrefuted } from "./bounds.js";
import { inequalityOf, meaningOf, oppositeCondition, shapeOf } from "./inequality.js";
import { rivalThresholds, thresholdsBeyond, thresholdsFor } from "./thresholds.js";

/** Experiments test so many of the likeliest comparisons at once. As those are refuted, others take their place. */
const MAX_UNCERTAIN = 80;

/** The comparison that was written to go with an update, for the update as it is now. */
function followerOf(part: Formula, given: Operator, updates: readonly UpdateClause[]): Comparison | undefined {
  const own = updatesOf(given).find((each) => meaningOf(consumptionBy(each) ?? and([])) === meaningOf(part));
  const heirs = own
    ? updates.filter(({ update }) => printExpression(update.fluent) === printExpression(own.update.fluent))
    : [];
  const follower = heirs.length === 1 ? consumptionBy(heirs[0]) : undefined;
  return follower && meaningOf(follower) !== meaningOf(part) ? follower : undefined;
}

/**
 * The given precondition with each comparison as its author would now write it. One that asks for what the operator takes
 * follows a repaired amount, and one that a success refutes loses its offset. Neither is kept against a success.
 */
export function carriedOver(
  given: Operator,
  updates: readonly UpdateClause[],
  vocabulary: ModelVocabulary,
  attempts: Attempts,
): Formula[] {
  const isUpheld = (formula: Formula): boolean => attempts.successes.every(testOf(formula, given));
  const loosened = (part: Formula): Formula | undefined => {
    const written = inequalityOf(part);
    if (!written || isUpheld(part)) return undefined;
    const natural = naturalBounds({ ...given, effect: effectWith([], updates) }, vocabulary).filter(
      ({ formula, prior }) => {
        const shape = inequalityOf(formula);
        return prior > PLAUSIBLE && shape && shapeOf(shape) === shapeOf(written);
      },
    );
    return unrefuted(natural, given, attempts)[0]?.formula;
  };
  return conjuncts(given.precondition).map((part) => {
    const follower = part.kind === "comparison" ? followerOf(part, given, updates) : undefined;
    return (follower && isUpheld(follower) ? follower : loosened(part)) ?? part;
  });
}

/** The comparisons that might account for some refusals. */
export function boundsAgainst(operator: Operator, vocabulary: ModelVocabulary, outcomes: Attempts): Bound[] {
  const natural = naturalBounds(operator, vocabulary);
  return unrefuted([...natural, ...thresholdsFor(operator, natural, outcomes)], operator, outcomes);
}

/** The comparisons that an operator's experiments should test, besides those that are `known`. */
export function uncertainBounds(
  given: Operator,
  current: Operator,
  vocabulary: ModelVocabulary,
  outcomes: Attempts,
  known: readonly Formula[],
): Bound[] {
  const natural = naturalBounds(current, vocabulary);
  const rivals = rivalThresholds(given, current, natural, outcomes);
  const all = unrefuted(
    [...rivals, ...natural, ...thresholdsBeyond(current, natural, outcomes)],
    current,
    outcomes,
    known,
  );
  return all.length > MAX_UNCERTAIN ? all.sort((a, b) => b.prior - a.prior).slice(0, MAX_UNCERTAIN) : all;
}

/**
 * For an operator that has only been seen to work, and cannot be tried: comparisons that keep it from values unlike
 * those in which it did. Each rules out some of the `others` that the rest do not.
 */
export function cautiousBounds(
  operator: Operator,
  vocabulary: ModelVocabulary,
  successes: readonly Experience[],
  others: readonly Scene[],
): Comparison[] {
  const natural = naturalBounds(operator, vocabulary).filter(
    ({ formula, prior }) => prior > PLAUSIBLE && formula.comparator !== "=",
  );
  const kept: Comparison[] = [];
  for (const { formula } of unrefuted(natural, operator, { successes, refusals: [] })) {
    const parts = [...conjuncts(operator.precondition), ...kept, oppositeCondition(formula)];
    const query = new Query(exists(operator.parameters, and(parts)));
    if (others.some((scene) => query.holds(scene))) kept.push(formula);
  }
  return kept;
}
