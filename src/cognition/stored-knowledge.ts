import * as z from "zod";
import { STORED_SELF } from "../arbitration/stored-self.js";
import { STORED_OPEN_EVIDENCE } from "../open-world/stored-evidence.js";
import { STORED_SKILLS } from "../planning/skills/stored-skills.js";
import { CAUSES } from "../trace/records.js";
import { STORED_INVENTION } from "./stored-inventions.js";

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
export const TRANSITION = z.object({
  step: z.string(),
  universe: INDEX,
  before: STATE,
  after: STATE.optional(),
  listed: z.boolean().optional(),
  ignored: TEXTS.optional(),
  sight: SIGHT.optional(),
  readings: z.record(z.string(), z.tuple([z.number(), z.number()])).optional(),
  tariff: STATE.optional(),
  reward: z.number().optional(),
  isLost: z.literal(true).optional(),
});
const TIMING = z.object({ elapsed: z.number().min(0), isCut: z.boolean() });
/** A position in `transitions`, the time, whether it was a surprise, the facts that were not expected, and how long it ran. */
const OCCURRENCE = z.tuple([INDEX, INDEX, z.boolean().optional(), TEXTS.optional(), TIMING.optional()]);

const SHARE = z.number().min(0).max(1);
const FREQUENCY = { times: INDEX, trials: INDEX, low: SHARE, high: SHARE };
export const FINDINGS = z.object({
  causes: z.array(z.enum(CAUSES)),
  slipRate: SHARE,
  outside: TEXTS,
  uncheckedUntil: INDEX,
  gauges: z.record(NAME, z.object({ deviation: z.number().min(0), readings: INDEX })).default({}),
  spreads: z.record(NAME, z.number().min(0)).optional(),
});
export const LOOKS = z.object({ misread: INDEX, repeated: INDEX, confirmed: INDEX, fruitless: z.int() });
/** The operators that have odds, and the events. */
export const RATES = z.object({
  operators: TEXTS,
  odds: z.array(z.object({ operator: NAME, effect: z.string(), chance: SHARE, ...FREQUENCY })),
  events: z.array(z.object({ name: NAME, effect: z.string(), definition: z.string(), ...FREQUENCY })),
});

/** Version 2 of a memory. */
export const STORED_KNOWLEDGE = z.object({
  given: z.string(),
  repairs: z.array(
    z.looseObject({ operator: z.string(), change: z.string(), after: z.string(), edits: z.array(z.looseObject({})) }),
  ),
  /** By operator, the times at which the world changed it. */
  changes: z.record(z.string(), z.object({ precondition: z.array(INDEX), effect: z.array(INDEX) })),
  methods: z.record(z.string(), z.string()).default({}),
  cases: z
    .array(z.object({ id: INDEX, signature: z.string(), footprint: TEXTS, goals: TEXTS, steps: TEXTS }))
    .default([]),
  skills: STORED_SKILLS.optional(),
  open: STORED_OPEN_EVIDENCE.optional(),
  nextCase: INDEX.optional(),
  self: STORED_SELF.optional(),
  trackRecord: z
    .array(z.object({ situation: z.string(), metaXp: z.string(), helped: INDEX, failed: INDEX }))
    .default([]),
  /** The world's words, and the model in them, for an agent that fits its vocabulary. */
  fitted: z.object({ words: WORDS, model: z.string() }).optional(),
  /** For an agent that has ever invented state: what it has now, and the model with that. */
  invented: z.object({ inventions: z.array(STORED_INVENTION), model: z.string(), revisions: INDEX }).optional(),
  /** The invented words that the stored states have, and the invented action that stands for a wait. */
  believed: z.object({ words: TEXTS, wait: NAME.optional() }).optional(),
  /** For an HDDL model: the problems that its methods answer to, as HDDL, and the model with the methods as they are now. */
  tasks: z
    .object({ problems: z.array(z.object({ text: z.string(), hasFailed: z.boolean() })), model: z.string().optional() })
    .optional(),
  offline: z.boolean().optional(),
  findings: FINDINGS,
  looks: LOOKS,
  countedAt: z.int(),
  chance: RATES.optional(),
  universes: z.array(z.array(z.object({ name: z.string(), types: z.array(z.string()) }))),
  relations: z.array(z.tuple([z.string(), z.array(z.array(z.string()))])),
  transitions: z.array(TRANSITION),
  /** Each episode's steps and waits in order. What worlds' lists said comes last, as one more. */
  episodes: z.array(z.array(OCCURRENCE)),
});

export type StoredKnowledge = z.infer<typeof STORED_KNOWLEDGE>;
