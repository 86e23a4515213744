// What a world's reply may hold, whether it comes from a process or from code.

import * as z from "zod";
import { atomOf, textOf } from "../logic/state.js";
import { parseSignature } from "../pddl/read-signature.js";
import { uniqueBy } from "../support/collections.js";
import { InputError } from "../support/errors.js";

const QUOTED_ITEM_CHARACTERS = 60;

const ATOM = /^\s*\(\s*[^\s();?][^();?]*\)\s*$/;
const FORM = /^\s*\(\s*[^\s();?][^();]*\)\s*$/;
const NAME = /^[^\s();?]+$/;

function isSignature(text: string): boolean {
  try {
    return Boolean(parseSignature(text));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function textThat(fits: (text: string) => boolean, what: string): z.ZodString {
  return z.string().refine(fits, {
    error: ({ input }) =>
      `found ${JSON.stringify(String(input).slice(0, QUOTED_ITEM_CHARACTERS))} where ${what} belongs`,
  });
}

/** Null is how many languages leave a field out. */
function optional<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return z.preprocess((value) => value ?? undefined, schema.optional());
}

const FACT = textThat((text) => ATOM.test(text), 'an atom such as "(at a b)"');
const OBJECT = textThat((text) => NAME.test(text), "a name").toLowerCase();
const STEP = FACT.transform((text) => {
  const { predicate, args } = atomOf(text);
  return textOf(predicate, args);
});

const VECTOR = z.tuple([z.int(), z.int()]);
const CELL = /^[a-z][\w-]*( [a-z][\w-]*)?$/i;
const VIEW = z
  .object({
    at: VECTOR,
    facing: VECTOR.refine(
      ([x, y]) => Math.abs(x) + Math.abs(y) === 1,
      "it must lead to one of the four cells beside the agent",
    ),
    corner: VECTOR,
    cells: z.array(
      z.array(
        textThat((text) => CELL.test(text), 'a ground, or a ground and a thing, such as "meadow goat",').toLowerCase(),
      ),
    ),
  })
  .refine(({ cells }) => cells.every(({ length }) => length === cells[0].length), "its rows must all be as long")
  .refine(
    ({ at: [x, y], corner: [left, top], cells }) => [-1, 1].every((step) => cells[y - top + step]?.[x - left + step]),
    "it must have the agent's cell and the eight around it",
  );

/** The fields that any reply may have. Others are passed over. */
export const REPLY_FIELDS = z.object({
  ok: optional(z.boolean()),
  events: optional(z.array(STEP)),
  goals: optional(z.array(z.string())),
  messages: optional(
    z.array(
      z.object({
        from: z.string().toLowerCase(),
        to: z.string().toLowerCase().default(""),
        act: z.enum(["request", "accept", "refuse", "report", "withdraw"]),
        goal: z.string(),
        reason: z.string().optional(),
      }),
    ),
  ),
  reward: optional(z.number()),
  time: optional(z.number()),
  running: optional(z.array(STEP)),
  failed: optional(z.array(STEP)),
  done: optional(z.boolean()),
  actions: optional(z.array(textThat(isSignature, "an action"))),
  applicable: optional(z.array(STEP)),
  visible: optional(z.array(OBJECT)),
  complete: optional(z.array(textThat((text) => FORM.test(text), "a form of fact"))),
  objects: optional(z.record(OBJECT, OBJECT)),
  withdrawn: optional(z.array(z.string())),
  values: optional(z.record(FACT, z.number())),
  measures: optional(z.record(z.string(), z.number())),
  view: optional(VIEW),
});

/** One line from an outside world. */
export const REPLY = REPLY_FIELDS.extend({ facts: z.array(FACT) });

const EXAMPLES: Record<keyof typeof REPLY.shape, unknown> = {
  facts: ["(at a b)"],
  ok: true,
  events: ["(move a b)"],
  goals: ["(at a)"],
  messages: [{ from: "bo", to: "ann", act: "request", goal: "(at a)" }],
  reward: -1,
  time: 12.5,
  running: ["(move r1 a b)"],
  failed: ["(move r1 a b)"],
  done: true,
  actions: ["(move ?from - room ?to - room)"],
  applicable: ["(move a b)"],
  visible: ["a", "b"],
  complete: ["(at ?)"],
  objects: { key7: "key" },
  withdrawn: ["(at a)"],
  values: { "(fuel t1)": 3.5 },
  measures: { reward: 8 },
  view: { at: [1, 1], facing: [0, 1], corner: [0, 0], cells: Array(3).fill(["rock", "meadow", "meadow goat"]) },
};

/** Each field that is wrong, with its first fault and an example. It follows "the reply". */
export function tellWrongFields({ issues }: z.ZodError): string {
  return uniqueBy(issues, ({ path }) => path[0])
    .map((issue) => {
      const { message } = issue.code === "invalid_key" ? issue.issues[0] : issue;
      const field = issue.path[0] as keyof typeof EXAMPLES | undefined;
      return field
        ? `is wrong at "${issue.path.join(".")}" (${message}; an example is "${field}": ${JSON.stringify(EXAMPLES[field])})`
        : "is not an object";
    })
    .join(", and ");
}
