import { existsSync, statSync } from "node:fs";
import * as z from "zod";
import { noteOwn } from "../node/files-read.js";
import { LineFile, lineOf } from "../node/line-file.js";
import { lockFile } from "../node/lock.js";
import { readBytes } from "../node/read-file.js";
import { OWNER_ONLY, writeAtomically } from "../node/write-file.js";
import { decodeJson } from "../support/decode.js";
import { InputError } from "../support/errors.js";
import { versionFault } from "../support/version.js";

const FORMAT = "midca-conversation";
const VERSION = 1;
const ENTRY_START = /\{"type":"(turn|belief|lesson)"/g;
/** The first bytes of a character, where an entry was cut off. They are not stray bytes. */
const TORN_CHARACTER = /[\xc2-\xf4][\x80-\xbf]{0,2}(?=\{"type":|$)/g;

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

/** The whole entries in a line on which later ones were joined to one that a full disk had cut off. */
function salvage(line: string): Entry[] {
  const entries: Entry[] = [];
  let end = line.length;
  for (const { index } of [...line.matchAll(ENTRY_START)].reverse()) {
    const entry = ENTRY.safeParse(parsed(line.slice(index, end)));
    if (entry.success) entries.push(entry.data);
    // Only a belief can hold what looks like an entry's start.
    if (entry.success || entries.length > 0) end = index;
  }
  return entries.reverse();
}

function readEntries(file: string, bytes: Buffer, dialogue: string, warn: (message: string) => void): Entry[] {
  const whole = Buffer.from(bytes.toString("latin1").replace(TORN_CHARACTER, ""), "latin1");
  const lines = decodeJson(file, whole).split(/\r\n|[\r\n]/);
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
    const saved = json === undefined ? salvage(line) : [];
    if (json !== undefined || (saved.length === 0 && i < lines.length - 1))
      throw new InputError(
        `${file}:${i + 1}:1: this entry is damaged: ${json === undefined ? "it is not JSON" : `"${entry.error.issues[0].path.join(".")}" is wrong`}`,
      );
    warn(`${file}:${i + 1}:1: warning: ${saved.length > 0 ? "an" : "the last"} entry was cut off, and is left out`);
    return saved;
  });
}

/** A conversation's memory on disk, as JSON Lines. It only grows, so a crash can cost at most the line being written. */
export class Journal {
  readonly entries: readonly Entry[];
  readonly #lines: LineFile;
  readonly #unlock: () => void;

  constructor(file: string, dialogue: string, warn: (message: string) => void) {
    this.#unlock = lockFile(file);
    try {
      const bytes = existsSync(file) && statSync(file).size > 0 ? readBytes(file) : undefined;
      this.entries = bytes ? readEntries(file, bytes, dialogue, warn) : [];
      noteOwn(file);
      const text = [{ format: FORMAT, version: VERSION, dialogue }, ...this.entries].map(lineOf).join("");
      // What is added must follow whole lines in the same encoding.
      if (!bytes?.equals(Buffer.from(text))) writeAtomically(file, text, OWNER_ONLY);
      this.#lines = new LineFile(file, "a");
    } catch (error) {
      this.#unlock();
      throw error;
    }
  }

  add(entry: Entry): void {
    this.#lines.append(lineOf(entry));
    // The user's turn is not held up for the disk: it is synced with whatever comes of it.
    if (entry.type !== "turn" || entry.speaker !== "user") this.#lines.sync();
  }

  close(): void {
    this.#lines.close();
    this.#unlock();
  }
}
