import type { TraceEvent } from "../trace/events.js";
import { atExit } from "./at-exit.js";
import { LineBuffer } from "./line-buffer.js";
import { LineFile } from "./line-file.js";

import { BLOCK_SIZE } from "./sizes.js";
import { assertWritable } from "./write-file.js";

const FLUSH_MILLISECONDS = 200;

/** Streams events to a JSON Lines file, which it replaces. It writes whole lines, and what is buffered is saved even on Ctrl-C. */
export class TraceWriter {
  readonly #lines: LineFile;
  readonly #buffer = new LineBuffer();
  readonly #timer = setInterval(() => this.#flushQuietly(), FLUSH_MILLISECONDS).unref();

  #hasFailed = false;
  /** Saves the rest and closes the file. */
  readonly close: () => void;

  constructor(file: string) {
    assertWritable(file);
    this.#lines = new LineFile(file, "w");
    this.close = atExit(() => {
      clearInterval(this.#timer);
      // A fault is reported once.
      if (this.#hasFailed) this.#flushQuietly();
      else this.#flush();
      this.#lines.close();
    });
  }

  /** Pass this to an agent as a listener. */
  readonly write = (event: TraceEvent): void => {
    this.#buffer.add(event);

    if (this.#buffer.length <= BLOCK_SIZE) return;
    this.#hasFailed = true;
    this.#flush();
    this.#hasFailed = false;
  };

  #flush(): void {
    if (this.#buffer.length === 0) return;
    this.#lines.append(this.#buffer.content);
    this.#buffer.length = 0;
  }

  #flushQuietly(): void {
    try {
      this.#flush();
    } catch {
      // The next write or the close meets the same fault, where it can be reported.
    }
  }
}
