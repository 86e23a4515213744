import type { LanguageModel, ModelMessage } from "ai";
import { jsonrepair } from "jsonrepair";
import type * as z from "zod";
import { ExternalError, InputError, LimitError, MidcaError, messageOf, printable } from "../support/errors.js";
import { redact } from "./api-key.js";
import type { ChatModel } from "./chat.js";
import { DEFAULT_MAX_TOKENS } from "./defaults.js";
import type { Tool, Utterance } from "./dialogue.js";
import { refusalIn } from "./refusal.js";
import { adapted, type Sdk } from "./servers.js";

const MAX_HISTORY_CHARACTERS = 24_000;
const MAX_STEPS = 4;
const TRIES_FOR_JSON = 2;
const QUOTED_CHARACTERS = 300;
const FIRST_FAILING_STATUS = 300;

export interface Prompt {
  readonly system: string;
  /** It ends with the user's turn. */
  readonly history: readonly Utterance[];
  readonly signal: AbortSignal;
}

/** The JSON object in a reply that has a code fence or other words around it, or that is written loosely. */
function jsonIn(text: string): unknown {
  return JSON.parse(jsonrepair(text.match(/\{.*\}/s)?.[0] ?? text));
}

/** The SDK takes out what a model thinks aloud only if that has an end. Thoughts that are cut off are still of use to a round. */
function finished(text: string): string {
  return text.replace(/<think>.*/s, "").trim();
}

/** Some servers insist that the user speaks first, and that the two take turns. */
function messagesOf(history: readonly Utterance[]): ModelMessage[] {
  const messages: { role: "user" | "assistant"; content: string }[] = [];
  for (const { speaker, text } of history) {
    const role = speaker === "user" ? "user" : "assistant";
    const last = messages.at(-1);
    if (last?.role === role) last.content += `\n\n${text}`;
    else if (last || role === "user") messages.push({ role, content: text });
  }
  return messages;
}

/** A language model, with its failures put into words and a history that is cut to fit its context. */
export class LanguageClient {
  #room = MAX_HISTORY_CHARACTERS;
  readonly #adapted: LanguageModel;

  constructor(
    private readonly sdk: Sdk,
    private readonly model: ChatModel,
    private readonly maxTokens: number = DEFAULT_MAX_TOKENS,
  ) {
    if (typeof model !== "object") throw new InputError("a model must be an AI SDK model, not its name");
    this.#adapted = adapted(sdk, model);
  }

