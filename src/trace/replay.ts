import { applyPatches, enablePatches, type Patch } from "immer";
import type { MentalChange, TraceEvent } from "./events.js";
import { BLANK, type MentalState } from "./mental-state.js";

enablePatches();

/** The mental state after an event, given the one before it. */
export function replay(state: MentalState, event: TraceEvent): MentalState {
  const { changes, world } = event as MentalChange;
  let next = event.type === "episode" ? { ...BLANK, world: state.world } : state;
  if (changes) next = applyPatches(next, changes as Patch[]);
  return world ? { ...next, world: next.world.with(world.added, world.deleted) } : next;
}
