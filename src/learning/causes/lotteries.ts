import { effectsOf } from "../../pddl/clauses.js";
import { conjoin } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import type { ChanceEffect, Formula, Lottery } from "../../pddl/syntax.js";
import { and } from "../../pddl/syntax.js";
import { groupBy, maxBy, obtain, sum } from "../../support/collections.js";
import { drawBits } from "../../support/odds.js";
import type { Taken } from "./conjectures.js";
import { clausesOfRule } from "./conjectures.js";
import type { Deviation } from "./deviations.js";
import { hitsOf } from "./deviations.js";

/** For each deviation: whether it came about in a step, or undefined if that could not be seen. */
type Pattern = (boolean | undefined)[];

const agree = (a: Pattern, b: Pattern): boolean => a.every((each, i) => each === undefined || (b[i] ?? each) === each);

/** A pattern for each step, unless some rule held for one object and not for another in the same step. */
function patternsOf(deviations: readonly Deviation[]): Pattern[] | undefined {
  const patterns = new Map<Taken, Pattern>();
  for (const [i, { openings }] of deviations.entries()) {
    for (const { within, isHit } of openings) {
      const pattern = obtain(patterns, within, () => deviations.map(() => undefined));
      if (pattern[i] === !isHit) return undefined;
      pattern[i] = isHit;
    }
  }
  return [...patterns.values()];
}

/** One lottery for the whole step, whose outcomes are the fewest that cover the patterns; and what that costs in bits. */
function asOneLottery(deviations: readonly Deviation[]): { effect: ChanceEffect; bits: number } | undefined {
  const patterns = patternsOf(deviations);
  if (!patterns) return undefined;
  const known = (pattern: Pattern): number => pattern.filter((each) => each !== undefined).length;
  const outcomes: { pattern: Pattern; count: number }[] = [];
  for (const pattern of patterns.sort((a, b) => known(b) - known(a))) {
    const fitting = outcomes.filter((each) => agree(each.pattern, pattern));
    const outcome = maxBy(fitting, ({ count }) => count) ?? outcomes[outcomes.push({ pattern, count: 0 }) - 1];
    outcome.pattern = outcome.pattern.map((each, i) => each ?? pattern[i]);
    outcome.count++;
  }
  const chanceOf = (pattern: Pattern): number =>
    sum(outcomes.map((each) => (agree(each.pattern, pattern) ? each.count : 0))) / patterns.length;
  const effective = outcomes.filter(({ pattern }) => pattern.includes(true));
  return {
    effect: {
      kind: "probabilistic",
      outcomes: effective.map(({ pattern, count }) => ({
        chance: count / patterns.length,
        effect: and(effectsOf(deviations.flatMap(({ rule }, i) => (pattern[i] ? clausesOfRule(rule) : [])))),
      })),
    },
    bits:
      sum(patterns.map((each) => -Math.log2(chanceOf(each)))) +
      (outcomes.length - 1) * (Math.log2(patterns.length + 1) / 2 + 1) +
      (effective.length > 1 ? deviations.length * effective.length : 0),
  };
}

/** A lottery for each kind of change, drawn anew for each object that it may strike. */
function asSeparateLotteries(deviations: readonly Deviation[]): { effects: ChanceEffect[]; bits: number } {
  const groups = groupBy(deviations, ({ rule }) =>
    JSON.stringify([
      rule.positive,
      rule.predicates,
      rule.args,
      rule.variables,
      rule.origin,
      rule.conditions.length > 0,
    ]),
  );
  let bits = 0;
  const effects = [...groups.values()].map((group): ChanceEffect => {
    const { rule } = group[0];
    const openings = group.flatMap((each) => each.openings);
    const hits = hitsOf({ openings }).length;
    bits += drawBits(hits, openings.length - hits);
    const effect = and(effectsOf(clausesOfRule({ ...rule, variables: [], conditions: [] })));
    const lottery: Lottery = { kind: "probabilistic", outcomes: [{ chance: hits / openings.length, effect }] };
    const ways = group
      .map((each) => conjoin(each.rule.conditions))
      .sort((a, b) => (printFormula(a) < printFormula(b) ? -1 : 1));
    const condition: Formula = ways.length === 1 ? ways[0] : { kind: "or", parts: ways };
    const body: ChanceEffect = rule.conditions.length > 0 ? { kind: "when", condition, body: lottery } : lottery;
    return rule.variables.length > 0 ? { kind: "forall", variables: rule.variables, body } : body;
  });
  return { effects, bits };
}

/** The deviations that are put down to chance, as effects: in one lottery or in several, whichever is shorter. */
export function lotteriesFor(deviations: readonly Deviation[]): ChanceEffect[] {
  if (deviations.length === 0) return [];
  const [one, several] = [asOneLottery(deviations), asSeparateLotteries(deviations)];
  return one && one.bits < several.bits ? [one.effect] : several.effects;
}
