import { closestOutcome, type DrawFit, prospectOf } from "../../logic/prospect.js";
import { CHANCE_TOLERANCE, effectParts, mapLotteries, outcomesOf, slipOf, withEffect } from "../../pddl/chance.js";
import { printFormula } from "../../pddl/print.js";
import { and, type Lottery, type Operator } from "../../pddl/syntax.js";
import { groupBy, sum } from "../../support/collections.js";
import { rounded, wilson } from "../../support/odds.js";
import type { Frequency, OutcomeOdds } from "../../trace/records.js";
import type { Evidence } from "../evidence/evidence.js";
import { type Experience, siblingsOf } from "../evidence/experience.js";
import { hadNoEffect, truthAfter } from "../evidence/transition.js";
import { RATE_COUNTS } from "../priors.js";

const ROUNDS = 30;
/** A slip's rate leans towards that of all steps, by the weight of so many draws, as far as its interval allows. */
const SHARED_DRAWS = 20;
/** A `oneof` gets odds once it has been drawn so often. */
const DRAWS_FOR_ODDS = 10;
/** A chance this near to 0 or 1 gets a third decimal. */
const NEAR_END = 0.02;
const LEAST_CHANCE = 0.001;

export function frequencyOf(times: number, trials: number): Frequency {
  const { low, high } = wilson(times, trials);
  return { times: Math.round(times), trials, low: rounded(low), high: rounded(high) };
}

/** For each lottery, the outcomes that fit each of its draws. A draw that all would fit says nothing. */
function drawsOf(operator: Operator, steps: readonly Experience[]): Map<Lottery, DrawFit[]> {
  const matches = steps.flatMap(
    (within) =>
      closestOutcome(prospectOf(operator, within.scene, within.step.args), within.before, truthAfter(within)).matches,
  );
  return groupBy(
    matches.filter(({ lottery, fitting }) => fitting.length < outcomesOf(lottery).length),
    ({ lottery }) => lottery,
  );
}

/** How often each outcome came. A draw that several would fit is shared among them, by expectation-maximisation. */
function countsOf(lottery: Lottery, draws: readonly DrawFit[]): number[] {
  const kinds = [...groupBy(draws, ({ fitting }) => fitting.join()).values()];
  let counts = outcomesOf(lottery).map(() => 1);
  for (let round = 0; round < ROUNDS; round++) {
    const next = counts.map(() => 0);
    for (const { 0: first, length } of kinds) {
      const total = sum(first.fitting.map((i) => counts[i]));
      for (const i of first.fitting) next[i] += (length * counts[i]) / total;
    }
    counts = next;
  }
  return counts;
}

/** In hundredths, or thousandths near the ends, and never all of it: what has not been seen may yet happen. */
function written(chances: readonly number[]): number[] {
  const digits = chances.some((each) => each < NEAR_END || each > 1 - NEAR_END) ? 3 : 2;
  const near = chances.map((each) => Math.max(LEAST_CHANCE, rounded(each, digits)));
  const largest = near.indexOf(Math.max(...near));
  return near.with(largest, rounded(1 - sum(near) + near[largest]));
}

/**
 * Counts how an operator's lotteries went, and gives them those odds.
 * @param isWritten Whether the author gave a lottery its odds. They stand unless the counts all but rule them out.
 * @param usual How often steps in general do not slip, if this operator has been seen to.
 */
export function withOdds(
  operator: Operator,
  steps: readonly Experience[],
  isWritten: (lottery: Lottery) => boolean,
  usual: number | undefined,
): { operator: Operator; odds: OutcomeOdds[] } {
  if (!operator.chance) return { operator, odds: [] };
  const all = drawsOf(operator, steps);
  const odds: OutcomeOdds[] = [];
  const chancesFor = (lottery: Lottery, counts: readonly number[], draws: number): number[] | undefined => {
    const isPlausible = outcomesOf(lottery).every(({ chance }, i) => {
      const { low, high } = wilson(counts[i], draws, true);
      return low <= chance + CHANCE_TOLERANCE && chance - CHANCE_TOLERANCE <= high;
    });
    if (lottery.kind === "oneof" ? draws < DRAWS_FOR_ODDS : isWritten(lottery) && isPlausible) return undefined;
    if (lottery !== slipOf(operator) || counts.length !== 2 || !usual)
      return written(counts.map((each) => (each + 0.5) / (draws + counts.length / 2)));
    const { low, high } = wilson(counts[0], draws);
    const works = Math.min(high, Math.max(low, (counts[0] + SHARED_DRAWS * usual) / (draws + SHARED_DRAWS)));
    return written([works, 1 - works]);
  };
  const recount = (lottery: Lottery): Lottery => {
    const draws = all.get(lottery) ?? [];
    const counts = countsOf(lottery, draws);
    const chances = chancesFor(lottery, counts, draws.length);
    const outcomes = lottery.outcomes.map(({ chance, effect }, i) => {
      const outcome = { chance: chances?.[i] ?? chance, effect: mapLotteries(effect, recount) };
      const text =
        lottery === slipOf(operator) && effectParts(effect).length > 1 ? "its whole effect" : printFormula(effect);
      if (draws.length > 0)
        odds.push({
          operator: operator.name,
          effect: text,
          chance: outcome.chance,
          ...frequencyOf(counts[i], draws.length),
        });
      return outcome;
    });
    return { kind: chances ? "probabilistic" : lottery.kind, outcomes };
  };
  return { operator: withEffect(operator, mapLotteries(operator.chance, recount)), odds };
}

/** How often steps do not slip, among the operators that ever do. Only a step that worked in the end counts, since others may never do. */
export function usualSuccess(evidence: Evidence): number {
  const taken = evidence.of().filter(({ after }) => after);
  const slips = taken.filter(
    (each) => hadNoEffect(each) && siblingsOf(each).some((other) => other.after && !hadNoEffect(other)),
  );
  const slippery = new Set(slips.map(({ step }) => step.operator));
  const works = taken.filter((each) => slippery.has(each.step.operator) && !hadNoEffect(each));
  const [worked, slipped] = [works, slips].map((own) => sum(own.map(({ occurrences }) => occurrences.length)));
  const { hits, misses } = RATE_COUNTS.slip;
  return (worked + misses) / (worked + slipped + hits + misses);
}

export function haveSameLuck(a: Operator, b: Operator): boolean {
  const textOf = ({ chance }: Operator): string =>
    effectParts(chance ?? and([]))
      .map(printFormula)
      .sort()
      .join();
  return textOf(a) === textOf(b);
}
