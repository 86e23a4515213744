// Two searches take turns. One treats each action as a single step, and starts each as early as it can. The other is over
// starts and ends, and finds the plans in which steps must overlap. Only that one can call a task unsolvable.

import type { Dynamics } from "../../../logic/dynamics.js";
import type { GroundTask } from "../../../logic/grounding/task.js";
import { textOf } from "../../../logic/state.js";
import type { Step } from "../../../logic/step.js";
import { EPSILON } from "../../../logic/time/durations.js";
import { snapOf, timeOf } from "../../../logic/time/happenings.js";
import { schedule, type Unscheduled } from "../../../logic/time/schedule.js";
import { rounded } from "../../../pddl/expressions.js";
import { maxBy } from "../../../support/collections.js";
import { Random } from "../../../support/random.js";
import type { PlanRequest } from "../../planner.js";
import type { Budget } from "../budget.js";
import { ClassicalSearch, machineryOf } from "../classical-search.js";
import { NumericSearch } from "../numeric/numeric-search.js";
import type { GroundTimed } from "./ground-timed.js";
import { improve, pruned, sequenceOf, tastes } from "./improve.js";
import { OverlapSearch } from "./overlap-search.js";
import { Sequence } from "./sequence.js";
import { SequenceSearch } from "./sequence-search.js";
import { type Happened, type Solution, TimedSpace } from "./timed-space.js";
import { wholeSteps } from "./views.js";

/**
 * What shortening may take in all, and since its last gain for each happening of the plan: with a time limit, without
 * one, and in an agent. They are in the units of `Budget.work`, of which a second has about a hundred million.
 */
const SHORTENING = {
  timed: { work: Number.POSITIVE_INFINITY, perHappening: 1e7 },
  untimed: { work: 5e7, perHappening: 2e5 },
  agent: { work: 2e6, perHappening: 2e4 },
};
/** The evaluations of the first greedy search and of the last, and how they grow. */
const RESTARTS = { first: 50, last: 5000, growth: 1.5 };
/** The search over starts and ends seldom beats the others. While they last, it gets one turn in so many, and then this share of the work. */
const [OVERLAP_TURN, OVERLAP_SHARE] = [10, 0.1];
const NO_LIMIT = Number.POSITIVE_INFINITY;

/** A plan that has been given its times. */
export interface Scheduled {
  readonly steps: readonly Step[];
  readonly times: readonly number[];
  readonly makespan: number;
  readonly measure: number;
  /** The same with a gap also where PDDL needs none, around `over all` conditions, if there is room. Other programs expect one. */
  spaced(): Omit<Scheduled, "spaced">;
}

/** Finds a first plan by three searches in turns, and then shortens it. */
export class TemporalSearch {
  best: Scheduled | undefined;
  readonly #timed: TimedSpace;
  readonly #whole: GroundTask;
  readonly #root: Sequence | undefined;
  readonly #sequences: SequenceSearch;
  #overlaps: OverlapSearch | undefined;
  /** The best plan, if it is one of whole steps. */
  #sequence: Sequence | undefined;

  constructor(
    private readonly ground: GroundTimed,
    private readonly dynamics: Dynamics,
    private readonly request: PlanRequest,
    private readonly budget: Budget,
  ) {
    this.#timed = new TimedSpace(ground, budget);
    this.#whole = wholeSteps(ground);
    this.#root = Sequence.opening(this.#timed);
    this.#sequences = new SequenceSearch(this.#timed, this.#whole, budget);
  }

