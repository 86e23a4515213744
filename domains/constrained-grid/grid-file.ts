import { InputError, readJson } from "midca-ts";
import { CELLS, type Grid, MOVES, SIZE, startsOf } from "./grid.js";

/** The `number`th grid, counting from 1, of a JSON list of `{goal, constrainedCells, constrainedActions}`. */
export function readGrid(file: string, number: number): Grid {
  const fail = (fault: string): never => {
    throw new InputError(`${file}: ${fault}`);
  };
  const list = readJson(file);
  if (!Array.isArray(list)) return fail("expected a list of grids");
  const {
    size = SIZE,
    goal,
    constrainedCells,
    constrainedActions,
  } = list[number - 1] ?? fail(`seed ${number} needs a grid, and there are ${list.length}`);
  const listOf = (value: unknown, key: string): unknown[] =>
    Array.isArray(value) ? value : fail(`grid ${number} has no list "${key}"`);
  const cell = (value: unknown): number =>
    CELLS.includes(value as number)
      ? (value as number)
      : fail(`in grid ${number}, ${JSON.stringify(value)} is no cell from 0 to ${CELLS.length - 1}`);
  const action = (value: unknown): number => {
    const position = MOVES.findIndex(({ name }) => name === String(value).toUpperCase());
    return position >= 0 ? position : fail(`in grid ${number}, ${JSON.stringify(value)} is no action such as UP_LEFT`);
  };
  if (size !== SIZE) fail(`grid ${number} has the size ${size}, and only ${SIZE} is supported`);
  const grid = {
    goal: cell(goal),
    cells: new Set(listOf(constrainedCells, "constrainedCells").map(cell)),
    actions: new Set(listOf(constrainedActions, "constrainedActions").map(action)),
  };
  return startsOf(grid).length > 0 ? grid : fail(`grid ${number} has no free cell on its border`);
}
