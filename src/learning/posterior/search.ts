import { argsOf } from "../../logic/valuation.js";
import { printFormula } from "../../pddl/print.js";
import { groupBy, maxBy, sum, uniqueBy } from "../../support/collections.js";
import { eachOf, type Work } from "../../support/work.js";
import { siblingsOf } from "../evidence/experience.js";
import { WAIT } from "../evidence/transition.js";
import { removedBy } from "../model/edit-bits.js";
import { outsideRatesOf } from "../model/miss-bits.js";
import { isHard, isIdle, kindOfMiss, type Miss } from "../model/misses.js";
import {
  type EffectRule,
  effectRule,
  type Hypothesis,
  isGuarded,
  isSlip,
  type ModelRule,
  outcomeRule,
  replacing,
  rulesIn,
} from "../model/rules.js";
import { type Score, scoreOf } from "../model/score.js";
import type { LearningTask } from "../model/task.js";
import { SURE_PROPOSERS, UNCERTAIN_PROPOSERS } from "../proposers/all.js";
import { withConditions } from "../proposers/effects.js";
import { blameOf, type RuleProposer } from "../proposers/proposer.js";
import { inMode, mixUps } from "../proposers/uncertain.js";

const MOST_STEPS = 64;
/** How often a search may fail on like misses, and in all, before it leaves the rest alone. */
const FAILURES = { alike: 2, all: 8 };
/** A search that has made the score worse by this many bits is only fitting noise. */
const SLACK = 30;
/** An operator is suspected of changes that also come from outside once it has so many times its share of them. */
const EXCESS = 2;
/** A smaller gain is rounding error. */
const LEAST_GAIN = 1e-6;

/** The same for misses that one rule would account for. */
function patternOf(miss: Miss): string {
  const objects = "fact" in miss ? miss.fact.args : "shift" in miss ? argsOf(miss.shift) : [];
  return `${kindOfMiss(miss)} ${objects.map((object) => miss.within.step.args.indexOf(object))}`;
}

/** Whether some like misses are no more frequent than such changes are in other cycles, so that no rule is worth seeking. */
function isBackground(task: LearningTask, misses: readonly Miss[]): boolean {
  const [first] = misses;
  const kind = kindOfMiss(first);
  if (!task.context.findings.outside.includes(kind)) return false;
  const rates = outsideRatesOf(task);
  const expected = (rates.countOf(kind) / (rates.cycles + 1)) * task.weigh(task.examples);
  const strange = misses.filter((miss) => "shift" in miss && !rates.amountsOf(miss.shift.name).has(miss.shift.excess));
  return (
    task.weigh(new Set(misses.map(({ within }) => within))) < EXCESS * (expected + 1) &&
    2 * strange.length < task.examples.length
  );
}

/** The latest miss of the commonest pattern. Adds come first, because a delete cannot be judged without them. */
function seedIn(
  task: LearningTask,
  { misses, outcomes }: Score,
  failures: ReadonlyMap<string, number>,
): Miss | undefined {
  const rankOf = (miss: Miss): number =>
    "isAllowed" in miss
      ? Number(!miss.isAllowed)
      : outcomes.promises.has(miss)
        ? 0
        : 1 + Number(kindOfMiss(miss)[0] === "+");
  const open = [...groupBy(misses, patternOf)].flatMap(([pattern, own]) => {
    if (isBackground(task, own)) return [];
    const failed = failures.get(pattern) ?? 0;
    const pool = own.some(isHard) ? own.filter(isHard) : own.slice(-1);
    // After the latest the earliest, since either may be an exception.
    return failed < Math.min(FAILURES.alike, pool.length)
      ? { seed: failed > 0 ? pool[0] : pool[pool.length - 1], count: pool.length }
      : [];
  });
  return maxBy(open, ({ seed, count }) => rankOf(seed) + count / (count + 1))?.seed;
}

const countOf = ({ misses }: Score): number => misses.filter(isHard).length;

