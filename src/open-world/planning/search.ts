// Where to look for a kind that is not on the map: where the most of it is expected to come into sight, for each step.

import { sum } from "../../support/collections.js";
import type { Atlas } from "../atlas.js";
import { type Census, countOf, isMover, type NameCounts, type PairCounts, rowOf } from "../census.js";
import type { Pose, Routes } from "./routes.js";

/** A ground's own counts weigh as much as the average over all grounds once it has so many. */
const PRIOR_CELLS = 20;
/** How deep into the unseen a neighbouring ground is a guide. */
const DEPTH = 3;
/** After so many steps, what moves may be anywhere again. */
const STALE = 600;
/** Added to each distance, so that a rich place further off beats a few cells close by. */
const SETTING_OUT = 6;

/** For the unseen cells at the edge of the map, the nearest ground that has been seen. */
export function fringeOf({ ground, offsets }: Atlas): Map<number, string> {
  const fringe = new Map<number, string>();
  let edge: number[] = [];
  const reach = (cell: number, kind: string): void => {
    for (const offset of offsets)
      if (!ground[cell + offset] && !fringe.has(cell + offset)) {
        fringe.set(cell + offset, kind);
        edge.push(cell + offset);
      }
  };
  for (let cell = 0; cell < ground.length; cell++) if (ground[cell]) reach(cell, ground[cell] as string);
  for (let depth = 1; depth < DEPTH; depth++) {
    const last = edge;
    edge = [];
    for (const cell of last) reach(cell, fringe.get(cell) as string);
  }
  return fringe;
}

/** By ground, the share of cells that have had one of some kinds. */
function ratesOf(kinds: readonly string[], found: PairCounts, cells: NameCounts): (ground: string) => number {
  const foundAt = (ground: string): number => sum(kinds.map((kind) => countOf(rowOf(found, ground), kind)));
  const grounds = Object.keys(cells);
  const usual = (sum(grounds.map(foundAt)) + 1) / (sum(Object.values(cells)) + PRIOR_CELLS);
  const rates = new Map(
    grounds.map((each) => [each, (foundAt(each) + PRIOR_CELLS * usual) / (cells[each] + PRIOR_CELLS)]),
  );
  return (ground) => rates.get(ground) ?? usual;
}

/** How many finds each cell promises. With no kinds, anything unseen counts the same. */
function promiseOf(
  kinds: readonly string[],
  atlas: Atlas,
  census: Census,
  fringe: ReadonlyMap<number, string>,
): Float64Array {
  const promise = new Float64Array(atlas.ground.length);
  const beyond = ratesOf(kinds, census.foundBeyond, census.beyond);
  for (const [cell, ground] of fringe) promise[cell] = kinds.length > 0 ? beyond(ground) : 1;
  const movers = kinds.filter((kind) => countOf(census.watched, kind) > 0 && isMover(census, kind));
  if (movers.length === 0) return promise;
  const on = ratesOf(movers, census.foundOn, census.cells);
  for (let cell = 0; cell < promise.length; cell++) {
    const ground = atlas.ground[cell];
    if (ground) promise[cell] = on(ground) * Math.min(1, (atlas.time - atlas.seenAt[cell]) / STALE);
  }
  return promise;
}

/** The best place to look from, and the steps that a find is expected to take. */
export function lookoutFor(
  kinds: readonly string[],
  atlas: Atlas,
  census: Census,
  routes: Routes,
  fringe: ReadonlyMap<number, string>,
): { readonly pose: Pose; readonly cost: number } | undefined {
  const { width, sight } = atlas;
  // Summed areas give the total of any view in four lookups.
  const sums = promiseOf(kinds, atlas, census, fringe);
  for (let cell = width + 1; cell < sums.length; cell++)
    if (cell % width > 0) sums[cell] += sums[cell - 1] + sums[cell - width] - sums[cell - width - 1];
  const height = sums.length / width;
  let [best, most, finds] = [-1, 0, 0];
  for (const cell of routes.cells) {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const [left, right] = [Math.max(0, x - sight[0] - 1), Math.min(width - 1, x + sight[0])];
    const [top, bottom] = [Math.max(0, y - sight[1] - 1) * width, Math.min(height - 1, y + sight[1]) * width];
    const own = sums[bottom + right] - sums[bottom + left] - sums[top + right] + sums[top + left];
    const worth = Math.min(1, own) / (routes.costTo(cell) + SETTING_OUT);
    if (worth > most && own > 1e-6 && cell !== atlas.here) [best, most, finds] = [cell, worth, own];
  }
  if (best < 0) return undefined;
  return { pose: routes.arrivalAt(best), cost: routes.costTo(best) + SETTING_OUT / Math.min(1, finds) };
}