  /** @returns If it has found no plan, whether that is a proof. */
  *run(): Generator<void, boolean> {
    const complete = this.#overlapping();
    const root = this.#root;
    const others = new Set(root ? [this.#greedy(root), this.#classical(root)] : []);
    for (let turn = 0; !this.best; turn++) {
      for (const search of others) if (!this.best && search.next().done) others.delete(search);
      const step = this.best || (others.size > 0 && (turn + 1) % OVERLAP_TURN !== 0) ? undefined : complete.next();
      if (step?.done && !this.best) return step.value;
      yield;
    }
    if (!this.request.quick && !this.request.clock?.isSerial) yield* this.#shorten();
    return false;
  }

  /** Starts afresh again and again, each time with another taste and more patience. */
  *#greedy(root: Sequence): Generator<void> {
    const nextTaste = tastes(this.ground.activities.length, new Random("first plan"));
    for (let evaluations = RESTARTS.first; evaluations <= RESTARTS.last; evaluations *= RESTARTS.growth) {
      const found = yield* this.#sequences.complete(root, {
        taste: nextTaste(1),
        evaluations,
        latest: NO_LIMIT,
        stride: NO_LIMIT,
      });
      yield found && this.#offerSequence(found);
    }
  }

  /** The searches for tasks without time, on whole steps. They know nothing of deadlines. */
  *#classical(root: Sequence): Generator<void> {
    const { ground, budget } = this;
    const { facts, values } = this.#timed.contentsOf(root.state);
    const task = this.#whole;
    const search =
      task.comparisons.length > 0
        ? new NumericSearch({ task, facts, values, goal: ground.goal }, budget)
        : new ClassicalSearch(machineryOf(task, ground.goal), facts, ground.goal, false, budget);
    if (search.first < 0) return;
    const numbers = new Map(ground.activities.map(({ step }, i) => [step.text, i]));
    yield* search.run((plan) => {
      const found = sequenceOf(
        root,
        plan.map(({ operator, args }) => numbers.get(textOf(operator, args)) as number),
      );
      if (found.isSolution) this.#offerSequence(found);
    });
  }

  *#overlapping(): Generator<void, boolean> {
    this.#overlaps = new OverlapSearch(this.#timed, this.budget);
    let isProof = true;
    for (const isLenient of [false, true])
      for (const found of this.#overlaps.plans({ isLenient, latest: NO_LIMIT })) {
        isProof &&= !found;
        yield found && void this.#offer(found);
      }
    return isProof && !this.#overlaps.hasGuessed;
  }

  /** Each search has to end before the best plan so far does. */
  *#earlierOverlapping(): Generator<void> {
    this.#overlaps ??= new OverlapSearch(this.#timed, this.budget);
    for (let last: Scheduled | undefined; last !== this.best; ) {
      last = this.best as Scheduled;
      for (const found of this.#overlaps.plans({ isLenient: false, latest: last.makespan - EPSILON / 2 })) {
        yield found && void this.#offer(found);
        if (last !== this.best) break;
      }
    }
  }

  *#shorten(): Generator<void> {
    const { budget, request } = this;
    const root = this.#root;
    if (root && this.#sequence) this.#offerSequence(yield* pruned(root, this.#sequence));
    const report = (plan: Sequence): undefined =>
      plan.measure < (this.#sequence as Sequence).measure ? this.#offerSequence(plan) : undefined;
    const sequences = root && this.#sequence && improve(root, this.#sequence, this.#sequences, report);
    const overlaps = this.#earlierOverlapping();
    const effort = request.seconds !== undefined ? "timed" : request.expansions === undefined ? "untimed" : "agent";
    const { work, perHappening } = SHORTENING[effort];
    let [best, gainedAt, overlapWork] = [this.best as Scheduled, budget.work, 0];
    for (
      const from = budget.work;
      budget.work - from < work && budget.work - gainedAt < perHappening * best.steps.length;
    ) {
      const before = budget.work;
      if (sequences && overlapWork > OVERLAP_SHARE * (before - from)) {
        if (sequences.next().done) return;
      } else {
        // Once that search has ended, no plan is shorter. Another metric may still gain.
        const isShortest = overlaps.next().done;
        if (isShortest && (!sequences || this.ground.measure === undefined)) return;
        overlapWork += isShortest ? NO_LIMIT : budget.work - before;
      }
      if (best !== this.best) [best, gainedAt] = [this.best as Scheduled, budget.work];
      budget.work++;
      yield;
    }
  }

  #offerSequence(sequence: Sequence): undefined {
    if (this.#offer(sequence) && sequence.measure <= (this.#sequence?.measure ?? NO_LIMIT)) this.#sequence = sequence;
  }

  /** Keeps a plan if it is the best so far, and says whether it has a schedule at all. */
  #offer({ happenings, state }: Solution): boolean {
    const { activities, underway } = this.ground;
    const overlaps = ({ activity, isEnd }: Happened, i: number): boolean =>
      !isEnd && activities[activity].end >= 0 && happenings[i + 1]?.activity !== activity;
    if (this.request.clock?.isSerial && happenings.some(overlaps)) return false;
    const { now = 0, isSerial } = this.request.clock ?? {};
    const left = new Map(underway.map((each) => [each.activity, each.left]));
    const pending = happenings.map(({ activity, isEnd, duration, isAtOnce }): Unscheduled => {
      const { step, due } = activities[activity];
      if (!isEnd) return { step, duration, isAtOnce, time: due === undefined ? undefined : timeOf(step.operator) };
      const time = left.get(activity);
      left.delete(activity);
      return { step: snapOf(step, "at end"), isAtOnce, time: time === undefined ? undefined : now + time };
    });
    const running = underway.map(({ activity }) => activities[activity].step.text);
    const scheduled = (isSpaced: boolean): Omit<Scheduled, "spaced"> | undefined => {
      const times = schedule(this.dynamics, pending, { now, running, isSerial, isSpaced });
      if (!times) return undefined;
      const ends = times.filter((_, i) => activities[happenings[i].activity].due === undefined);
      const makespan = (maxBy(ends, (time) => time) ?? now) - now;
      return {
        steps: pending.map(({ step }) => step),
        times,
        makespan,
        measure: this.#timed.measureIn(state, makespan),
      };
    };
    const [{ best }, found] = [this, scheduled(false)];
    if (!found) return false;
    const gain = best
      ? rounded(best.measure - found.measure) ||
        rounded(best.makespan - found.makespan) ||
        best.steps.length - found.steps.length
      : 1;
    if (gain > 0) this.best = { ...found, spaced: () => scheduled(true) ?? found };
    return true;
  }
}
