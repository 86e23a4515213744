import type { TraceEvent } from "../trace/events.js";
import type { Phase } from "../trace/phases.js";
import { lineOf } from "./line-file.js";

const FIRST_SIZE = 1 << 17;
const MOST_BYTES_PER_CHARACTER = 3;
const MOST_DIGITS = 16;
const [ZERO, COMMA] = Buffer.from("0,");
const [ID, CYCLE, CAUSES, END] = ['{"id":', ',"cycle":', ',"causes":[', "}\n"].map((text) => Buffer.from(text));

/**
 * The bytes of some events' lines. Nine events in ten are mental ones, and most of those differ only in their numbers.
 * Making strings of them took a quarter of a cycle's time, so they are written in place.
 */
export class LineBuffer {
  length = 0;
  #bytes = Buffer.allocUnsafe(FIRST_SIZE);
  /** By action, the part of a mental event's line that is always the same. */
  readonly #middles = new Map<string, { readonly phase: Phase; readonly bytes: Buffer }>();

  get content(): Buffer {
    return this.#bytes.subarray(0, this.length);
  }

  add(event: TraceEvent): void {
    if (event.type !== "mental") {
      this.#text(lineOf(event));
      return;
    }
    const { id, cycle, causes, changes, world, memory } = event;
    this.#copy(ID);
    this.#number(id);
    this.#copy(CYCLE);
    this.#number(cycle);
    this.#copy(CAUSES);
    for (let i = 0; i < causes.length; i++) {
      if (i > 0) this.#bytes[this.length++] = COMMA;
      this.#number(causes[i]);
    }
    this.#copy(this.#middleOf(event));
    if (changes || world || memory) this.#fields({ changes, world, memory });
    this.#copy(END);
  }

  #middleOf({ phase, action }: TraceEvent<"mental">): Buffer {
    const known = this.#middles.get(action);
    if (known?.phase === phase) return known.bytes;
    const bytes = Buffer.from(`],${JSON.stringify({ type: "mental", phase, action }).slice(1, -1)}`);
    this.#middles.set(action, { phase, bytes });
    return bytes;
  }

  /** An object's fields, with a comma in place of its opening brace and without its closing one. */
  #fields(fields: object): void {
    const start = this.length;
    this.#text(JSON.stringify(fields));
    this.#bytes[start] = COMMA;
    this.length--;
  }

  #reserve(more: number): void {
    if (this.length + more > this.#bytes.length) this.#bytes = Buffer.concat([this.content], 2 * (this.length + more));
  }

  #text(text: string): void {
    this.#reserve(MOST_BYTES_PER_CHARACTER * text.length);
    this.length += this.#bytes.write(text, this.length);
  }

  #copy(source: Buffer): void {
    this.#reserve(source.length);
    this.#bytes.set(source, this.length);
    this.length += source.length;
  }

  /** It leaves room for a comma. */
  #number(whole: number): void {
    this.#reserve(MOST_DIGITS + 1);
    let end = this.length + 1;
    for (let power = 10; power <= whole; power *= 10) end++;
    for (let at = end, rest = whole; at > this.length; rest = Math.floor(rest / 10))
      this.#bytes[--at] = ZERO + (rest % 10);
    this.length = end;
  }
}
