import type { GroundLiteral } from "../../../logic/grounding/task.js";
import { type DurationRange, EPSILON } from "../../../logic/time/durations.js";
import { type Footprint, interference } from "../../../logic/time/footprint.js";
import { obtain } from "../../../support/collections.js";
import type { Budget } from "../budget.js";
import { FF } from "../ff.js";
import { OpenList } from "../queues.js";
import { relaxationOf } from "../relaxation.js";
import type { SearchTask } from "../search-task.js";
import type { Activity } from "./ground-timed.js";
import { type Happened, markIn, type Solution, type TimedSpace } from "./timed-space.js";
import { propositionalPart, snapSteps, sureLiteralsOf } from "./views.js";
import { Zone } from "./zone.js";

/** The points of a zone. The start of each running step comes after them. */
const [ORIGIN, LAST, FIRST_START] = [0, 1, 2];
/** After progress, the helpful happenings get so many more turns. */
const BOOST = 100;
/** What a state takes besides its estimate, in the units of `Budget.work`. */
const EVALUATION_OVERHEAD = 3000;
const MOST_COPIES = 3;

interface Running {
  readonly activity: number;
  readonly duration: DurationRange;
}

interface OverlapNode {
  readonly parent?: OverlapNode;
  readonly happened?: Happened;
  readonly state: Int32Array;
  /** By activity, and of like ones the earliest first. */
  readonly running: readonly Running[];
  readonly zone: Zone;
  /** How many of the timed literals have come. */
  readonly passed: number;
  /** What the happenings that may be at the time of the last one read and write. */
  readonly recent: readonly Footprint<number>[];
  /** Whether an `over all` condition is false, so that no time may pass. */
  readonly isUrgent: boolean;
}

/** What a search over starts and ends keeps to. */
interface OverlapRules {
  /**
   * A lenient search puts no gap between happenings, lets a condition be false for no time at all, and lets a step overlap
   * itself. It finds more than can be scheduled, so if it finds nothing there is no plan.
   */
  readonly isLenient: boolean;
  /** When every step must have ended. */
  readonly latest: number;
}

/** Greedy search over starts and ends in order of time, with a simple temporal network. It is complete where steps must overlap. */
export class OverlapSearch {
  /** Whether it has passed over anything that a plan might need, so that finding none proves nothing. */
  hasGuessed = false;
  readonly #ff: FF;
  readonly #question: SearchTask;
  readonly #activityOf: Int32Array;
  readonly #banned: Uint8Array;
  #uncertain: number[] | undefined;
  #written: ReadonlySet<GroundLiteral> | undefined;

