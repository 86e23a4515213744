import { closeSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { obtain } from "../support/collections.js";
import type { TraceEvent } from "../trace/events.js";
import { atExit } from "./child.js";
import { fileError, makeFolder } from "./files.js";

const BUFFER_CHARACTERS = 1 << 16;
const FLUSH_MILLISECONDS = 200;

const quoted = new Map<string, string>();

/** Most events are of a mental action that changed nothing, and differ only in their numbers. */
export function lineOf(event: TraceEvent): string {
  if (event.type !== "mental" || event.changes || event.world) return `${JSON.stringify(event)}\n`;
  const { id, cycle, causes, type, phase, action } = event;
  const name = obtain(quoted, action, () => JSON.stringify(action));
  return `{"id":${id},"cycle":${cycle},"causes":[${causes.join()}],"type":"${type}","phase":"${phase}","action":${name}}\n`;
}

/** Streams events to a JSON Lines file. It writes whole lines, and what is buffered is saved even on Ctrl-C. */
export class TraceWriter {
  readonly #descriptor: number;
  #buffer = "";
  readonly #timer = setInterval(() => this.#flushQuietly(), FLUSH_MILLISECONDS).unref();
  /** Saves the rest and closes the file. */
  readonly close: () => void;

  constructor(private readonly file: string) {
    try {
      makeFolder(dirname(file));
      this.#descriptor = openSync(file, "w");
    } catch (error) {
      throw fileError(file, "write", error);
    }
    this.close = atExit(() => {
      clearInterval(this.#timer);
      this.#flush();
      closeSync(this.#descriptor);
    });
  }

  /** Pass this to an agent as a listener. */
  readonly write = (event: TraceEvent): void => {
    this.#buffer += lineOf(event);
    if (this.#buffer.length > BUFFER_CHARACTERS) this.#flush();
  };

  #flush(): void {
    try {
      if (this.#buffer) writeFileSync(this.#descriptor, this.#buffer);
      this.#buffer = "";
    } catch (error) {
      throw fileError(this.file, "write", error);
    }
  }

  #flushQuietly(): void {
    try {
      this.#flush();
    } catch {
      // The next write or the close meets the same fault, where it can be reported.
    }
  }
}
