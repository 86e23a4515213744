// Servers that call themselves OpenAI-compatible differ in what they take.

import type { LanguageModel, LanguageModelMiddleware } from "ai";
import type { ChatModel } from "./chat.js";
import { refusalIn } from "./refusal.js";

export type Sdk = typeof import("ai");

type Settings = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0]["params"];

/** The server does take tools, but the model garbled one call. */
const BAD_TOOL_CALL = /pars(e|ing) tool.call/i;

/** Something that a server may refuse: how it says so, whether a call has it, and the call without it. */
interface Concession {
  readonly named: RegExp;
  isIn(settings: Settings): unknown;
  without(settings: Settings): Settings;
}

const CONCESSIONS: readonly Concession[] = [
  {
    named: /\btool|function.call/i,
    isIn: ({ tools }) => tools?.length,
    without: (settings) => ({ ...settings, tools: undefined, toolChoice: undefined }),
  },
  {
    named: /max_completion_tokens/,
    isIn: ({ maxOutputTokens }) => maxOutputTokens,
    without: ({ maxOutputTokens, ...settings }) => ({
      ...settings,
      providerOptions: { endpoint: { max_completion_tokens: maxOutputTokens } },
    }),
  },
  {
    named: /max_(completion_)?tokens/,
    isIn: ({ maxOutputTokens, providerOptions }) => maxOutputTokens ?? providerOptions,
    without: (settings) => ({ ...settings, maxOutputTokens: undefined, providerOptions: undefined }),
  },
  {
    named: /temperature/i,
    isIn: ({ temperature }) => temperature !== undefined,
    without: (settings) => ({ ...settings, temperature: undefined }),
  },
  {
    named: /response_format|schema/i,
    isIn: ({ responseFormat }) => responseFormat?.type === "json",
    without: (settings) => ({ ...settings, responseFormat: undefined }),
  },
];

/** The HTTP statuses with which servers refuse a setting. llama.cpp uses 500. */
const REFUSING = [400, 404, 422, 500, 501];

/** Calls again without whatever the server has refused, and leaves that out from then on. */
function conceding(sdk: Sdk): LanguageModelMiddleware {
  const made = new Set<Concession>();
  async function attempt<T>(wanted: Settings, call: (settings: Settings) => PromiseLike<T>): Promise<T> {
    const before = CONCESSIONS.filter((each) => made.has(each));
    const settings = before.reduce((rest, { without }) => without(rest), wanted);
    try {
      return await call(settings);
    } catch (error) {
      const { status = 0, words, isTooLong } = refusalIn(sdk, error);
      const next = CONCESSIONS.find((each) => !before.includes(each) && each.isIn(settings) && each.named.test(words));
      if (!next || isTooLong || BAD_TOOL_CALL.test(words) || !REFUSING.includes(status)) throw error;
      made.add(next);
      return attempt(wanted, call);
    }
  }
  return {
    specificationVersion: "v3",
    wrapGenerate: ({ model, params }) => attempt(params, (settings) => model.doGenerate(settings)),
    wrapStream: ({ model, params }) => attempt(params, (settings) => model.doStream(settings)),
  };
}

/** The model, made to get along with its server, and with what it thinks aloud kept out of its replies. */
export function adapted(sdk: Sdk, model: ChatModel): LanguageModel {
  // A provider's models are brought up to the SDK's present version, which wrapping one model alone would not do.
  const provider = { languageModel: (): ChatModel => model } as unknown as Parameters<
    Sdk["wrapProvider"]
  >[0]["provider"];
  const languageModelMiddleware = [sdk.extractReasoningMiddleware({ tagName: "think" }), conceding(sdk)];
  return sdk.wrapProvider({ provider, languageModelMiddleware }).languageModel(model.modelId);
}
