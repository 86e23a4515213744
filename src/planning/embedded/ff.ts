import type { GroundLiteral } from "../../logic/grounding/task.js";
import { Heap } from "./queues.js";
import type { Relaxation } from "./relaxation.js";
import type { SearchTask } from "./search-task.js";

const UNREACHED = 0x3fffffff;
/** Additive costs can grow exponentially, and must stay integers. */
const HIGHEST = 0xfffffff;

/** The FF heuristic (Hoffmann and Nebel, 2001): the length of a relaxed plan, built from additive best supporters. */
export class FF {
  /** The applicable actions of the last relaxed plan. */
  preferred: number[] = [];
  readonly #cost: Int32Array;
  readonly #supporter: Int32Array;
  readonly #waiting: Int32Array;
  readonly #sum: Int32Array;
  readonly #wanted: Uint8Array;
  readonly #heap = new Heap();

  constructor(private readonly graph: Relaxation) {
    this.#cost = new Int32Array(graph.nodes);
    this.#supporter = new Int32Array(graph.nodes);
    this.#wanted = new Uint8Array(graph.nodes);
    this.#waiting = new Int32Array(graph.edges);
    this.#sum = new Int32Array(graph.edges);
  }

  /** The estimate for the loaded state, or -1 if it is a dead end. */
  evaluate(task: SearchTask): number {
    return this.#explore(task) ? this.#extract(task) : -1;
  }

  /** After a dead end: whether the relaxation reached this goal. */
  reached(literal: GroundLiteral): boolean {
    return this.#cost[literal] < UNREACHED;
  }

  #explore({ space, goal, waits }: SearchTask): boolean {
    const { truth, trueFacts } = space;
    const cost = this.#cost.fill(UNREACHED);
    const heap = this.#heap;
    heap.size = 0;
    this.#waiting.set(waits);
    this.#sum.fill(0);
    this.#supporter.fill(-1);
    let open = 0;
    for (const literal of goal) {
      if (truth[literal]) cost[literal] = 0;
      else open++;
      this.#wanted[literal] = 1 - truth[literal];
    }
    for (let i = 0; i < space.trueCount; i++) cost[2 * trueFacts[i]] = 0;
    for (const literal of this.graph.negatives) if (truth[literal]) cost[literal] = 0;
    for (const edge of this.graph.sources) if (waits[edge] === 0) this.#fire(edge);
    for (let i = 0; i < space.trueCount; i++) this.#settle(2 * trueFacts[i], 0);
    for (const literal of this.graph.negatives) if (truth[literal]) this.#settle(literal, 0);
    while (open > 0 && heap.size > 0) {
      const node = heap.pop();
      if (heap.key > cost[node]) continue;
      open -= this.#wanted[node];
      this.#settle(node, heap.key);
    }
    for (const literal of goal) this.#wanted[literal] = 0;
    return open === 0;
  }

  #settle(node: number, cost: number): void {
    const { start, items } = this.graph.consumers;
    const sum = this.#sum;
    const waiting = this.#waiting;
    for (let i = start[node], end = start[node + 1]; i < end; i++) {
      const edge = items[i];
      sum[edge] = Math.min(sum[edge] + cost, HIGHEST);
      if (--waiting[edge] === 0) this.#fire(edge);
    }
  }

  #fire(edge: number): void {
    const { outputs, consumers, action } = this.graph;
    const total = this.#sum[edge] + (action[edge] < 0 ? 0 : 1);
    for (let i = outputs.start[edge], end = outputs.start[edge + 1]; i < end; i++) {
      const node = outputs.items[i];
      if (total >= this.#cost[node]) continue;
      this.#cost[node] = total;
      this.#supporter[node] = edge;
      if (this.#wanted[node] || consumers.start[node] < consumers.start[node + 1]) this.#heap.push(total, node);
    }
  }

  #extract({ space, goal }: SearchTask): number {
    const { inputs, action } = this.graph;
    const plan = new Set<number>();
    this.preferred = [];
    for (const todo = [...goal]; todo.length > 0; ) {
      const node = todo.pop() as number;
      const edge = this.#supporter[node];
      if (edge < 0) continue;
      this.#supporter[node] = -1;
      for (let i = inputs.start[edge]; i < inputs.start[edge + 1]; i++) todo.push(inputs.items[i]);
      if (action[edge] < 0) continue;
      plan.add(action[edge]);
      const helpsNow = this.#sum[edge] === 0 && space.allows(action[edge]);
      if (helpsNow && !this.preferred.includes(action[edge])) this.preferred.push(action[edge]);
    }
    return plan.size;
  }
}
