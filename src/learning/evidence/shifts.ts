import { type FiredUpdate, isUntracked } from "../../logic/fired-updates.js";
import { readingsIn } from "../../logic/state.js";
import { argsOf, fluentText, type Reading } from "../../logic/valuation.js";
import { OPERATIONS, rounded, VALUE_TOLERANCE } from "../../pddl/expressions.js";
import { uniqueBy } from "../../support/collections.js";
import type { Transition } from "./transition.js";

/** For each function whose readings are noisy, their standard deviation. */
export type Noise = Readonly<Record<string, number>>;

/** A change in a noisy value counts as wholly wrong when it is off by so many standard deviations. */
const OUTLIER = 5;

/** What a fluent was before a step, and after it. */
export interface Shift extends Omit<Reading, "value"> {
  readonly from: number;
  readonly to: number;
}

/** A shift that some updates get wrong, and how wrong: 1, unless noise may account for some of it. */
export interface MissedShift extends Shift {
  readonly size: number;
  /** How far above the expected value it ended. */
  readonly excess: number;
}

export function noiseOf(noise: Noise, name: string): number {
  return Object.hasOwn(noise, name) ? noise[name] : 0;
}

/** Undefined if what became of the fluent says nothing about the step. */
export function shiftOf(observed: Transition, name: string, key: string): Shift | undefined {
  const { before, after, sight, ignored, readings } = observed;
  if (!after || (sight && !sight.covers({ predicate: name, args: argsOf({ key }) }))) return undefined;
  const text = ignored || readings ? fluentText({ name, key }) : "";
  if (ignored?.some((fact) => fact.startsWith(`(= ${text} `))) return undefined;
  const [from, to] = readings?.[text] ?? [before.valueAt(name, key), after.valueAt(name, key)];
  return { name, key, from, to };
}

export function sizeOfMiss(expected: number, seen: number, deviation: number): number {
  const gap = Math.abs(expected - seen);
  if (gap <= VALUE_TOLERANCE) return 0;
  // A change is the difference of two readings.
  return deviation > 0 && gap > 0 ? Math.min(1, (gap / (Math.SQRT2 * deviation * OUTLIER)) ** 2) : 1;
}

/** The fluents that a step changed, or may have. */
export function shiftedBy({ before, after = before, readings = {} }: Transition): Reading[] {
  const read = readingsIn(Object.fromEntries(Object.entries(readings).map(([text, [, to]]) => [text, to])));
  return [...after.valuation.minus(before.valuation), ...read];
}

/** The value in which some updates leave a fluent. */
export function resultOfUpdates(fired: readonly FiredUpdate[], { name, key, from }: Shift): number {
  return fired.reduce(
    (value, each) => (each.name === name && each.key === key ? OPERATIONS[each.operation](value, each.amount) : value),
    from,
  );
}

/** What some updates get wrong in one step, of the fluents that they change and of those `shifted`. */
export function missedShifts(
  observed: Transition,
  fired: readonly FiredUpdate[],
  shifted: readonly Reading[],
  noise: Noise,
): MissedShift[] {
  const fluents = uniqueBy([...fired, ...shifted], ({ name, key }) => `${name} ${key}`);
  return fluents.flatMap(({ name, key }) => {
    const isRead = !isUntracked(name, key, observed.before) || observed.readings?.[fluentText({ name, key })];
    const shift = isRead ? shiftOf(observed, name, key) : undefined;
    const size = shift ? sizeOfMiss(resultOfUpdates(fired, shift), shift.to, noiseOf(noise, name)) : 0;
    return shift && size > 0 ? { ...shift, size, excess: rounded(shift.to - resultOfUpdates(fired, shift)) } : [];
  });
}
