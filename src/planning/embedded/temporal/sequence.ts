import { TIME_TOLERANCE } from "../../../logic/time/durations.js";
import { type Footprint, interference } from "../../../logic/time/footprint.js";
import { latestOf } from "./stamps.js";
import type { Happened, TimedSpace } from "./timed-space.js";

const NOTHING: Footprint<number> = new Map();

/** Where a step leads, and how long it takes. */
interface Leap {
  readonly activity: number;
  readonly state: Int32Array;
  readonly duration: number;
}

/**
 * Whole steps, one after another in their effects, each put as early in time as those before it allow. It knows when
 * each fact was last read, added and deleted, so that adding a step takes no look at the others.
 */
export class Sequence {
  /** The activities, with the start and the duration of each. */
  readonly steps: number[];
  readonly starts: number[];
  readonly durations: number[];
  state: Int32Array;
  makespan: number;
  /** How many of the timed literals have come. */
  #passed: number;
  #stamps: Float64Array;

  constructor(
    readonly timed: TimedSpace,
    from?: Sequence,
  ) {
    [this.steps, this.starts, this.durations] = [from?.steps, from?.starts, from?.durations].map(
      (each) => each?.slice() ?? [],
    );
    this.state = from?.state ?? timed.space.initial;
    this.makespan = from?.makespan ?? 0;
    this.#passed = from ? from.#passed : 0;
    this.#stamps = from ? from.#stamps.slice() : new Float64Array(0);
  }

  /** The sequence in which the running steps have ended, if they can without help. */
  static opening(timed: TimedSpace): Sequence | undefined {
    const sequence = new Sequence(timed);
    for (const { activity, left, duration } of timed.ground.underway) {
      const { during, end } = timed.ground.activities[activity];
      const state = sequence.state.slice();
      timed.loadFor(activity, state, duration);
      if (!timed.space.allows(during) || !timed.space.allows(end)) return undefined;
      timed.space.apply(end, state);
      for (const action of [during, end]) sequence.#stamp(timed.footprintOf(activity, action), left);
      [sequence.state, sequence.makespan] = [state, left];
    }
    return sequence;
  }

  copy(): Sequence {
    return new Sequence(this.timed, this);
  }

  get isSolution(): boolean {
    this.timed.load(this.state);
    return this.timed.space.holds(this.timed.ground.goal);
  }

  get measure(): number {
    return this.timed.measureIn(this.state, this.makespan);
  }

  get happenings(): Happened[] {
    const { underway, activities } = this.timed.ground;
    return [
      ...underway.map(({ activity }) => ({ activity, isEnd: true })),
      ...this.steps.flatMap((activity, i): Happened[] => {
        const start = { activity, isEnd: false, duration: { least: this.durations[i], most: this.durations[i] } };
        return activities[activity].end < 0 ? [start] : [start, { activity, isEnd: true }];
      }),
    ];
  }

  /** When a fact or a variable was last used in any way. */
  freeAt(key: number): number {
    return this.timed.layout.lastUse(this.#stamps, key);
  }

  /** Undefined if the step does not apply. */
  leap(activity: number): Leap | undefined {
    const { timed } = this;
    const { space } = timed;
    const { start, during, end, readsDuration } = timed.ground.activities[activity];
    if (start < 0) return undefined;
    timed.load(this.state);
    const range = (readsDuration || space.allows(start)) && timed.durationOf(activity);
    if (!range) return undefined;
    // Where the effects grow with the duration, more of it is mostly what a plan is after.
    const duration = readsDuration && Number.isFinite(range.most) ? range.most : range.least;
    const state = this.state.slice();
    if (readsDuration) timed.loadFor(activity, state, duration);
    if (readsDuration && !space.allows(start)) return undefined;
    space.apply(start, state);
    if (end < 0) return { activity, state, duration };
    timed.loadFor(activity, state, duration);
    if (!space.allows(during) || !space.allows(end)) return undefined;
    space.apply(end, state);
    return { activity, state, duration };
  }

  /** Adds a step, if it applies and misses no deadline, and says whether it did. */
  take(activity: number, leap: Leap | undefined = this.leap(activity)): boolean {
    if (!leap) return false;
    const { timed } = this;
    const { start, during, end, due } = timed.ground.activities[activity];
    const { state, duration } = leap;
    const [first, held, last] = [start, during, end].map((action) =>
      action < 0 ? NOTHING : timed.footprintOf(activity, action),
    );
    const after = (footprint: Footprint<number>): number => latestOf(this.#stamps, timed.layout.placesOf(footprint));
    const earliest = Math.max(after(first), after(held), after(last) - duration);
    const [time, until] = due === undefined ? [earliest, earliest + duration] : [due, due];
    if (earliest > time + TIME_TOLERANCE) return false;
    if (due === undefined && (this.#isLate(first, time) || this.#isLate(held, until) || this.#isLate(last, until)))
      return false;
    this.#stamp(first, time);
    this.#stamp(held, until);
    this.#stamp(last, until);
    if (due === undefined) this.makespan = Math.max(this.makespan, until);
    else this.#passed++;
    this.state = state;
    this.steps.push(activity);
    this.starts.push(time);
    this.durations.push(duration);
    return true;
  }

  #stamp(footprint: Footprint<number>, time: number): void {
    const { layout } = this.timed;
    const { marks } = layout.placesOf(footprint);
    if (this.#stamps.length < layout.size) {
      const larger = new Float64Array(layout.size);
      larger.set(this.#stamps);
      this.#stamps = larger;
    }
    for (const at of marks) if (time > this.#stamps[at]) this.#stamps[at] = time;
  }

  /** Whether a use comes after timed literals that it has to precede. */
  #isLate(footprint: Footprint<number>, time: number): boolean {
    const { timed } = this;
    for (let i = this.#passed; i < timed.timed.length; i++) {
      const { start, due = 0 } = timed.ground.activities[timed.timed[i]];
      if (due >= time - TIME_TOLERANCE) return false;
      if (interference(footprint, timed.footprintOf(timed.timed[i], start)) !== undefined) return true;
    }
    return false;
  }
}
