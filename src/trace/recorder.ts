import type { EventDraft, TraceEvent } from "./events.js";

export type TraceListener = (event: TraceEvent) => void;

/** Numbers events and hands them to its listeners. It keeps none, so a long run's memory stays flat. */
export class Recorder {
  cycle = 0;
  #nextId = 0;

  constructor(private readonly listeners: readonly TraceListener[] = []) {}

  /** Returns the event's id. */
  record(draft: EventDraft, causes: readonly (number | undefined)[] = []): number {
    const id = this.#nextId++;
    if (this.listeners.length === 0) return id;
    const known = causes.filter((cause, i): cause is number => cause !== undefined && causes.indexOf(cause) === i);
    const event = { id, cycle: this.cycle, ...draft, causes: known };
    for (const listener of this.listeners) listener(event);
    return id;
  }
}
