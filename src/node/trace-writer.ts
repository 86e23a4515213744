import { closeSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { TraceEvent } from "../trace/events.js";
import { atExit } from "./child.js";
import { fileError, makeFolder } from "./files.js";
import { LineBuffer } from "./line-buffer.js";

const BUFFER_BYTES = 1 << 16;
const FLUSH_MILLISECONDS = 200;

/** Streams events to a JSON Lines file. It writes whole lines, and what is buffered is saved even on Ctrl-C. */
export class TraceWriter {
  readonly #descriptor: number;
  readonly #buffer = new LineBuffer();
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
    this.#buffer.add(event);
    if (this.#buffer.length > BUFFER_BYTES) this.#flush();
  };

  #flush(): void {
    try {
      if (this.#buffer.length > 0) writeFileSync(this.#descriptor, this.#buffer.content);
      this.#buffer.length = 0;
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
