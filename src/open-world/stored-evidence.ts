// A memory holds only the evidence of open worlds. The model is learned again from it.

import * as z from "zod";
import { InputError } from "../support/errors.js";
import { Numbering } from "../support/numbering.js";
import { OPEN_MODEL_PARTS } from "../trace/records.js";
import type { LocalTransition } from "./local-transition.js";
import { OpenEvidence } from "./open-evidence.js";

const TEXTS = z.array(z.string());
const COUNTS = z.record(z.string(), z.number());
const PAIRS = z.record(z.string(), COUNTS);
const INDEX = z.int().min(0);

/** All of a transition but its age and its state. Few are different. */
const OUTCOME = z.object({
  step: z.string().optional(),
  shifts: COUNTS,
  added: TEXTS,
  deleted: TEXTS,
  cell: z
    .union([z.literal("unclear"), z.object({ kind: z.enum(["ground", "thing", "gone"]), name: z.string() })])
    .optional(),
  motion: z.object({ direction: z.int().min(0).max(3), toward: z.string(), hasEntered: z.boolean() }).optional(),
  on: z.string(),
  beside: TEXTS,
  inSight: TEXTS,
  reward: z.number(),
  during: z.string().optional(),
  lasted: z.int().positive().optional(),
  hasEnded: z.literal(true).optional(),
});

export const STORED_OPEN_EVIDENCE = z.object({
  steps: TEXTS,
  /** What the agent has had explanations for. */
  parts: z.array(z.enum(OPEN_MODEL_PARTS)),
  census: z.object({
    beyond: COUNTS,
    foundBeyond: PAIRS,
    cells: COUNTS,
    foundOn: PAIRS,
    watched: COUNTS,
    left: COUNTS,
    became: PAIRS,
    oldest: COUNTS,
  }),
  fluents: TEXTS,
  /** Each in the order of `fluents`, with null for one that the world had not given. */
  values: z.array(z.array(z.number().nullable())),
  lists: z.array(TEXTS),
  outcomes: z.array(OUTCOME),
  /** The age, the kind faced, and positions: of the values, in `lists` of the facts and of what was near, and of the outcome. */
  transitions: z.array(z.tuple([INDEX, z.string(), INDEX, INDEX, INDEX, INDEX])),
});

export type StoredOpenEvidence = z.infer<typeof STORED_OPEN_EVIDENCE>;

export function packOpenEvidence({ steps, census, tops, transitions }: OpenEvidence): Record<string, unknown> {
  const [values, lists, outcomes] = [new Numbering(), new Numbering(), new Numbering()];
  const fluents = [...tops.keys()];
  const rows = transitions.map(({ age, before, ...outcome }) => [
    age,
    before.facing,
    values.indexOf(before.values, () => fluents.map((name) => before.values[name] ?? null)),
    lists.indexOf(before.facts),
    lists.indexOf(before.near),
    outcomes.indexOf(outcome),
  ]);
  return { steps, census, fluents, values: values.rows, lists: lists.rows, outcomes: outcomes.rows, transitions: rows };
}

/** `file` is for messages. */
export function unpackOpenEvidence(stored: StoredOpenEvidence, file: string): OpenEvidence {
  const { fluents, lists, outcomes } = stored;
  const evidence = new OpenEvidence(stored.census);
  evidence.steps = stored.steps;
  const values = stored.values.map((row) =>
    Object.fromEntries(fluents.flatMap((name, i) => (typeof row[i] === "number" ? [[name, row[i]]] : []))),
  );
  for (const [i, [age, facing, value, facts, near, outcome]] of stored.transitions.entries()) {
    if (!values[value] || !lists[facts] || !lists[near] || !outcomes[outcome])
      throw new InputError(
        `${file}: the memory is damaged at "open.transitions.${i}": it refers to an entry that is not there`,
      );
    const before = { values: values[value], facts: lists[facts], facing, near: lists[near] };
    evidence.add({ ...outcomes[outcome], age, before } satisfies LocalTransition);
  }
  return evidence;
}
