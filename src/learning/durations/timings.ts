import { type DurationRange, TIME_TOLERANCE } from "../../logic/time/durations.js";
import type { Evidence } from "../evidence/evidence.js";
import type { Experience, Occurrence } from "../evidence/experience.js";
import type { Timing } from "../evidence/transition.js";
import { DURATION_CODE } from "../priors.js";

/** The start of a durative step, with how long that ran. */
export interface TimedStart extends Timing {
  readonly within: Experience;
  readonly occurrence: Occurrence;
}

/** Oldest first. */
export function timingsOf(evidence: Evidence, action: string): TimedStart[] {
  return evidence
    .of(action)
    .flatMap((within) =>
      within.occurrences.flatMap((occurrence) =>
        occurrence.timing ? { ...occurrence.timing, within, occurrence } : [],
      ),
    )
    .sort((a, b) => a.occurrence.time - b.occurrence.time);
}

/** The durations that are no surprise, where the model states this range and they vary by this share. */
export function tolerated({ least, most }: DurationRange, spread: number): DurationRange {
  const share = Math.max(DURATION_CODE.rounding, DURATION_CODE.surprise * spread);
  return { least: least * (1 - share) - TIME_TOLERANCE, most: most * (1 + share) + TIME_TOLERANCE };
}

/** The coarsest power of ten, up to 1, that all the durations are multiples of. */
export function tickOf(timings: readonly TimedStart[]): number {
  const isMultiple = (value: number, tick: number): boolean =>
    Math.abs(value / tick - Math.round(value / tick)) * tick < TIME_TOLERANCE;
  let tick = 1;
  while (tick > TIME_TOLERANCE && !timings.every(({ elapsed, isCut }) => isCut || isMultiple(elapsed, tick)))
    tick /= 10;
  return tick;
}
