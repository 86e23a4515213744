// The bits for how long an action's steps took, given what a hypothesis says that each should take.

import { type DurationRange, isFeasible, TIME_TOLERANCE } from "../../logic/time/durations.js";
import { drawBits } from "../../support/odds.js";
import type { Timing } from "../evidence/transition.js";
import { DURATION_CODE, MISS_BITS, RATE_COUNTS } from "../priors.js";

/** What accounts for one timing: it is as stated, it varies, the step is stuck, or nothing does. */
export type TimingCause = "exact" | "variation" | "stuck" | "unexplained";

/** The prices of the causes that an agent has. One that it lacks costs Infinity. */
export type TimingPriors = Readonly<Record<Exclude<TimingCause, "exact">, number>>;

export interface TimingCode {
  readonly bits: number;
  readonly spread: number;
  readonly causes: readonly TimingCause[];
}

/** A bound on the chance that a normal variable is more than z above its mean, which is within a bit of it. */
function tailBits(z: number): number {
  return z <= 0 ? 0 : (z * z) / 2 / Math.LN2 + Math.log2(2 + z * Math.sqrt(2 * Math.PI) * Math.min(1, z / 2));
}

/** That a duration which nothing foretells is more than so many times the stated one. */
export function beyondBits(ratio: number): number {
  return Math.log2(1 + ratio ** DURATION_CODE.tail);
}

function bitsUnder(
  { elapsed, isCut }: Timing,
  range: DurationRange,
  spread: number,
  tick: number,
): { usual: number; odd: number } {
  const { precision, rounding, tail } = DURATION_CODE;
  if (!isFeasible(range)) return { usual: Number.POSITIVE_INFINITY, odd: MISS_BITS.inexcusable };
  const stated = Math.max(Math.min(Math.max(elapsed, range.least), range.most), TIME_TOLERANCE);
  const [ratio, width] = [Math.max(elapsed / stated, precision), Math.max(precision, tick / stated)];
  const slack = Math.min(rounding, width) * stated + TIME_TOLERANCE;
  const [least, most] = [range.least - slack, range.most + slack];
  if (isCut)
    return {
      usual: elapsed <= most ? 0 : spread > 0 ? tailBits((ratio - 1) / spread) : Number.POSITIVE_INFINITY,
      odd: beyondBits(ratio),
    };
  const density = (tail * ratio ** (tail - 1)) / (1 + ratio ** tail) ** 2;
  const normal =
    ((ratio - 1) / spread) ** 2 / 2 / Math.LN2 + Math.max(0, Math.log2((spread * Math.sqrt(2 * Math.PI)) / width));
  const exact = elapsed >= least && elapsed <= most ? 0 : Number.POSITIVE_INFINITY;
  // No share of nothing makes it vary.
  return {
    usual: spread > 0 && range.most > TIME_TOLERANCE ? normal : exact,
    odd: Math.max(0, -Math.log2(density * width)),
  };
}

/** @param forced The cause that one of the timings is to be put down to. */
export function codeFor(
  timings: readonly Timing[],
  ranges: readonly DurationRange[],
  spread: number,
  tick: number,
  priors: TimingPriors,
  forced?: { readonly position: number; readonly cause: TimingCause },
): TimingCode {
  const { hits, misses } = RATE_COUNTS.miss;
  const usualCause = spread > 0 ? "variation" : "exact";
  // About what one more exception costs. The exact price follows from their number.
  const rarity = drawBits(1, timings.length - 1, hits, misses);
  let bits = spread > 0 ? priors.variation + Math.log2(DURATION_CODE.spreads.length) : 0;
  const causes = timings.map((timing, i): TimingCause => {
    const { usual, odd } = bitsUnder(timing, ranges[i], spread, tick);
    const own = { [usualCause]: usual, stuck: timing.isCut ? 0 : Number.POSITIVE_INFINITY, unexplained: odd };
    const exception = timing.isCut && priors.stuck <= priors.unexplained + odd ? "stuck" : "unexplained";
    const cause =
      forced?.position === i
        ? forced.cause
        : usual <= own[exception] + rarity + priors[exception] / timings.length
          ? usualCause
          : exception;
    bits += own[cause] ?? Number.POSITIVE_INFINITY;
    return cause;
  });
  for (const cause of ["stuck", "unexplained"] as const) {
    const count = causes.filter((each) => each === cause).length;
    if (count > 0) bits += priors[cause] + drawBits(count, timings.length - count, hits, misses);
  }
  return { bits, spread, causes };
}
