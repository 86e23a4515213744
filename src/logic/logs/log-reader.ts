import { InputError, printable } from "../../support/errors.js";
import type { Call, LoggedCall } from "./call.js";

type Fields = Readonly<Record<string, unknown>>;

/** A step, with the number, time, duration and comment that planners put around it. */
const PLAN_LINE = /^(?:step\s*)?(?:[\d.]+:?\s*)?\(\s*([^\s();][^();]*)\)\s*(?:\[[^\]]*\]\s*)?(?:;.*)?$/i;
const NAME_KEYS = ["name", "tool", "tool_name", "function", "action"];
const ARGUMENT_KEYS = ["arguments", "args", "input", "parameters"];
const RESULT_KEYS = ["result", "output", "content"];
const EXPECTED =
  'expected a step such as (move a b), a call such as {"name": "cancel", "arguments": {...}}, or a message';

/** The lines of one log. Each call of `lines` starts at the first. */
export interface Log {
  readonly name: string;
  lines(): Iterable<string>;
}

/** What a line says of one call. A message asks for it, and a later one says how it went. Any other line does both. */
interface CallNews {
  readonly call: LoggedCall;
  readonly isAsked: boolean;
  readonly isDone: boolean;
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function firstOf(fields: Fields, keys: readonly string[]): unknown {
  return keys.map((key) => fields[key]).find((value) => value !== undefined && value !== null);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function told(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "failed");
}

/** The error in a result: a flag, a field `error`, or text that starts with that word. */
function errorIn(result: unknown): string | undefined {
  if (Array.isArray(result)) return errorIn(result[0]);
  if (typeof result === "string") {
    if (/^\s*[[{]/.test(result)) return errorIn(parsed(result));
    return /^\s*error\b/i.test(result) ? result : undefined;
  }
  if (!isFields(result)) return undefined;
  const { error, is_error, isError, ok, success, status } = result;
  const inner = firstOf(result, [...RESULT_KEYS, "text"]);
  if (error) return told(error);
  if (is_error || isError || ok === false || success === false || status === "error") return told(inner);
  return errorIn(inner);
}

/** Reads a log line by line: a plan, or JSON Lines of calls, or of OpenAI's or Anthropic's messages. */
export class LogReader {
  #line = 0;
  #episode = 0;
  /** The id of the last message with calls. */
  #message: unknown;
  /** The calls that wait for their results, by id. */
  readonly #pending = new Map<unknown, LoggedCall>();
  #found: CallNews[] = [];

  constructor(private readonly file: string) {}

  /** @throws InputError with the place, if the line cannot be read. */
  read(text: string): CallNews[] {
    const line = text.trim();
    this.#line++;
    this.#found = [];
    if (/^[[{]/.test(line)) this.#value(this.#json(text));
    else if (line && line[0] !== ";") {
      const [name, ...args] = (PLAN_LINE.exec(line) ?? this.#fail(EXPECTED))[1].trim().split(/\s+/);
      this.#whole({ name, arguments: args }, false);
    }
    return this.#found;
  }

  /** The calls whose results never came. */
  end(): LoggedCall[] {
    const calls = [...this.#pending.values()];
    this.#pending.clear();
    return calls;
  }

  #fail(cause: string, column: number = 1): never {
    throw new InputError(`${this.file}:${this.#line}:${column}: ${printable(cause)}`);
  }

  #json(line: string): unknown {
    try {
      return JSON.parse(line);
    } catch (error) {
      const { message } = error as SyntaxError;
      const column = Number(/position (\d+)/.exec(message)?.[1] ?? 0) + 1;
      return this.#fail(`this is not one whole JSON value, which each line must be: ${message}`, column);
    }
  }

  #value(value: unknown): void {
    if (Array.isArray(value)) this.#conversation(value);
    else if (!isFields(value)) this.#fail(EXPECTED);
    else if (Array.isArray(value.messages)) this.#conversation(value.messages);
    else if (Array.isArray(value.choices)) this.#value(value.choices[0]);
    else if (value.object === "response" && Array.isArray(value.output)) this.#parts(value.output, value.id);
    else if (isFields(value.message)) this.#value(value.message);
    else if (value.role === "tool" || value.role === "function") this.#answer(value.tool_call_id ?? value.name, value);
    else if (value.role) this.#parts([value.content, value.tool_calls, value.function_call].flat(), value.id);
    else if (value.type === "function_call_output") this.#answer(value.call_id, value);
    else if (value.type === "function_call") this.#ask(value);
    else if (firstOf(value, NAME_KEYS) !== undefined) {
      const isAnswered = firstOf(value, [...RESULT_KEYS, "ok", "success", "error"]) !== undefined;
      this.#whole({ ...this.#callIn(value), error: errorIn(value) }, isAnswered);
    } else if (value.type === undefined) this.#fail(EXPECTED);
  }

  #conversation(messages: readonly unknown[]): void {
    this.#endEpisode();
    for (const message of messages) this.#value(message);
    this.#endEpisode();
  }

  #giveUpWaiting(): void {
    for (const call of this.end()) this.#found.push({ call, isAsked: false, isDone: true });
  }

  #endEpisode(): void {
    this.#giveUpWaiting();
    this.#episode++;
  }

  #parts(parts: readonly unknown[], message: unknown): void {
    const blocks = parts.filter(isFields);
    for (const block of blocks) if (block.type === "tool_result") this.#answer(block.tool_use_id, block);
    const calls = blocks.filter(({ name, function: inner }) => typeof name === "string" || isFields(inner));
    // A message may be logged in several lines, but a new one means that the results of the last were not kept.
    if (calls.length > 0 && (message === undefined || message !== this.#message)) this.#giveUpWaiting();
    if (calls.length > 0) this.#message = message;
    for (const call of calls) this.#ask(call);
  }

  #callIn(fields: Fields): Call {
    if (isFields(fields.function)) return this.#callIn(fields.function);
    const [name, given = {}] = [firstOf(fields, NAME_KEYS), firstOf(fields, ARGUMENT_KEYS)];
    if (typeof name !== "string" || !name) this.#fail(`the name of a call must be text, and is ${told(name)}`);
    const args = typeof given === "string" ? parsed(given || "{}") : given;
    if (!isFields(args) && !Array.isArray(args))
      this.#fail(`the arguments of ${name} must be a JSON object or list, and are ${told(given).slice(0, 60)}`);
    return { name, arguments: args };
  }

  #placed(call: Call, isAnswered: boolean): LoggedCall {
    return { ...call, line: this.#line, episode: this.#episode, isAnswered };
  }

  #whole(call: Call, isAnswered: boolean): void {
    this.#found.push({ call: this.#placed(call, isAnswered), isAsked: true, isDone: true });
  }

  #ask(fields: Fields): void {
    const call = this.#placed(this.#callIn(fields), false);
    const id = fields.call_id ?? fields.id ?? call.name;
    if (this.#pending.has(id)) this.#giveUpWaiting();
    this.#pending.set(id, call);
    this.#found.push({ call, isAsked: true, isDone: false });
  }

  /** A result whose call was lost says nothing. */
  #answer(id: unknown, result: Fields): void {
    const call = this.#pending.get(id);
    this.#pending.delete(id);
    if (call)
      this.#found.push({ call: { ...call, error: errorIn(result), isAnswered: true }, isAsked: false, isDone: true });
  }
}

/** A log's calls, in the order in which they ended. */
export function* callsIn(log: Log): Generator<LoggedCall> {
  const reader = new LogReader(log.name);
  for (const line of log.lines()) for (const { call, isDone } of reader.read(line)) if (isDone) yield call;
  yield* reader.end();
}

/** A log that is held as text. */
export function textLog(text: string, name: string = "log"): Log {
  return { name, lines: () => text.split(/\r\n|[\r\n]/) };
}
