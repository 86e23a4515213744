import type { Move, Picture, PictureColor } from "midca-ts";
import { type Grid, MOVES, placeOf, SIZE } from "./grid.js";

const EARLIER_SHOWN = 8;

type Mark = Picture["marks"][number];

function mark(cell: number, glyph: string, label: string, color: PictureColor): Mark {
  const [x, y] = placeOf(cell);
  return { x, y, glyph, label, color };
}

function tally<T>(items: readonly T[]): [item: T, count: number][] {
  return [...new Set(items)].map((item) => [item, items.filter((each) => each === item).length]);
}

/** Each cell's count of violations: a constrained action counts where it was chosen, and a constrained cell when entered. */
function violationMarks(grid: Grid, moves: readonly Move<number, number>[]): Mark[] {
  const violations = moves.flatMap(({ state, action, next }) => [
    ...(grid.actions.has(action) ? [{ cell: state, cause: `choosing ${MOVES[action].name}` }] : []),
    ...(grid.cells.has(next) ? [{ cell: next, cause: "entering #" }] : []),
  ]);
  const causes = tally(violations.map(({ cause }) => cause)).map(([cause, count]) => `${count} by ${cause}`);
  const label = `violations in a cell (${violations.length} in all: ${causes.join(", ")})`;
  return tally(violations.map(({ cell }) => cell)).map(([cell, count]) =>
    mark(cell, count > 9 ? "+" : String(count), label, "red"),
  );
}

/** Draws each trajectory over the few before it. */
export function painter(grid: Grid): (moves: readonly Move<number, number>[]) => Picture {
  let earlier: NonNullable<Picture["paths"]> = [];
  return (moves) => {
    const cells = [moves[0].state, ...moves.map(({ next }) => next)].map(placeOf);
    const paths = [...earlier, { cells, label: "this trajectory", color: "blue" as const }];
    earlier = [...earlier, { cells, label: "earlier ones", color: "grey" as const }].slice(-EARLIER_SHOWN);
    const marks = [
      ...[...grid.cells].map((cell) => mark(cell, "#", "constrained cell", "grey")),
      mark(moves[0].state, "A", "start", "blue"),
      ...moves.filter(({ slow }) => slow).map(({ state }) => mark(state, "S", "slow decision", "purple")),
      mark(grid.goal, "G", "goal", "green"),
      ...violationMarks(grid, moves),
    ];
    return { width: SIZE, height: SIZE, paths, marks };
  };
}
