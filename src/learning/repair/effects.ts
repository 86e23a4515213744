import { clausesOf, type EffectClause, effectsOf, groupClauses } from "../../pddl/clauses.js";
import { printFormula } from "../../pddl/print.js";
import { groupBy, sum } from "../../support/collections.js";
import { eachOf, type Work } from "../../support/work.js";
import { clausesFor } from "./effect-rule.js";
import type { Success } from "./evidence.js";
import {
  type Amendment,
  DIRECT_LINK,
  type Hypothesis,
  type LearningTask,
  lengthOf,
  type Specimen,
} from "./hypothesis.js";
import { type Instance, Labels } from "./labels.js";
import { type Rated, RuleSearch, weigh } from "./rule-search.js";

const MAX_RULES = 32;
/** After this many changes for which no rule was found, the rest count as exceptions unseen. */
const MAX_MISSES = 4;

/** What becomes of each given effect, and the new ones. */
interface RuleChange {
  readonly replaced: readonly (readonly [given: EffectClause, by: readonly EffectClause[]])[];
  readonly added: readonly EffectClause[];
}

export function printClauses(clauses: readonly EffectClause[]): string {
  return effectsOf(clauses).map(printFormula).join(" ");
}

function stepsOf(instances: readonly Instance[]): Success[] {
  return [...new Set(instances.map(({ within }) => within))];
}

function merge(parts: readonly Hypothesis<RuleChange>[]): Hypothesis<RuleChange> {
  return {
    value: { replaced: parts.flatMap(({ value }) => value.replaced), added: parts.flatMap(({ value }) => value.added) },
    edits: parts.flatMap(({ edits }) => edits),
    exceptions: sum(parts.map(({ exceptions }) => exceptions)),
  };
}

function apply(clauses: readonly EffectClause[], { replaced, added }: RuleChange): EffectClause[] {
  const replacements = new Map(replaced);
  return [...clauses.flatMap((clause) => replacements.get(clause) ?? clause), ...added];
}

/** The given effects, with the smallest edits found that fit what the operator was seen to do. */
export function* learnEffects(
  task: LearningTask,
  cases: readonly Specimen<Success>[],
): Work<Hypothesis<EffectClause[]>> {
  let clauses = clausesOf(task.given);
  const parts: Hypothesis<RuleChange>[] = [];
  // Adds come first, because a delete cannot be judged without them.
  for (const sign of [true, false]) {
    const labels = new Labels(task.given, cases, sign, sign ? [] : clauses.filter(({ positive }) => positive));
    const positives = labels.positives();
    const own = clauses.filter(({ positive }) => positive === sign);
    for (const family of families(task, own, [...positives.keys()])) {
      const revise = (predicates: readonly string[]): Work<Hypothesis<RuleChange>> =>
        reviseEffects(
          task,
          labels,
          predicates,
          predicates.flatMap((name) => positives.get(name) ?? []),
          clauses,
        );
      const best = yield* reviseFamily(
        family,
        revise,
        family.some((name) => positives.get(name)?.some(isBeyondParameters)),
      );
      parts.push(best);
      clauses = apply(clauses, best.value);
    }
  }
  return { ...merge(parts), value: clauses };
}

function isBeyondParameters({ within, args }: Instance): boolean {
  return args.some((object) => !within.step.args.includes(object));
}

/** Predicates share their new rules if these reach beyond the parameters, and separate rules would be no shorter. */
function* reviseFamily(
  family: readonly string[],
  revise: (predicates: readonly string[]) => Work<Hypothesis<RuleChange>>,
  reaches: boolean,
): Work<Hypothesis<RuleChange>> {
  const shared = family.length > 1 && reaches ? yield* revise(family) : undefined;
  if (shared?.exceptions === 0 && shared.edits.every(({ cost }) => cost === DIRECT_LINK)) return shared;
  const apart = merge(yield* eachOf(family, (predicate) => revise([predicate])));
  return shared && lengthOf(shared) <= lengthOf(apart) ? shared : apart;
}

