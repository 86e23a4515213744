import type { Log } from "../logic/logs/log-reader.js";
import { isFile } from "./read-file.js";
import { linesOf } from "./stream-lines.js";

/**
 * A log on disk, which is read line by line.
 * @param mayBeKept Whether what comes through a pipe is kept, so that it can be read again.
 */
export function logFile(name: string, mayBeKept: boolean = true): Log {
  function* read(): Generator<string> {
    for (const [line] of linesOf(name)) yield line;
  }
  let kept: string[] | undefined;
  function lines(): Iterable<string> {
    if (!mayBeKept || isFile(name)) return read();
    kept ??= [...read()];
    return kept;
  }
  return { name, lines };
}
