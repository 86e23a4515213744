import type { Repair } from "./records.js";

/** The words and lists at the top level of some PDDL text. */
function itemsOf(text: string): string[] {
  const items: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of text.matchAll(/[()]|[^\s()]+/g)) {
    if (depth === 0) start = index;
    depth += Number(token === "(") - Number(token === ")");
    if (depth === 0) items.push(text.slice(start, index + token.length));
  }
  return items;
}

/** Each single effect, behind its quantifiers and conditions. An edit and a change need not group effects alike. */
function singleEffects(text: string): string[] {
  return itemsOf(text).flatMap((effect) => {
    const [head, ...rest] = itemsOf(effect.slice(1, -1));
    if (head === "and") return singleEffects(rest.join(" "));
    if (head !== "when" && head !== "forall") return effect;
    return singleEffects(rest[1] ?? "").map((each) => `${head} ${rest[0]} ${each}`);
  });
}

/** What a phrase such as `no effect (p)` or `add precondition (q)` does, in pieces that can be compared. */
function piecesOf(phrase: string): string[] {
  const [, verb, part, timed = ""] =
    phrase.match(/^(add |remove |no |make the )?(?:pre)?(condition|effect|duration) (.*)$/s) ?? [];
  const sign = verb === "remove " || verb === "no " ? "-" : "+";
  const text = timed.replace(/^\((?:at start|over all|at end) (\(.*)\)$/s, "$1");
  return (part === "effect" ? singleEffects(text) : itemsOf(text)).map((each) => `${sign}${part} ${each}`);
}

/** A test of whether an edit has a share in a repair's `change`. */
export function isPartOf(change: string): (edit: string) => boolean {
  const changed = new Set(change.split("; ").flatMap(piecesOf));
  return (edit) => piecesOf(edit).some((piece) => changed.has(piece));
}

/**
 * The edits that a repair made, without those that it only kept from earlier repairs. There are none if it just took
 * back an earlier guess, or had no evidence. Where the trace does not say, they are worked out from the repair's `change`.
 */
export function newEditsOf({ edits, change }: Repair): Repair["edits"] {
  const isChanged = isPartOf(change);
  return edits.filter(({ isNew, text }) => isNew ?? isChanged(text));
}
