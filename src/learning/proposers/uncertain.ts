import { isSnap } from "../../pddl/snaps.js";
import { sample } from "../../support/collections.js";
import { familyOf } from "../model/edit-bits.js";
import { featuresOver } from "../model/features.js";
import { isIdle } from "../model/misses.js";
import type { Instance } from "../model/replay.js";
import {
  type EffectRule,
  effectRule,
  type Hypothesis,
  isGuarded,
  isSlip,
  type ModelRule,
  type OutcomeRule,
  outcomeRule,
  type RuleMode,
  replacing,
  rulesIn,
} from "../model/rules.js";
import { scoreOf } from "../model/score.js";
import type { LearningTask } from "../model/task.js";
import { imitationsFor } from "./alternatives.js";
import { conjunctionOf } from "./conditions.js";
import { withConditions } from "./effects.js";
import {
  along,
  borrowedFor,
  exampleFor,
  forFamily,
  headsFor,
  languageFor,
  maySweep,
  pathsFor,
  scopeOf,
} from "./heads.js";
import { blameOf, originOf, type RuleProposer } from "./proposer.js";

const MOST_EXAMPLES = 400;
const RULES_NARROWED = 2;

/** The rule in another mode. Made sure again, it may be the draft's own. */
export function inMode(rule: EffectRule | OutcomeRule, mode: RuleMode, task: LearningTask): ModelRule {
  const origin = originOf(rule, task);
  return origin?.text === rule.text && origin.mode === mode ? origin : { ...rule, mode, origin };
}

/** The rule with a condition without which it never held. */
export function narrowed(task: LearningTask, rule: EffectRule): EffectRule[] {
  const [clause] = rule.clauses;
  const { hits, fails } = task.replay.recordOf(rule);
  const [positives, negatives] = [hits, fails].map((own) =>
    sample(
      own.filter(({ within }) => task.weightOf(within) > 0),
      MOST_EXAMPLES,
    ).flatMap((each) => exampleFor(task, clause, each) ?? []),
  );
  const scope = scopeOf(task, clause);
  const conditions = conjunctionOf(featuresOver(task.vocabulary, scope, "literal"), { scope, positives, negatives }, 1);
  return conditions.map((each) =>
    effectRule(withConditions(rule.clauses, [...clause.conditions, each]), { mode: rule.mode }),
  );
}

/** Effects that hold only sometimes: on the step's own objects, on those that one fact links to them, or on any. */
function uncertainEffects(task: LearningTask, hypothesis: Hypothesis, seed: Instance, mode: RuleMode): Hypothesis[] {
  const promiser = scoreOf(task, hypothesis).outcomes.promises.get(seed);
  const own = rulesIn(hypothesis, "effect").find((rule) => rule.mode === "sure" && rule.text === promiser?.text);
  if (own) return [replacing(hypothesis, own, inMode(own, mode, task))];
  const heads = headsFor(task, seed);
  const family = familyOf(task, seed.fact.predicate, seed.within.after?.has(seed.fact) ?? false);
  const linked = heads
    .filter(isGuarded)
    .flatMap((head) =>
      pathsFor(task, head, seed, 1, languageFor(task, family)).map((path) => forFamily(along(head, path), family)),
    );
  const single = [
    ...heads.filter((each) => !isGuarded(each) || maySweep(task, each, seed)),
    ...borrowedFor(task, hypothesis, seed),
  ];
  const rules = [...linked, ...single.map((each) => [each])]
    .map((clauses) => effectRule(clauses, { mode }))
    .filter((rule) => task.replay.recordOf(rule).hits.includes(seed));
  const best = rules.toSorted(
    (a, b) => blameOf(scoreOf(task, [...hypothesis, a])) - blameOf(scoreOf(task, [...hypothesis, b])),
  );
  const candidates = new Set([
    ...best.slice(0, RULES_NARROWED),
    ...rules.filter(({ clauses }) => clauses[0].conditions.length === 0),
  ]);
  return [...rules, ...[...candidates].flatMap((rule) => narrowed(task, rule))].map((rule) => [...hypothesis, rule]);
}

function uncertainProposer(name: string, mode: RuleMode): RuleProposer {
  return {
    name,
    *propose(task, hypothesis, seed) {
      if ((yield) || "isAllowed" in seed) return [];
      // A world says so if a durative step has failed.
      const slips =
        isSnap(task.written) || hypothesis.some(isSlip) || !isIdle(task, seed.within) ? [] : [outcomeRule(mode)];
      const others = mode === "chance" && "fact" in seed ? imitationsFor(task, hypothesis, seed.within) : [];
      return [
        ...[...slips, ...others].map((rule) => [...hypothesis, rule]),
        ...("fact" in seed ? uncertainEffects(task, hypothesis, seed, mode) : []),
      ];
    },
  };
}

export const lotteries: RuleProposer = uncertainProposer("chance", "chance");

/** The same rules, left to something that the model has no words for. */
export const hidden: RuleProposer = uncertainProposer("unexplained", "hidden");

/** Only the outcomes in which a step does what another operator does. */
export const mixUps: RuleProposer = {
  name: "chance",
  *propose(task, hypothesis, seed) {
    if ((yield) || !("fact" in seed)) return [];
    return imitationsFor(task, hypothesis, seed.within).map((rule) => [...hypothesis, rule]);
  },
};
