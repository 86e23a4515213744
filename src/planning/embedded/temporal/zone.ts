import { TIME_TOLERANCE } from "../../../logic/time/durations.js";

/**
 * A simple temporal network over a few time points, kept as all its shortest paths. It is all that the past says about
 * the future, so of two searches in one state, the one whose zone includes the other's can do whatever that can.
 */
export class Zone {
  /** @param most For each pair of points, the most by which the second may be later than the first. */
  private constructor(
    readonly size: number,
    private readonly most: Float64Array,
  ) {}

  /** Points at exactly these times. */
  static at(times: readonly number[]): Zone {
    return new Zone(times.length, Float64Array.from(times.flatMap((from) => times.map((to) => to - from))));
  }

  /** With one more point, which may be anywhere. */
  extended(): Zone {
    const size = this.size + 1;
    const most = new Float64Array(size * size).fill(Number.POSITIVE_INFINITY);
    for (let i = 0; i < this.size; i++) most.set(this.most.subarray(i * this.size, (i + 1) * this.size), i * size);
    most[size * size - 1] = 0;
    return new Zone(size, most);
  }

  /** The zone of these points, in this order. */
  of(points: readonly number[]): Zone {
    const most = new Float64Array(points.length ** 2);
    let at = 0;
    for (const from of points) for (const to of points) most[at++] = this.most[from * this.size + to];
    return new Zone(points.length, most);
  }

  /** Has one point be at most so much later than another, and says whether any times are left. */
  limit(from: number, to: number, bound: number): boolean {
    const { size, most } = this;
    if (bound + most[to * size + from] < -TIME_TOLERANCE) return false;
    if (bound >= most[from * size + to]) return true;
    for (let i = 0; i < size; i++)
      for (let j = 0; j < size; j++)
        most[i * size + j] = Math.min(most[i * size + j], most[i * size + from] + bound + most[to * size + j]);
    return true;
  }

  /** @param first The points before this one are passed over. */
  includes({ most }: Zone, first: number): boolean {
    for (let i = first; i < this.size; i++)
      for (let j = first; j < this.size; j++)
        if (this.most[i * this.size + j] < most[i * this.size + j] - TIME_TOLERANCE) return false;
    return true;
  }
}