  /** Streams a reply. It throws if the stream breaks or runs out of tokens, after all that did arrive has been passed on. */
  stream(prompt: Prompt, onText: (text: string) => void): Promise<void> {
    return this.#ask(prompt, async (request) => {
      let hasSpoken = false;
      for await (const part of this.sdk.streamText({ ...request, onError: () => {} }).fullStream) {
        hasSpoken ||= part.type === "text-delta";
        if (part.type === "text-delta") onText(part.text);
        // What has been said cannot be taken back, so the call is not made again with less history.
        else if (part.type === "error") throw hasSpoken ? new Error(refusalIn(this.sdk, part.error).words) : part.error;
        else if (part.type === "finish" && part.finishReason === "length") throw this.#cutOff();
        else if (part.type === "finish" && !["error", "other"].includes(part.finishReason)) return;
      }
      throw new Error("its reply broke off");
    });
  }

  /** Lets the model think and call tools for a few steps, each of which it reports. */
  think(
    prompt: Prompt,
    tools: Readonly<Record<string, Tool>>,
    report: (kind: "thought" | "tool", text: string) => void,
  ): Promise<string> {
    const declared = Object.entries(tools).map(([name, { description, input, run }]) => [
      name,
      this.sdk.tool({ description, inputSchema: input, execute: async (value) => run(value) }),
    ]);
    return this.#ask(prompt, async (request) => {
      const { text } = await this.sdk.generateText({
        ...request,
        tools: Object.assign(Object.create(null), Object.fromEntries(declared)),
        stopWhen: this.sdk.stepCountIs(MAX_STEPS),
        onStepFinish({ content }) {
          for (const part of content) {
            if (part.type === "text" && finished(part.text)) report("thought", finished(part.text));
            if (part.type === "tool-result")
              report("tool", `${part.toolName}(${JSON.stringify(part.input)}) gave ${JSON.stringify(part.output)}`);
            if (part.type === "tool-error")
              report("tool", `${part.toolName} was not run, or failed: ${messageOf(part.error)}`);
          }
        },
      });
      return finished(text);
    });
  }

  /** Has the model fill in a schema. It is told what was wrong with its answer, and gets one more try. */
  async extract<T>(prompt: Prompt, schema: z.ZodType<T>): Promise<T> {
    const described = JSON.stringify(await this.sdk.asSchema(schema).jsonSchema);
    let fault = "";
    for (let tries = 0; tries < TRIES_FOR_JSON; tries++) {
      const system = `${prompt.system}\n\nAnswer with one JSON object and nothing else. Its schema: ${described}${fault && `\nYour last answer was refused: ${fault}`}`;
      const text = await this.#ask({ ...prompt, system }, (request) => this.#json(request, schema));
      try {
        const result = schema.safeParse(jsonIn(text));
        if (result.success) return result.data;
        fault = `"${result.error.issues[0].path.join(".")}" is wrong (${result.error.issues[0].message})`;
      } catch {
        fault = "it is not JSON";
      }
    }
    throw new ExternalError(`the model ${this.model.modelId} gave no usable answer: ${fault}`);
  }

  async #json<T>(request: SdkRequest, schema: z.ZodType<T>): Promise<string> {
    const { generateText, NoObjectGeneratedError, Output } = this.sdk;
    const { text = "", finishReason } = await generateText({
      ...request,
      temperature: 0,
      output: Output.object({ schema }),
    }).catch((error: unknown) => {
      if (NoObjectGeneratedError.isInstance(error)) return error;
      throw error;
    });
    if (finishReason === "length") throw this.#cutOff();
    return text;
  }

  #cutOff(): LimitError {
    return new LimitError(
      `the reply of ${this.model.modelId} was cut off for its length; --max-tokens allows more than the present ${this.maxTokens}`,
    );
  }

  /** Makes a call with the latest turns that fit, and with half of those each time that the server finds them too long. */
  async #ask<T>({ system, history, signal }: Prompt, call: (request: SdkRequest) => Promise<T>): Promise<T> {
    for (;;) {
      let [from, size] = [history.length - 1, history.at(-1)?.text.length ?? 0];
      while (from > 0 && size + history[from - 1].text.length <= this.#room) size += history[--from].text.length;
      try {
        return await call({
          model: this.#adapted,
          system,
          messages: messagesOf(history.slice(from)),
          abortSignal: signal,
          maxOutputTokens: this.maxTokens,
        });
      } catch (error) {
        const { status, words, isTooLong } = refusalIn(this.sdk, error);
        if (signal.aborted) throw signal.reason;
        if (error instanceof MidcaError) throw error;
        const quoted = printable(redact(words).slice(0, QUOTED_CHARACTERS));
        if (isTooLong && from === history.length - 1)
          throw new LimitError(`the last message alone is too long for the model ${this.model.modelId}: ${quoted}`);
        if (!isTooLong)
          throw new ExternalError(
            `the model ${this.model.modelId} failed${status && status >= FIRST_FAILING_STATUS ? ` with HTTP ${status}` : ""}: ${quoted}`,
          );
        this.#room = size / 2;
      }
    }
  }
}

interface SdkRequest {
  readonly model: LanguageModel;
  readonly system: string;
  readonly messages: ModelMessage[];
  readonly abortSignal: AbortSignal;
  readonly maxOutputTokens: number;
}
