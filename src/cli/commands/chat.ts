import { existsSync } from "node:fs";
import { clearLine, createInterface, cursorTo } from "node:readline";
import { DEFAULT_KIND, kindOf } from "../../agent/domain.js";
import { Knowledge } from "../../cognition/knowledge.js";
import { redact } from "../../dialogue/api-key.js";
import type { Chat, ChatOptions } from "../../dialogue/chat.js";
import { modelAt } from "../../dialogue/endpoint.js";
import { importDialogue, openChat, superviseAgent } from "../../dialogue/open-chat.js";
import { atExit } from "../../node/at-exit.js";
import type { WorldOverride } from "../../node/load-domain.js";
import { loadDomainWith, moduleOf } from "../../node/load-domain.js";
import { loadKnowledge, saveKnowledge } from "../../node/memory-file.js";
import { claimOutputs } from "../../node/outputs.js";
import { filesNamedIn } from "../../node/shell.js";
import { TraceWriter } from "../../node/trace-writer.js";
import { InputError, MidcaError, printable } from "../../support/errors.js";
import { refusePddlArguments } from "../no-pddl.js";
import { paint } from "../terminal.js";

const PACE_AT_A_TERMINAL = 0.3;
const ONLY_FOR_PDDL = ["knowledge", "agent", "seed", "pace", "worldCommand"];

interface ChatFlags extends Pick<ChatOptions, "wait" | "timeout" | "maxTokens" | "memory">, WorldOverride {
  readonly baseUrl?: string;
  readonly talkerModel?: string;
  readonly reasonerModel?: string;
  readonly trace?: string;
  readonly knowledge?: string;
  readonly agent?: string;
  readonly seed?: number;
  readonly pace?: number;
}

async function modelsFor({
  baseUrl,
  talkerModel,
  reasonerModel = talkerModel,
}: ChatFlags): Promise<Pick<ChatOptions, "talker" | "reasoner">> {
  if (!baseUrl && !reasonerModel) return {};
  if (!baseUrl || !talkerModel) throw new InputError("a language model needs both --base-url and --talker-model");
  return { talker: await modelAt(baseUrl, talkerModel), reasoner: await modelAt(baseUrl, reasonerModel as string) };
}

async function open(
  name: string,
  problems: readonly string[],
  options: ChatFlags,
  common: ChatOptions,
  interactive: boolean,
): Promise<Chat<unknown>> {
  const file = moduleOf(name, "dialogue");
  if (file) {
    refusePddlArguments(name, problems, options, ONLY_FOR_PDDL);
    if (!common.talker)
      throw new InputError(`${name} needs a language model: add --base-url URL and --talker-model NAME`);
    const dialogue = await importDialogue(file);
    if (dialogue.notice) console.log(paint("bold", dialogue.notice));
    return openChat(dialogue, common);
  }
  const domain = await loadDomainWith(name, options);
  const { agent: kind = DEFAULT_KIND, seed, knowledge: saved, pace = interactive ? PACE_AT_A_TERMINAL : 0 } = options;
  const { model } = kindOf(domain, kind);
  const knowledge = saved && existsSync(saved) ? loadKnowledge(saved, model) : new Knowledge(model);
  if (saved) atExit(() => saveKnowledge(knowledge, saved));
  if (interactive) console.error('Type "help" for the plain commands, and Ctrl-D to leave.');
  return superviseAgent(domain, { ...common, problems, pace, agent: { kind, seed, knowledge } });
}

export async function chat(name: string, problems: readonly string[], options: ChatFlags): Promise<void> {
  const interactive = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  const models = await modelsFor(options);
  claimOutputs(
    [
      { flag: "--trace", file: options.trace, holds: "a trace" },
      { flag: "--memory", file: options.memory, holds: "a conversation" },
      { flag: "--knowledge", file: options.knowledge, holds: "a memory" },
    ],
    [...problems, ...filesNamedIn(options.worldCommand ?? "", ".")],
  );
  const writer = options.trace ? new TraceWriter(options.trace, { isPrivate: true }) : undefined;
  let prompt = (): void => {};
  let [speaking, hasLeft] = [false, false];
  const takeLine = (): void => {
    if (interactive && !speaking && clearLine(process.stdout, 0)) cursorTo(process.stdout, 0);
  };
  const onText = (text: string): void => {
    takeLine();
    speaking = true;
    process.stdout.write(paint("cyan", text.split("\n").map(printable).join("\n")));
  };
  const onTurnEnd = (): void => {
    speaking = false;
    process.stdout.write("\n");
    prompt();
  };
  const onFault = (error: unknown): void => {
    if (!(error instanceof MidcaError)) throw error;
    takeLine();
    console.error(error.message);
    process.exitCode ||= error.exitStatus;
    prompt();
  };
  const { wait, timeout, maxTokens, memory } = options;
  const common = {
    ...models,
    wait,
    timeout,
    maxTokens,
    memory,
    onText,
    onTurnEnd,
    onFault,
    listeners: writer ? [writer.write] : [],
  };
  const conversation = await open(name, problems, options, common, interactive);
  // Piped lines cannot wait for the right moment, so each is given when the one before has had all its effects.
  if (!interactive) await conversation.settled();
  const input = createInterface({
    input: process.stdin,
    output: interactive ? process.stdout : undefined,
    prompt: "> ",
  });
  input.on("SIGINT", () => process.kill(process.pid, "SIGINT"));
  if (interactive) prompt = () => input.prompt(true);
  prompt();
  for await (const line of input) {
    const message = line.replace(/^\uFEFF/, "").trim();
    if (!message) prompt();
    else if (interactive) conversation.say(message).catch((error: unknown) => hasLeft || onFault(error));
    else {
      console.log(`> ${printable(redact(message))}`);
      await conversation.say(message).catch(onFault);
      await conversation.settled();
    }
  }
  [prompt, hasLeft] = [() => {}, true];
  await conversation.close();
  writer?.close();
}
