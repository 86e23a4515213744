/** A binary heap of integers, lowest key first. */
export class Heap {
  readonly #keys: number[] = [];
  readonly #values: number[] = [];
  size = 0;
  /** The key of the value last popped. */
  key = 0;

  push(key: number, value: number): void {
    const keys = this.#keys;
    const values = this.#values;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > key; parent = (at - 1) >> 1) {
      keys[at] = keys[parent];
      values[at] = values[parent];
      at = parent;
    }
    keys[at] = key;
    values[at] = value;
  }

  pop(): number {
    const keys = this.#keys;
    const values = this.#values;
    const top = values[0];
    this.key = keys[0];
    const size = --this.size;
    const key = keys[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= key) break;
      keys[at] = keys[child];
      values[at] = values[child];
      at = child;
    }
    keys[at] = key;
    values[at] = values[size];
    return top;
  }
}

/** Pairs of a state and an action: lowest key first, and first in, first out within a key. */
export class OpenList {
  readonly #buckets = new Map<number, { pairs: number[]; read: number }>();
  readonly #keys = new Heap();
  state = 0;
  action = 0;
  /** How often it has had its turn, less any head start. */
  turns = 0;

  get isEmpty(): boolean {
    return this.#keys.size === 0;
  }

  push(key: number, state: number, actions: readonly number[]): void {
    if (actions.length === 0) return;
    let bucket = this.#buckets.get(key);
    if (!bucket) {
      bucket = { pairs: [], read: 0 };
      this.#buckets.set(key, bucket);
      this.#keys.push(key, key);
    }
    for (const action of actions) bucket.pairs.push(state, action);
  }

  /** Moves the next pair into `state` and `action`. */
  pop(): void {
    const key = this.#keys.pop();
    const bucket = this.#buckets.get(key) as { pairs: number[]; read: number };
    this.state = bucket.pairs[bucket.read++];
    this.action = bucket.pairs[bucket.read++];
    if (bucket.read < bucket.pairs.length) this.#keys.push(key, key);
    else this.#buckets.delete(key);
  }
}

/** A queue for small whole keys that never fall below the last one popped: first in, first out within a key. */
export class BucketQueue {
  /** The first and last entry of each key, and for each entry the one after it. Entries count from 1. */
  private readonly first: Int32Array;
  private readonly last: Int32Array;
  private readonly next: Int32Array;
  private readonly values: Int32Array;
  private count = 0;
  private top = 0;
  /** The key of the value last popped. */
  key = 0;

  constructor(highestKey: number, capacity: number) {
    this.first = new Int32Array(highestKey + 1);
    this.last = new Int32Array(highestKey + 1);
    this.next = new Int32Array(capacity + 1);
    this.values = new Int32Array(capacity + 1);
  }

  clear(): void {
    for (let key = this.key; key <= this.top; key++) this.first[key] = 0;
    this.count = 0;
    this.top = 0;
    this.key = 0;
  }

  push(key: number, value: number): void {
    const entry = ++this.count;
    this.values[entry] = value;
    this.next[entry] = 0;
    if (this.first[key] === 0) this.first[key] = entry;
    else this.next[this.last[key]] = entry;
    this.last[key] = entry;
    if (key > this.top) this.top = key;
  }

  /** Returns -1 when it is empty. */
  pop(): number {
    while (this.key < this.top && this.first[this.key] === 0) this.key++;
    const entry = this.first[this.key];
    if (entry === 0) return -1;
    this.first[this.key] = this.next[entry];
    return this.values[entry];
  }
}
