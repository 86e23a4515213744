import { diagnose, InputError, type Source } from "./errors.js";

/** What a byte that is not UTF-8 becomes when a file is decoded. */
export const STRAY_BYTE = "\uFFFD";

export const SAVE_AS_UTF8 = "this character is not valid UTF-8; save the file as UTF-8";

/** The offset of the first stray byte that is not within what `comment` matches. */
export function strayByteIn(text: string, comment: RegExp): number | undefined {
  if (!text.includes(STRAY_BYTE)) return undefined;
  for (const { 0: found, index } of text.matchAll(new RegExp(`(?:${comment.source})|${STRAY_BYTE}`, "g")))
    if (found === STRAY_BYTE) return index;
  return undefined;
}

export function strayByteError(source: Source, offset: number): InputError {
  return new InputError([diagnose(source, offset, SAVE_AS_UTF8)]);
}

/** Throws at the first stray byte that is not within what `comment` matches. */
export function refuseStrayBytes(source: Source, comment: RegExp): void {
  const offset = strayByteIn(source.text, comment);
  if (offset !== undefined) throw strayByteError(source, offset);
}