/** Accounts for one miss after another with the best proposal for it, and returns every hypothesis on the way. */
function* cover(task: LearningTask, start: Score, proposers: readonly RuleProposer[]): Work<Score[]> {
  const [path, failures] = [[start], new Map<string, number>()];
  while (path.length < MOST_STEPS && sum(failures.values()) < FAILURES.all) {
    const current = path[path.length - 1];
    const seed = seedIn(task, current, failures);
    if (!seed || (yield) || (path.length > 1 && current.bits > bestOf(path).bits + SLACK)) break;
    const proposals = yield* eachOf(proposers, (proposer) => proposer.propose(task, current.hypothesis, seed));
    const scores = proposals.flat().map((each) => scoreOf(task, each));
    const isProgress = (each: Score): boolean =>
      blameOf(each) < blameOf(current) - LEAST_GAIN || countOf(each) < countOf(current);
    const next = maxBy(
      scores.filter((each) => !path.includes(each) && isProgress(each)),
      (each) => -Math.round(blameOf(each) / LEAST_GAIN),
    );
    if (next) path.push(next);
    else failures.set(patternOf(seed), (failures.get(patternOf(seed)) ?? 0) + 1);
  }
  return path;
}

/** The hypotheses that are one step away: an edit taken back, a learned condition dropped, or a rule in another mode. */
export function neighboursOf(task: LearningTask, hypothesis: Hypothesis): Score[] {
  const { draft, context } = task;
  const modes = (["sure", "chance", "hidden"] as const).filter(
    (mode) => mode === "sure" || context.priors.has(mode === "chance" ? mode : "unexplained"),
  );
  const near = hypothesis
    .filter((rule) => !draft.includes(rule))
    .flatMap((rule) => {
      const others =
        rule.kind === "effect" || rule.kind === "outcome"
          ? modes.filter((mode) => mode !== rule.mode && (mode !== "sure" || rule.kind === "effect"))
          : [];
      const conditions = rule.kind === "effect" && !rule.proposer ? rule.clauses[0].conditions : [];
      const loosened = conditions.map((_, i) =>
        effectRule(withConditions((rule as EffectRule).clauses, conditions.toSpliced(i, 1)), {
          mode: rule.mode,
          origin: rule.origin,
        }),
      );
      const variants = [
        ...others.map((mode) => inMode(rule as EffectRule, mode, task)),
        ...loosened.filter(({ clauses: [first] }) => first.conditions.length > 0 || first.variables.length === 0),
      ];
      return [
        undone(hypothesis, rule),
        ...(rule.origin ? [replacing(hypothesis, rule)] : []),

        ...variants.map((each) => replacing(hypothesis, rule, each)),
      ];
    });
  // Like rules share their price and their rate, so none of them would move alone.
  const learned = rulesIn(hypothesis, "effect").filter((rule) => !draft.includes(rule));
  const kin = [
    learned,
    ...groupBy(learned, ({ clauses: [{ atom, positive }] }) => positive + printFormula(atom)).values(),
  ];
  const together = uniqueBy(
    kin.filter(({ length }) => length > 1),
    (own) => own.map(({ text }) => text).join(),
  ).flatMap((own) =>
    modes.map((mode) =>
      hypothesis.map((rule) => (own.includes(rule as EffectRule) ? inMode(rule as EffectRule, mode, task) : rule)),
    ),
  );
  return [...near, ...together, ...removedBy(hypothesis, draft).map((rule) => [...hypothesis, rule])].map((each) =>
    scoreOf(task, each),
  );
}

/** The hypothesis without one of its edits. */
export function undone(hypothesis: Hypothesis, rule: ModelRule): Hypothesis {
  const { origin } = rule;
  return origin
    ? uniqueBy(
        hypothesis.map((each) => (each.origin === origin ? origin : each)),
        (each) => each,
      )
    : replacing(hypothesis, rule);
}

/** This is where an edit is accepted: the lowest score wins, and of equals the first. */
export function bestOf(scores: readonly Score[]): Score {
  return scores.reduce((best, each) => (each.bits < best.bits - LEAST_GAIN ? each : best));
}

/** Moves to the best neighbour for as long as that lowers the score. */
export function polished(task: LearningTask, start: Score): Score {
  const next = bestOf([start, ...neighboursOf(task, start.hypothesis)]);
  return next === start ? start : polished(task, next);
}

