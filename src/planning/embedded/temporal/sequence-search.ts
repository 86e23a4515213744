import type { GroundTask } from "../../../logic/grounding/task.js";
import type { Budget } from "../budget.js";
import { Heap } from "../queues.js";
import { RelaxedSchedule, type Taste } from "./relaxed-schedule.js";
import type { Sequence } from "./sequence.js";
import type { TimedSpace } from "./timed-space.js";

/** Steps that no relaxed plan has are tried as if so many more were left to do. */
const UNHELPFUL = 4;

/** What one search may spend, and what it must beat. */
interface SequenceLimits {
  readonly taste: Taste;
  readonly evaluations: number;
  /** No sequence may get longer in time than this. */
  readonly latest: number;
  /** The most steps that it takes from a relaxed plan before it looks again. */
  readonly stride: number;
}

/** Greedy search over whole steps, which runs as much of each relaxed plan as it can (after Vidal's YAHSP, 2004). */
export class SequenceSearch {
  readonly #relaxed: RelaxedSchedule;
  readonly #others: Uint8Array;
  readonly #activityOf: Int32Array;

  constructor(
    private readonly timed: TimedSpace,
    private readonly whole: GroundTask,
    private readonly budget: Budget,
  ) {
    const { activities, task } = timed.ground;
    this.#relaxed = new RelaxedSchedule(timed, whole);
    this.#activityOf = new Int32Array(task.actions.length).fill(-1);
    for (const [i, { start }] of activities.entries()) if (start >= 0) this.#activityOf[start] = i;
    this.#others = Uint8Array.from(this.#activityOf, (activity) => Number(activity < 0));
  }

  /** A solution that begins with a sequence, if it finds one within its limits. */
  *complete(
    root: Sequence,
    { taste, evaluations, latest, stride }: SequenceLimits,
  ): Generator<void, Sequence | undefined> {
    const { timed, budget } = this;
    const [queue, seen] = [new Heap(), new Map<string, number>()];
    /** Each is a sequence, and a step to add to it or -1. */
    const [parents, activities]: [Sequence[], number[]] = [[], []];
    const push = (key: number, parent: Sequence, activity: number): void => {
      parents.push(parent);
      queue.push(key, activities.push(activity) - 1);
    };
    push(0, root, -1);
    for (let left = evaluations; left > 0 && queue.size > 0; ) {
      const next = queue.pop();
      const leap = activities[next] < 0 ? undefined : parents[next].leap(activities[next]);
      if (activities[next] >= 0 && !leap) continue;
      const key = timed.keyOf((leap ?? parents[next]).state);
      // Only where there are deadlines is a state worth coming to again, and sooner.
      const earlier = seen.get(key) ?? Number.POSITIVE_INFINITY;
      if (seen.has(key) && timed.timed.length === 0) continue;
      const sequence = leap ? parents[next].copy() : parents[next];
      if ((leap && !sequence.take(leap.activity, leap)) || sequence.makespan > latest || sequence.makespan >= earlier)
        continue;
      seen.set(key, sequence.makespan);
      if (sequence.isSolution) return sequence;
      left--;
      budget.expand();
      budget.work += this.#relaxed.work;
      yield;
      const plan = this.#relaxed.planFrom(sequence, taste);
      if (!plan) continue;
      // Of equals, the latest goes first.
      const rank = plan.length - parents.length / 2 ** 32;
      for (const action of timed.space.applicable(this.#others)) {
        const activity = this.#activityOf[action];
        push(rank + (plan.includes(activity) ? 0 : UNHELPFUL), sequence, activity);
      }
      push(rank - 1 / 2, this.#lookAhead(sequence, plan, stride), -1);
    }
    return undefined;
  }

  /** Takes a relaxed plan's steps while any applies: first those that spoil no other, and timed literals last. */
  #lookAhead(from: Sequence, plan: readonly number[], stride: number): Sequence {
    const { space, ground } = this.timed;
    const { actions } = this.whole;
    const [sequence, rest] = [from.copy(), new Set(plan)];
    const spoils = (a: number, b: number): boolean =>
      a !== b &&
      actions[a].effects.some(({ literals }) => literals.some((each) => actions[b].precondition.includes(each ^ 1)));
    for (let taken = 0; taken < stride; ) {
      this.timed.load(sequence.state);
      this.budget.work += rest.size;
      const ready = [...rest].filter((each) => space.holds(actions[each].precondition));
      const own = ready.filter((each) => ground.activities[each].due === undefined);
      const next =
        own.find((a) => !ready.some((b) => spoils(a, b))) ?? own.at(0) ?? (taken === 0 ? ready.at(0) : undefined);
      if (next === undefined) break;
      rest.delete(next);
      if (sequence.take(next)) taken++;
    }
    return sequence;
  }
}
