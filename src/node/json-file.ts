import type * as z from "zod";
import { decodeJson } from "../support/decode.js";
import { InputError } from "../support/errors.js";
import { versionFault } from "../support/version.js";
import { noteOwn } from "./files-read.js";
import { refuseOtherKind } from "./outputs.js";
import { readBytes } from "./read-file.js";
import { writeAtomically } from "./write-file.js";

/** One of our own JSON formats. */
export interface JsonFormat<T> {
  readonly format: string;
  readonly version: number;
  /** The first version that the schema reads, if it reads earlier ones too. */
  readonly oldest?: number;
  /** What to call such a file in a message. */
  readonly noun: string;
  readonly schema: z.ZodType<T>;
  readonly maxMegabytes: number;
}

export function writeJsonFile(file: string, { format, version, noun }: JsonFormat<unknown>, content: object): void {
  refuseOtherKind(file, `a ${noun}`, "saving");
  writeAtomically(file, `${JSON.stringify({ format, version, ...content })}\n`);
}

export function readJsonFile<T>(
  file: string,
  { format, version, oldest, noun, schema, maxMegabytes }: JsonFormat<T>,
): T {
  const text = decodeJson(file, readBytes(file, maxMegabytes));
  let json: { format?: unknown; version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${file}: this is not a ${noun} file, or it is damaged (${(error as SyntaxError).message})`);
  }
  if (json?.format !== format) throw new InputError(`${file}: this is not a ${noun} file`);
  const fault = versionFault(noun, json.version, version, oldest);
  if (fault) throw new InputError(`${file}: ${fault}`);
  const result = schema.safeParse(json);
  if (result.success) {
    // It is loaded in order to be saved again.
    noteOwn(file);
    return result.data;
  }
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${file}: the ${noun} is damaged at "${path.join(".")}": ${message}`);
}
