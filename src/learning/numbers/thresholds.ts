import { rounded, VALUE_TOLERANCE } from "../../pddl/expressions.js";
import { conjuncts } from "../../pddl/formulas.js";
import type { Comparison, Operator } from "../../pddl/syntax.js";
import { uniqueBy } from "../../support/collections.js";
import { roundestIn } from "../../support/digits.js";
import type { Attempts } from "../evidence/experience.js";
import { THRESHOLD_CHANCE } from "../priors.js";
import { type Bound, PLAUSIBLE, PRESUMED } from "./bounds.js";
import { comparisonOf, type Inequality, inequalityOf, meaningOf, shapeOf } from "./inequality.js";
import { expressionOf } from "./polynomial.js";
import { gaugeOf } from "./quantities.js";

/** A threshold is known well enough once the nearest success and refusal differ by less than this share of it. */
const PRECISION = 0.01;

/** The least that an inequality's fluents came to in a success, and the most below that in a refusal. */
export function gapOf(
  { addends }: Inequality,
  { parameters }: Operator,
  { successes, refusals }: Attempts,
): { low: number; high: number } {
  const measure = gaugeOf(expressionOf(addends), parameters);
  const high = successes.reduce((least, each) => Math.min(least, rounded(measure(each))), Number.POSITIVE_INFINITY);
  const below = refusals.map((each) => rounded(measure(each))).filter((value) => value < high - VALUE_TOLERANCE);
  return { low: Math.max(...below), high };
}

/** Whether a threshold between a refusal and a success is known well enough. */
export function isNarrow(low: number, high: number): boolean {
  return high - low <= Math.max(Number(Number.isInteger(low) && Number.isInteger(high)), PRECISION * Math.abs(high));
}

function atLeast(shape: Inequality, value: number, isStrict: boolean = false): Comparison {
  return comparisonOf({ ...shape, constant: 0 - value, isStrict });
}

/** The quantities that a threshold may be about, each with the chance of one. */
function shapesFor(operator: Operator, natural: readonly Bound[]): { shape: Inequality; prior: number }[] {
  const own = [
    ...conjuncts(operator.precondition),
    ...natural.filter(({ prior }) => prior >= PRESUMED).map(({ formula }) => formula),
  ];
  const others = natural.filter(({ prior }) => prior >= PLAUSIBLE).map(({ formula }) => formula);
  const shapes = [...own, ...others].flatMap((formula, i) => {
    const shape = inequalityOf(formula);
    return shape
      ? { shape, prior: i < own.length ? THRESHOLD_CHANCE.shifted : THRESHOLD_CHANCE.fresh / shape.addends.length }
      : [];
  });
  return uniqueBy(shapes, ({ shape }) => shapeOf(shape));
}

/** For each quantity that tells some refusals from all successes, a threshold at the nearest success. Once the nearest refusal is close, it is the roundest between them. */
export function thresholdsFor(operator: Operator, natural: readonly Bound[], outcomes: Attempts): Bound[] {
  return shapesFor(operator, natural).flatMap(({ shape, prior }) => {
    const { low, high } = gapOf(shape, operator, outcomes);
    return Number.isFinite(low + high)
      ? { prior, formula: atLeast(shape, isNarrow(low, high) ? roundestIn(low, high) : high) }
      : [];
  });
}

/**
 * The rivals of an operator's inequalities, so that experiments go to their boundaries. Any may be a little tighter than it is.
 * One that no effect suggests may be looser too, and a number that was guessed may lie anywhere between the nearest success and refusal.
 */
export function rivalThresholds(
  given: Operator,
  current: Operator,
  natural: readonly Bound[],
  outcomes: Attempts,
): Bound[] {
  if (outcomes.successes.length === 0) return [];
  const written = conjuncts(given.precondition).map(meaningOf);
  return conjuncts(current.precondition).flatMap((part): Bound[] => {
    const shape = inequalityOf(part);
    if (!shape) return [];
    const { low, high } = gapOf(shape, current, outcomes);
    const own = Number(shape.isStrict) - shape.constant;
    const isOpen = (top: number, least: number): boolean =>
      Number.isFinite(low + top) && top - low > Math.max(least, PRECISION * Math.abs(top));
    const halfway = (top: number): Bound => ({
      prior: THRESHOLD_CHANCE.rival,
      formula: atLeast(shape, rounded((low + top) / 2)),
    });
    const suggested = natural.find(({ formula }) => meaningOf(formula) === meaningOf(part));
    if (suggested || written.includes(meaningOf(part))) {
      const tighter = { prior: THRESHOLD_CHANCE.tighter, formula: atLeast(shape, Math.min(high, own + 1)) };
      return (suggested?.prior ?? 0) < PRESUMED && isOpen(own, 1) ? [tighter, halfway(own)] : [tighter];
    }
    const ends = [atLeast(shape, low, true), atLeast(shape, high)].map((formula) => ({
      prior: THRESHOLD_CHANCE.rival,
      formula,
    }));
    return isOpen(high, 0) ? [...ends, halfway(high)] : [];
  });
}

/** For an operator that has only been refused: each quantity twice as far out as it has been tried, so that the search for a first success spreads quickly. */
export function thresholdsBeyond(operator: Operator, natural: readonly Bound[], outcomes: Attempts): Bound[] {
  if (outcomes.successes.length > 0) return [];
  return shapesFor(operator, natural).flatMap(({ shape, prior }) => {
    const { low } = gapOf(shape, operator, outcomes);
    return Number.isFinite(low) && shape.addends.length === 1
      ? { prior, formula: atLeast(shape, low + Math.max(1, Math.abs(low))) }
      : [];
  });
}
