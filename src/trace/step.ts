import type { TraceEvent } from "./events.js";
import type { MentalState } from "./mental-state.js";

/** An event with the exact mental states around it. */
export interface TraceStep {
  readonly event: TraceEvent;
  readonly before: MentalState;
  readonly after: MentalState;
  /** The first event of the trace. */
  readonly header: TraceEvent<"header">;
  /** The name of the episode's problem. */
  readonly problem: string;
}
