import type { TraceEvent } from "../trace/events.js";
import { atExit } from "./at-exit.js";
import { LineBuffer } from "./line-buffer.js";
import { LineFile } from "./line-file.js";
import { refuseOtherKind } from "./outputs.js";
import { isFile } from "./read-file.js";
import { BLOCK_SIZE } from "./sizes.js";
import { assertWritable, OWNER_ONLY, refuseInput } from "./write-file.js";

const FLUSH_MILLISECONDS = 200;

/**
 * Streams events to a JSON Lines file, which it replaces. It writes whole lines, and what is buffered is saved even on Ctrl-C.
 * An older file stays until the run has begun, so a run that cannot start loses nothing.
 * Only the file's owner can read the trace of a chat.
 */
export class TraceWriter {
  #lines: LineFile | undefined;
  readonly #buffer = new LineBuffer();
  readonly #timer = setInterval(() => this.#flushQuietly(), FLUSH_MILLISECONDS).unref();

  #hasFailed = false;
  #isPrivate: boolean;
  /** Saves the rest and closes the file. */
  readonly close: () => void;

  /**
   * With `isPrivate`, only its owner can read the file from the start, and not just from a chat's first words.
   * @throws InputError if the file is one that was loaded as an input, or holds something other than a trace.
   */
  constructor(
    private readonly file: string,
    { isPrivate = false }: { readonly isPrivate?: boolean } = {},
  ) {
    refuseOtherKind(file, "a trace", "TraceWriter");
    assertWritable(file);
    refuseInput(file);
    this.#isPrivate = isPrivate;
    if (!isFile(file)) this.#open();
    this.close = atExit(() => {
      clearInterval(this.#timer);
      // A fault is reported once.
      if (this.#hasFailed) this.#flushQuietly();
      else this.#flush();
      this.#lines?.close();
    });
  }

  /** Pass this to an agent as a listener. */
  readonly write = (event: TraceEvent): void => {
    if (!this.#lines && event.type !== "header" && event.type !== "knowledge") this.#open();
    if (!this.#isPrivate && (event.type === "turn" || event.type === "belief")) {
      this.#lines?.makePrivate();
      this.#isPrivate = true;
    }
    this.#buffer.add(event);
    if (this.#buffer.length <= BLOCK_SIZE) return;
    this.#hasFailed = true;
    this.#flush();
    this.#hasFailed = false;
  };

  #open(): void {
    this.#lines = new LineFile(this.file, "w", this.#isPrivate ? OWNER_ONLY : undefined);
  }

  #flush(): void {
    if (!this.#lines || this.#buffer.length === 0) return;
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
