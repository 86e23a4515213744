import { ExternalError, InputError, MidcaError, messageOf } from "../support/errors.js";
import { EXIT_STATUS } from "../support/exit-status.js";
import { afterSeconds } from "../support/timer.js";
import type { Recorder } from "../trace/recorder.js";
import { redact } from "./api-key.js";
import type { Reasoner, ReasonerContext } from "./dialogue.js";
import type { LanguageClient, Prompt } from "./language.js";
import type { Memory } from "./memory.js";

/** What the parts of a chat share. */
export interface Setting<B extends object> {
  readonly memory: Memory<B>;
  readonly recorder: Recorder;
  /** How long one reply or one round may take. */
  readonly seconds: number;
  readonly closed: AbortSignal;
  readonly onFault: (error: MidcaError) => void;
}

/** A signal that aborts when the time is up or the chat closes, and the function that lets go of both. */
export function deadline(
  { seconds, closed }: Pick<Setting<object>, "seconds" | "closed">,
  what: string,
): [AbortSignal, () => void] {
  const controller = new AbortController();
  const close = (): void => controller.abort(closed.reason);
  const timer = afterSeconds(seconds, () =>
    controller.abort(new ExternalError(`${what} took longer than ${seconds} s`)),
  );
  closed.addEventListener("abort", close);
  if (closed.aborted) close();
  const release = (): void => {
    clearTimeout(timer);
    closed.removeEventListener("abort", close);
  };
  return [controller.signal, release];
}

/** Runs one Reasoner's rounds, one at a time. Messages that arrive during a round go, in order, into the next. */
export class ReasonerLoop<B extends object> {
  #running: Promise<void> | undefined;
  #next: Promise<void> | undefined;

  constructor(
    private readonly reasoner: Reasoner<B>,
    private readonly setting: Setting<B>,
    private readonly language?: LanguageClient,
  ) {}

  /** Resolves when a round that has seen all that has been said so far is over. It never rejects. */
  wake(): Promise<void> {
    if (!this.#running) {
      this.#running = this.#round().finally(() => {
        this.#running = undefined;
      });
      return this.#running;
    }
    this.#next ??= this.#running.then(() => {
      this.#next = undefined;
      return this.wake();
    });
    return this.#next;
  }

  async #round(): Promise<void> {
    const { reasoner } = this;
    const { memory, recorder, closed, onFault } = this.setting;
    const heard = memory.history.length;
    const messages = memory.unheardBy(reasoner).map(({ text }) => text);
    if (messages.length === 0 || closed.aborted) return;
    const [signal, release] = deadline(this.setting, "its round");
    const trail = { event: memory.messageEvent };
    const round = (async (): Promise<void> => {
      const conclusion = await reasoner.reason(this.#reasoning(messages, signal, trail));
      // One that comes after its time is up still counts, unless a later round has concluded first.
      if (!closed.aborted) memory.conclude(reasoner, conclusion ?? {}, heard, trail.event);
    })();
    try {
      await Promise.race([
        round,
        new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
      ]);
    } catch (error) {
      if (closed.aborted) return;
      const text = redact(messageOf(error));
      recorder.record({ type: "reasoning", reasoner: reasoner.name, kind: "failure", text }, [trail.event]);
      onFault(
        new MidcaError(
          `the reasoner "${reasoner.name}" failed, and the belief stays as it was: ${text}`,
          error instanceof MidcaError ? error.exitStatus : EXIT_STATUS.badInput,
        ),
      );
    } finally {
      release();
    }
  }

  #reasoning(
    messages: readonly string[],
    signal: AbortSignal,
    trail: { event: number | undefined },
  ): ReasonerContext<B> {
    const { memory, recorder } = this.setting;
    const { belief } = memory;
    const history = memory.history.slice(0, memory.history.findLastIndex(({ speaker }) => speaker === "user") + 1);
    const steps: string[] = [];
    const report = (kind: "thought" | "tool", text: string): void => {
      if (signal.aborted) return;
      steps.push(`${kind}: ${text}`);
      trail.event = recorder.record({ type: "reasoning", reasoner: this.reasoner.name, kind, text: redact(text) }, [
        trail.event,
      ]);
    };
    const promptFor = (instructions: string): Prompt => ({
      system: [
        instructions,
        `What is believed so far: ${JSON.stringify(belief)}`,
        ...(steps.length > 0 ? [`Your steps so far:\n${steps.join("\n")}`] : []),
      ].join("\n\n"),
      history,
      signal,
    });
    const language = (): LanguageClient => {
      if (!this.language) throw new InputError("it needs a language model");
      return this.language;
    };
    return {
      belief,
      history,
      messages,
      signal,
      think: (instructions, tools = {}) => language().think(promptFor(instructions), tools, report),
      extract: (instructions, schema) => language().extract(promptFor(instructions), schema),
      async call(name, tool, input) {
        const result = await tool.run(tool.input.parse(input));
        report("tool", `${name}(${JSON.stringify(input)}) gave ${JSON.stringify(result)}`);
        return result;
      },
    };
  }
}