  constructor(
    private readonly timed: TimedSpace,
    private readonly budget: Budget,
  ) {
    const { space, ground } = timed;
    const graph = relaxationOf(propositionalPart(snapSteps(ground)), [
      ...ground.goal,
      ...this.#marks(ground.activities).map((each) => each ^ 1),
    ]);
    this.#ff = new FF(graph);
    this.#activityOf = new Int32Array(ground.task.actions.length).fill(-1);
    for (const [i, { start, end }] of ground.activities.entries())
      for (const action of [start, end]) if (action >= 0) this.#activityOf[action] = i;
    this.#banned = Uint8Array.from(this.#activityOf, (activity) => Number(activity < 0));
    this.#question = {
      space,
      graph,
      initial: space.initial,
      goal: ground.goal,
      banned: this.#banned,
      waits: graph.inputCounts,
    };
  }

  /** The plans as it finds them. It pauses with undefined, and ends when there are no more. */
  *plans(rules: OverlapRules): Generator<Solution | undefined> {
    const { timed, budget } = this;
    const { space, ground } = timed;
    const [all, helpful] = [new OpenList(), new OpenList()];
    const [nodes, seen]: [OverlapNode[], Map<string, Zone[]>] = [[], new Map()];
    let lowest = Number.POSITIVE_INFINITY;
    for (let fresh = [this.#first()]; ; ) {
      for (const node of fresh) {
        if (this.#isOld(node, seen, rules)) continue;
        budget.expand();
        budget.work += EVALUATION_OVERHEAD + this.#question.graph.inputs.items.length + this.#question.graph.nodes;
        yield undefined;
        this.timed.load(node.state);
        if (node.running.length === 0 && space.holds(ground.goal)) {
          yield { happenings: pathTo(node), state: node.state };
          continue;
        }
        const ends = this.#marks(node.running.map(({ activity }) => ground.activities[activity])).map(
          (each) => each ^ 1,
        );
        const estimate = this.#ff.evaluate({ ...this.#question, goal: [...new Set([...ground.goal, ...ends])] });
        if (estimate < 0) continue;
        if (estimate < lowest) [lowest, helpful.turns] = [estimate, helpful.turns - BOOST];
        const number = nodes.push(node) - 1;
        all.push(estimate, number, this.#candidates(node));
        helpful.push(estimate, number, this.#ff.preferred);
      }
      if (all.isEmpty) return;
      const list = !helpful.isEmpty && helpful.turns < all.turns ? helpful : all;
      list.turns++;
      list.pop();
      budget.tick();
      fresh = this.#successors(nodes[list.state], list.action, rules);
    }
  }

  #marks(activities: readonly Activity[]): GroundLiteral[] {
    return activities.flatMap(({ during }) => (during < 0 ? [] : markIn(this.timed.ground.task, during)));
  }

  #first(): OverlapNode {
    const underway = this.timed.ground.underway.toSorted((a, b) => a.activity - b.activity);
    return {
      state: this.timed.space.initial,
      running: underway.map(({ activity, duration }) => ({ activity, duration: { least: duration, most: duration } })),
      zone: Zone.at([0, 0, ...underway.map(({ left, duration }) => left - duration)]),
      passed: 0,
      recent: [],
      isUrgent: false,
    };
  }

  /** Those that apply in the loaded state, and those for which that depends on their duration. */
  #candidates({ running }: OverlapNode): number[] {
    const { space, ground } = this.timed;
    const { durationVariable, task, activities } = ground;
    const isCompared = (literal: GroundLiteral): boolean =>
      this.timed.sourcesOf(literal >> 1).includes(task.basic + durationVariable);
    this.#uncertain ??= activities.flatMap(({ start, end, readsDuration }) =>
      readsDuration ? [start, end].filter((action) => task.actions[action]?.precondition.some(isCompared)) : [],
    );
    const ends = running.map(({ activity }) => activities[activity].end);
    return [...new Set([...space.applicable(this.#banned), ...this.#uncertain, ...ends])];
  }

  #isOld({ state, running, zone, passed }: OverlapNode, seen: Map<string, Zone[]>, { latest }: OverlapRules): boolean {
    const steps = running.map(({ activity, duration }) => `${activity} ${duration.least} ${duration.most}`);
    const zones = obtain(seen, `${this.timed.keyOf(state)}${steps}`, () => []);
    const first = passed < this.timed.timed.length || Number.isFinite(latest) ? ORIGIN : LAST;
    if (zones.some((each) => each.includes(zone, first))) return true;
    zones.push(zone);
    return false;
  }

  #successors(node: OverlapNode, action: number, rules: OverlapRules): OverlapNode[] {
    const { timed } = this;
    const activity = this.#activityOf[action];
    const { end, readsDuration } = timed.ground.activities[activity];
    const copies = node.running.filter((each) => each.activity === activity);
    if (action === end) return copies.flatMap((each) => this.#after(node, action, each, rules) ?? []);
    timed.load(node.state);
    const range = timed.durationOf(activity);
    if (!range) return [];
    const isAhead = (each: Running): boolean => each.duration.most <= range.least;
    if (copies.some(isAhead) && this.#isForGood(activity)) return [];
    // The search cannot try every duration that an effect might read.
    const isChosen = readsDuration && range.least < range.most;
    const durations = isChosen
      ? [range.most, range.least].filter(Number.isFinite).map((each) => ({ least: each, most: each }))
      : [range];
    const next = durations.flatMap((duration) => this.#after(node, action, { activity, duration }, rules) ?? []);
    const isCrowded = copies.length >= (rules.isLenient ? MOST_COPIES : 1);
    this.hasGuessed ||= rules.isLenient && (isChosen || (isCrowded && next.length > 0));
    return isCrowded ? [] : next;
  }

  /** Whether nothing can undo what a step does, so that a second copy behind it adds nothing. */
  #isForGood(activity: number): boolean {
    const { task, activities } = this.timed.ground;
    const { start, during, end } = activities[activity];
    this.#written ??= new Set(task.actions.flatMap(({ effects }) => effects.flatMap(({ literals }) => literals)));
    const isKept = (literal: GroundLiteral): boolean =>
      literal >> 1 === markIn(task, during) >> 1 || !this.#written?.has(literal ^ 1);
    return [task.actions[start], task.actions[end]].every(
      ({ effects, updates = [] }) =>
        updates.length === 0 &&
        effects.every(({ condition, literals }) => condition.length === 0 && literals.every(isKept)),
    );
  }

  #after(node: OverlapNode, action: number, own: Running, rules: OverlapRules): OverlapNode | undefined {
    const { timed } = this;
    const { space, ground } = timed;
    const { activity, duration } = own;
    const { during, end, due } = ground.activities[activity];
    const state = node.state.slice();
    timed.loadFor(activity, state, duration.least);
    if (!space.allows(action)) return undefined;
    space.apply(action, state);
    const isEnd = action === end;
    const running = isEnd
      ? node.running.filter((each) => each !== own)
      : end < 0
        ? node.running
        : [...node.running, own].sort((a, b) => a.activity - b.activity);
    if (isEnd && running.some((each) => each.activity === activity)) space.apply(during, state);
    const isUrgent = running.some((each) => {
      timed.loadFor(each.activity, state, each.duration.least);
      return !space.allows(ground.activities[each.activity].during);
    });
    if (isUrgent && !rules.isLenient) return undefined;
    const footprint = timed.footprintOf(activity, action);
    const isApart = !rules.isLenient && node.recent.some((each) => interference(footprint, each) !== undefined);
    const zone = this.#zoneAfter(node, own, isEnd, isApart, running, rules);
    if (!zone) return undefined;
    const recent = rules.isLenient ? [] : isApart ? [footprint] : [...node.recent, footprint];
    const passed = node.passed + Number(due !== undefined);
    const happened = { activity, isEnd, duration, isAtOnce: node.isUrgent };
    return { parent: node, happened, state, running, zone, passed, recent, isUrgent };
  }

  #zoneAfter(
    node: OverlapNode,
    own: Running,
    isEnd: boolean,
    isApart: boolean,
    running: readonly Running[],
    { latest }: OverlapRules,
  ): Zone | undefined {
    const { timed } = this;
    const { activities } = timed.ground;
    const [zone, now] = [node.zone.extended(), node.zone.size];
    const pointOf = (each: Running): number =>
      node.running.includes(each) ? FIRST_START + node.running.indexOf(each) : now;
    const { due } = activities[own.activity];
    const pending = timed.timed.slice(node.passed);
    const fits =
      zone.limit(now, LAST, isApart ? -EPSILON : 0) &&
      (!node.isUrgent || zone.limit(LAST, now, 0)) &&
      (!isEnd || zone.limit(now, pointOf(own), -own.duration.least)) &&
      node.running.every((each) => zone.limit(pointOf(each), now, each.duration.most)) &&
      zone.limit(ORIGIN, now, activities[pending[0]]?.due ?? Number.POSITIVE_INFINITY) &&
      (due === undefined
        ? zone.limit(ORIGIN, now, isEnd ? latest : latest - own.duration.least)
        : zone.limit(now, ORIGIN, -due)) &&
      // A step must end before whatever is bound to come and would break it. Seeing that at once spares a long search.
      running.every(
        (each) =>
          running.every(
            (other) =>
              other === each ||
              !this.#breaks(activities[other.activity].end, each) ||
              zone.limit(pointOf(other), pointOf(each), other.duration.most - each.duration.least),
          ) &&
          pending.every(
            (timer) =>
              timer === own.activity ||
              !this.#breaks(activities[timer].start, each) ||
              zone.limit(ORIGIN, pointOf(each), (activities[timer].due as number) - each.duration.least),
          ),
      );
    return fits ? zone.of([ORIGIN, now, ...running.map(pointOf)]) : undefined;
  }

  /** Whether a snap action is sure to make a step's `over all` condition false. */
  #breaks(action: number, { activity }: Running): boolean {
    const { task, activities } = this.timed.ground;
    const { during } = activities[activity];
    const literals = sureLiteralsOf(task.actions[action]);
    return task.actions[during].precondition.some(
      (each) => each !== markIn(task, during) && literals.includes(each ^ 1),
    );
  }
}

function pathTo(last: OverlapNode): Happened[] {
  const path: Happened[] = [];
  for (let node: OverlapNode | undefined = last; node?.happened; node = node.parent) path.push(node.happened);
  return path.reverse();
}
