import { LimitError } from "../support/errors.js";
import { cellsIn, type GridView, type SeenCell, type Vector } from "../trace/grid-view.js";

/** A direction is a position in this list, so its opposite is two further on. */
export const DIRECTIONS: readonly Vector[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

export function directionOf([x, y]: Vector): number {
  return DIRECTIONS.findIndex((each) => each[0] === x && each[1] === y);
}

export function opposite(direction: number): number {
  return (direction + 2) % DIRECTIONS.length;
}

/** Unseen cells are kept on every side, so that a seen cell's neighbours need no check of bounds. */
const MARGIN = 4;
const GROWTH = 16;
const MAX_SIDE = 1000;

export class MapLimitError extends LimitError {}

/** Something that stands on a cell, as it was last seen. */
interface Thing {
  readonly kind: string;
  /** When it appeared there, if that was seen. */
  readonly since?: number;
}

/** The map of one life, as far as it has been seen. A cell is a number, which holds until the next view. */
export class Atlas {
  /** How many views it has had. */
  time = 0;
  here = 0;
  direction = 0;
  width = 0;
  /** What to add to a cell for its neighbour in each direction. */
  offsets: readonly number[] = [];
  /** How far the agent sees, sideways and up or down. */
  sight: Vector = [0, 0];
  /** By cell. A cell that has never been seen has no ground. */
  ground: (string | undefined)[] = [];
  seenAt: Int32Array = new Int32Array(0);
  things = new Map<number, Thing>();
  #left = 0;
  #top = 0;

  get ahead(): number {
    return this.here + this.offsets[this.direction];
  }

  cellAt(x: number, y: number): number {
    return (y - this.#top) * this.width + x - this.#left;
  }

  placeOf(cell: number): Vector {
    return [(cell % this.width) + this.#left, Math.floor(cell / this.width) + this.#top];
  }

  /** The thing on a cell, or else its ground. */
  kindAt(cell: number): string | undefined {
    return this.things.get(cell)?.kind ?? this.ground[cell];
  }

  isInSight(cell: number): boolean {
    return this.seenAt[cell] === this.time;
  }

  distance(from: number, to: number): number {
    const { width } = this;
    return Math.abs((from % width) - (to % width)) + Math.abs(Math.floor(from / width) - Math.floor(to / width));
  }

  /** A cell and the eight around it. */
  around(cell: number): number[] {
    const [above, below] = [cell - this.width, cell + this.width];
    return [above - 1, above, above + 1, cell - 1, cell, cell + 1, below - 1, below, below + 1];
  }

  /** @param compare Is shown the cells in sight while the atlas still has them as they were. */
  see(view: GridView, compare?: (cells: readonly SeenCell[]) => void): void {
    const [columns, rows] = [view.cells[0].length, view.cells.length];
    this.#cover(view.corner, [view.corner[0] + columns, view.corner[1] + rows]);
    const cells = cellsIn(view);
    compare?.(cells);
    for (const { x, y, ground, thing } of cells) {
      const cell = this.cellAt(x, y);
      const last = this.things.get(cell);
      if (!thing) this.things.delete(cell);
      else if (last?.kind !== thing)
        this.things.set(cell, { kind: thing, since: this.time > 0 && this.isInSight(cell) ? this.time : undefined });
      this.ground[cell] = ground;
      this.seenAt[cell] = this.time + 1;
    }
    this.time++;
    this.here = this.cellAt(...view.at);
    this.direction = directionOf(view.facing);
    this.sight = [columns >> 1, rows >> 1];
  }

  #cover([left, top]: Vector, [right, bottom]: Vector): void {
    const { ground, seenAt, things, width } = this;
    const [x, y] = width === 0 ? [left, top] : [this.#left, this.#top];
    const height = width === 0 ? 0 : ground.length / width;
    const [west, north, east, south] = [x - left, y - top, right - x - width, bottom - y - height].map((over) =>
      over + MARGIN > 0 ? over + MARGIN + GROWTH : 0,
    );
    if (west + north + east + south === 0) return;
    const [columns, rows] = [width + west + east, height + north + south];
    if (Math.max(columns, rows) > MAX_SIDE + 2 * (MARGIN + GROWTH))
      throw new MapLimitError(`what the agent has seen of the map is over ${MAX_SIDE} cells across`);
    const moved = (cell: number): number => (Math.floor(cell / width) + north) * columns + (cell % width) + west;
    [this.#left, this.#top, this.width] = [x - west, y - north, columns];
    this.offsets = DIRECTIONS.map(([dx, dy]) => dy * columns + dx);
    this.ground = new Array<string | undefined>(columns * rows).fill(undefined);
    this.seenAt = new Int32Array(columns * rows).fill(-1);
    for (const [cell, kind] of ground.entries())
      [this.ground[moved(cell)], this.seenAt[moved(cell)]] = [kind, seenAt[cell]];
    this.things = new Map([...things].map(([cell, thing]) => [moved(cell), thing]));
    if (width > 0) this.here = moved(this.here);
  }
}
