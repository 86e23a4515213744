import { possibleUpdates } from "../../pddl/chance.js";
import { hasEffect, type UpdateClause, updatesOf } from "../../pddl/clauses.js";
import { COMPARATORS, comparison, differenceOf, fluentsIn } from "../../pddl/expressions.js";
import { comparisonsIn, fluentsComparedIn, isVariable, namesOf } from "../../pddl/formulas.js";
import { conditionsIn, functionsReadIn, functionsUpdatedIn } from "../../pddl/numeric.js";
import { printFormula, printTyped } from "../../pddl/print.js";
import { withOperator } from "../../pddl/rewrite.js";
import type { Comparison, Fluent, Formula, Operator } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import type { Attempts } from "../evidence/experience.js";
import type { ModelVocabulary } from "../model/vocabulary.js";
import { BOUND_CHANCE } from "../priors.js";
import { meaningOf } from "./inequality.js";
import { areNamedAlike, fluentsOver, gaugeOf, talliesIn } from "./quantities.js";

/** A comparison that an operator may need, and the chance of that before any step is looked at. */
export interface Bound {
  readonly formula: Comparison;
  readonly prior: number;
}

/** From these chances on, a comparison is worth trying as the condition of an update, and is assumed until it is refuted. */
export const PLAUSIBLE = BOUND_CHANCE.sign;
export const PRESUMED = BOUND_CHANCE.consumed;
const RELATIONS = [">=", "<=", "=", ">", "<"] as const;

/** That there is enough of what an update takes. */
export function consumptionBy({ variables, conditions, update }: UpdateClause): Comparison | undefined {
  const isPlain = variables.length + conditions.length === 0;
  return isPlain && update.operation === "decrease" ? comparison(">=", update.fluent, update.amount) : undefined;
}

const natural = new WeakMap<ModelVocabulary, Map<string, Bound[]>>();

/** The comparisons that a person might write for an operator, the likeliest first. None has a number that the model lacks. */
export function naturalBounds(operator: Operator, vocabulary: ModelVocabulary): readonly Bound[] {
  const key = [
    operator.name,
    printTyped(operator.parameters),
    ...[operator.precondition, operator.effect].map(printFormula),
  ];
  return obtain(
    obtain(natural, vocabulary, () => new Map()),
    key.join(),
    () => boundsFor(operator, vocabulary),
  );
}

function boundsFor(operator: Operator, vocabulary: ModelVocabulary): Bound[] {
  const domain = withOperator(vocabulary.domain, operator);
  const [changing, read, tallies] = [functionsUpdatedIn(domain), functionsReadIn(domain), talliesIn(domain)];
  const rates = domain.operators
    .flatMap(possibleUpdates)
    .flatMap(({ update }) => (update.operation === "assign" ? [] : namesOf(fluentsIn(update.amount))));
  const together = comparisonsIn(conditionsIn(domain)).map((each) => namesOf(fluentsComparedIn(each)));
  // A function that the model has no use for is likely to be what a missing comparison is about.
  const isSpare = ({ name }: Fluent): boolean => !read.has(name) && !changing.has(name);
  const fluents = fluentsOver(vocabulary, operator.parameters).filter(({ name }) => !tallies.has(name));
  // A function may have a dozen fluents, and kinship goes by name alone.
  const kinship = new Map<string, boolean>();
  const areAkin = (a: Fluent, b: Fluent): boolean => {
    const pair = `${a.name} ${b.name}`;
    if (!kinship.has(pair))
      kinship.set(
        pair,
        areNamedAlike(a, b) ||
          isSpare(a) ||
          isSpare(b) ||
          together.some((names) => names.includes(a.name) && names.includes(b.name)),
      );
    return kinship.get(pair) === true;
  };
  const bounds: Bound[] = [];
  const offer = (prior: number, ...parts: Parameters<typeof comparison>): unknown =>
    bounds.push({ prior, formula: comparison(...parts) });

  for (const clause of updatesOf(operator).filter(
    ({ variables, conditions }) => variables.length + conditions.length === 0,
  )) {
    const { operation, fluent: target, amount } = clause.update;
    if (operation === "assign") offer(BOUND_CHANCE.refilled, "<", target, amount);
    if (operation === "decrease") offer(BOUND_CHANCE.consumed, ">=", target, amount);
    const used = namesOf([target, ...fluentsIn(amount)]);
    for (const limit of fluents.filter(({ name }) => !used.includes(name))) {
      const isOdd = changing.has(limit.name) || rates.includes(limit.name) || !areAkin(target, limit);
      const prior = isOdd ? BOUND_CHANCE[tallies.has(target.name) ? "oddPair" : "oddLimit"] : BOUND_CHANCE.limit;
      if (operation === "increase") offer(prior, "<=", { kind: "+", parts: [target, amount] }, limit);
      if (operation === "decrease") offer(prior, ">=", { kind: "-", parts: [target, amount] }, limit);
    }
  }
  // What is the same for every step of a problem decides none of them. An operator with no effect yet may change anything.
  const isOpen = !domain.operators.every(hasEffect);
  const varies = ({ name, args }: Fluent): boolean => isOpen || changing.has(name) || args.some(isVariable);
  for (const [i, a] of fluents.entries()) {
    for (const relation of varies(a) ? RELATIONS : []) offer(BOUND_CHANCE.sign, relation, a, 0);
    for (const b of fluents.slice(i + 1).filter((each) => varies(a) || varies(each)))
      for (const relation of RELATIONS) offer(BOUND_CHANCE[areAkin(a, b) ? "pair" : "oddPair"], relation, a, b);
  }
  return bounds.sort((a, b) => b.prior - a.prior);
}

/** Those of some bounds that every success bears out, and that say something new beside the `known` conditions. */
export function unrefuted(
  bounds: readonly Bound[],
  { parameters }: Operator,
  { successes, refusals }: Attempts,
  known: readonly Formula[] = [],
): Bound[] {
  const latestFirst = successes.toReversed();
  const standing = bounds.filter(({ formula }) => {
    const difference = gaugeOf(differenceOf(formula), parameters);
    const holds = COMPARATORS[formula.comparator];
    // A fluent that has no value would account for any refusal.
    return (
      latestFirst.every((each) => holds(difference(each))) &&
      (successes.length > 0 || !refusals.map(difference).some(Number.isNaN))
    );
  });
  const meanings = new Set(known.map(meaningOf));
  return standing.filter(({ formula }) => meanings.size < meanings.add(meaningOf(formula)).size);
}
