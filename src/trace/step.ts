import type { TraceEvent } from "./events.js";
import type { MentalState } from "./mental-state.js";

/** An event with the exact mental states around it. */
export interface TraceStep {
  readonly event: TraceEvent;
  readonly before: MentalState;
  readonly after: MentalState;
  /** The first event of the trace, with any `reconfiguration` and `refit` so far. */
  readonly header: TraceEvent<"header">;
  /** The name of the episode's problem. */
  readonly problem: string;
}

/** The header as it would read after an event. */
export function headerAfter(header: TraceEvent<"header">, event: TraceEvent): TraceEvent<"header"> {
  if (event.type === "refit") return { ...header, model: event.model };
  if (event.type !== "reconfiguration") return header;
  const { configuration, model, metaXps, repertoire } = event;
  return { ...header, configuration, model, metaXps, repertoire };
}
