import type { TraceEvent } from "../../trace/events.js";
import type { Picture } from "../../trace/picture.js";

export interface StepPictures {
  readonly observed?: Picture;
  readonly expected?: Picture;
  /** The cell in which a decision was made. */
  readonly here?: readonly [x: number, y: number];
}

/** The end of the trajectory that an event belongs to, and the number of its move there, from 1. */
function placeOf(
  events: readonly TraceEvent[],
  id: number,
): { ending: TraceEvent<"trajectory">; move: number } | undefined {
  let end = id;
  while (events[end]?.type === "arbitration") end++;
  const ending = events[end];
  return ending?.type === "trajectory" ? { ending, move: ending.moves + 1 - (end - id) } : undefined;
}

/** In the trace of an arbiter, the picture of the trajectory that a decision belongs to. */
export function trajectoryPictures(events: readonly TraceEvent[], id: number): StepPictures | undefined {
  const place = placeOf(events, id);
  if (!place) return undefined;
  const { picture, moves } = place.ending;
  // A path with a cell for the start and one for each move is taken to be the trajectory itself.
  const cells = picture?.paths?.at(-1)?.cells;
  return {
    observed: picture,
    here: place.move <= moves && cells?.length === moves + 1 ? cells[place.move - 1] : undefined,
  };
}

/** What a decision's move cost, if it broke any constraint. */
export function violationAt(events: readonly TraceEvent[], id: number): { count: number; reward: number } | undefined {
  const place = placeOf(events, id);
  return place?.ending.violations?.find(({ move }) => move === place.move);
}
