import * as z from "zod";

export const ATOM: RegExp = /^\s*\(\s*[^\s();?][^();?]*\)\s*$/;
const FORM = /^\s*\(\s*[^\s();?][^();]*\)\s*$/;
const OBJECT = z
  .string()
  .regex(/^[^\s();?]+$/, "expected a name")
  .toLowerCase();

/** Release 0.1.0 ignored these fields, so a world may have its own use for one. Only a value of the protocol's shape counts. */
export const LATER_FIELDS = {
  actions: z.array(z.string()),
  applicable: z.array(z.string()),
  visible: z.array(OBJECT),
  complete: z.array(z.string().regex(FORM, "expected a form of fact")),
  objects: z.record(OBJECT, OBJECT),
  withdrawn: z.array(z.string()),
  values: z.record(z.string().regex(ATOM), z.number()),
  measures: z.record(z.string(), z.number()),
};

function ours<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.optional().catch(undefined);
}

/** One line from an outside world. */
export const REPLY = z.object({
  facts: z.array(z.string()),
  ok: z.boolean().nullish(),
  events: z.array(z.string()).nullish(),
  goals: z.array(z.string()).nullish(),
  messages: z
    .array(
      z.object({
        from: z.string().toLowerCase(),
        to: z.string().toLowerCase().default(""),
        act: z.enum(["request", "accept", "refuse", "report", "withdraw"]),
        goal: z.string(),
        reason: z.string().optional(),
      }),
    )
    .nullish(),
  done: z.boolean().nullish(),
  actions: ours(LATER_FIELDS.actions),
  applicable: ours(LATER_FIELDS.applicable),
  visible: ours(LATER_FIELDS.visible),
  complete: ours(LATER_FIELDS.complete),
  objects: ours(LATER_FIELDS.objects),
  withdrawn: ours(LATER_FIELDS.withdrawn),
  values: ours(LATER_FIELDS.values),
  measures: ours(LATER_FIELDS.measures),
});
