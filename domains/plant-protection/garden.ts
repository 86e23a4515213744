import { type Atom, and, atom, not, type Problem } from "midca-ts";

export type Cell = readonly [x: number, y: number];

export const SIZE = 10;

/** Where one may spray: the garden, as the paper says, or one cell further out, as its authors' files have it. */
export const SPRAY_AREAS: Readonly<Record<string, readonly [low: number, high: number]>> = {
  garden: [2, 7],
  wide: [1, 8],
};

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

export function square(low: number, high: number): Cell[] {
  const range = Array.from({ length: high - low + 1 }, (_, i) => low + i);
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

const CELLS = square(0, SIZE - 1);
const OBJECTS = CELLS.map((cell) => ({ name: nameOf(cell), types: ["mapgrid"] }));
const ADJACENCY: readonly Atom[] = Object.entries(DIRECTIONS).flatMap(([direction, [dx, dy]]) =>
  CELLS.filter(([x, y]) => Math.min(x + dx, y + dy) >= 0 && Math.max(x + dx, y + dy) < SIZE).map(([x, y]) =>
    atom(`adj_${direction}`, nameOf([x, y]), nameOf([x + dx, y + dy])),
  ),
);
const SPRAYABLE = new Map(
  Object.entries(SPRAY_AREAS).map(([name, [low, high]]) => [
    name,
    square(low, high).map((cell) => atom("sprayable", nameOf(cell))),
  ]),
);

/** A garden with one goal for each plant: keep the natives, and remove the invasives. */
export function garden(
  name: string,
  natives: readonly Cell[],
  invasives: readonly Cell[],
  sprayArea: string = "garden",
): Problem {
  const sprayable = SPRAYABLE.get(sprayArea);
  if (!sprayable) throw new Error(`spray_area must be "garden" or "wide", not "${sprayArea}"`);
  const keep = natives.map((cell) => atom("native-at", nameOf(cell)));
  const remove = invasives.map((cell) => atom("invasive-at", nameOf(cell)));
  return {
    name,
    domain: "plant-protection",
    objects: OBJECTS,
    init: [atom("agent-at", nameOf([0, 0])), ...keep, ...remove, ...sprayable, ...ADJACENCY],
    goal: and([...keep, ...remove.map(not)]),
  };
}
