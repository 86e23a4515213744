import { possibleClauses, withoutChance } from "../../pddl/chance.js";
import type { EffectClause } from "../../pddl/clauses.js";
import { literalsIn } from "../../pddl/formulas.js";
import { and, atom, type Domain, type Formula, type Operator } from "../../pddl/syntax.js";
import { uniqueBy } from "../../support/collections.js";
import { kindOfChange } from "../evidence/transition.js";
import { featuresOver, type TestableCondition } from "../model/features.js";
import { kindOfMiss } from "../model/misses.js";
import type { Instance } from "../model/replay.js";
import { effectRule, isGuarded, printClauses } from "../model/rules.js";
import { type LearningContext, LearningTask } from "../model/task.js";
import { headsFor } from "../proposers/heads.js";

// The best model is not the only likely one. A change that came once, and that the model puts down to some condition or
// to nothing at all, may as well turn on any other condition that fits the steps so far.

/** Pairs of conditions are formed among so many. */
const MOST_PAIRED = 40;

/** The shortest conjunctions of literals that held whenever a change came, and never when it could have and did not. */
function conditionsFor(task: LearningTask, hits: readonly Instance[], fails: readonly Instance[]): Formula[][] {
  if (fails.length === 0) return [[]];
  const isTrue = ({ holds }: TestableCondition, { within }: Instance): boolean => holds(within.scene, within.step.args);
  const standing = featuresOver(task.vocabulary, task.operator.parameters, "literal")
    .filter((each) => hits.every((hit) => isTrue(each, hit)))
    .map((each) => ({ formula: each.formula, left: fails.filter((fail) => isTrue(each, fail)) }))
    .filter(({ left }) => left.length < fails.length);
  const singles = standing.filter(({ left }) => left.length === 0).map(({ formula }) => [formula]);
  const best = standing.sort((a, b) => a.left.length - b.left.length).slice(0, MOST_PAIRED);
  return singles.length > 0
    ? singles
    : best.flatMap((a, i) =>
        best
          .slice(0, i)
          .filter((b) => !a.left.some((each) => b.left.includes(each)))
          .map((b) => [a.formula, b.formula]),
      );
}

/** The effects of some kinds that a likely model of an operator has. What its author wrote, or the best model says, is not among them. */
export function hazardsOf(operator: Operator, context: LearningContext, kinds: ReadonlySet<string>): EffectClause[] {
  const task = new LearningTask(context, withoutChance(operator), "effect", []);
  const hitsOf = (clauses: readonly EffectClause[]): Set<Instance> =>
    new Set(clauses.flatMap((each) => task.replay.recordOf(effectRule([each])).hits));
  const own = possibleClauses(operator);
  const given = context.given.operators.filter(({ name }) => name === operator.name).flatMap(possibleClauses);
  const [written, foreseen] = [
    own.filter((each) => given.some((other) => printClauses([other]) === printClauses([each]))),
    own,
  ].map(hitsOf);
  const changes = task.examples
    .flatMap((within) => task.replay.changesIn(within))
    .filter((each) => !written.has(each) && kinds.has(kindOfMiss(each)));
  const headsOf = (change: Instance): EffectClause[] => headsFor(task, change).filter((each) => !isGuarded(each));
  const lifted = uniqueBy(changes.flatMap(headsOf), (each) => printClauses([each])).flatMap((head) => {
    const { hits, fails } = task.replay.recordOf(effectRule([head]));
    const found = conditionsFor(task, hits, fails);
    // Where nothing tells the two apart, any step may do it.
    const conditions = found.length > 0 || hits.every((each) => foreseen.has(each)) ? found : [[]];
    return conditions.map((each) => ({ ...head, conditions: each }));
  });
  // A change to another object that no rule accounts for may at least come again with the same step.
  const repeats = changes
    .filter((each) => !foreseen.has(each) && headsOf(each).length === 0)
    .map(({ within: { step, after }, fact }) => ({
      variables: [],
      conditions: operator.parameters.map(({ name }, i) => atom("=", name, step.args[i])),
      atom: fact,
      positive: after?.has(fact) ?? false,
    }));
  return uniqueBy([...lifted, ...repeats], (each) => printClauses([each]));
}

/** The kinds of change that could make some conditions false. */
export function threatsTo(conditions: readonly Formula[], { axioms }: Domain): Set<string> {
  const kinds = new Set<string>();
  const visit = (formula: Formula, sign: boolean): void => {
    for (const {
      atom: { predicate },
      positive,
    } of literalsIn(formula, sign))
      if (kinds.size < kinds.add(kindOfChange(predicate, !positive)).size)
        for (const { name, body } of axioms) if (name === predicate) visit(body, positive);
  };
  visit(and(conditions), true);
  return kinds;
}
