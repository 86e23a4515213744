// Servers that call themselves OpenAI-compatible differ in how they say no.

import { messageOf } from "../support/errors.js";

const TOO_LONG = [
  /context.{0,20}(length|size|window)/i,
  /(?<!took |taking )too (long|large|many tokens)/i,
  /maximum.{0,30}(tokens|prompt length)/i,
  /inputs?\W+(tokens?.{0,40}(exceed|must be <)|must have less than)/i,
  /token limit|reduce the length/i,
];
/** With any other status, such words are about a quota or a wait. An error within a stream comes with 200. */
const REFUSING_A_PROMPT = [200, 400, 422, 500];
/** Where servers put their reason. A router passes on its provider's under `metadata.raw`. */
const REASON_KEYS = ["error", "errors", "message", "detail", "msg", "metadata", "raw"];
const MAX_NESTING = 10;

/** A failed call, in the server's own words where it gave any. */
interface FailedCall {
  readonly status: number | undefined;
  readonly words: string;
  readonly isTooLong: boolean;
}

function parsed(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** The reason in an error's body, however it is wrapped: in objects, in arrays, or by a proxy in JSON text. */
function reasonIn(body: unknown, depth: number = 0): string | undefined {
  if (depth > MAX_NESTING || !body) return undefined;
  const within = (part: unknown): string | undefined => reasonIn(part, depth + 1);
  if (typeof body === "string") return within(parsed(body)) ?? body;
  if (Array.isArray(body)) return body.map(within).filter(Boolean).join("; ") || undefined;
  const fields = body as Record<string, unknown>;
  const reasons = new Set(REASON_KEYS.map((key) => within(fields[key])).filter(Boolean));
  // FastAPI names the field that it refuses apart from the reason.
  const place = Array.isArray(fields.loc) ? [fields.loc.join(".")] : [];
  return reasons.size > 0 ? [...place, ...reasons].join(": ") : undefined;
}

/** What the server itself sent, if the error is its answer. */
function answerIn(sdk: typeof import("ai"), error: unknown): { status?: number; reason?: string } {
  if (sdk.APICallError.isInstance(error)) {
    const { statusCode: status, responseBody: body } = error;
    // A page of HTML from a gateway says no more than its status.
    const isTelling = status !== 200 && !body?.trimStart().startsWith("<");
    return { status, reason: reasonIn(parsed(body)) ?? ((isTelling && body?.trim()) || undefined) };
  }
  if (sdk.TypeValidationError.isInstance(error)) return { status: 200, reason: reasonIn(error.value) };
  return error instanceof Error ? {} : { status: 200, reason: reasonIn(error) ?? JSON.stringify(error) };
}

export function refusalIn(sdk: typeof import("ai"), error: unknown): FailedCall {
  const cause = sdk.RetryError.isInstance(error) ? error.lastError : error;
  const { status, reason } = answerIn(sdk, cause);
  const words = reason ?? messageOf(cause);
  // The SDK's own message about an answer that it could not read quotes the model.
  const isRefusal = REFUSING_A_PROMPT.includes(status ?? 0) && (reason !== undefined || status !== 200);
  return { status, words, isTooLong: status === 413 || (isRefusal && TOO_LONG.some((each) => each.test(words))) };
}
