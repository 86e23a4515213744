import { obtain, sum } from "../../support/collections.js";
import { wilson } from "../../support/odds.js";

export const SIGNIFICANCE = 0.05;
/** The normal distribution's two-sided critical value at that level. */
const Z = 1.959964;
/** An upper bound: with one degree of freedom the critical t is 12.7, and with more it is smaller. */
const LARGEST_CRITICAL_T = 20;
const BISECTIONS = 50;
/** Differences below this are rounding. */
const TINY = 1e-12;

/** A mean with its 95% confidence interval, which is null where the observations give none. */
export interface Estimate {
  readonly n: number;
  readonly mean: number;
  readonly low: number | null;
  readonly high: number | null;
}

/** The least and the most that something can be. Either may be infinite. */
export type Range = readonly [min: number, max: number];

const UNBOUNDED: Range = [-Infinity, Infinity];

/** A two-sided test of paired differences. What is undefined for them is given as null. */
export interface PairedTest extends Estimate {
  /** The sign test is for differences that are all of one size, where Student's t does not apply. */
  readonly test: "t" | "sign" | null;
  readonly t: number | null;
  readonly p: number | null;
  /** Cohen's d for paired samples: the mean difference over the differences' standard deviation. */
  readonly effectSize: number | null;
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

/** Stirling's series, moved up to where it is accurate. */
function logGamma(x: number): number {
  if (x < 15) return logGamma(x + 1) - Math.log(x);
  return (
    (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5)
  );
}

/** The regularised incomplete beta function, by its continued fraction (DLMF 8.17.22), summed from the tail. */
function incompleteBeta(x: number, a: number, b: number): number {
  if (x <= 0) return 0;
  if (x > (a + 1) / (a + b + 2)) return 1 - incompleteBeta(1 - x, b, a);
  let fraction = 1;
  for (let k = 200 + 10 * Math.ceil(Math.sqrt(a + b)); k >= 1; k--) {
    const m = Math.floor(k / 2);
    const term =
      k % 2 === 0
        ? (m * (b - m) * x) / ((a + k - 1) * (a + k))
        : (-(a + m) * (a + b + m) * x) / ((a + k - 1) * (a + k));
    fraction = 1 + term / fraction;
  }
  return Math.exp(a * Math.log(x) + b * Math.log(1 - x) + logGamma(a + b) - logGamma(a) - logGamma(b)) / a / fraction;
}

export function twoSidedP(t: number, freedom: number): number {
  return incompleteBeta(freedom / (freedom + t * t), freedom / 2, 0.5);
}

const criticalValues = new Map<number, number>();

export function criticalT(freedom: number): number {
  return obtain(criticalValues, freedom, () => {
    let [low, middle, high] = [0, 0, LARGEST_CRITICAL_T];
    for (let i = 0; i < BISECTIONS; i++) {
      middle = (low + high) / 2;
      if (twoSidedP(middle, freedom) > SIGNIFICANCE) low = middle;
      else high = middle;
    }
    return middle;
  });
}

export function estimate(values: readonly number[]): Estimate {
  const [n, centre] = [values.length, mean(values)];
  if (n < 2) return { n, mean: centre, low: null, high: null };
  const margin = (criticalT(n - 1) * deviation(values)) / Math.sqrt(n);
  return { n, mean: centre, low: centre - margin, high: centre + margin };
}

/**
 * A mean whose interval stays within what is possible. Between two limits it is a share of the range, with a Wilson
 * interval. Unless each value is at a limit, that is for the number of all-or-nothing draws that would vary as much
 * (Korn and Graubard, 1998), so far from the limits it is the t interval.
 */
export function boundedEstimate(values: readonly number[], range: Range): Estimate {
  const plain = estimate(values);
  if (plain.high === null) return plain;
  const [min, max] = range;
  const [width, isConstant] = [max - min, deviation(values) < TINY * Math.max(1, Math.abs(plain.mean))];
  // Equal values do not show how far the next may be from them.
  if (!Number.isFinite(width)) return isConstant ? { ...plain, low: null, high: null } : within(plain, range);
  if (width === 0) return plain;
  const [share, margin] = [(plain.mean - min) / width, (plain.high - plain.mean) / width];
  if (isConstant) {
    const unseen = wilson(0, plain.n).high;
    return within(
      { ...plain, low: plain.mean - unseen * (plain.mean - min), high: plain.mean + unseen * (max - plain.mean) },
      range,
    );
  }
  const isBinary = values.every((value) => value === min || value === max);
  const draws = isBinary ? plain.n : (Z * Z * share * (1 - share)) / margin ** 2;
  const { low, high } = wilson(share * draws, draws);
  return within({ ...plain, low: min + width * low, high: min + width * high }, range);
}

/** With its interval cut to what is possible. Rounding never puts the mean outside it. */
function within(value: Estimate, [min, max]: Range): Estimate {
  const { mean: centre, low, high } = value;
  if (low === null || high === null) return value;
  return { ...value, low: Math.min(centre, Math.max(min, low)), high: Math.max(centre, Math.min(max, high)) };
}

/** How many differences are above zero, and how many below. */
export function signsOf(differences: readonly number[]): number[] {
  return [1, -1].map((sign) => differences.filter((each) => sign * each > TINY).length);
}

/** The mid-p of so many ups against so many downs, which for yes-or-no outcomes is McNemar's test. */
export function signP(ups: number, downs: number): number {
  const [fewer, count] = [Math.min(ups, downs), ups + downs];
  const atMost = (k: number): number => (k <= -1 ? 0 : incompleteBeta(0.5, count - k, k + 1));
  return Math.min(1, atMost(fewer) + atMost(fewer - 1));
}

/** For a difference of paired yes-or-no outcomes (Bonett and Price, 2012). */
function binaryInterval(ups: number, downs: number, count: number, whole: number): Pick<Estimate, "low" | "high"> {
  const [up, down] = [(ups + 1) / (count + 2), (downs + 1) / (count + 2)];
  const margin = Z * Math.sqrt((up + down - (up - down) ** 2) / (count + 2));
  return { low: whole * Math.max(-1, up - down - margin), high: whole * Math.min(1, up - down + margin) };
}

/** @param range That of a difference. */
export function pairedTest(differences: readonly number[], range: Range = UNBOUNDED): PairedTest {
  const result = estimate(differences);
  const [ups, downs] = signsOf(differences);
  const spread = deviation(differences);
  const effectSize = spread > TINY ? result.mean / spread : null;
  const untested = { ...result, low: null, high: null, test: null, t: null, p: null, effectSize };
  if (result.n < 2 || ups + downs === 0) return untested;
  const signed = { ...untested, test: "sign", p: signP(ups, downs) } as const;
  const [min, max] = range;
  if (min === -max && differences.every((each) => each === 0 || Math.abs(each) === max))
    return { ...signed, ...binaryInterval(ups, downs, result.n, max) };
  if (effectSize === null) return signed;
  const t = effectSize * Math.sqrt(result.n);
  return { ...within(result, range), test: "t", t, p: twoSidedP(t, result.n - 1), effectSize };
}

/** Holm's correction. Calling those below 0.05 effects gives at most a 5% chance of any false one. */
export function holm(ps: readonly (number | null)[]): (number | null)[] {
  const order = ps.flatMap((p, i) => (p === null ? [] : { p, i })).sort((a, b) => a.p - b.p);
  const adjusted = [...ps];
  let least = 0;
  for (const [rank, { p, i }] of order.entries()) {
    least = Math.min(1, Math.max(least, p * (order.length - rank)));
    adjusted[i] = least;
  }
  return adjusted;
}
