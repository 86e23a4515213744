import { isEmpty } from "../../pddl/clauses.js";
import { asLiteral, conjoin, conjuncts, type Literal, namesOf, negate } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { snapsOf } from "../../pddl/snaps.js";
import type { Formula } from "../../pddl/syntax.js";
import { maxBy } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import { type Experience, siblingsOf } from "../evidence/experience.js";
import { isPossible } from "../evidence/transition.js";
import { literalPrior, removedBy } from "../model/edit-bits.js";
import { featuresOver } from "../model/features.js";
import { suspectReadingsIn } from "../model/miss-bits.js";
import { type ConditionRule, conditionRule, type Hypothesis, rulesIn, type Separator } from "../model/rules.js";
import { scoreOf } from "../model/score.js";
import type { LearningTask } from "../model/task.js";
import { boundsAgainst } from "../numbers/comparisons.js";
import { EDIT_BITS, LITERAL_CHANCE } from "../priors.js";
import { type ConditionExample, conditionsFor, conjunctionOf, plainOptions } from "./conditions.js";
import { BLAME, literalBits, type RuleProposer, stakeOf } from "./proposer.js";

const exampleOf = ({ scene, step }: Experience): ConditionExample => ({ scene, args: step.args, text: step.text });

/** The successes that a new condition must allow: all but those whose state may have been misread. */
export function firmSuccesses(task: LearningTask): Experience[] {
  return task.memo("successes", () => {
    const all = task.examples.filter(isPossible);
    const isMisreading = task.context.findings.causes.includes("wrong-reading");
    const firm = isMisreading ? all.filter((each) => suspectReadingsIn(task, each).length === 0) : all;
    return firm.length > 0 ? firm : all;
  });
}

/** The literals over the parameters that were true in every one of some steps. */
export function constantLiterals({ vocabulary, operator }: LearningTask, successes: readonly Experience[]): Formula[] {
  const latestFirst = successes.toReversed();
  return featuresOver(vocabulary, operator.parameters, "literal")
    .filter(({ holds }) => latestFirst.every(({ scene, step }) => holds(scene, step.args)))
    .map(({ formula }) => formula);
}

/** The comparisons and compound conditions that a durative action has at another time, and that every success here allows. */
function retimedConditions(task: LearningTask): ConditionRule[] {
  const { name } = task.operator;
  return (snapsOf(task.context.given, name) ?? [])
    .flatMap((snap) => (snap.name === name ? [] : conjuncts(snap.precondition)))
    .filter((formula) => !asLiteral(formula))
    .map((formula) => conditionRule(formula, { chance: LITERAL_CHANCE.retimed }))
    .filter((rule) => firmSuccesses(task).every(task.replay.testOf(rule)));
}

/** The literals and comparisons that might account for some refusals, each with its price. */
function optionsAgainst(task: LearningTask, refusals: readonly Experience[]): { rule: ConditionRule; bits: number }[] {
  const successes = firmSuccesses(task);
  const isNumeric = refusals.some(({ before }) => !before.valuation.isEmpty);
  const bounds = isNumeric ? boundsAgainst(task.operator, task.vocabulary, { successes, refusals }) : [];
  const literals = task.memo("literals", () =>
    constantLiterals(task, successes).map((formula) =>
      conditionRule(formula, { chance: literalPrior(task)(asLiteral(formula) as Literal) }),
    ),
  );
  return [
    ...literals,
    ...retimedConditions(task),
    ...bounds.map(({ formula, prior }) => conditionRule(formula, { chance: prior })),
  ].map((rule) => ({
    rule,
    bits: EDIT_BITS.condition - Math.log2(rule.chance as number),
  }));
}

/**
 * Adds conditions until each refusal lacks one, the best bargain first.
 * @param worth What accounting for one refusal counts for, in bits.
 */
