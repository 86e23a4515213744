import { applyPatches, enablePatches, type Patch } from "immer";
import type { MentalChange, TraceEvent } from "./events.js";
import { BLANK, type MentalState } from "./mental-state.js";

enablePatches();

/** The mental state after an event, given the one before it. */
export function replay(state: MentalState, event: TraceEvent): MentalState {
  const { changes, world } = event as MentalChange;
  let next = event.type === "episode" ? { ...BLANK, world: state.world } : state;
  for (const patch of changes ?? []) {
    const [field, inner] = patch.path;
    // The commonest changes need no draft.
    if (patch.op === "replace" && patch.path.length === 1 && Object.hasOwn(BLANK, field))
      next = { ...next, [field]: patch.value };
    else if (field === "plan" && inner === "done" && next.plan)
      next = { ...next, plan: { ...next.plan, done: Number(patch.value) } };
    else next = applyPatches(next, [patch as Patch]);
  }
  return world ? { ...next, world: next.world.with(world.added, world.deleted) } : next;
}
