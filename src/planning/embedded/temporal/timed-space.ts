import type { GroundExpression, GroundLiteral, GroundTask } from "../../../logic/grounding/task.js";
import { type DurationRange, EPSILON, isFeasible, rangeOf } from "../../../logic/time/durations.js";
import { ADD, DELETE, type Footprint, modeOfUpdate, READ } from "../../../logic/time/footprint.js";
import { rounded } from "../../../pddl/expressions.js";
import { groupBy } from "../../../support/collections.js";
import type { Budget } from "../budget.js";
import { numericVariablesIn, valueIn } from "../numeric/algebra.js";
import { NumericSpace } from "../numeric/numeric-space.js";
import type { NumericQuestion } from "../numeric/question.js";
import type { Activity, GroundTimed } from "./ground-timed.js";
import { StampLayout } from "./stamps.js";

/** What goes with each load, such as copying the state, in the units of `Budget.work`. */
const LOAD_OVERHEAD = 200;
/** Shortens a key to fit one call. */
const KEY_CHUNK = 8192;

/** A start with the duration that it was given, or an end. */
export interface Happened {
  readonly activity: number;
  readonly isEnd: boolean;
  readonly duration?: DurationRange;
  /** Whether it has to come at the very time of the one before, since an `over all` condition is false between them. */
  readonly isAtOnce?: boolean;
}

/** Happenings in an order that meets the goal, and the state that they end in. */
export interface Solution {
  readonly happenings: readonly Happened[];
  readonly state: Int32Array;
}

/** The states of a ground task with time, and what each snap action reads and writes. Variables are numbered after the facts. */
export class TimedSpace {
  readonly space: NumericSpace;
  readonly layout: StampLayout;
  /** The timed literals that are still to come, in order. */
  readonly timed: readonly number[];
  /** For each activity, where the registers of its bounds begin. */
  readonly #firstBound: number[] = [];
  readonly #sources: (fact: number) => readonly number[];
  readonly #footprints: Footprint<number>[] = [];
  /** The words of a state that bear on its future. A total that nothing reads is not among them. */
  readonly #telling: Int32Array;
  readonly #scratch: Int32Array;

  #loaded: Int32Array | undefined;

  constructor(
    readonly ground: GroundTimed,
    private readonly budget: Budget,
  ) {
    const { task, activities } = ground;
    const bounds: GroundExpression[] = [];
    for (const activity of activities)
      this.#firstBound.push(bounds.push(...activity.bounds.map(({ value }) => value)) - activity.bounds.length);
    this.space = new NumericSpace({ ...ground, muteCount: 0, resources: [] }, bounds);
    this.layout = new StampLayout(task.basic + task.variables.length);
    this.timed = activities.flatMap(({ due }, i) => (due === undefined ? [] : i));
    this.#sources = sourcesIn(task);
    const amounts = task.actions.flatMap(({ updates = [] }) => updates.map(({ amount }) => amount));
    const read = new Set(
      [...bounds, ...amounts, ...task.comparisons.map(({ slack }) => slack)].flatMap(numericVariablesIn),
    );
    // Whether a fluent has a value decides whether it can be increased.
    for (const [i, value] of ground.values.entries()) if (Number.isNaN(value)) read.add(i);
    read.delete(ground.durationVariable);
    const { valuesFrom } = this.space;
    const words = [...read].flatMap((index) => [valuesFrom + 2 * index, valuesFrom + 2 * index + 1]);
    this.#telling = Int32Array.from([...Array(valuesFrom).keys(), ...words]);
    this.#scratch = new Int32Array(this.#telling.length);
  }

