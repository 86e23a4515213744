import type { Estimate } from "./statistics.js";

/** Enough decimals to give the largest of some numbers three digits. */
function decimalsFor(values: readonly number[]): number {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0);
  return largest === 0 ? 0 : Math.min(8, Math.max(largest < 1000 ? 1 : 0, 2 - Math.floor(Math.log10(largest))));
}

/** If all the means are zero, their intervals decide. */
export function decimalsOfMeans(estimates: readonly Estimate[]): number {
  const isZero = estimates.every(({ mean }) => mean === 0);
  return decimalsFor(estimates.map(({ mean, high }) => (isZero ? (high ?? 0) : mean)));
}

/** What is not zero gets a digit to show it. */
export function fixed(value: number, decimals: number): string {
  const text = value.toFixed(decimals);
  if (Number(text) !== 0) return text;
  return Math.abs(value) < 1e-6 ? (0).toFixed(decimals) : value.toPrecision(1);
}

export function signed(value: number, decimals: number): string {
  const text = fixed(value, decimals);
  return Number(text) > 0 ? `+${text}` : text;
}

/** "± 2.4" where the interval reaches equally far each way, and else "(87.1 to 92.0)". */
export function tellInterval({ mean, low, high }: Estimate, decimals: number): string {
  if (low === null || high === null) return "";
  const margin = Math.max(mean - low, high - mean);
  // An end that is a whole number is a limit, which a rounded margin could pass.
  const isCut = Number.isInteger(low) || Number.isInteger(high);
  return !isCut && Math.abs(low + high - 2 * mean) <= Math.min(10 ** -decimals, margin / 4) + 1e-9
    ? `± ${fixed(margin, decimals)}`
    : `(${fixed(low, decimals)} to ${fixed(high, decimals)})`;
}

export function tellP(p: number | null): string {
  if (p === null) return "";
  return p < 0.0001 ? "< 0.0001" : p.toFixed(4);
}
