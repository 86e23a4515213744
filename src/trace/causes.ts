import type { TraceEvent } from "./events.js";
import { mentions } from "./filter.js";

const MAX_CHAIN = 40;
/** Where several events answer to a subject, the kind with the highest of these is meant. */
const RELEVANCE = { rejection: 3, change: 2, estimate: 1.5, routine: 1 };

/** What the world did needs no further reason. */
export function isRoot(event: TraceEvent): boolean {
  return event.type === "world";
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

/** How well an event answers to a subject; 0 if it does not. */
export function relevance(event: TraceEvent, subject: number | string | undefined): number {
  if (typeof subject === "number") return Number(event.id === subject);
  const about = (kind: string, text: string): boolean =>
    subject === undefined || subject === kind || mentions(text, subject);
  if (event.type === "goal-rejected") return about("rejected", event.goal) ? RELEVANCE.rejection : 0;
  if (event.type === "repair")
    return about("repair", `${event.repair.operator} ${event.repair.change}`) ? RELEVANCE.change : 0;
  if (event.type === "odds") return subject !== undefined && about("odds", event.operator) ? RELEVANCE.estimate : 0;
  if (event.type === "weighing")
    return subject === "verdict" || (subject !== undefined && mentions(event.facts.join(" "), subject))
      ? RELEVANCE.estimate
      : 0;
  if (event.type === "refit" && event.inventions)
    return about("invention", event.inventions.map(({ predicate }) => predicate).join(" ")) ? RELEVANCE.change : 0;
  if (event.type === "refit" && event.methods)
    return about("repair", event.methods.map(({ method, change }) => `${method} ${change}`).join(" "))
      ? RELEVANCE.change
      : 0;
  if (event.type === "refit" && event.rules?.length)
    return about("repair", event.rules.map(({ text }) => text).join(" ")) ? RELEVANCE.change : 0;
  if (event.type === "death") return subject === undefined || subject === "death" ? RELEVANCE.rejection : 0;
  if (event.type === "refit") return subject === "refit" ? RELEVANCE.change : 0;
  if (event.type === "goal-operation") return about(event.operation, event.goal) ? RELEVANCE.change : 0;
  if (event.type === "arbitration") return about("decision", `${event.state} ${event.action}`) ? RELEVANCE.routine : 0;
  if (event.type === "turn") return event.speaker === "talker" && about("reply", event.text) ? RELEVANCE.routine : 0;
  if (event.type === "method-change") return about("method", `${event.from} ${event.to}`) ? RELEVANCE.change : 0;
  return event.type === "world" && event.step && about("action", event.step) ? RELEVANCE.routine : 0;
}
