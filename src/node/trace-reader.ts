import { isKnown } from "../trace/check-event.js";
import type { TraceEvent } from "../trace/events.js";
import { checkedSteps, eventsOfLines } from "../trace/read-lines.js";
import type { TraceStep } from "../trace/step.js";
import { noteRead } from "./files-read.js";
import { linesOf } from "./stream-lines.js";

export interface ReadOptions {
  /** Told when the file ends in the middle of an event. The default prints to standard error. */
  readonly onWarning?: (message: string) => void;
  /** @internal The trace itself, if it is in memory. The file is then only its name. */
  readonly text?: string;
}

/**
 * Streams a trace file's events in flat memory, those of unknown kinds too. A file cut off mid-line is read up to its last whole event.
 * @throws InputError with the line, if the file is damaged or from a newer format.
 */
export function readEvents(file: string, options: ReadOptions = {}): Generator<TraceEvent> {
  const { onWarning = console.error, text } = options;
  // Not when the first event is asked for: a writer may have been opened by then.
  if (text === undefined) noteRead(file);
  return eventsOfLines(file, text?.split("\n").map((each) => [each, true] as const) ?? linesOf(file), onWarning);
}

/**
 * Streams a trace, replaying the mental state as it goes. It skips the kinds of event that a later release has added.
 * @example
 * for (const { event, after } of readTrace("run.jsonl")) if (event.type === "repair") console.log(after.agenda);
 */
export function readTrace(file: string, options?: ReadOptions): Generator<TraceStep> {
  return known(readEveryStep(file, options));
}

function* known(steps: Iterable<TraceStep>): Generator<TraceStep> {
  for (const step of steps) if (isKnown(step.event)) yield step;
}

/** The same with the events of unknown kinds, for readers that find events by their ids. */
export function readEveryStep(file: string, options?: ReadOptions): Generator<TraceStep> {
  return checkedSteps(file, readEvents(file, options));
}
