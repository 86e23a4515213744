import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { atExit } from "../support/child.js";
import { fileError } from "../support/files.js";
import type { TraceEvent } from "./events.js";

const BUFFER_CHARACTERS = 1 << 16;
const FLUSH_MILLISECONDS = 200;

/** Streams events to a JSON Lines file. It writes whole lines, and what is buffered is saved even on Ctrl-C. */
export class TraceWriter {
  readonly #descriptor: number;
  #buffer = "";
  readonly #timer = setInterval(() => this.#flushQuietly(), FLUSH_MILLISECONDS).unref();
  /** Saves the rest and closes the file. */
  readonly close: () => void;

  constructor(private readonly file: string) {
    try {
      mkdirSync(dirname(file), { recursive: true });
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
    this.#buffer += `${JSON.stringify(event)}\n`;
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
