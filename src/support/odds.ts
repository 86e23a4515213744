import { sum } from "./collections.js";

const Z = { usual: 1.959964, strict: 3.290527 };

/** The Wilson interval of a share: at 95%, or if `strict` at 99.9%. */
export function wilson(times: number, trials: number, strict: boolean = false): { low: number; high: number } {
  if (trials === 0) return { low: 0, high: 1 };
  const z = strict ? Z.strict : Z.usual;
  const centre = (times + (z * z) / 2) / (trials + z * z);
  const margin = (z * Math.sqrt((times * (trials - times)) / trials + (z * z) / 4)) / (trials + z * z);
  return { low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}

/** The natural logarithm of the gamma function, by Stirling's series once the argument is large enough. */
function logGamma(x: number): number {
  let [large, factor] = [x, 1];
  while (large < 8) factor *= large++;
  const series = 1 / (12 * large) - 1 / (360 * large ** 3) + 1 / (1260 * large ** 5);
  return (large - 0.5) * Math.log(large) - large + 0.5 * Math.log(2 * Math.PI) + series - Math.log(factor);
}

/** The bits that it takes to say how some draws went, when their rate has a Beta prior with these counts. */
export function drawBits(hits: number, misses: number, priorHits: number = 1, priorMisses: number = 1): number {
  const logBeta = (a: number, b: number): number => logGamma(a) + logGamma(b) - logGamma(a + b);
  return (logBeta(priorHits, priorMisses) - logBeta(priorHits + hits, priorMisses + misses)) / Math.LN2;
}

/** The chances of rival hypotheses that take so many bits each. */
export function sharesOf(bits: readonly number[]): number[] {
  const weights = bits.map((each) => 2 ** (Math.min(...bits) - each));
  return weights.map((each) => each / sum(weights));
}

export function rounded(value: number, digits: number = 3): number {
  return Number(value.toFixed(digits));
}

/** How many times in a row something with this rate must come before that has less than the chance `risk`. */
export function runNeeded(rate: number, risk: number): number {
  return Math.ceil(Math.log(risk) / Math.log(rate));
}
