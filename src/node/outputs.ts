import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { extname } from "node:path";
import { decodeText } from "../support/decode.js";
import { InputError } from "../support/errors.js";
import { isInput, isSameFile, noteRead } from "./files-read.js";
import { lockFile } from "./lock.js";
import { isFile } from "./read-file.js";
import { BLOCK_SIZE } from "./sizes.js";
import { assertReplaceable, assertWritable } from "./write-file.js";

const OUR_FORMATS: Readonly<Record<string, string>> = {
  trace: "a trace",
  memory: "a memory",
  conversation: "a conversation",
  self: "a model of self",
  experiment: "an experiment's record",
};

/** A file that a command is going to write. */
export interface Output {
  /** The flag that named it. */
  readonly flag: string;
  readonly file: string | undefined;
  /** A memory and a conversation are read first, and their readers refuse any other file. */
  readonly holds: "a trace" | "a PDDL domain" | "a memory" | "a conversation" | "a report";
}

function beginningOf(file: string): string {
  const bytes = Buffer.alloc(BLOCK_SIZE);
  try {
    const descriptor = openSync(file, "r");
    const size = readSync(descriptor, bytes);
    closeSync(descriptor);
    return decodeText(bytes.subarray(0, size));
  } catch {
    return "";
  }
}

/** What a file holds, if it is something that a user would miss. */
function contentOf(file: string): string | undefined {
  const text = beginningOf(file).replace(/^\s*;.*/gm, "");
  if (!text.trim()) return undefined;
  const format = text.match(/^\s*\{[^{]{0,200}"format":\s*"midca-(\w+)"/)?.[1];
  if (format) return OUR_FORMATS[format];
  const extension = extname(file).toLowerCase();
  const defined = text.match(/^\s*\(\s*define\s*\(\s*(domain|problem)/i)?.[1];
  if (defined || extension === ".pddl") return `a PDDL ${defined?.toLowerCase() ?? "domain"}`;
  if ([".yaml", ".yml"].includes(extension)) return "YAML";
  return [".ts", ".js", ".mjs", ".py"].includes(extension) ? "code" : undefined;
}

function isReadFirst({ holds }: Output): boolean {
  return holds === "a memory" || holds === "a conversation";
}

function refuseReplacing({ flag, file, holds }: Output & { file: string }): void {
  if (isInput(file)) throw new InputError(`${file}: ${flag} would replace this file, which is an input; name another`);
  refuseOtherKind(file, holds, flag);
}

/** @param writer The flag or function that was given the file. */
export function refuseOtherKind(file: string, holds: string, writer: string): void {
  if (!isFile(file)) return;
  const content = contentOf(file);
  if (content && content !== holds)
    throw new InputError(
      `${file}: ${writer} would replace ${content} with ${holds}; name another file, or remove that one`,
    );
}

/**
 * Call it when the inputs are loaded, and before anything is written. It fails if an output would replace an input, another
 * output or a file of another kind, or could not be written. Memories are locked until this process ends.
 * @param inputs Any that have not been read yet.
 */
export function claimOutputs(outputs: readonly Output[], inputs: readonly string[] = []): void {
  for (const input of inputs) noteRead(input);
  const named = outputs.filter((each): each is Output & { file: string } => Boolean(each.file));
  for (const output of named) {
    const { flag, file } = output;
    if (!isReadFirst(output)) refuseReplacing(output);
    // Several may go to one device, such as /dev/null.
    const twin = (isFile(file) || !existsSync(file)) && named.find((other) => isSameFile(other.file, file));
    if (twin && twin !== output)
      throw new InputError(`${file}: ${twin.flag} and ${flag} name the same file; give each its own`);
  }
  for (const { file, holds } of named)
    (holds === "a trace" || holds === "a conversation" ? assertWritable : assertReplaceable)(file);
  for (const { file } of named.filter(isReadFirst)) lockFile(file);
}
