import { closeSync, openSync, readSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { hasStrayBytes } from "../support/decode.js";
import { InputError, LimitError } from "../support/errors.js";
import { SAVE_AS_UTF8, STRAY_BYTE } from "../support/stray-bytes.js";
import { fileError } from "./file-errors.js";
import { BLOCK_SIZE, MEGABYTE } from "./sizes.js";

const MAX_LINE_MEGABYTES = 128;
/** U+FFFD has three bytes, so up to two of them can be in the block before. */
const OVERLAP = 2;

function* blocksOf(file: string): Generator<Buffer> {
  let descriptor: number | undefined;
  const read = (): Buffer => {
    const block = Buffer.allocUnsafe(BLOCK_SIZE);
    try {
      descriptor ??= openSync(file, "r");
      return block.subarray(0, readSync(descriptor, block));
    } catch (error) {
      throw fileError(file, "read", error);
    }
  };
  try {
    for (let block = read(); block.length > 0; block = read()) yield block;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Each line of JSON Lines, and whether it had its line end. It is `decodeJson` for a file too large to hold. */
export function* linesOf(file: string): Generator<[line: string, whole: boolean]> {
  let decoder: TextDecoder | undefined;
  let before: Buffer = Buffer.alloc(0);
  let [rest, count, isAfterCr] = ["", 0, false];
  for (const block of blocksOf(file)) {
    decoder ??= new TextDecoder(getBOMEncoding(block) ?? "utf-8");
    const text = decoder.decode(block, { stream: true });
    // A CRLF can lie across two blocks.
    const lines = text.slice(Number(isAfterCr && text[0] === "\n")).split(/\r\n|[\r\n]/);
    isAfterCr = text.endsWith("\r");
    lines[0] = rest + lines[0];
    if (hasStrayBytes(Buffer.concat([before, block]), text)) {
      const i = lines.findIndex((line) => line.includes(STRAY_BYTE));
      throw new InputError(`${file}:${count + i + 1}:${lines[i].indexOf(STRAY_BYTE) + 1}: ${SAVE_AS_UTF8}`);
    }
    rest = lines.pop() ?? "";
    if (rest.length > MAX_LINE_MEGABYTES * MEGABYTE)
      throw new LimitError(`${file}: a line is longer than the limit of ${MAX_LINE_MEGABYTES} MB`);
    for (const line of lines) yield [line, true];
    count += lines.length;
    before = block.subarray(-OVERLAP);
  }
  yield [rest, false];
}
