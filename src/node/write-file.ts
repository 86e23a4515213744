import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { InputError, MidcaError } from "../support/errors.js";
import { codeOf, fileError } from "./file-errors.js";
import { isInput, noteOwn, permissionsFor } from "./files-read.js";
import { isFile } from "./read-file.js";
import { BLOCK_SIZE } from "./sizes.js";

/** The mode of a private file. */
export const OWNER_ONLY = 0o600;
/** What a new file gets, less the user's umask. */
const USUAL_MODE = 0o666;
const PERMISSIONS = 0o777;

/** Joins small pieces of text into ones worth a system call. */
export function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = "";
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < BLOCK_SIZE) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

/** Node's own recursive form never returns where a folder exists but nothing can be made in it, as under /proc. */
function makeFolder(path: string): void {
  if (existsSync(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  }
}

function temporaryFor(target: string): string {
  return `${target}.${process.pid}.tmp`;
}

export function refuseInput(file: string): void {
  if (isInput(file)) throw new InputError(`${file}: this file is an input, so it is not replaced; name another`);
}

/** Every writer asks, since an input may have been read only after the outputs were checked. */
export function claimFile(file: string): void {
  refuseInput(file);
  if (isFile(file) || !existsSync(file)) noteOwn(file);
}

/** Takes from an open file the permissions that `limit` or an input lacks. */
export function restrict(descriptor: number, limit: number = PERMISSIONS): void {
  const stats = fstatSync(descriptor);
  const allowed = stats.mode & limit & permissionsFor(stats.gid);
  if (!stats.isFile() || allowed === (stats.mode & PERMISSIONS) || process.platform === "win32") return;
  try {
    fchmodSync(descriptor, allowed);
  } catch (error) {
    throw new Error(`it cannot be made private (${codeOf(error)}); name a new file`);
  }
}

/** Gives a new file the owner and mode of any that it replaces, as far as the system and its privacy allow. */
function protect(descriptor: number, replaced: string | undefined, limit: number): void {
  const old = replaced ? statSync(replaced) : undefined;
  const attempts = [
    () => old && fchownSync(descriptor, old.uid, old.gid),
    () => old && fchmodSync(descriptor, old.mode & limit & permissionsFor(fstatSync(descriptor).gid)),
    () => restrict(descriptor, limit),
  ];
  for (const attempt of attempts) {
    try {
      attempt();
    } catch {
      // Only root may give a file away, and some file systems have no modes.
    }
  }
}

/** Opens a file that is to be new, with no permission that `limit` or an input lacks. */
export function openNew(file: string, flag: string, limit: number = PERMISSIONS): number {
  const descriptor = openSync(file, flag, USUAL_MODE & limit & permissionsFor());
  protect(descriptor, undefined, limit);
  return descriptor;
}

/**
 * Replaces a file whole or not at all, creating its folder if needed. It gets no permission that `limit` lacks.
 * The package write-file-atomic would not do: it takes no stream, and sets a mode without knowing which group the file has got.
 */
export function writeAtomically(file: string, text: string | Iterable<string>, limit: number = PERMISSIONS): void {
  claimFile(file);
  const chunks = typeof text === "string" ? [text] : inChunks(text);
  let temporary: string | undefined;
  try {
    // A device or pipe such as /dev/stdout cannot be replaced.
    if (existsSync(file) && !statSync(file).isFile()) {
      for (const chunk of chunks) writeFileSync(file, chunk, { flag: "a" });
      return;
    }
    const target = existsSync(file) ? realpathSync(file) : file;
    makeFolder(dirname(target));
    const descriptor = openNew(temporaryFor(target), "w", existsSync(target) ? OWNER_ONLY : limit);
    temporary = temporaryFor(target);
    try {
      if (existsSync(target)) protect(descriptor, target, limit);
      for (const chunk of chunks) writeFileSync(descriptor, chunk);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw error instanceof MidcaError ? error : fileError(file, "write", error);
  }
}

/** Writes a new file, and says whether it did. Of processes that try at once, only one does. */
export function createFile(file: string, text: string): boolean {
  assertWritable(file);
  try {
    const descriptor = openNew(file, "wx");
    try {
      writeFileSync(descriptor, text);
    } finally {
      closeSync(descriptor);
    }
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    rmSync(file, { force: true });
    throw fileError(file, "write", error);
  }
}

/** Fails now, before any work is done, if the file could not be written later. */
export function assertWritable(file: string): void {
  try {
    if (existsSync(file) && statSync(file).isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
    makeFolder(dirname(file));
    if (!statSync(dirname(file)).isDirectory()) throw Object.assign(new Error(), { code: "ENOTDIR" });
    accessSync(existsSync(file) ? file : dirname(file), constants.W_OK);
  } catch (error) {
    throw fileError(file, "write", error);
  }
}

/** The same for `writeAtomically`, which must also be able to make a file beside it. */
export function assertReplaceable(file: string): void {
  assertWritable(file);
  if (existsSync(file) && !isFile(file)) return;
  const temporary = temporaryFor(isFile(file) ? realpathSync(file) : file);
  try {
    writeFileSync(temporary, "");
    rmSync(temporary);
  } catch (error) {
    throw fileError(isFile(file) ? `${file} (in its folder)` : file, "write", error);
  }
}
