import { REAL_CLOCK } from "../support/clock.js";
import { InputError, LimitError, MidcaError } from "../support/errors.js";
import { EXIT_STATUS } from "../support/exit-status.js";
import { guard } from "../support/plug-in.js";
import type { Recorder } from "../trace/recorder.js";
import type { Chat, ChatModel, ChatOptions } from "./chat.js";
import { DEFAULT_TIMEOUT_SECONDS } from "./defaults.js";
import type { Dialogue, Utterance } from "./dialogue.js";
import { Journal } from "./journal.js";
import { LanguageClient } from "./language.js";
import { Memory } from "./memory.js";
import { ReasonerLoop, type Setting } from "./reasoner-loop.js";
import { SerialQueue } from "./serial-queue.js";
import type { Sdk } from "./servers.js";
import { Talker } from "./talker.js";
import { WaitArbiter } from "./wait-arbiter.js";

const MAX_MESSAGE_CHARACTERS = 20_000;

/** Work that goes on between messages. */
export interface Background<B extends object> {
  start(setting: Setting<B>): void;
  settled(): Promise<void>;
  stop(): Promise<void>;
}

/** Coordinates a Talker and its Reasoners. */
export class Conversation<B extends object> implements Chat<B> {
  readonly #closing = new AbortController();
  readonly #setting: Setting<B>;
  readonly #journal: Journal | undefined;
  readonly #talker: Talker<B>;
  readonly #loops: readonly ReasonerLoop<B>[];
  readonly #arbiter: WaitArbiter | undefined;
  /** The events of the messages that are waiting for the floor. */
  readonly #unanswered = new Set<number | undefined>();
  /** The Talker does one thing at a time. */
  readonly #floor = new SerialQueue();
  #reasoned: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly dialogue: Dialogue<B>,
    private readonly options: ChatOptions,
    recorder: Recorder,
    sdk: Sdk | undefined,
    private readonly background?: Background<B>,
  ) {
    const {
      talker,
      reasoner = talker,
      timeout: seconds = DEFAULT_TIMEOUT_SECONDS,
      onText = () => {},
      onTurnEnd = () => {},
    } = options;
    const onFault = options.onFault ?? ((error: MidcaError): void => console.error(error.message));
    const languageOf = (model: ChatModel | undefined): LanguageClient | undefined =>
      sdk && model && new LanguageClient(sdk, model, options.maxTokens);
    const [talking, reasoning] = [talker, reasoner].map(languageOf);
    this.#journal =
      options.memory === undefined
        ? undefined
        : new Journal(options.memory, dialogue.name, (message) => onFault(new MidcaError(message, EXIT_STATUS.done)));
    const memory = new Memory(dialogue, recorder, this.#journal);
    this.#setting = { memory, recorder, seconds, onFault, closed: this.#closing.signal };
    this.#talker = new Talker(dialogue, this.#setting, { onText, onTurnEnd }, talking);
    this.#loops = dialogue.reasoners.map((each) => new ReasonerLoop(each, this.#setting, reasoning));
    this.#arbiter = options.wait === "arbiter" ? new WaitArbiter(recorder, seconds, this.#journal) : undefined;
    memory.onNote = () => this.#inTurn(() => this.#unattended(async () => this.#talker.relay(this.#unanswered)));
    background?.start(this.#setting);
  }

  get belief(): B {
    return this.#setting.memory.belief;
  }

  get history(): readonly Utterance[] {
    return this.#setting.memory.history.map(({ speaker, text }) => ({ speaker, text }));
  }

  async say(text: string): Promise<string> {
    const { memory, recorder, closed } = this.#setting;
    if (closed.aborted) throw closed.reason;
    if (!text.trim()) throw new InputError("a message must have some text");
    if (text.length > MAX_MESSAGE_CHARACTERS)
      throw new LimitError(`a message may have at most ${MAX_MESSAGE_CHARACTERS.toLocaleString("en")} characters`);
    if (!this.background) recorder.cycle++;
    const message = memory.addTurn({ speaker: "user", text });
    const { belief, told } = memory;
    const { name, situation } = this.dialogue;
    const started = REAL_CLOCK.now();
    const kind =
      this.#arbiter &&
      guard(
        `situation() of ${name}`,
        () =>
          situation?.(belief, text) ??
          `${this.#wantsToWait(text) ? "waiting" : "talking"}, ${text.includes("?") ? "asked" : "told"}`,
      );
    const reason = this.#reasonToWait(message, kind);
    // The Talker's request goes out first, which matters where both share one server.
    const reasoned = new Promise((resolve) => setImmediate(resolve)).then(() =>
      Promise.all(this.#loops.map((loop) => loop.wake())),
    );
    const learn = (): void => {
      const snap = memory.told > told || (memory.belief !== belief && this.#wantsToWait(text));
      if (kind && !closed.aborted)
        this.#arbiter?.learn({ type: "lesson", situation: kind, snap, milliseconds: REAL_CLOCK.now() - started });
    };
    this.#reasoned = Promise.all([this.#reasoned, this.#unattended(() => reasoned.then(learn))]).then(() => {});
    this.#unanswered.add(message.event);
    const answer = async (): Promise<string> => {
      this.#unanswered.delete(message.event);
      if (!reason) return this.#talker.answer(message);
      await reasoned;
      if (closed.aborted) throw closed.reason;
      const wait = recorder.record(
        { type: "wait", reason: reason.text, milliseconds: Math.round(REAL_CLOCK.now() - started) },
        [reason.cause, message.event],
      );
      const relayed = this.#talker
        .relay(this.#unanswered, wait)
        .flatMap(({ text: said, about }) => (about === message.event ? said : []));
      return relayed.length > 0 ? relayed.join("\n") : this.#talker.answer(message, wait);
    };
    return (await this.#inTurn(answer)) ?? "";
  }

  async settled(): Promise<void> {
    for (let seen: number | undefined; seen !== this.#floor.added; ) {
      seen = this.#floor.added;
      await this.#reasoned;
      await this.background?.settled();
      await this.#floor.idle();
    }
  }

  async close(): Promise<void> {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort(new InputError("the chat is closed"));
    await this.background?.stop();
    await this.settled();
    this.#journal?.close();
  }

  #wantsToWait(text: string): boolean {
    return guard(`waits() of ${this.dialogue.name}`, () => this.dialogue.waits(this.belief, text));
  }

  #reasonToWait(
    message: Utterance & { event: number },
    situation: string | undefined,
  ): { text: string; cause?: number } | undefined {
    const { wait = "belief", talker } = this.options;
    if (!talker) return { text: "it has no language model of its own" };
    if (wait === "always") return { text: "it always does" };
    if (wait === "belief")
      return this.#wantsToWait(message.text)
        ? { text: "the belief calls for it", cause: this.#setting.memory.beliefEvent }
        : undefined;
    const cause = situation === undefined ? undefined : this.#arbiter?.decide(situation, message.event);
    return cause === undefined ? undefined : { text: "the arbiter expects a snap judgement", cause };
  }

  #inTurn<T>(speak: () => T | Promise<T>): Promise<T | undefined> {
    return this.#floor.add(() => (this.#closing.signal.aborted ? undefined : speak()));
  }

  /** Does work that no caller waits for, so its failure goes to `onFault`. */
  #unattended(work: () => Promise<unknown>): Promise<unknown> {
    return work().catch((error: unknown) =>
      this.#setting.onFault(error instanceof MidcaError ? error : new MidcaError(String(error), EXIT_STATUS.badInput)),
    );
  }
}
