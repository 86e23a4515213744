import type { TraceEvent } from "./events.js";

const MAX_CHAIN = 40;

/** What the world did, and what the agent was asked for, need no further reason. */
export function isRoot(event: TraceEvent): boolean {
  return event.type === "world" || (event.type === "mental" && event.action === "insert-goals" && event.cycle === 1);
}

/** The ids from an event back along each most direct cause, to the first root. */
export function chainFrom(
  id: number,
  causeOf: (id: number) => number | undefined,
  isRootAt: (id: number) => boolean,
): number[] {
  const chain = [id];
  for (
    let cause = causeOf(id);
    cause !== undefined && chain.length < MAX_CHAIN;
    cause = isRootAt(cause) ? undefined : causeOf(cause)
  )
    chain.push(cause);
  return chain;
}
