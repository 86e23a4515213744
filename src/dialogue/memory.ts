import { isDeepStrictEqual } from "node:util";
import { freeze } from "immer";
import { InputError } from "../support/errors.js";
import type { Recorder } from "../trace/recorder.js";
import { redact } from "./api-key.js";
import type { Conclusion, Dialogue, Reasoner, Utterance } from "./dialogue.js";
import type { Journal } from "./journal.js";

/** An utterance, with its event if it was said in this conversation. */
interface Remark extends Utterance {
  readonly event?: number;
}

/** A Reasoner's words, waiting for the Talker. */
export interface Note {
  readonly text: string;
  readonly causes: readonly (number | undefined)[];
  /** The event of the message that it answers, if it answers one. */
  readonly about?: number;
}

/** The only place where the Talker and the Reasoners meet. */
export class Memory<B extends object> {
  readonly history: Remark[] = [];
  readonly notes: Note[] = [];
  /** How many notes there have been. */
  told = 0;
  /** The latest belief's event, and the user's latest turn's. */
  beliefEvent: number | undefined;
  messageEvent: number | undefined;
  onNote: () => void = () => {};
  #belief: B;
  /** For each Reasoner, how many turns its last conclusion was drawn from. */
  readonly #heard = new Map<string, number>();

  constructor(
    private readonly dialogue: Dialogue<B>,
    private readonly recorder: Recorder,
    private readonly journal?: Journal,
  ) {
    const stored: Record<string, unknown> = {};
    for (const entry of journal?.entries ?? []) {
      if (entry.type === "turn") this.history.push({ speaker: entry.speaker, text: entry.text });
      if (entry.type !== "belief") continue;
      Object.assign(stored, entry.fields);
      this.#heard.set(entry.reasoner, entry.heard);
    }
    this.#belief = this.#checked(stored, journal?.entries.length ? "the remembered belief" : "the first belief");
    this.beliefEvent = recorder.record({
      type: "belief",
      reasoner: "memory",
      fields: this.#belief as Record<string, unknown>,
    });
  }

  get belief(): B {
    return this.#belief;
  }

  heardBy({ name }: Reasoner<B>): number {
    return this.#heard.get(name) ?? 0;
  }

  /** The user's turns that a Reasoner has not yet concluded from. */
  unheardBy(reasoner: Reasoner<B>): Remark[] {
    return this.history.slice(this.heardBy(reasoner)).filter(({ speaker }) => speaker === "user");
  }

  addTurn(
    { speaker, text: said }: Utterance,
    marks: { relayed?: true; broken?: true } = {},
    causes: readonly (number | undefined)[] = [],
  ): Utterance & { event: number } {
    const text = redact(said);
    this.journal?.add({ type: "turn", speaker, text });
    const turn = { speaker, text, event: this.recorder.record({ type: "turn", speaker, text, ...marks }, causes) };
    this.history.push(turn);
    if (speaker === "user") this.messageEvent = turn.event;
    return turn;
  }

  /**
   * Takes in what a Reasoner concluded from the first `heard` turns, unless it has since concluded from more.
   * @throws InputError if the result would not fit the schema, or a field is not the Reasoner's. Nothing changes then.
   */
  conclude(
    reasoner: Reasoner<B>,
    { belief = {}, tell }: Conclusion<B>,
    heard: number,
    cause: number | undefined,
  ): void {
    const { name, owns } = reasoner;
    const offered: Record<string, unknown> = JSON.parse(redact(JSON.stringify(belief)));
    const stray = Object.keys(offered).find((key) => !owns.includes(key as keyof B & string));
    if (stray) throw new InputError(`it wrote "${stray}", which it does not own`);
    if (heard < this.heardBy(reasoner)) {
      this.recorder.record({ type: "belief", reasoner: name, fields: offered, stale: true }, [cause]);
      return;
    }
    const [last, next] = [this.#belief, this.#checked({ ...this.#belief, ...offered }, "its belief")];
    const fields = Object.fromEntries(
      owns.filter((key) => !isDeepStrictEqual(last[key], next[key])).map((key) => [key, next[key]]),
    );
    const changed = Object.keys(fields).length > 0;
    if (changed || heard > this.heardBy(reasoner)) this.journal?.add({ type: "belief", reasoner: name, heard, fields });
    this.#heard.set(name, heard);
    if (changed) {
      this.#belief = next;
      this.beliefEvent = this.recorder.record({ type: "belief", reasoner: name, fields }, [cause]);
    }
    if (tell)
      this.tell(
        tell,
        [changed ? this.beliefEvent : cause],
        this.history.slice(0, heard).findLast(({ speaker }) => speaker === "user")?.event,
      );
  }

  tell(text: string, causes: Note["causes"], about?: number): void {
    this.notes.push({ text: redact(text), causes, about });
    this.told++;
    this.onNote();
  }

  #checked(value: object, what: string): B {
    const result = this.dialogue.schema.safeParse(value);
    if (result.success) return freeze(result.data, true);
    const [{ path, message }] = result.error.issues;
    throw new InputError(`${what} does not fit the schema of ${this.dialogue.name} at "${path.join(".")}": ${message}`);
  }
}
