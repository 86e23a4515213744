import { and, atom, not, type Problem, type State } from "midca-ts";

export type Cell = readonly [x: number, y: number];

/** The side of the paper's field, and how far from its edge the garden begins. */
export const SIZE = 10;
export const MARGIN = 2;

/** How near the edge one may spray: in the garden, as the paper says, or one cell further out, as its authors' files have it. */
const SPRAY_MARGINS: Readonly<Record<string, number>> = { garden: MARGIN, wide: MARGIN - 1 };

const DIRECTIONS: Readonly<Record<string, Cell>> = {
  north: [0, 1],
  northeast: [1, 1],
  east: [1, 0],
  southeast: [1, -1],
  south: [0, -1],
  southwest: [-1, -1],
  west: [-1, 0],
  northwest: [-1, 1],
};

/** The cells of a field that are at least so far from its edge. */
export function square(size: number, margin: number): Cell[] {
  const range = Array.from({ length: size - 2 * margin }, (_, i) => margin + i);
  return range.flatMap((x) => range.map((y): Cell => [x, y]));
}

export function nameOf([x, y]: Cell): string {
  return `pos${x}-${y}`;
}

/** Any name that ends in `X-Y` is a cell. */
export function cellOf(name: string): Cell {
  const [, x, y] = name.match(/(\d+)-(\d+)$/) ?? [];
  return [Number(x), Number(y)];
}

export function distance(a: Cell, b: Cell): number {
  return Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));
}

/** A field with `size` cells a side has `size * (size - 1)` pairs from south to north. */
export function sizeOf(state: State): number {
  return Math.ceil(Math.sqrt(state.tuples("adj_north").length));
}

export function sprayable(size: number, area: string): Cell[] {
  if (!Object.hasOwn(SPRAY_MARGINS, area)) throw new Error(`spray_area must be "garden" or "wide", not "${area}"`);
  return square(size, SPRAY_MARGINS[area]);
}

/** All that gardens of one shape share. They share the very objects, which an agent can tell at a glance. */
const fields = new Map<string, Pick<Problem, "objects" | "init">>();

function fieldOf(size: number, area: string): Pick<Problem, "objects" | "init"> {
  const known = fields.get(`${size} ${area}`);
  if (known) return known;
  const cells = square(size, 0);
  const adjacency = Object.entries(DIRECTIONS).flatMap(([direction, [dx, dy]]) =>
    cells
      .filter(([x, y]) => Math.min(x + dx, y + dy) >= 0 && Math.max(x + dx, y + dy) < size)
      .map(([x, y]) => atom(`adj_${direction}`, nameOf([x, y]), nameOf([x + dx, y + dy]))),
  );
  const field = {
    objects: cells.map((cell) => ({ name: nameOf(cell), types: ["mapgrid"] })),
    init: [...sprayable(size, area).map((cell) => atom("sprayable", nameOf(cell))), ...adjacency],
  };
  fields.set(`${size} ${area}`, field);
  return field;
}

/** A garden with one goal for each plant: keep the natives, and remove the invasives. */
export function garden(
  name: string,
  natives: readonly Cell[],
  invasives: readonly Cell[],
  sprayArea: string = "garden",
  size: number = SIZE,
): Problem {
  const { objects, init } = fieldOf(size, sprayArea);
  const keep = natives.map((cell) => atom("native-at", nameOf(cell)));
  const remove = invasives.map((cell) => atom("invasive-at", nameOf(cell)));
  return {
    name,
    domain: "plant-protection",
    objects,
    init: [atom("agent-at", nameOf([0, 0])), ...keep, ...remove, ...init],
    goal: and([...keep, ...remove.map(not)]),
  };
}
