/** A place or a direction on a grid. `x` grows to the right, and `y` downwards. */
export type Vector = readonly [x: number, y: number];

/** What an agent sees of a map. A world whose replies have one is an open world. */
export interface GridView {
  /** Where the agent stands, and the way to the cell that it faces, such as `[0, 1]`. */
  readonly at: Vector;
  readonly facing: Vector;
  /** The place of the first cell of the first row. */
  readonly corner: Vector;
  /** Row by row, each cell's ground and then the thing on it, if there is one: `"meadow"` or `"meadow goat"`. */
  readonly cells: readonly (readonly string[])[];
}

/** A cell in sight. */
export interface SeenCell {
  readonly x: number;
  readonly y: number;
  readonly ground: string;
  readonly thing?: string;
}

export function cellsIn({ corner: [left, top], cells }: GridView): SeenCell[] {
  const seen: SeenCell[] = [];
  for (const [row, line] of cells.entries())
    for (const [column, text] of line.entries()) {
      const gap = text.indexOf(" ");
      const [ground, thing] = gap < 0 ? [text] : [text.slice(0, gap), text.slice(gap + 1)];
      seen.push({ x: left + column, y: top + row, ground, thing });
    }
  return seen;
}
