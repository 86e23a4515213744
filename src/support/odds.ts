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

/** The bits that it takes to say how some draws went, when their rate has a Beta prior with these counts. */
export function drawBits(hits: number, misses: number, priorHits: number = 1, priorMisses: number = 1): number {
  let bits = 0;
  for (let i = 0; i < hits; i++) bits -= Math.log2((priorHits + i) / (priorHits + priorMisses + i));
  for (let i = 0; i < misses; i++) bits -= Math.log2((priorMisses + i) / (priorHits + priorMisses + hits + i));
  return bits;
}

/** The chances of rival hypotheses that take so many bits each. */
export function sharesOf(bits: readonly number[]): number[] {
  const weights = bits.map((each) => 2 ** (Math.min(...bits) - each));
  return weights.map((each) => each / sum(weights));
}

export function rounded(value: number, digits: number = 3): number {
  return Number(value.toFixed(digits));
}
