import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { decodeJson, decodeText } from "../support/decode.js";
import { InputError, messageOf, printable, type Source } from "../support/errors.js";
import { type Folder, MAX_FILE_MEGABYTES, tooLarge } from "../support/folder.js";
import { fileError } from "./file-errors.js";
import { noteRead } from "./files-read.js";
import { MEGABYTE } from "./sizes.js";

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** Reads text as editors save it: UTF-8, or UTF-16 with a byte order mark. */
export function readSource(file: string, maxMegabytes: number = MAX_FILE_MEGABYTES): Source {
  return { file, text: decodeText(readBytes(file, maxMegabytes)) };
}

/**
 * Reads a JSON file as editors save it. It then counts as an input, which no output may replace.
 * @throws InputError naming the file and the cause.
 */
export function readJson(file: string): unknown {
  const text = decodeJson(file, readBytes(file));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${file}: cannot be read as JSON: ${printable(messageOf(error))}`);
  }
}

/** A pipe or a device tells no size, and may never end. */
function streamed(file: string, limit: number): Buffer | undefined {
  const descriptor = openSync(file, "r");
  const bytes = Buffer.allocUnsafe(limit + 1);
  try {
    for (let size = 0, more = 1; size <= limit; size += more) {
      more = readSync(descriptor, bytes, size, bytes.length - size, null);
      if (more === 0) return bytes.subarray(0, size);
    }
    return undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** @internal */
export function readBytes(file: string, maxMegabytes: number = MAX_FILE_MEGABYTES): Buffer {
  noteRead(file);
  try {
    const stats = statSync(file);
    const limit = maxMegabytes * MEGABYTE;
    const bytes = stats.isFile() ? stats.size <= limit && readFileSync(file) : streamed(file, limit);
    if (bytes) return bytes;
  } catch (error) {
    throw fileError(file, "read", error);
  }
  throw tooLarge(file, maxMegabytes);
}

export function folderAt(root: string): Folder {
  const at = (path: string): string => (isAbsolute(path) ? path : join(root, path));
  return {
    has: (path) => existsSync(at(path)),
    list: (path) => (existsSync(at(path)) ? readdirSync(at(path)) : []),
    read: (path, maxMegabytes) => readSource(at(path), maxMegabytes),
  };
}
