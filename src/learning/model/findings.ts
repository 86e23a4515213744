import type { ReadingNoise } from "../../trace/mental-state.js";
import type { Cause } from "../../trace/records.js";
import type { Noise } from "../evidence/shifts.js";

export const ALLOWED_CAUSES = ["chance", "wrong-reading", "unseen", "outside", "unexplained"] as const;

/** The causes that an agent can allow for in a world at large. */
export type AllowedCause = (typeof ALLOWED_CAUSES)[number];

/** The part of the model that is about the world at large, and not about one operator. It starts out trusting. */
export interface WorldModel {
  /** The causes that have been found at work. */
  readonly causes: readonly Cause[];
  /** How often the least reliable step does nothing at all; 0 if none has been found to. */
  readonly slipRate: number;
  /** The kinds of change that come from outside, such as `-open`. */
  readonly outside: readonly string[];
  /** The time up to which surprising readings were believed at one look, in a world that misreports. */
  readonly uncheckedUntil: number;
  /** For each function whose readings are noisy. */
  readonly gauges: Readonly<Record<string, ReadingNoise>>;
  /** For each action whose durations vary, their standard deviation as a share of the stated one. */
  readonly spreads?: Readonly<Record<string, number>>;
}

export const TRUSTING: WorldModel = { causes: [], slipRate: 0, outside: [], uncheckedUntil: 0, gauges: {} };

export function spreadOf({ spreads = {} }: WorldModel, action: string): number {
  return Object.hasOwn(spreads, action) ? spreads[action] : 0;
}

export function noiseIn({ gauges }: WorldModel): Noise {
  return Object.fromEntries(Object.entries(gauges).map(([name, { deviation }]) => [name, deviation]));
}

/** The gauges, with more readings taken into the estimate of one function's noise. */
export function calibrated(
  { gauges }: WorldModel,
  name: string,
  { deviation, readings }: ReadingNoise,
): WorldModel["gauges"] {
  const old = Object.hasOwn(gauges, name) ? gauges[name] : { deviation: 0, readings: 0 };
  const all = old.readings + readings;
  const variance = (old.readings * old.deviation ** 2 + readings * deviation ** 2) / all;
  return { ...gauges, [name]: { deviation: Math.sqrt(variance), readings: all } };
}
