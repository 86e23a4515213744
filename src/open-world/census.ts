import type { SeenCell } from "../trace/grid-view.js";
import type { Atlas } from "./atlas.js";

/** Counts by one name, and by two. */
export type NameCounts = Record<string, number>;
export type PairCounts = Record<string, NameCounts>;

/** What has been seen where, over all lives. It says where to look for a kind, and what things do by themselves. */
export interface Census {
  /** By ground: how many cells came into sight for the first time beside it, and the kinds on those. */
  readonly beyond: NameCounts;
  readonly foundBeyond: PairCounts;
  /** By ground: how many of its cells came into sight, and the things on them. */
  readonly cells: NameCounts;
  readonly foundOn: PairCounts;
  /** By kind of thing: how often one was in sight twice running, and how often it had left its cell then. */
  readonly watched: NameCounts;
  readonly left: NameCounts;
  /** The least age at which a thing was found to have become one of another kind, and the greatest at which it had not. */
  readonly became: PairCounts;
  readonly oldest: NameCounts;
}

export function emptyCensus(): Census {
  return { beyond: {}, foundBeyond: {}, cells: {}, foundOn: {}, watched: {}, left: {}, became: {}, oldest: {} };
}

/** Names come from the world, so one may be that of an object's inherited member. */
export function countOf(counts: NameCounts | undefined, name: string): number {
  return counts && Object.hasOwn(counts, name) ? counts[name] : 0;
}

export function rowOf(table: PairCounts, name: string): NameCounts {
  return Object.hasOwn(table, name) ? table[name] : {};
}

function add(counts: NameCounts, name: string): void {
  counts[name] = countOf(counts, name) + 1;
}

function addPair(table: PairCounts, first: string, second: string): void {
  table[first] = rowOf(table, first);
  add(table[first], second);
}

/** A thing that leaves its cell in more than this share of steps is one that moves. */
const RESTLESS = 0.05;

export function isMover({ watched, left }: Census, kind: string): boolean {
  return countOf(left, kind) + RESTLESS > RESTLESS * countOf(watched, kind);
}

/** Whether a kind has ever been found in a part of a map that the agent had not seen before. */
export function isWild({ foundBeyond }: Census, kind: string): boolean {
  return Object.values(foundBeyond).some((row) => Object.hasOwn(row, kind));
}

function countThing(census: Census, atlas: Atlas, cell: number, now: string | undefined): void {
  const last = atlas.things.get(cell);
  if (!last) return;
  const { kind, since } = last;
  if (atlas.isInSight(cell)) add(census.watched, kind);
  if (atlas.isInSight(cell) && now !== kind) add(census.left, kind);
  if (since === undefined || !now) return;
  const age = atlas.time - since;
  if (now === kind) census.oldest[kind] = Math.max(countOf(census.oldest, kind), age);
  else if (!isMover(census, kind) && (countOf(census.watched, now) === 0 || !isMover(census, now))) {
    const row = rowOf(census.became, kind);
    census.became[kind] = { ...row, [now]: Math.min(countOf(row, now) || age, age) };
  }
}

/** Counts what a view has that the atlas does not have yet. */
export function takeCensus(census: Census, atlas: Atlas, cells: readonly SeenCell[]): void {
  for (const { x, y, ground, thing } of cells) {
    const cell = atlas.cellAt(x, y);
    countThing(census, atlas, cell, thing);
    if (!atlas.isInSight(cell)) add(census.cells, ground);
    if (thing && (!atlas.isInSight(cell) || countOf(rowOf(census.foundOn, ground), thing) === 0))
      addPair(census.foundOn, ground, thing);
    if (atlas.ground[cell]) continue;
    for (const offset of atlas.offsets) {
      const neighbour = atlas.ground[cell + offset];
      if (!neighbour) continue;
      add(census.beyond, neighbour);
      for (const kind of thing ? [ground, thing] : [ground]) addPair(census.foundBeyond, neighbour, kind);
    }
  }
}