/** Whether a hypothesis gets all right with edits that have no conditions, so that no rule that is less than sure could be shorter. */
function isPlain({ draft, replay }: LearningTask, { hypothesis, misses }: Score): boolean {
  const isSimple = (rule: ModelRule): boolean =>
    draft.includes(rule) || (rule.mode === "sure" && !(rule.kind === "effect" && isGuarded(rule.clauses[0])));
  const wasVoid = (rule: ModelRule): boolean => rule.kind !== "effect" || replay.recordOf(rule).hits.length === 0;
  return !misses.some(isHard) && hypothesis.every(isSimple) && removedBy(hypothesis, draft).every(wasVoid);
}

/** A hypothesis of an earlier task, in the terms of this one's draft. */
function carriedTo({ draft }: LearningTask, { task, best }: { task: LearningTask; best: Score }): Hypothesis {
  const twinOf = (rule?: ModelRule): ModelRule | undefined => rule && draft.find(({ text }) => text === rule.text);
  return best.hypothesis.flatMap((rule) =>
    task.draft.includes(rule) ? (twinOf(rule) ?? []) : { ...rule, origin: twinOf(rule.origin) },
  );
}

/**
 * The best hypotheses that each way of accounting for the misses arrives at, with the draft first.
 * @param earlier What was best on less evidence. A quick search goes on from there, since it would not find that again.
 */
export function* search(
  task: LearningTask,
  own: readonly RuleProposer[],
  earlier?: { task: LearningTask; best: Score },
): Work<Score[]> {
  const { draft, context, examples } = task;
  const has = ({ name }: RuleProposer): boolean => context.priors.has(name);
  const [sure, uncertain] = [
    [...SURE_PROPOSERS, ...own].filter(has),
    task.part === "effect" ? UNCERTAIN_PROPOSERS.filter(has) : [],
  ];
  const found = [scoreOf(task, draft)];
  // What an earlier period left to chance may have become a rule.
  const firm = draft.filter((rule) => rule.mode === "sure" || task.period.from === 0);
  if ((found[0].misses.length === 0 && firm.length === draft.length) || task.operator.name === WAIT.operator)
    return found;
  function* follow(start: Score, proposers: readonly RuleProposer[]): Work<Score> {
    const path = yield* cover(task, start, proposers);
    const ends = [bestOf(path), path[path.length - 1]];
    const best = bestOf([...new Set(ends)].map((each) => polished(task, each)));
    found.push(best, ends[1]);
    return best;
  }
  // Miss by miss, a slip or a chance effect may look better than a mix-up, and then bar the way to it.
  function* tryMixUps(): Work<void> {
    if (!uncertain.some(({ name }) => name === mixUps.name) || isPlain(task, bestOf(found))) return;
    const path = yield* cover(task, found[0], [mixUps]);
    if (path.length > 1) found.push(polished(task, bestOf(path)));
  }
  if (earlier) {
    const best = yield* follow(scoreOf(task, carriedTo(task, earlier)), sure);
    for (const proposer of uncertain) yield* follow(best, [proposer]);
    yield* tryMixUps();
    return [...new Set(found)];
  }
  // Until a slip is allowed for, it would speak against every effect.
  const idle = uncertain.length > 0 && !draft.some(isSlip) ? examples.filter((each) => isIdle(task, each)) : [];
  const slip = outcomeRule(context.priors.has("chance") ? "chance" : "hidden");
  const hasSlipped = idle.some((each) =>
    siblingsOf(each).some((other) => other.after && task.weightOf(other) > 0 && !isIdle(task, other)),
  );
  const starts = [...(hasSlipped ? [] : [draft, firm]), ...(idle.length > 0 ? [[...draft, slip]] : [])].map((each) =>
    scoreOf(task, each),
  );
  for (const start of new Set(starts)) {
    const best = yield* follow(start, sure);
    if (isPlain(task, best)) break;
    for (const proposer of uncertain) for (const from of new Set([start, best])) yield* follow(from, [proposer]);
  }
  yield* tryMixUps();
  return [...new Set(found)];
}
