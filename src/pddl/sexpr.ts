import { type Diagnostic, diagnose, formatDiagnostic, InputError, LimitError, type Source } from "../support/errors.js";
import { interned } from "../support/intern.js";
import { lookAlikesIn } from "../support/look-alikes.js";
import { refuseStrayBytes } from "../support/stray-bytes.js";
import { parse } from "./grammar.js";

const MAX_DEPTH = 200;
const MAX_DIAGNOSTICS = 50;
/** The most characters of a word that a message quotes. */
const QUOTE_WIDTH = 60;

export const COMMENT: RegExp = /;[^\r\n]*/;

/** Where a look-alike does no harm: in a comment, or as one of the spaces that the grammar takes. */
export const HARMLESS: RegExp = /;[^\r\n]*|[\u00A0\u200B]/;

interface Word {
  readonly at: number;
  readonly word: string;
}

export interface List {
  readonly at: number;
  /** The offset after its `)`, or -1 if it was never closed. */
  readonly end: number;
  readonly items: readonly Sexpr[];
}

export type Sexpr = Word | List;

export function isList(node: Sexpr | undefined): node is List {
  return node !== undefined && "items" in node;
}

export function wordOf(node: Sexpr | undefined): string | undefined {
  return node !== undefined && "word" in node ? node.word : undefined;
}

export function headOf(node: Sexpr | undefined): string | undefined {
  return isList(node) ? wordOf(node.items[0]) : undefined;
}

/** How a node is named after "found". */
export function describe(node: Sexpr | undefined): string {
  if (node === undefined) return "nothing";
  if (!isList(node)) return `"${node.word.slice(0, QUOTE_WIDTH)}"`;
  return node.items.length === 0 ? '"()"' : `"(${headOf(node)?.slice(0, QUOTE_WIDTH) ?? "(...)"} ...)"`;
}

/** Gathers a file's errors and warnings, so that the user gets them in one go. */
export class Report {
  readonly #errors: Diagnostic[] = [];
  readonly warnings: Diagnostic[] = [];

  constructor(readonly source: Source) {}

  error(node: { at: number }, message: string): undefined {
    const last = this.#errors.length + 1 === MAX_DIAGNOSTICS;
    this.#errors.push(
      diagnose(this.source, node.at, last ? `${message} (stopping after ${MAX_DIAGNOSTICS} errors)` : message),
    );
    if (last) this.finish();
  }

  /** An error after which reading on would only mislead. */
  fatal(node: { at: number }, message: string): never {
    this.error(node, message);
    throw new InputError(this.#explained());
  }

  warn(node: { at: number }, message: string): void {
    if (this.warnings.length < MAX_DIAGNOSTICS) this.warnings.push(diagnose(this.source, node.at, message, "warning"));
  }

  /** Throws the errors, in the order of the file, if there were any. */
  finish(): void {
    if (this.#errors.length > 0) throw new InputError(this.#explained());
  }

  /** A look-alike is a valid part of a name, so it is blamed only when something is wrong. It then speaks for its line. */
  #explained(): Diagnostic[] {
    const causes: Diagnostic[] = [];
    for (const { at, message } of lookAlikesIn(this.source.text, HARMLESS))
      if (causes.push(diagnose(this.source, at, message)) === MAX_DIAGNOSTICS) break;
    const others = this.#errors.filter(({ line }) => !causes.some((cause) => cause.line === line));
    return [...causes, ...others].sort((a, b) => a.line - b.line || a.column - b.column).slice(0, MAX_DIAGNOSTICS);
  }
}

/** The top-level items of a file whose parentheses balance. */
export function readSexprs(report: Report): Sexpr[] {
  refuseStrayBytes(report.source, COMMENT);
  const items: Sexpr[] = parse(report.source.text, {
    maxDepth: MAX_DEPTH,
    nameOf: (word: string): string => interned(word.toLowerCase()),
    tooDeep(at: number): never {
      throw new LimitError(
        formatDiagnostic(diagnose(report.source, at, `nesting is deeper than the limit of ${MAX_DEPTH}`)),
      );
    },
  });
  const stray = items.find((item) => wordOf(item) === ")");
  if (stray) {
    const first = items.find(isList);
    const closed = first && headOf(first) === "define" ? closedEarly(first) : undefined;
    if (closed)
      report.fatal(
        { at: closed.end - 1 },
        `this ")" ends ${describe(closed)} early; there is one ")" too many at or before it`,
      );
    const early =
      first && headOf(first) === "define" && items[items.indexOf(first) + 1] !== stray && first.at < stray.at;
    if (early)
      report.fatal(
        { at: first.end - 1 },
        'this ")" ends the definition early; there is one ")" too many at or before it',
      );
    report.fatal(stray, 'this ")" closes nothing');
  }
  const last = items.at(-1);
  if (isList(last) && last.end < 0) {
    const culprit = swallower(last, 0) ?? innermostOpen(last);
    report.fatal(culprit, `${describe(culprit)} opens here and is never closed: a ")" is missing`);
  }
  return items;
}

/** The first list that is followed by what belongs inside it: a part of an action's field, or of a section. */
function closedEarly({ items }: List): List | undefined {
  for (const [i, section] of items.entries()) {
    if (i < 2 || !isList(section)) continue;
    const parts = /(action|method)$/.test(headOf(section) ?? "") ? section.items : [];
    const field = parts.find((part, j): part is List => isList(part) && isList(parts[j + 1]));
    if (field) return field;
    if (items[i + 1] && !headOf(items[i + 1])?.startsWith(":")) return section;
  }
  return undefined;
}

/** Sections and an operator's fields have fixed depths. The list that holds one too deep is the one left open. */
function swallower(list: List, depth: number): List | undefined {
  for (const item of list.items) {
    if (depth > 1 && wordOf(item)?.startsWith(":")) return list;
    if (!isList(item)) continue;
    if (depth > 0 && headOf(item)?.startsWith(":")) return list;
    const found = swallower(item, depth + 1);
    if (found) return found;
  }
  return undefined;
}

function innermostOpen(list: List): List {
  const last = list.items.at(-1);
  return isList(last) && last.end < 0 ? innermostOpen(last) : list;
}
