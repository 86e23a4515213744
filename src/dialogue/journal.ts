import { closeSync, existsSync, fdatasyncSync, openSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { z } from "zod";
import { fileError, readSource, writeAtomically } from "../node/files.js";
import { InputError } from "../support/errors.js";
import { versionFault } from "../support/version.js";

const FORMAT = "midca-conversation";
const VERSION = 1;

const ENTRY = z.discriminatedUnion("type", [
  z.object({ type: z.literal("turn"), speaker: z.enum(["user", "talker"]), text: z.string() }),
  /** `heard` counts the turns that the Reasoner had before it. */
  z.object({
    type: z.literal("belief"),
    reasoner: z.string(),
    heard: z.int().min(0),
    fields: z.record(z.string(), z.unknown()),
  }),
  /** Whether speaking at once was, or would have been, a snap judgement. */
  z.object({ type: z.literal("lesson"), situation: z.string(), snap: z.boolean(), milliseconds: z.number().min(0) }),
]);

export type Entry = z.infer<typeof ENTRY>;

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function readEntries(file: string, dialogue: string, warn: (message: string) => void): Entry[] {
  const lines = readSource(file).text.split(/\r\n|[\r\n]/);
  const first = lines.findIndex((line) => line.trim());
  const header = parsed(lines[first]) as { format?: unknown; version?: unknown; dialogue?: unknown } | undefined;
  if (header?.format === "midca-memory")
    throw new InputError(`${file}: this is what an agent learned, not a conversation; give it as --knowledge`);
  if (header?.format !== FORMAT)
    throw new InputError(`${file}:${first + 1}:1: this is not the memory of a conversation`);
  const fault =
    versionFault("conversation", header.version, VERSION) ??
    (JSON.stringify(header.dialogue ?? null).normalize() !== JSON.stringify(dialogue).normalize() &&
      `this is a conversation with ${JSON.stringify(header.dialogue)}, not "${dialogue}"`);
  if (fault) throw new InputError(`${file}:${first + 1}:1: ${fault}`);
  return lines.flatMap((line, i) => {
    if (i <= first || !line.trim()) return [];
    const json = parsed(line);
    const entry = ENTRY.safeParse(json);
    if (entry.success) return entry.data;
    if (json !== undefined || i < lines.length - 1)
      throw new InputError(
        `${file}:${i + 1}:1: this entry is damaged: ${json === undefined ? "it is not JSON" : `"${entry.error.issues[0].path.join(".")}" is wrong`}`,
      );
    warn(`${file}:${i + 1}:1: warning: the last entry was cut off, and is left out`);
    return [];
  });
}

/** A conversation's memory on disk, as JSON Lines. It only grows, so a crash can cost at most the line being written. */
export class Journal {
  readonly entries: readonly Entry[];
  readonly #descriptor: number;

  constructor(
    private readonly file: string,
    dialogue: string,
    warn: (message: string) => void,
  ) {
    const isNew = !existsSync(file) || statSync(file).size === 0;
    this.entries = isNew ? [] : readEntries(file, dialogue, warn);
    const text = [{ format: FORMAT, version: VERSION, dialogue }, ...this.entries]
      .map((entry) => `${JSON.stringify(entry)}\n`)
      .join("");
    try {
      // What is added must follow whole lines in the same encoding.
      if (isNew || readFileSync(file, "utf8") !== text) writeAtomically(file, text);
      this.#descriptor = openSync(file, "a");
    } catch (error) {
      throw error instanceof InputError ? error : fileError(file, "write", error);
    }
  }

  add(entry: Entry): void {
    try {
      writeFileSync(this.#descriptor, `${JSON.stringify(entry)}\n`);
      // The user's turn is not held up for the disk: it is synced with whatever comes of it.
      if (entry.type !== "turn" || entry.speaker !== "user") fdatasyncSync(this.#descriptor);
    } catch (error) {
      throw fileError(this.file, "write", error);
    }
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
