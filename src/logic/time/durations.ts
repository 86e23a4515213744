import { DURATION } from "../../pddl/expressions.js";
import { functionsReadIn } from "../../pddl/numeric.js";
import type { DurationBound, Operator } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import type { Scene } from "../join.js";
import type { Tuple } from "../relation.js";
import type { State } from "../state.js";
import { compileExpression } from "../updates.js";

/** Happenings that interfere are at least this far apart in our plans. */
export const EPSILON = 0.001;
/** Times that differ by no more than this are one time. */
export const TIME_TOLERANCE = 1e-7;

/** How long a step may take. Either is NaN if a fluent has no value. */
export interface DurationRange {
  readonly least: number;
  readonly most: number;
}

export function rangeOf(
  bounds: readonly Pick<DurationBound, "comparator">[],
  valueAt: (i: number) => number,
): DurationRange {
  let [least, most] = [0, Number.POSITIVE_INFINITY];
  bounds.forEach(({ comparator }, i) => {
    if (comparator !== "<=") least = Math.max(least, valueAt(i));
    if (comparator !== ">=") most = Math.min(most, valueAt(i));
  });
  return { least, most };
}

export function isFeasible({ least, most }: DurationRange): boolean {
  return least <= most + TIME_TOLERANCE;
}

/** How long a step takes where nobody chooses: as short as it may be, unless nothing bounds that. */
export function usualDuration({ least, most }: DurationRange): number {
  return least > 0 ? least : Number.isFinite(most) ? most : 1;
}

const compiled = new WeakMap<readonly DurationBound[], ReturnType<typeof compileExpression>[]>();

/** The range for a step that starts in this scene. */
export function durationIn({ duration = [], parameters }: Operator, scene: Scene, args: Tuple): DurationRange {
  const own = obtain(compiled, duration, () => duration.map((each) => compileExpression(each.expression, parameters)));
  return rangeOf(duration, (i) => own[i](scene, args));
}

/** A step cannot start if no duration will do, whatever its conditions say. */
export function hasDuration(operator: Operator, scene: Scene, args: Tuple): boolean {
  return !operator.duration || isFeasible(durationIn(operator, scene, args));
}

const readers = new WeakMap<Operator, boolean>();

export function readsDuration(operator: Operator): boolean {
  return obtain(readers, operator, () => functionsReadIn({ operators: [operator], axioms: [] }).has(DURATION.name));
}

/** The state as a step of this duration reads it. */
export function withDuration(state: State, duration: number): State {
  return state.valued(state.valuation.with([{ name: DURATION.name, key: "", value: duration }]));
}

export function withoutDuration(state: State): State {
  return withDuration(state, Number.NaN);
}

/** Whether a time is after one and no later than another. */
export function isBetween(time: number, from: number, to: number): boolean {
  return time > from + TIME_TOLERANCE && time <= to + TIME_TOLERANCE;
}
