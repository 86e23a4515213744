import * as z from "zod";
import { STORED_SELF } from "../arbitration/stored-self.js";
import { CAUSES } from "../trace/records.js";

const INDEX = z.int().min(0);
/** A state is a list of positions in `relations`, so that what states share is stored once. A relation named `=` has the values of one function. */
const STATE = z.array(INDEX);

const TEXTS = z.array(z.string());

const NAME = z.string();
const WORDS = z.object({
  domain: NAME.optional(),
  actions: z.array(z.object({ name: NAME, parameters: z.array(z.object({ name: NAME, types: TEXTS })) })).optional(),
  kinds: TEXTS,
  predicates: z.array(z.object({ name: NAME, slots: z.array(TEXTS) })),
  functions: z.array(z.object({ name: NAME, arity: INDEX, slots: z.array(TEXTS).optional() })),
  subtypes: z.array(z.object({ kind: NAME, type: NAME })),
  synonyms: z.array(z.object({ of: z.enum(["operator", "predicate"]), draft: NAME, world: NAME })),
  events: TEXTS,
});

const SIGHT = z.array(z.object({ visible: TEXTS.optional(), complete: TEXTS.optional() }));
const OCCURRENCE = z.object({
  step: z.string(),
  universe: INDEX,
  before: STATE,
  after: STATE.optional(),
  ignored: TEXTS.optional(),
  sight: SIGHT.optional(),
  readings: z.record(z.string(), z.tuple([z.number(), z.number()])).optional(),
  surprising: z.boolean(),
  time: INDEX,
});
const SHARE = z.number().min(0).max(1);
const FREQUENCY = { times: INDEX, trials: INDEX, low: SHARE, high: SHARE };
const RELIABILITY = z.object({
  causes: z.array(z.enum(CAUSES)),
  slipRate: SHARE,
  outside: TEXTS,
  misread: INDEX,
  repeated: INDEX,
  confirmed: INDEX,
  fruitless: z.int(),
  countedAt: z.int(),
  strikes: z.record(z.string(), INDEX),
  gauges: z.record(NAME, z.object({ deviation: z.number().min(0), readings: INDEX })).optional(),
});

export const STORED_KNOWLEDGE = z.object({
  given: z.string(),
  repairs: z.array(
    z.looseObject({ operator: z.string(), change: z.string(), after: z.string(), edits: z.array(z.looseObject({})) }),
  ),
  horizons: z.record(z.string(), z.object({ precondition: INDEX, effects: INDEX, updates: INDEX.optional() })),
  methods: z.record(z.string(), z.string()).default({}),
  cases: z
    .array(z.object({ id: INDEX, signature: z.string(), footprint: TEXTS, goals: TEXTS, steps: TEXTS }))
    .default([]),
  nextCase: INDEX.optional(),
  self: STORED_SELF.optional(),
  trackRecord: z
    .array(z.object({ situation: z.string(), metaXp: z.string(), helped: INDEX, failed: INDEX }))
    .default([]),
  /** The world's words, and the model in them, for an agent that fits its vocabulary. */
  fitted: z.object({ words: WORDS, model: z.string() }).optional(),
  offline: z.boolean().optional(),
  /** What it has found of the world's ways, unless that is nothing. */
  reliability: RELIABILITY.optional(),
  /** Where there are rates to count: each step and wait as it came, the operators that have odds, and the events. */
  chance: z
    .object({
      history: z.array(OCCURRENCE.extend({ unexpected: TEXTS.optional() })),
      operators: TEXTS,
      odds: z.array(z.object({ operator: NAME, effect: z.string(), chance: SHARE, ...FREQUENCY })),
      events: z.array(z.object({ name: NAME, effect: z.string(), definition: z.string(), ...FREQUENCY })),
    })
    .optional(),
  contradictions: INDEX,
  /** How many refusals it took to believe one, so that an edited model is repaired by the same standard. */
  tries: INDEX.optional(),
  universes: z.array(z.array(z.object({ name: z.string(), types: z.array(z.string()) }))),
  relations: z.array(z.tuple([z.string(), z.array(z.array(z.string()))])),
  experiences: z.array(
    OCCURRENCE.extend({
      streak: INDEX,
      displaced: z.object({ after: STATE.optional() }).optional(),
      listed: z.boolean().optional(),
    }),
  ),
});

export type StoredKnowledge = z.infer<typeof STORED_KNOWLEDGE>;

export type StoredOccurrence = z.infer<typeof OCCURRENCE>;
