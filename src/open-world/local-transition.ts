import { ARITHMETIC } from "../pddl/expressions.js";
import { cellsIn, type GridView, type SeenCell, type Vector } from "../trace/grid-view.js";
import { DIRECTIONS, directionOf } from "./atlas.js";
import type { LocalState } from "./local-state.js";

/** What became of the cell that the agent faced: it has other `ground`, a `thing` has appeared, or one is `gone`. */
export interface CellChange {
  readonly kind: "ground" | "thing" | "gone";
  readonly name: string;
}

/** How a step turned or moved the agent. */
export interface Motion {
  readonly direction: number;
  /** The kind of the cell in that direction, and whether the agent is now on it. */
  readonly toward: string;
  readonly hasEntered: boolean;
}

/** One request to an open world and what followed, or a step that ran over several. */
export interface LocalTransition {
  /** Absent for a wait. */
  readonly step?: string;
  /** How many requests the life had had. */
  readonly age: number;
  readonly before: LocalState;
  /** How much each value changed, if it did. */
  readonly shifts: Readonly<Record<string, number>>;
  readonly added: readonly string[];
  readonly deleted: readonly string[];
  /** It is `unclear` if the thing ahead may be gone, since another of its kind was close by. */
  readonly cell?: CellChange | "unclear";
  readonly motion?: Motion;
  /** The ground under the agent, and the things beside it before or after. */
  readonly on: string;
  readonly beside: readonly string[];
  /** The kinds of thing in sight. */
  readonly inSight: readonly string[];
  readonly reward: number;
  /** The step that was running. Such a moment says what goes on meanwhile, and not what the step does. */
  readonly during?: string;
  /** For a step from its start to its end: how many requests that took. */
  readonly lasted?: number;
  readonly hasEnded?: true;
}

export function shiftKey(name: string, amount: number): string {
  return `${amount > 0 ? "+" : "-"}${name}`;
}

export function cellKey({ kind, name }: CellChange): string {
  return `${kind} ${name}`;
}

/** The name of a change, with the kind that was faced if it is one of the cell ahead. */
export function placed(change: string, facing: string): string {
  return /^(ground|thing|gone) /.test(change) ? `${change} at ${facing}` : change;
}

export const LASTS = "lasts";

/** Stands for whichever move takes the agent onto the cell ahead, so that one rule holds for all directions. */
export const ENTER = "(walk-onto)";

/** A move that entered a cell as a try of `ENTER` that faced it. Any other transition stays as it is. */
export function asTried(transition: LocalTransition): LocalTransition {
  const { step, motion, before, during } = transition;
  return step && !during && motion?.hasEntered
    ? { ...transition, step: ENTER, before: { ...before, facing: motion.toward }, cell: undefined }
    : transition;
}

export function cellChangeIn({ cell }: LocalTransition): CellChange | undefined {
  return cell === "unclear" ? undefined : cell;
}

/** Names for all that changed, whatever the amounts. A fact that came true is its own name. */
export function changesIn(transition: LocalTransition): string[] {
  const cell = cellChangeIn(transition);
  return [
    ...Object.entries(transition.shifts).map(([name, amount]) => shiftKey(name, amount)),
    ...(cell ? [cellKey(cell)] : []),
    ...(transition.lasted ? [LASTS] : []),
    ...transition.added,
    ...transition.deleted.map((fact) => `(not ${fact})`),
  ];
}

/** What an agent keeps of one reply, to compare it with the next. */
export interface LocalObservation {
  readonly state: LocalState;
  readonly view: GridView;
}

function cellAt({ corner, cells }: GridView, x: number, y: number): { ground?: string; thing?: string } {
  const [ground, thing] = cells[y - corner[1]]?.[x - corner[0]]?.split(" ") ?? [];
  return { ground, thing };
}

function countAround(view: GridView, [x, y]: Vector, kind: string, reach: number): number {
  const isClose = (cell: SeenCell): boolean => Math.abs(cell.x - x) + Math.abs(cell.y - y) <= reach;
  return cellsIn(view).filter((cell) => cell.thing === kind && isClose(cell)).length;
}

/** Things move by themselves, a cell at a time, so one that has only come or gone that far is no change. */
function changeAhead(before: GridView, after: GridView): LocalTransition["cell"] {
  const place: Vector = [before.at[0] + before.facing[0], before.at[1] + before.facing[1]];
  const [was, is] = [cellAt(before, ...place), cellAt(after, ...place)];
  if (!is.ground) return undefined;
  if (!was.thing && is.ground !== was.ground) return { kind: "ground", name: is.ground };
  if (is.thing && is.thing !== was.thing && countAround(before, place, is.thing, 1) === 0)
    return { kind: "thing", name: is.thing };
  if (!was.thing) return undefined;
  if (countAround(after, place, was.thing, 1) === 0) return { kind: "gone", name: was.thing };
  return countAround(before, place, was.thing, 2) > 1 ? "unclear" : undefined;
}

function motionBetween(before: GridView, after: GridView, isMove: boolean): Motion | undefined {
  const hasEntered = before.at[0] !== after.at[0] || before.at[1] !== after.at[1];
  const direction = directionOf(after.facing);
  if (!hasEntered && !isMove && direction === directionOf(before.facing)) return undefined;
  const { ground, thing } = cellAt(before, before.at[0] + after.facing[0], before.at[1] + after.facing[1]);
  return { direction, toward: thing ?? (ground as string), hasEntered };
}

function thingsBeside(view: GridView): string[] {
  return DIRECTIONS.flatMap(([x, y]) => cellAt(view, view.at[0] + x, view.at[1] + y).thing ?? []);
}

/** @param isMove Whether the step is known to move the agent, so that staying put says that the way is blocked. */
export function transitionBetween(
  { state: before, view }: LocalObservation,
  after: LocalObservation,
  told: Pick<LocalTransition, "step" | "age" | "reward" | "during" | "lasted" | "hasEnded">,
  isMove: boolean,
): LocalTransition {
  const { values, facts } = after.state;
  const shifts: Record<string, number> = {};
  for (const name in values)
    if (name in before.values && values[name] !== before.values[name])
      shifts[name] = ARITHMETIC["-"](values[name], before.values[name]);
  const [cell, motion] = [changeAhead(view, after.view), motionBetween(view, after.view, isMove)];
  // While a step runs, things come and go by themselves.
  const isTelling = !told.lasted || (!motion && cell !== "unclear" && cell?.kind === "ground");
  return {
    ...told,
    before,
    shifts,
    added: facts === before.facts ? [] : facts.filter((fact) => !before.facts.includes(fact)),
    deleted: facts === before.facts ? [] : before.facts.filter((fact) => !facts.includes(fact)),
    cell: isTelling ? cell : undefined,
    motion,
    on: cellAt(after.view, ...after.view.at).ground as string,
    beside: [...new Set([...thingsBeside(view), ...thingsBeside(after.view)])].sort(),
    inSight: [...new Set(cellsIn(after.view).flatMap(({ thing }) => thing ?? []))].sort(),
  };
}