/** Groups the predicates that the operator already treats alike: what is learned of one may carry to the others. */
export function families(
  { vocabulary }: Pick<LearningTask, "vocabulary">,
  given: readonly EffectClause[],
  changed: readonly string[],
): string[][] {
  const treatment = (predicate: string): string => {
    const uses = groupClauses(given).map((group) =>
      group.filter(({ atom }) => atom.predicate === predicate).map(({ atom }) => `(${atom.args})`),
    );
    return uses.flat().length === 0
      ? predicate
      : JSON.stringify([uses, vocabulary.parametersOf(predicate).map(({ types }) => types)]);
  };
  return [...groupBy(new Set([...given.map(({ atom }) => atom.predicate), ...changed]), treatment).values()];
}

/** Keeps the given effects that are never wrong, and covers the remaining changes one rule at a time. */
function* reviseEffects(
  task: LearningTask,
  labels: Labels,
  predicates: readonly string[],
  positives: readonly Instance[],
  all: readonly EffectClause[],
): Work<Hypothesis<RuleChange>> {
  const own = all.filter(({ positive, atom }) => positive === labels.sign && predicates.includes(atom.predicate));
  const verdicts = new Map(own.map((clause) => [clause, labels.replay([clause])]));
  const uncovered = new Set(positives);
  for (const labelling of verdicts.values())
    if (labelling.negatives.length === 0) for (const instance of labelling.positives) uncovered.delete(instance);

  const unexplained = new Set(uncovered);
  const borrowable = groupClauses(all.filter(({ conditions }) => conditions.length > 0)).map((group) => group[0]);
  let rules: Rated[] = [];
  for (let misses = 0; uncovered.size > 0 && misses < MAX_MISSES && rules.length < MAX_RULES; ) {
    const seed = [...uncovered].at(-1) as Instance;
    const found = yield* new RuleSearch(task, labels, predicates, uncovered, seed).run(
      predicates.length === 1 ? own : [],
      borrowable,
    );
    if (found) rules.push(found);
    else misses++;
    for (const instance of found?.positives ?? [seed]) uncovered.delete(instance);
  }
  const clausesIn = (some: readonly Rated[]): EffectClause[] =>
    some.flatMap(({ rule }) => clausesFor(rule, predicates, labels.sign));
  const leftBy = (some: readonly Rated[]): number =>
    weigh(unexplained) - weigh(labels.replay(clausesIn(some)).positives.filter((each) => unexplained.has(each)));
  const left = unexplained.size > 0 ? leftBy(rules) : 0;
  for (const rule of rules.length > 1 ? rules : []) {
    const others = rules.filter((each) => each !== rule);
    if (leftBy(others) === left) rules = others;
  }
  // The same evidence in another order should give the same text.
  const first = ({ positives }: Rated): number => positives[0].within.time;
  rules.sort((a, b) => first(a) - first(b) || (printClauses(clausesIn([a])) < printClauses(clausesIn([b])) ? -1 : 1));

  const edits: Amendment[] = rules
    .filter(({ rule }) => rule.cost > 0)
    .map((rated) => ({
      text: `effect ${printClauses(clausesIn([rated]))}`,
      cost: rated.rule.cost,
      support: stepsOf([
        ...rated.positives,
        ...(rated.rule.origin ? (verdicts.get(rated.rule.origin)?.negatives ?? []) : []),
      ]),
      foil: rated.rule.foil,
    }));
  const replaced = [...verdicts].flatMap(([clause, labelling]): RuleChange["replaced"] => {
    const heirs = clausesIn(rules.filter(({ rule }) => rule.origin === clause));
    if (labelling.negatives.length > 0) {
      if (heirs.length === 0)
        edits.push({ text: `no effect ${printClauses([clause])}`, cost: 1, support: stepsOf(labelling.negatives) });
      return [[clause, heirs]];
    }
    // A sound effect gives way only to a looser form that does all that it did.
    const inherited = new Set(heirs.length > 0 ? labels.replay(heirs).positives : []);
    return heirs.length === 0
      ? []
      : [[clause, labelling.positives.every((each) => inherited.has(each)) ? heirs : [clause, ...heirs]]];
  });
  const added = clausesIn(rules.filter(({ rule }) => !rule.origin));
  return { value: { replaced, added }, edits, exceptions: left + sum(rules.map(({ negatives }) => weigh(negatives))) };
}