  /** The same for two states with the same future. */
  keyOf(state: Int32Array): string {
    const telling = this.#telling;
    for (let i = 0; i < telling.length; i++) this.#scratch[i] = state[telling[i]];
    const units = new Uint16Array(this.#scratch.buffer);
    let key = "";
    for (let i = 0; i < units.length; i += KEY_CHUNK)
      key += Reflect.apply(String.fromCharCode, null, units.subarray(i, i + KEY_CHUNK));
    return key;
  }

  /** How long a step may take that starts in the loaded state, as its plan will say it. Undefined if no duration will do. */
  durationOf(activity: number): DurationRange | undefined {
    const { bounds, end, readsDuration } = this.ground.activities[activity];
    if (end < 0) return { least: 0, most: 0 };
    const { registers, further } = this.space;
    const range = rangeOf(bounds, (i) => registers[further[this.#firstBound[activity] + i]]);
    if (!isFeasible(range)) return undefined;
    const written = (value: number): number =>
      Math.max(EPSILON, rounded(readsDuration ? value : Math.round(value / EPSILON) * EPSILON));
    return { least: written(range.least), most: written(range.most) };
  }

  /** Loads a state that will never change, unless it is loaded already. */
  load(state: Int32Array): void {
    if (state !== this.#loaded) this.#load(state);
    this.#loaded = state;
  }

  /** Loads a state that may change, as a step of this duration reads it. */
  loadFor(activity: number, state: Int32Array, duration: number): void {
    const { activities, durationVariable } = this.ground;
    if (activities[activity].readsDuration) this.#valuesOf(state)[durationVariable] = duration;
    this.#load(state);
    this.#loaded = undefined;
  }

  contentsOf(state: Int32Array): Pick<NumericQuestion, "facts" | "values"> {
    const { space, ground } = this;
    this.load(state);
    const facts = [...space.trueFacts.subarray(0, space.trueCount)].filter((fact) => fact < ground.task.basic);
    return { facts, values: [...this.#valuesOf(state)] };
  }

  /** What a plan that ends in a state is to make least. */
  measureIn(state: Int32Array, makespan: number): number {
    const { measure, makespanVariable } = this.ground;
    if (measure === undefined) return makespan;
    const values = this.#valuesOf(state).slice();
    if (makespanVariable >= 0) values[makespanVariable] = makespan;
    return valueIn(measure, values) || 0;
  }

  /** The basic facts and the variables that a fact's truth follows from. */
  sourcesOf(fact: number): readonly number[] {
    return this.#sources(fact);
  }

  /** Of one of an activity's snap actions. */
  footprintOf(activity: number, action: number): Footprint<number> {
    this.#footprints[action] ??= this.#trace(this.ground.activities[activity], action);
    return this.#footprints[action];
  }

  #load(state: Int32Array): void {
    const { space } = this;
    space.load(state);
    this.budget.work += LOAD_OVERHEAD + space.words + space.trueCount + space.loadWork;
  }

  #valuesOf(state: Int32Array): Float64Array {
    return new Float64Array(state.buffer, this.space.valuesFrom * state.BYTES_PER_ELEMENT, this.ground.values.length);
  }

  #trace({ start, during, end, bounds }: Activity, action: number): Footprint<number> {
    const { task, durationVariable } = this.ground;
    const { precondition, effects, updates = [] } = task.actions[action];
    const modes = new Map<number, number>();
    const use = (key: number, mode: number): void => void modes.set(key, (modes.get(key) ?? 0) | mode);
    const conditions = [precondition, ...[...effects, ...updates].map(({ condition }) => condition)].flat();
    for (const literal of conditions) for (const key of this.#sources(literal >> 1)) use(key, READ);
    const amounts = [
      ...updates.map(({ amount }) => amount),
      ...(action === start ? bounds.map(({ value }) => value) : []),
    ];
    for (const index of amounts.flatMap(numericVariablesIn)) use(task.basic + index, READ);
    for (const { literals } of effects) for (const literal of literals) use(literal >> 1, literal & 1 ? DELETE : ADD);
    for (const update of updates) use(task.basic + update.variable, modeOfUpdate(update));
    if (durationVariable >= 0) modes.delete(task.basic + durationVariable);
    if (end >= 0) modes.delete(markIn(task, during) >> 1);
    return modes;
  }
}

/** The literal that says that a step is running, from its `over all` snap. */
export function markIn({ actions }: GroundTask, during: number): GroundLiteral {
  return actions[during].effects[0].literals[0];
}

function sourcesIn({ basic, axioms, comparisons }: GroundTask): (fact: number) => readonly number[] {
  const rules = groupBy(axioms, ({ head }) => head);
  const slacks = new Map(comparisons.map(({ fact, slack }) => [fact, slack]));
  const known: number[][] = [];
  return (fact) => {
    if (known[fact]) return known[fact];
    const [reached, keys] = [new Set([fact]), new Set<number>()];
    for (const each of reached) {
      if (each < basic) keys.add(each);
      for (const index of numericVariablesIn(slacks.get(each) ?? 0)) keys.add(basic + index);
      for (const { body } of rules.get(each) ?? []) for (const literal of body) reached.add(literal >> 1);
    }
    known[fact] = [...keys];
    return known[fact];
  };
}
