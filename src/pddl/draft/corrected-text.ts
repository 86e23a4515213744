import { type Diagnostic, diagnose, type Source } from "../../support/errors.js";
import { strayByteError, strayByteIn } from "../../support/stray-bytes.js";
import { COMMENT, headOf, type List, Report, readSexprs } from "../sexpr.js";
import { arranged, type Splice, spliced } from "../splice.js";

/** A text under correction, which knows where each of its characters stood in the author's file. */
export class CorrectedText {
  readonly notes: Diagnostic[] = [];
  #text: string;
  /** The splices of each round, latest first. */
  readonly #rounds: (readonly Splice[])[] = [];

  constructor(private readonly original: Source) {
    this.#text = original.text;
  }

  get text(): string {
    return this.#text;
  }

  get source(): Source {
    return { file: this.original.file, text: this.#text };
  }

  /** Its parentheses must balance by now, and the prose around it be gone. */
  get definition(): List {
    const stray = strayByteIn(this.#text, COMMENT);
    if (stray !== undefined) throw strayByteError(this.original, this.#rounds.reduce(placeBefore, stray));
    return readSexprs(new Report(this.source)).find((item) => headOf(item) === "define") as List;
  }

  note(at: number, message: string): void {
    this.notes.push(diagnose(this.original, this.#rounds.reduce(placeBefore, at), message, "warning"));
  }

  correct(splices: readonly Splice[]): void {
    this.#rounds.unshift(arranged(this.#text, splices));
    this.#text = spliced(this.#text, splices);
  }
}

function placeBefore(at: number, round: readonly Splice[]): number {
  let shift = 0;
  for (const {
    from,
    to,
    text: { length },
  } of round) {
    if (at < from + shift) break;
    if (at < from + shift + length) return from;
    shift += length - (to - from);
  }
  return at - shift;
}
