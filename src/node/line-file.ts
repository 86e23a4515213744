import {
  closeSync,
  existsSync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  openSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { fileError } from "./file-errors.js";
import { isFile } from "./read-file.js";
import { claimFile, OWNER_ONLY, openNew, restrict } from "./write-file.js";

/** A file that grows by whole lines. What a full disk lets through of them is taken back, so that later lines do not join onto it. */
export class LineFile {
  readonly #descriptor: number;

  /**
   * @param flag `w` empties the file first.
   * @param limit The most permissions that it may have.
   */
  constructor(
    private readonly file: string,
    flag: "w" | "a",
    limit?: number,
  ) {
    claimFile(file);
    this.#descriptor = this.#writing(() => {
      if (!existsSync(file)) return openNew(file, "a", limit);
      const descriptor = openSync(file, "a");
      restrict(descriptor, limit);
      if (flag === "w" && isFile(file)) truncateSync(file);
      return descriptor;
    });
  }

  makePrivate(): void {
    this.#writing(() => restrict(this.#descriptor, OWNER_ONLY));
  }

  append(lines: string | Uint8Array): void {
    this.#writing(() => {
      const before = fstatSync(this.#descriptor);
      try {
        writeFileSync(this.#descriptor, lines);
      } catch (error) {
        // Windows cannot shorten a file that is open for appending.
        if (before.isFile() && process.platform !== "win32") ftruncateSync(this.#descriptor, before.size);
        throw error;
      }
    });
  }

  /** Waits until the disk has it. */
  sync(): void {
    this.#writing(() => fstatSync(this.#descriptor).isFile() && fdatasyncSync(this.#descriptor));
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #writing<T>(write: () => T): T {
    try {
      return write();
    } catch (error) {
      throw fileError(this.file, "write", error);
    }
  }
}

/** A value as a line of a JSON Lines file. */
export function lineOf(value: object): string {
  return `${JSON.stringify(value)}\n`;
}
