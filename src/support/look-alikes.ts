/** A character that word processors and language models put in place of a plain one. */
interface LookAlike {
  readonly at: number;
  /** What it stands for. */
  readonly plain: string;
  /** Its name, and the cure. */
  readonly message: string;
}

const KINDS: readonly (readonly [pattern: RegExp, plain: string, name: string, cure: string])[] = [
  [/[\u2010-\u2015\u2212\uFE63\uFF0D]/, "-", "a typographic dash", 'write "-" instead'],
  [/[\u00A0\u202F]/, " ", "a non-breaking space", "write a plain space instead"],
  [/[\u2000-\u200A\u205F\u3000]/, " ", "a typographic space", "write a plain space instead"],
  [/[\u00AD\u200B\u200E\u200F\u2060]/, "", "an invisible character", "delete it"],
];

const ANY = KINDS.map(([{ source }]) => source).join("|");

/** Those in a text, but for any within what `skipped` matches. */
export function* lookAlikesIn(text: string, skipped: RegExp): Generator<LookAlike> {
  for (const { 1: found, index } of text.matchAll(new RegExp(`(?:${skipped.source})|(${ANY})`, "g"))) {
    const kind = found && KINDS.find(([pattern]) => pattern.test(found));
    if (!kind) continue;
    const [, plain, name, cure] = kind;
    const code = found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    yield { at: index, plain, message: `this is ${name} (U+${code}); ${cure}` };
  }
}
