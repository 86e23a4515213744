import type { Scene } from "../../logic/join.js";
import type { Tuple } from "../../logic/relation.js";
import { conjoin, exists, literalsIn, negate } from "../../pddl/formulas.js";
import { and, type Comparison, type Formula, type Typed } from "../../pddl/syntax.js";
import { maxBy, sample } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import type { FoilReport } from "../../trace/records.js";
import { type Example, printClause } from "../foil/clause.js";
import { type Examples, type Grown, growClause } from "../foil/grow.js";
import type { Language } from "../foil/language.js";
import { featuresOver, type TestableCondition, testable } from "../model/features.js";
import type { Separator } from "../model/rules.js";
import type { LearningTask } from "../model/task.js";
import { formulaOf, termOf, typedOf } from "../model/vocabulary.js";
import { naturalBounds, PLAUSIBLE } from "../numbers/bounds.js";
import { oppositeCondition } from "../numbers/inequality.js";

/** FOIL sees so many positive examples, and twice as many negative ones. */
const WINDOW = 150;
/** How many of each its report shows. */
const EXAMPLES_SHOWN = 8;
const [NEGATIVES_FIRST, POSITIVES_FIRST] = [30, 4];
const MOST_CONJUNCTS = 3;
const MOST_DISJUNCTS = 8;
/** What only determinate literals can find has about this many. */
const DEEP_LITERALS = 4;
const MOST_COMPARISONS = 200;

/** Values for some variables in a state, and how a report names them. */
export interface ConditionExample {
  readonly scene: Scene;
  readonly args: Tuple;
  readonly text?: string;
}

/** The examples that a condition should hold of, and those that it should not. */
export interface ExampleSets {
  readonly scope: readonly Typed[];
  readonly positives: readonly ConditionExample[];
  readonly negatives: readonly ConditionExample[];
}

const swapped = ({ scope, positives, negatives }: ExampleSets): ExampleSets => ({
  scope,
  positives: negatives,
  negatives: positives,
});

/** A few of the options that hold of all the positives, and between them rule out the most negatives. */
export function conjunctionOf(
  options: readonly TestableCondition[],
  { positives, negatives }: ExampleSets,
  most: number,
): Formula[] {
  // Many options are always true, and a few negatives show that far sooner than all the positives.
  const [few, first] = [sample(negatives, NEGATIVES_FIRST), positives.slice(-POSITIVES_FIRST)];
  const isAlways = (holds: TestableCondition["holds"], own: readonly ConditionExample[]): boolean =>
    own.every(({ scene, args }) => holds(scene, args));
  const standing = options.filter(
    ({ holds }) => isAlways(holds, first) && !isAlways(holds, few) && isAlways(holds, positives),
  );
  const conditions: Formula[] = [];
  for (let left = sample(negatives, 2 * WINDOW); conditions.length < most && left.length > 0; ) {
    const rests = standing.map(({ formula, holds }) => ({
      formula,
      rest: left.filter(({ scene, args }) => holds(scene, args)),
    }));
    const best = maxBy(rests, ({ rest }) => -rest.length);
    if (!best || best.rest.length === left.length) break;
    conditions.push(best.formula);
    left = best.rest;
  }
  return conditions;
}

/** The literals over a scope, and the comparisons that a person might write. */
export function plainOptions(
  task: LearningTask,
  scope: readonly Typed[],
  isRelevant: (formula: Comparison) => boolean = () => true,
): TestableCondition[] {
  const { operator, vocabulary } = task;
  const bounds =
    vocabulary.domain.functions.length > 0 ? naturalBounds({ ...operator, parameters: scope }, vocabulary) : [];
  const comparisons = bounds
    .filter(({ formula, prior }) => prior >= PLAUSIBLE && isRelevant(formula))
    .slice(0, MOST_COMPARISONS)
    .flatMap(({ formula }) => [formula, oppositeCondition(formula)]);
  return [...featuresOver(vocabulary, scope, "literal"), ...comparisons.map((each) => testable(each, scope))];
}

