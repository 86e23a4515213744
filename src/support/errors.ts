import { distance } from "fastest-levenshtein";
import { EXIT_STATUS } from "./exit-status.js";
import { plural } from "./prose.js";

/** A longer name gets no suggestion, since edit distance takes quadratic time. */
const MAX_NAME_LENGTH = 200;

/** The text of a file, with the name to show in messages. */
export interface Source {
  readonly file: string;
  readonly text: string;
}

/** An error or a warning about one place in a file. Lines and columns count from 1. */
export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
  /** The source line, and a caret under the place. */
  readonly excerpt: string;
}

/** The base of every error that a user can cause. `exitStatus` is what the command exits with. */
export class MidcaError extends Error {
  constructor(
    message: string,
    readonly exitStatus: number,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = new.target.name;
  }
}

/** A file, an option or a user's module is wrong. */
export class InputError extends MidcaError {
  readonly diagnostics: readonly Diagnostic[];

  constructor(problem: string | readonly Diagnostic[], options?: ErrorOptions) {
    super(
      typeof problem === "string" ? problem : problem.map(formatDiagnostic).join("\n"),
      EXIT_STATUS.badInput,
      options,
    );
    this.diagnostics = typeof problem === "string" ? [] : problem;
  }
}

/** A stated limit was reached. */
export class LimitError extends MidcaError {
  constructor(message: string) {
    super(message, EXIT_STATUS.limit);
  }
}

/** An outside program or service failed. */
export class ExternalError extends MidcaError {
  constructor(message: string, options?: ErrorOptions) {
    super(message, EXIT_STATUS.external, options);
  }
}

export function errorFor(exitStatus: number, message: string, options: ErrorOptions): MidcaError {
  if (exitStatus === EXIT_STATUS.limit) return new LimitError(message);
  return exitStatus === EXIT_STATUS.external ? new ExternalError(message, options) : new InputError(message, options);
}

const EXCERPT_WIDTH = 100;

export function diagnose(
  source: Source,
  offset: number,
  message: string,
  severity: Diagnostic["severity"] = "error",
): Diagnostic {
  const { text, file } = source;
  let line = 1;
  let start = 0;
  for (let i = 0; i < offset; i++) {
    if (text[i] === "\n" || (text[i] === "\r" && text[i + 1] !== "\n")) {
      line++;
      start = i + 1;
    }
  }
  const from = offset - start > EXCERPT_WIDTH - 20 ? offset - EXCERPT_WIDTH / 2 : start;
  const shown = printable(text.slice(from, from + EXCERPT_WIDTH).split(/[\r\n]/)[0]);
  const excerpt = `  ${shown}\n  ${" ".repeat(offset - from)}^`;
  return { severity, file, line, column: offset - start + 1, message: printable(message), excerpt };
}

/** Keeps a file's control characters away from the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

export function formatDiagnostic({ file, line, column, severity, message, excerpt }: Diagnostic): string {
  return `${file}:${line}:${column}: ${severity === "warning" ? "warning: " : ""}${message}\n${excerpt}`;
}

/** The edit distance between two names. Case and punctuation are ignored, and swapping two letters is one edit. */
function typosBetween(first: string, second: string): number {
  const [a, b] = [first, second].map((name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
  const at = a.split("").findIndex((letter, i) => letter !== b[i]);
  const swapped = at < 0 ? a : a.slice(0, at) + a.charAt(at + 1) + a[at] + a.slice(at + 2);
  const typos = Math.min(distance(a, b), 1 + distance(swapped, b));
  const shortest = Math.min(a.length, b.length);
  // One letter in place of another makes a short word a different word.
  const allowed =
    shortest < 4 ? Number(shortest > 1 && (a.length !== b.length || swapped === b)) : shortest < 9 ? 1 : 2;
  return typos <= allowed ? typos : Number.POSITIVE_INFINITY;
}

/** The message for a predicate, function or action that is given the wrong number of arguments. */
export function wrongArity(name: string, arity: number, count: number): string {
  return `"${name}" takes ${plural(arity, "argument")}, not ${count}`;
}

/** A suffix for a message about an unknown name; empty when nothing is close. */
export function didYouMean(name: string, known: Iterable<string>): string {
  let [best, fewest] = ["", Number.POSITIVE_INFINITY];
  for (const each of name.length > MAX_NAME_LENGTH ? [] : known) {
    const typos = Math.abs(each.length - name.length) > 4 ? fewest : typosBetween(name, each);
    if (typos < fewest) [best, fewest] = [each, typos];
  }
  return best && `; did you mean "${best}"?`;
}

export function unknownName(owner: string, what: string, name: string, known: readonly string[]): InputError {
  return new InputError(
    `${owner} has no ${what} "${name}"${didYouMean(name, known) || `; it has: ${known.join(", ") || "none"}`}`,
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An error in one line. Of a program's output that it quotes, that keeps the line most likely to name the cause. */
export function gistOf(error: unknown): string {
  const [first, ...output] = messageOf(error).split("\n");
  return [first, output.findLast((line) => /error|cannot|could not|no space/i.test(line)) ?? output.at(-1)]
    .join(" ")
    .trim();
}
