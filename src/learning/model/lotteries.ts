import { type EffectClause, effectsOf } from "../../pddl/clauses.js";
import { conjoin } from "../../pddl/formulas.js";
import { printFormula, printTyped } from "../../pddl/print.js";
import { and, type ChanceEffect, type Formula, type Lottery } from "../../pddl/syntax.js";
import { groupBy, maxBy, obtain, sum } from "../../support/collections.js";
import { drawBits } from "../../support/odds.js";
import type { Experience } from "../evidence/experience.js";
import type { Outcomes, RuleTrial } from "./misses.js";
import { type EffectRule, printClauses } from "./rules.js";
import type { LearningTask } from "./task.js";

/** An effect that is left to chance, and how it went. */
interface ChanceRule {
  readonly rule: EffectRule;
  readonly trials: readonly RuleTrial[];
}

/** For each rule: whether it came about in a step, or undefined if that could not be seen. */
type Pattern = (boolean | undefined)[];

interface Lotteries {
  readonly effects: readonly ChanceEffect[];
  readonly bits: number;
}

const agree = (a: Pattern, b: Pattern): boolean => a.every((each, i) => each === undefined || (b[i] ?? each) === each);

/** The hits among some trials, and the others. */
export function tallyOf(task: LearningTask, trials: readonly RuleTrial[]): [hits: number, others: number] {
  const counts: [number, number] = [0, 0];
  for (const { within, isHit } of trials) counts[Number(!isHit)] += task.weightOf(within);
  return counts;
}

/** Each pattern with its count, unless some rule held for one object and not for another in the same step. */
function patternsOf(
  task: LearningTask,
  drawn: readonly ChanceRule[],
): { pattern: Pattern; count: number }[] | undefined {
  const patterns = new Map<Experience, Pattern>();
  for (const [i, { trials }] of drawn.entries()) {
    for (const { within, isHit } of trials) {
      const pattern = obtain(patterns, within, () => drawn.map(() => undefined));
      if (pattern[i] === !isHit) return undefined;
      pattern[i] = isHit;
    }
  }
  const alike = groupBy(patterns, ([, pattern]) => pattern.join());
  return [...alike.values()].map((own) => ({ pattern: own[0][1], count: task.weigh(own.map(([within]) => within)) }));
}

/** One lottery for the whole step, whose outcomes are the fewest that cover the patterns. */
function asOneLottery(task: LearningTask, drawn: readonly ChanceRule[]): Lotteries | undefined {
  const patterns = patternsOf(task, drawn);
  if (!patterns?.length) return undefined;
  const known = ({ pattern }: { pattern: Pattern }): number => pattern.filter((each) => each !== undefined).length;
  const outcomes: { pattern: Pattern; count: number }[] = [];
  for (const { pattern, count } of patterns.sort((a, b) => known(b) - known(a))) {
    const fitting = outcomes.filter((each) => agree(each.pattern, pattern));
    const outcome = maxBy(fitting, (each) => each.count) ?? outcomes[outcomes.push({ pattern, count: 0 }) - 1];
    outcome.pattern = outcome.pattern.map((each, i) => each ?? pattern[i]);
    outcome.count += count;
  }
  const steps = sum(patterns.map(({ count }) => count));
  const chanceOf = (pattern: Pattern): number =>
    sum(outcomes.map((each) => (agree(each.pattern, pattern) ? each.count : 0))) / steps;
  const effective = outcomes.filter(({ pattern }) => pattern.includes(true));
  if (effective.length === 0) return undefined;
  const lottery: Lottery = {
    kind: "probabilistic",
    outcomes: effective.map(({ pattern, count }) => ({
      chance: count / steps,
      effect: and(effectsOf(drawn.flatMap(({ rule }, i) => (pattern[i] ? rule.clauses : [])))),
    })),
  };
  const bits =
    sum(patterns.map(({ pattern, count }) => -count * Math.log2(chanceOf(pattern)))) +
    Math.max(1, outcomes.length - 1) * (Math.log2(steps + 1) / 2 + 1) +
    (effective.length > 1 ? drawn.length * effective.length : 0);
  return { effects: [lottery], bits };
}

/** A lottery for each kind of change, drawn anew for each object that it may strike. */
function asSeparateLotteries(task: LearningTask, drawn: readonly ChanceRule[]): Lotteries {
  const bare = ({ clauses }: EffectRule): EffectClause[] =>
    clauses.map((each) => ({ ...each, variables: [], conditions: [] }));
  const groups = groupBy(drawn, ({ rule }) =>
    [printClauses(bare(rule)), printTyped(rule.clauses[0].variables), rule.clauses[0].conditions.length > 0].join(),
  );
  let bits = 0;
  const effects = [...groups.values()].map((group): ChanceEffect => {
    const [{ variables, conditions }] = group[0].rule.clauses;
    const [hits, others] = tallyOf(
      task,
      group.flatMap(({ trials }) => trials),
    );
    bits += drawBits(hits, others);
    const effect = and(effectsOf(bare(group[0].rule)));
    const lottery: Lottery = { kind: "probabilistic", outcomes: [{ chance: hits / (hits + others || 1), effect }] };
    const ways = group
      .map(({ rule }) => conjoin(rule.clauses[0].conditions))
      .sort((a, b) => (printFormula(a) < printFormula(b) ? -1 : 1));
    const condition: Formula = ways.length === 1 ? ways[0] : { kind: "or", parts: ways };
    const body: ChanceEffect = conditions.length > 0 ? { kind: "when", condition, body: lottery } : lottery;
    return variables.length > 0 ? { kind: "forall", variables, body } : body;
  });
  return { effects, bits };
}

/** The rules that are left to chance, as effects, with the bits for their draws: in one lottery or in several, whichever is shorter. */
export function lotteriesFor(task: LearningTask, trials: Outcomes["trials"]): Lotteries {
  const drawn = [...trials].flatMap(([rule, own]) =>
    rule.kind === "effect" && rule.mode === "chance" ? { rule, trials: own } : [],
  );
  const [one, several] = [drawn.length > 1 ? asOneLottery(task, drawn) : undefined, asSeparateLotteries(task, drawn)];
  return one && one.bits < several.bits ? one : several;
}
