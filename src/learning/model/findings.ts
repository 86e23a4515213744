import type { ReadingNoise } from "../../trace/mental-state.js";
import { CAUSES, type Cause } from "../../trace/records.js";
import type { Noise } from "../evidence/shifts.js";

/** The causes other than a wrong operator that an agent can allow for. */
export type AllowedCause = Exclude<Cause, "wrong-operator" | "change">;

export const ALLOWED_CAUSES = CAUSES.filter(
  (cause): cause is AllowedCause => cause !== "wrong-operator" && cause !== "change",
);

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
}

export const TRUSTING: WorldModel = { causes: [], slipRate: 0, outside: [], uncheckedUntil: 0, gauges: {} };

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