/** Conjunctions and disjunctions of ready-made conditions. They reach what gain alone cannot see, such as "no object is". */
function combinationsFor(task: LearningTask, contrast: ExampleSets): Separator[] {
  const plain = plainOptions(task, contrast.scope);
  const windowed = { ...contrast, negatives: sample(contrast.negatives, 2 * WINDOW) };
  return [plain, [...plain, ...featuresOver(task.vocabulary, contrast.scope, "quantified")]].flatMap((options) => {
    // An effect has its alternatives as rules of their own.
    const ways =
      task.part === "effect" ? [] : conjunctionOf(options, swapped(windowed), MOST_DISJUNCTS).map(oppositeCondition);
    const both = [
      conjunctionOf(options, windowed, MOST_CONJUNCTS),
      ways.length > 1 ? [{ kind: "or" as const, parts: ways }] : ways,
    ];
    return both.flatMap((conditions) => (conditions.length > 0 ? { conditions } : []));
  });
}

/** The examples as FOIL takes them, and its report on a clause that it has learned from them. */
export function forFoil({ positives, negatives }: ExampleSets): {
  examples: Examples;
  reportOn(head: string, grown: Grown): FoilReport;
} {
  const [ours, theirs] = [sample(positives, WINDOW), sample(negatives, 2 * WINDOW)];
  const examplesIn = (own: readonly ConditionExample[]): Example[] =>
    own.map(({ scene, args }) => ({ args, facts: scene.facts }));
  const shown = (own: readonly ConditionExample[]): string[] =>
    sample(own, EXAMPLES_SHOWN).map(({ text = "" }) => text);
  return {
    examples: { positives: examplesIn(ours), negatives: examplesIn(theirs) },
    reportOn: (head, { clause, steps }) => ({
      clause: printClause(head, clause),
      steps,
      positives: ours.length,
      negatives: theirs.length,
      examples: { positive: shown(ours), negative: shown(theirs) },
    }),
  };
}

/** FOIL's clause for the positives, unless it finds none. The literals about its own variables go under one `exists`. */
function* learned(
  task: LearningTask,
  contrast: ExampleSets,
  head: string,
  limits: Partial<Language>,
): Work<Separator | undefined> {
  const { examples, reportOn } = forFoil(contrast);
  const start = { head: contrast.scope.map(termOf), helpers: [], body: [] };
  const grown = yield* growClause(start, examples, { ...task.vocabulary.language, ...limits });
  const { helpers, body } = grown.clause;
  const inner = body.filter(({ args }) => helpers.some(({ name }) => args.includes(name)));
  const conditions = body.filter((each) => !inner.includes(each)).map(formulaOf);
  if (inner.length > 0) conditions.push(exists(helpers.map(typedOf), conjoin(inner.map(formulaOf))));
  return conditions.length > 0 ? { conditions, foil: reportOn(head, grown) } : undefined;
}

/**
 * Has FOIL learn when something holds, and when it does not. The costlier searches are made only while none is short and exact.
 * @param length The most literals that could pay.
 * @param heads What FOIL's report calls the two.
 */
export function* conditionsFor(
  task: LearningTask,
  contrast: ExampleSets,
  heads: readonly [holds: string, fails: string],
  { length, isFoilOnly = false }: { readonly length: number; readonly isFoilOnly?: boolean },
): Work<Separator[]> {
  const { scope, positives, negatives } = contrast;
  if (positives.length === 0 || negatives.length === 0 || task.context.isQuick) return [];
  const found: Separator[] = [];
  const hasExact = (most: number): boolean =>
    found.some(({ conditions }) => {
      const { holds } = testable(and(conditions), scope);
      const isTrue = ({ scene, args }: ConditionExample): boolean => holds(scene, args);
      return literalsIn(and(conditions)).length <= most && positives.every(isTrue) && !negatives.some(isTrue);
    });
  function* bothWays(determinate: boolean): Work<void> {
    const limits = { determinate, maxLiterals: Math.min(length, task.vocabulary.language.maxLiterals) };
    const against = yield* learned(task, swapped(contrast), heads[1], limits);
    const parts = against?.conditions.map(negate) ?? [];
    const towards = yield* learned(task, contrast, heads[0], limits);
    if (towards) found.push(towards);
    // An effect has its alternatives as rules of their own.
    if (against && (parts.length === 1 || task.part === "precondition"))
      found.push({ ...against, conditions: parts.length > 1 ? [{ kind: "or", parts }] : parts });
  }
  yield* bothWays(false);
  if (!((yield) || hasExact(1) || isFoilOnly)) found.push(...combinationsFor(task, contrast));
  if (!((yield) || hasExact(Number.POSITIVE_INFINITY) || length < DEEP_LITERALS || task.part === "effect"))
    yield* bothWays(true);
  return found;
}
