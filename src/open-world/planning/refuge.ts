// A refuge is a small space that nothing harmful can get into: two cells in a row, walled all round once their mouth is filled.

import type { Atlas } from "../atlas.js";
import { countOf, rowOf } from "../census.js";
import { chanceOf, harmfulOf, type OpenModel, type StepRule } from "../open-model.js";
import type { Routes } from "./routes.js";

/** A closed space that is larger than this may hide something, or breed it. */
const MAX_CELLS = 14;
/** No refuge is looked for beyond so many steps. */
const REACH = 60;

/** The cell to stand on and the way to its mouth, with the walls that the way there must not break. */
interface RefugeSite {
  readonly cell: number;
  readonly direction: number;
  readonly walls: readonly number[];
  readonly cost: number;
}

/** The grounds that stop harmful things: the agent cannot walk on them, and none has been seen there. */
export function wallsIn(model: OpenModel): Set<string> {
  const harmful = harmfulOf(model, "beside");
  const isCrossed = (ground: string): boolean =>
    harmful.some((kind) => countOf(rowOf(model.census.foundOn, ground), kind) > 0);
  return new Set([...model.terrain].flatMap(([kind, how]) => (how === "blocked" && !isCrossed(kind) ? kind : [])));
}

/** A rule that builds a wall which the agent can take down again. */
export function wallRuleIn({ rules }: OpenModel, walls: ReadonlySet<string>): StepRule | undefined {
  const isRemovable = (kind: string): boolean =>
    rules.some(({ facing, cell }) => cell?.kind === "ground" && !walls.has(cell.name) && facing?.includes(kind));
  return rules.find(
    (rule) =>
      rule.cell?.kind === "ground" && walls.has(rule.cell.name) && isRemovable(rule.cell.name) && chanceOf(rule) > 0.5,
  );
}

/** The cells of the refuge that the agent is in, if it is in one. */
export function refugeAround(atlas: Atlas, model: OpenModel, walls: ReadonlySet<string>): Set<number> | undefined {
  const harmful = harmfulOf(model, "beside");
  const space = new Set([atlas.here]);
  for (const cell of space) {
    if (space.size > MAX_CELLS || !atlas.ground[cell] || harmful.includes(atlas.things.get(cell)?.kind as string))
      return undefined;
    for (const offset of atlas.offsets) if (!walls.has(atlas.ground[cell + offset] as string)) space.add(cell + offset);
  }
  return space;
}

/** The walls that cannot be broken without opening a refuge to the outside. */
export function outerWalls(
  { ground, offsets }: Atlas,
  refuge: ReadonlySet<number>,
  walls: ReadonlySet<string>,
): Set<number> {
  const outer = new Set<number>();
  for (let cell = 0; cell < ground.length; cell++)
    if (ground[cell] && !walls.has(ground[cell] as string) && !refuge.has(cell))
      for (const offset of offsets) outer.add(cell + offset);
  return outer;
}

export function refugeSiteIn(
  atlas: Atlas,
  routes: Routes,
  walls: ReadonlySet<string>,
  rule: StepRule,
): RefugeSite | undefined {
  const { offsets, ground, here } = atlas;
  const digging = (cell: number): number => {
    const clearing = atlas.things.has(cell) && atlas.isInSight(cell) ? undefined : routes.clearingOf(cell);
    return clearing ? 1 + clearing.length : Number.POSITIVE_INFINITY;
  };
  let best: RefugeSite | undefined;
  for (const cell of routes.cells) {
    if (routes.costTo(cell) > (best?.cost ?? REACH)) break;
    for (const [direction, ahead] of offsets.entries()) {
      const [mouth, inner, side] = [cell + ahead, cell - ahead, offsets[(direction + 1) % offsets.length]];
      const around = [cell + side, cell - side, inner + side, inner - side, inner - ahead];
      if (!around.every((each) => walls.has(ground[each] as string))) continue;
      const opened = routes.clearingOf(mouth)?.at(-1)?.cell?.name ?? ground[mouth];
      if (!rule.facing?.includes(opened as string) || atlas.things.has(mouth)) continue;
      const isReady = here === inner || (here === cell && atlas.direction === direction);
      const entering = isReady ? 0 : digging(inner) + (here === cell ? 0 : routes.costTo(mouth) + digging(cell));
      const cost = entering + Number(here !== cell || !isReady) + 1;
      if (cost < (best?.cost ?? REACH)) best = { cell, direction, walls: around, cost };
    }
  }
  return best;
}
