import type { Transition } from "../cognition/cycle.js";
import type { Expectation } from "./expectation.js";

/** Monitor: picks from the newest stretch of the trace the mental actions of which something is expected. */
export function monitor(trace: readonly Transition[], expectations: readonly Expectation[]): Transition[] {
  return trace.filter(({ action }) => expectations.some(({ data }) => data.action === action));
}
