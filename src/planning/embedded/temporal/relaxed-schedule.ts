import type { GroundTask } from "../../../logic/grounding/task.js";
import { Heap } from "../queues.js";
import { type Relaxation, relaxationOf } from "../relaxation.js";
import type { Sequence } from "./sequence.js";
import type { TimedSpace } from "./timed-space.js";
import { propositionalPart } from "./views.js";

/** What a relaxed plan takes however small the task, in the units of `Budget.work`. */
const EVALUATION_OVERHEAD = 1500;

/** How a relaxed plan's steps are chosen. A search draws these afresh, so that it does not find the same plan again. */
export interface Taste {
  /** What the sum of the durations counts for, beside the time at which a fact is reached. */
  readonly thrift: number;
  /** What is added to every duration, and then what multiplies each. */
  readonly overhead: number;
  readonly factors: Float64Array;
}

/** A relaxed plan of whole steps whose supporters come early, given when each fact is next free. So work is spread over what is idle. */
export class RelaxedSchedule {
  readonly #graph: Relaxation;
  readonly #key: Float64Array;
  readonly #time: Float64Array;
  readonly #work: Float64Array;
  readonly #supporter: Int32Array;
  readonly #isGoal: Uint8Array;
  readonly #waiting: Int32Array;
  readonly #ready: Float64Array;
  readonly #spent: Float64Array;
  /** NaN where the duration depends on the state. */
  readonly #durations: Float64Array;

  constructor(
    private readonly timed: TimedSpace,
    whole: GroundTask,
  ) {
    const { goal, activities } = timed.ground;
    this.#graph = relaxationOf(propositionalPart(whole), goal);
    const { nodes, edges } = this.#graph;
    [this.#key, this.#time, this.#work, this.#ready, this.#spent] = [nodes, nodes, nodes, edges, edges].map(
      (size) => new Float64Array(size),
    );
    [this.#supporter, this.#waiting] = [nodes, edges].map((size) => new Int32Array(size));
    this.#isGoal = new Uint8Array(nodes);
    for (const literal of goal) this.#isGoal[literal] = 1;
    timed.load(timed.space.initial);
    this.#durations = Float64Array.from(activities, ({ bounds }, i) =>
      bounds.every(({ value }) => typeof value === "number")
        ? (timed.durationOf(i)?.least ?? Number.POSITIVE_INFINITY)
        : Number.NaN,
    );
  }

  /** About what one relaxed plan takes, in the units of `Budget.work`. */
  get work(): number {
    return EVALUATION_OVERHEAD + this.#graph.inputs.items.length + this.#graph.outputs.items.length + this.#graph.nodes;
  }

  /** The activities of a relaxed plan from the end of a sequence, the earliest first. Undefined in a dead end. */
  planFrom(sequence: Sequence, taste: Taste): number[] | undefined {
    if (!this.#explore(sequence, taste)) return undefined;
    const { inputs, action } = this.#graph;
    const starts = new Map<number, number>();
    for (const todo = [...this.timed.ground.goal]; todo.length > 0; ) {
      const node = todo.pop() as number;
      const edge = this.#supporter[node];
      if (edge < 0) continue;
      this.#supporter[node] = -1;
      for (let i = inputs.start[edge]; i < inputs.start[edge + 1]; i++) todo.push(inputs.items[i]);
      if (action[edge] >= 0) starts.set(action[edge], this.#ready[edge]);
    }
    return [...starts].sort(([, a], [, b]) => a - b).map(([activity]) => activity);
  }

  /** Dijkstra's algorithm over the AND/OR graph, as for the FF heuristic. */
  #explore(sequence: Sequence, { thrift, overhead, factors }: Taste): boolean {
    const { timed } = this;
    const { space, ground } = timed;
    const { action, negatives, sources, consumers, outputs, inputCounts } = this.#graph;
    const key = this.#key.fill(Number.POSITIVE_INFINITY);
    const supporter = this.#supporter.fill(-1);
    const [time, work, waiting, isGoal] = [this.#time, this.#work, this.#waiting, this.#isGoal];
    const [ready, spent] = [this.#ready.fill(0), this.#spent.fill(0)];
    const queue = new Heap();
    waiting.set(inputCounts);
    this.timed.load(sequence.state);
    const seed = (literal: number): void => {
      let free = 0;
      for (const each of timed.sourcesOf(literal >> 1)) free = Math.max(free, sequence.freeAt(each));
      key[literal] = time[literal] = free;
      work[literal] = 0;
      queue.push(free, literal);
    };
    for (let i = 0; i < space.trueCount; i++) seed(2 * space.trueFacts[i]);
    for (const literal of negatives) if (space.truth[literal]) seed(literal);
    const fire = (edge: number): void => {
      const activity = action[edge];
      let [end, total] = [ready[edge], spent[edge]];
      if (activity >= 0) {
        const fixed = this.#durations[activity];
        const duration =
          ((Number.isNaN(fixed) ? (timed.durationOf(activity)?.least ?? 0) : fixed) + overhead) * factors[activity];
        end = Math.max(end + duration, ground.activities[activity].due ?? 0);
        total += duration;
      }
      const price = end + thrift * total;
      for (let i = outputs.start[edge], last = outputs.start[edge + 1]; i < last; i++) {
        const node = outputs.items[i];
        if (
          price >= key[node] ||
          space.truth[node] ||
          (consumers.start[node] === consumers.start[node + 1] && !isGoal[node])
        )
          continue;
        key[node] = price;
        time[node] = end;
        work[node] = total;
        supporter[node] = edge;
        queue.push(price, node);
      }
    };
    for (const edge of sources) fire(edge);
    let open = ground.goal.filter((literal) => !space.truth[literal]).length;
    while (open > 0 && queue.size > 0) {
      const node = queue.pop();
      if (queue.key > key[node]) continue;
      if (isGoal[node] && !space.truth[node]) open--;
      for (let i = consumers.start[node], last = consumers.start[node + 1]; i < last; i++) {
        const edge = consumers.items[i];
        if (time[node] > ready[edge]) ready[edge] = time[node];
        spent[edge] += work[node];
        if (--waiting[edge] === 0) fire(edge);
      }
    }
    return open === 0;
  }
}
