import { isomorphicDecode, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { STRAY_BYTE, strayByteError } from "./stray-bytes.js";

const STRAY_BYTE_IN_UTF8 = "\xEF\xBF\xBD";

/** Reads UTF-8, or UTF-16 with a byte order mark. Each format's reader decides where a stray byte matters. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

/** What we store may quote a comment or a person, and so hold U+FFFD rightly. It is stray only if the bytes do not spell it. */
export function hasStrayBytes(bytes: Uint8Array, text: string): boolean {
  return (
    text.includes(STRAY_BYTE) &&
    text.split(STRAY_BYTE).length > isomorphicDecode(bytes).split(STRAY_BYTE_IN_UTF8).length
  );
}

/** The text of JSON or JSON Lines, which have no comments. A last character that was cut off is left to the reader. */
export function decodeJson(file: string, bytes: Uint8Array): string {
  const text = decodeText(bytes);
  if (hasStrayBytes(bytes, text.slice(0, -1))) throw strayByteError({ file, text }, text.indexOf(STRAY_BYTE));
  return text;
}
