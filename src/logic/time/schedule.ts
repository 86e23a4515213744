// From happenings in one order that works to the earliest time of each. Only the order of those that interfere is kept.

import { rounded } from "../../pddl/expressions.js";
import { momentOf } from "../../pddl/snaps.js";
import { obtain } from "../../support/collections.js";
import type { Dynamics } from "../dynamics.js";
import type { Step } from "../step.js";
import { type DurationRange, EPSILON, TIME_TOLERANCE } from "./durations.js";
import { conflict, type Footprint, footprintOf, READ } from "./footprint.js";
import { snapOf } from "./happenings.js";

/** A happening that is to be given a time. */
export interface Unscheduled {
  readonly step: Step;
  /** For a start: how long after it its end may come. */
  readonly duration?: DurationRange;
  /** Present if it has no choice, as for timed literals, and for the end of a step that is already running. */
  readonly time?: number;
  /** Whether it must come at the very time of the one before. */
  readonly isAtOnce?: boolean;
}

/** One happening comes at least `gap` after another. */
interface Precedence {
  readonly from: number;
  readonly to: number;
  readonly gap: number;
}

/** An `over all` condition holds on the open interval, so what it needs may change at the very start or end. */
interface FactUse {
  readonly by: number;
  readonly mode: number;
  readonly isHeld: boolean;
}

/** For each end, the position of its start, or -1 if it has started already. Like steps end in the order of their starts. */
export function startsOfEnds(steps: readonly Step[], running: readonly string[] = []): Map<number, number> {
  const open = new Map(running.map((text) => [text, [-1]]));
  const starts = new Map<number, number>();
  steps.forEach((step, i) => {
    if (momentOf(step.operator) === "at end") starts.set(i, open.get(snapOf(step, "at start").text)?.shift() ?? -1);
    else obtain(open, step.text, () => []).push(i);
  });
  return starts;
}

/** The last uses of each fact that go together, and those just before them. */
class UseOrder {
  readonly precedences: Precedence[] = [];
  readonly #groups = new Map<string, { last: FactUse[]; before: FactUse[] }>();

  add(key: string, use: FactUse): void {
    const groups = obtain(this.#groups, key, () => ({ last: [], before: [] }));
    if (groups.last.length === 0 || conflict(groups.last[0].mode, use.mode)) {
      // Two changes must be apart even where only a held condition lies between them.
      if (groups.last[0]?.mode === READ) this.#follow(use, groups.before);
      [groups.before, groups.last] = [groups.last, []];
    }
    this.#follow(use, groups.before);
    groups.last.push(use);
  }

  #follow(use: FactUse, earlier: readonly FactUse[]): void {
    for (const { by, mode, isHeld } of earlier)
      if (by !== use.by && conflict(mode, use.mode))
        this.precedences.push({ from: by, to: use.by, gap: isHeld || use.isHeld ? 0 : EPSILON });
  }
}

function changesAny(footprint: Footprint, held: Footprint): boolean {
  for (const [key, mode] of footprint) if (mode !== READ && held.has(key)) return true;
  return false;
}

/** What the order of some happenings comes to, without their durations. Each goes from an earlier one to a later. */
export function precedencesOf(
  dynamics: Dynamics,
  steps: readonly Step[],
  starts: ReadonlyMap<number, number>,
): Precedence[] {
  const order = new UseOrder();
  const heldBy = (end: number): Footprint => footprintOf(dynamics, snapOf(steps[end], "over all"));
  const ends = new Map([...starts].map(([end, start]) => [start, end]));
  const open = new Set([...starts].flatMap(([end, start]) => (start < 0 ? end : [])));
  const hold = (end: number, by: number): void => {
    for (const key of heldBy(end).keys()) order.add(key, { by, mode: READ, isHeld: true });
  };
  steps.forEach((step, by) => {
    const footprint = footprintOf(dynamics, step);
    if (open.delete(by)) hold(by, by);
    for (const [key, mode] of footprint) order.add(key, { by, mode, isHeld: false });
    // A condition such as a disjunction may survive two changes only in this order.
    for (const end of open) if (changesAny(footprint, heldBy(end))) hold(end, by);
    const end = ends.get(by);
    if (end === undefined) return;
    open.add(end);
    hold(end, by);
  });
  return order.precedences;
}

/** The same with the durations between starts and ends. */
export function withDurations(
  precedences: readonly Precedence[],
  happenings: readonly Unscheduled[],
  starts: ReadonlyMap<number, number>,
): Precedence[] {
  const spans = [...starts].flatMap(([to, from]) => {
    const { least, most } = happenings[from]?.duration ?? {};
    if (least === undefined || most === undefined) return [];
    return [
      { from, to, gap: least },
      { from: to, to: from, gap: -most },
    ];
  });
  return [...precedences, ...spans].sort((a, b) => Math.max(a.from, a.to) - Math.max(b.from, b.to));
}

/** The longest paths of a simple temporal network, by Bellman and Ford. Undefined if it has no solution. */
export function earliestTimes(
  happenings: readonly Unscheduled[],
  precedences: readonly Precedence[],
  now: number,
): number[] | undefined {
  const times = happenings.map(({ time = now }) => time);
  for (let pass = 0; pass <= happenings.length; pass++) {
    let hasMoved = false;
    for (const { from, to, gap } of precedences) {
      if (times[from] + gap <= times[to] + TIME_TOLERANCE) continue;
      if (happenings[to].time !== undefined) return undefined;
      times[to] = rounded(times[from] + gap);
      hasMoved = true;
    }
    if (!hasMoved) return times;
  }
  return undefined;
}

/** Keeps all of some happenings in their order. */
export function chainOf(count: number, gap: number): Precedence[] {
  return Array.from({ length: Math.max(0, count - 1) }, (_, from) => ({ from, to: from + 1, gap }));
}

interface ScheduleOptions {
  readonly now: number;
  /** The steps that have started already. */
  readonly running: readonly string[];
  /** Whether even the happenings that do not interfere keep their order. */
  readonly isSerial?: boolean;
  /** Whether all that have to keep their order are apart. */
  readonly isSpaced?: boolean;
}

export function schedule(
  dynamics: Dynamics,
  happenings: readonly Unscheduled[],
  { now, running, isSerial, isSpaced }: ScheduleOptions,
): number[] | undefined {
  const steps = happenings.map(({ step }) => step);
  const starts = startsOfEnds(steps, running);
  const needed = precedencesOf(dynamics, steps, starts).map((each) => (isSpaced ? { ...each, gap: EPSILON } : each));
  const ties = happenings.flatMap(({ isAtOnce }, i) =>
    isAtOnce
      ? [
          { from: i - 1, to: i, gap: 0 },
          { from: i, to: i - 1, gap: 0 },
        ]
      : [],
  );
  const precedences = [...needed, ...ties, ...(isSerial ? chainOf(steps.length, 0) : [])];
  return earliestTimes(happenings, withDurations(precedences, happenings, starts), now);
}
