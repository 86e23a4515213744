import * as z from "zod";
import { SCHEMAS } from "../generated/event-schemas.js";
import type { MentalPatch, TraceEvent } from "./events.js";
import type { MentalState } from "./mental-state.js";

const TEXT = z.string();
const TEXTS = z.array(TEXT);

// A user's mental action may put anything into these, so only what readers rely on is checked.
const FIELDS = {
  goals: TEXTS,
  agenda: z.array(z.object({ formula: TEXT, status: TEXT, reason: TEXT.optional() })),
  plan: z.object({ steps: TEXTS, done: z.int(), probe: TEXT.optional() }).nullable(),
  discrepancies: z.array(z.object({ kind: TEXT, added: TEXTS, deleted: TEXTS })),
  explanations: z.array(z.object({ event: TEXT, accountsFor: TEXTS })),
  lastAction: z.object({ step: TEXT.nullable(), others: TEXTS }).nullable(),
};

type PatchedField = keyof typeof FIELDS;

/** A `reconsider` event is nothing but a change. */
const PATCHES = SCHEMAS.get("reconsider") as z.ZodObject;

function firstFault(schema: z.ZodType, value: unknown): string | undefined {
  const issue = schema.safeParse(value).error?.issues[0];
  return issue && `"${issue.path.join(".")}" (${issue.message})`;
}

export function isKnown({ type }: TraceEvent): boolean {
  return SCHEMAS.has(type);
}

/**
 * What is wrong with a parsed line that should be event number `id`, if anything. Unknown fields pass, and of an unknown
 * kind of event only its changes to the state are checked, since later events build on them.
 */
export function faultOf(value: unknown, id: number): string | undefined {
  const event = (value ?? {}) as Record<string, unknown>;
  const { type, causes } = event;
  if (typeof type !== "string") return 'this line is not an event: it has no "type"';
  if (event.id !== id)
    return `expected event ${id}, found ${JSON.stringify(event.id)}; lines have been removed, reordered or joined from another trace`;
  if ((type === "header") !== (id === 0)) return "a trace has one header, on its first line";
  if (typeof event.cycle !== "number") return 'this event has no "cycle"';
  if (!Array.isArray(causes) || !causes.every((cause) => Number.isInteger(cause) && cause >= 0 && cause < id))
    return '"causes" must list earlier events';
  const memoryFault = event.memory !== undefined && firstFault(PATCHES, { changes: event.memory });
  if (memoryFault) return `this event has no proper ${memoryFault.replace("changes", "memory")}`;
  const schema = SCHEMAS.get(type) ?? PATCHES;
  const changes = event.changes !== undefined || event.world !== undefined;
  if (changes && !("changes" in schema.shape)) return `a ${type} event cannot change the mental state`;
  // Most events are of a mental action that changed nothing.
  if (type === "mental" && !changes && typeof event.phase === "string" && typeof event.action === "string")
    return undefined;
  const fault = firstFault(schema, event);
  return fault && `this ${type} event has no proper ${fault}`;
}

/** What is wrong with the fields of a mental state that these patches made, if anything. */
export function faultAfter(changes: readonly MentalPatch[], state: MentalState): string | undefined {
  const touched = changes.filter(
    ({ path, value }) => !(path[0] === "plan" && path[1] === "done" && Number.isInteger(value)),
  );
  for (const field of new Set(touched.map(({ path }) => path[0] as PatchedField))) {
    if (!Object.hasOwn(FIELDS, field)) return `a mental state has no "${field}"`;
    const fault = firstFault(FIELDS[field], state[field]);
    if (fault) return `it leaves "${field}" with no proper ${fault}`;
  }
  return undefined;
}