function covering(task: LearningTask, start: Hypothesis, refusals: readonly Experience[], worth: number): Hypothesis {
  let [hypothesis, open] = [start, refusals];
  let options = optionsAgainst(task, refusals).map((each) => ({
    ...each,
    holds: task.replay.testOf(each.rule),
    hits: 0,
  }));
  while (open.length > 0) {
    const opposites = new Set(rulesIn(hypothesis, "condition").map(({ formula }) => printFormula(negate(formula))));
    for (const each of options)
      each.hits = opposites.has(each.rule.text) ? 0 : open.filter((step) => !each.holds(step)).length;
    options = options.filter(({ hits }) => hits > 0);
    const best = maxBy(options, ({ hits, bits }) => worth * hits - bits);
    if (!best) break;
    [hypothesis, open] = [[...hypothesis, best.rule], open.filter(best.holds)];
  }
  return hypothesis;
}

/** A written condition that a success has refuted may only have lacked an alternative. */
function* widened(
  task: LearningTask,
  hypothesis: Hypothesis,
  refusals: readonly Experience[],
  isHard: boolean,
): Work<Hypothesis[]> {
  const proposals: Hypothesis[] = [];
  for (const origin of rulesIn(removedBy(hypothesis, task.draft), "condition")) {
    const holds = task.replay.testOf(origin);
    const [positives, negatives] = [firmSuccesses(task), refusals].map((own) =>
      own.filter((each) => !holds(each)).map(exampleOf),
    );
    if (positives.length === 0 || negatives.length === 0) continue;
    const contrast = { scope: task.operator.parameters, positives, negatives };
    const found: readonly Separator[] = isHard
      ? yield* conditionsFor(task, contrast, headsOf(task), { length: lengthFor(task, hypothesis) })
      : [{ conditions: conjunctionOf(plainOptions(task, contrast.scope), contrast, 1) }];
    for (const { conditions, foil } of found.filter((each) => each.conditions.length > 0)) {
      const parts = [origin.formula, conjoin(conditions)].flatMap((each) => (each.kind === "or" ? each.parts : each));
      proposals.push([...hypothesis, conditionRule({ kind: "or", parts }, { origin, foil })]);
    }
  }
  return proposals;
}

function lengthFor(task: LearningTask, hypothesis: Hypothesis): number {
  return Math.max(2, Math.floor(stakeOf(scoreOf(task, hypothesis), () => true) / literalBits(task)));
}

function headsOf({ operator: { name, parameters } }: LearningTask): [string, string] {
  const step = `${name}(${namesOf(parameters).join(", ")})`;
  return [`allowed(${step})`, `blocked(${step})`];
}

/** Drops what a success refutes. For refusals it offers literals and comparisons, and where those will not do, FOIL's conditions. */
export const preconditions: RuleProposer = {
  name: "preconditions",
  *propose(task, hypothesis, seed) {
    if (!("isAllowed" in seed)) return [];
    if (!seed.isAllowed)
      return [rulesIn(hypothesis, "condition").filter((rule) => task.replay.testOf(rule)(seed.within))];
    // With no word from its author and no success, any literal that is never true would do.
    if (isEmpty(task.written) && firmSuccesses(task).length === 0) return [];
    const refusals = scoreOf(task, hypothesis).misses.flatMap(({ within }) => (isPossible(within) ? [] : within));
    // Enough literals cover any refusals, but then at a price that no score would pay.
    const isCovered = (each: Hypothesis): boolean =>
      scoreOf(task, each).misses.every(({ within }) => isPossible(within)) &&
      (each.length <= hypothesis.length + 1 ||
        scoreOf(task, each).bits + literalBits(task) < scoreOf(task, hypothesis).bits);
    const covers = [BLAME.miss, 1].map((worth) => covering(task, hypothesis, refusals, worth));
    // No condition can tell a state from itself.
    const firm = refusals.filter(
      (each) => !siblingsOf(each).some((other) => isPossible(other) && task.weightOf(other) > 0),
    );
    const isHard = !covers.some(isCovered) && firm.includes(seed.within);
    const proposals = [...covers, ...(yield* widened(task, hypothesis, firm, isHard))];
    if (!isHard) return proposals;
    const [positives, negatives] = [firmSuccesses(task), firm].map((own) => own.map(exampleOf));
    for (const { conditions, foil } of yield* conditionsFor(
      task,
      { scope: task.operator.parameters, positives, negatives },
      headsOf(task),
      { length: lengthFor(task, hypothesis) },
    ))
      proposals.push([...hypothesis, ...conditions.map((each) => conditionRule(each, { foil }))]);
    return proposals;
  },
};
