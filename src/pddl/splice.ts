import { isList, type List, type Sexpr } from "./sexpr.js";

/** A stretch of a text, and what takes its place. */
export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** Writes an item that starts at this column. */
export type Laid = (indent: number) => string;

export function endOf(node: Sexpr): number {
  return isList(node) ? node.end : node.at + node.word.length;
}

export function insertion(at: number, text: string): Splice {
  return { from: at, to: at, text };
}

export function replacement(node: Sexpr, text: string): Splice {
  return { from: node.at, to: endOf(node), text };
}

/** What stands before a place on its line. */
export function lineBefore(text: string, at: number): string {
  let start = at;
  while (start > 0 && !"\r\n".includes(text[start - 1])) start--;
  return text.slice(start, at);
}

function lineAfter(text: string, at: number): string {
  const rest = /[^\r\n]*/y;
  rest.lastIndex = at;
  return rest.exec(text)?.[0] ?? "";
}

/** Takes a stretch out with the space that it leaves, and its line if nothing else is there. Comments stay. */
export function removal(text: string, from: number, to: number): Splice {
  const [before, after] = [lineBefore(text, from), lineAfter(text, to)];
  if (before.trim()) return { from: from - (before.length - before.trimEnd().length), to, text: "" };
  const earlier = text.slice(0, from).trimEnd().length;
  if (after.startsWith(")") && !lineBefore(text, earlier).includes(";")) return { from: earlier, to, text: "" };
  if (after.trim()) return { from, to: to + after.length - after.trimStart().length, text: "" };
  const end = to + after.length;
  return {
    from: from - before.length,
    to: Math.min(text.length, end + (text.startsWith("\r\n", end) ? 2 : 1)),
    text: "",
  };
}

const LINE_WIDTH = 110;

/** Adds items at the end of a list, as its author laid out the others: on the same line, or each on its own. */
export function appending(text: string, list: List, items: readonly Laid[]): Splice {
  const last = list.items[list.items.length - 1];
  const [first = last] = list.items.slice(1);
  const end = endOf(last);
  const leader = list.items.findLast((item) => item !== list.items[0] && !lineBefore(text, item.at).trim());
  const indent = leader ? lineBefore(text, leader.at) : lineBefore(text, first.at).replace(/\S/g, " ");
  const flat = items.map((item) => ` ${item(0)}`).join("");
  const fits = !flat.includes("\n") && lineBefore(text, end).length + flat.length <= LINE_WIDTH;
  if (leader !== last && fits) return insertion(end, flat);
  const after = lineAfter(text, end);
  // A comment stays beside the item that it is about.
  if (isList(last) && leader === last && /^[\s)]*\)\s*;/.test(after))
    return insertion(last.at, items.map((item) => `${item(indent.length)}\n${indent}`).join(""));
  const at = after.trimStart().startsWith(";") ? end + after.length : end;
  return insertion(at, items.map((item) => `\n${indent}${item(indent.length)}`).join(""));
}

/** In order, each cut back to where the one before it ends, and with the line ends that the text has. */
export function arranged(text: string, splices: readonly Splice[]): Splice[] {
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  let reached = 0;
  return splices
    .toSorted((a, b) => a.from - b.from || a.to - b.to)
    .map((splice) => {
      const from = Math.max(splice.from, reached);
      reached = Math.max(from, splice.to);
      return { from, to: reached, text: splice.text.replace(/\r?\n/g, lineEnd) };
    });
}

export function spliced(text: string, splices: readonly Splice[]): string {
  let [whole, reached] = ["", 0];
  for (const { from, to, text: inserted } of arranged(text, splices)) {
    whole += text.slice(reached, from) + inserted;
    reached = to;
  }
  return whole + text.slice(reached);
}
