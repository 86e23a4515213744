import * as z from "zod";
import { MONITORING_KINDS } from "../cognition/settings.js";

const COUNT = z.int().positive();
const NAME = z.string().toLowerCase();
const STEPS = z.array(z.string().regex(/^\s*\(\s*[^\s()?][^()]*\)\s*$/, "expected a step, such as (move ?from cliff)"));
const WORTH = { priority: z.number().optional(), benefit: z.number().positive().optional() };

export const SETTINGS = z
  .strictObject({
    metacognition: z.boolean(),
    goalReasoning: z.boolean(),
    partialPlans: z.boolean(),
    persistent: z.boolean(),
    maxCycles: COUNT,
    expansions: COUNT,
    probeBudget: z.int().min(0),
    curiosity: z.int().min(0),
    fitVocabulary: z.boolean(),
    tries: COUNT,
    hypotheses: COUNT,
    patience: COUNT,
    optimal: z.boolean(),
    expectations: z.enum(MONITORING_KINDS),
    budget: z.number().min(0),
    risk: z.union([z.number().min(0).max(1), z.literal("expected")], {
      error: 'expected a chance from 0 to 1, or "expected"',
    }),
    helpful: z.boolean(),
    actsAtRandom: z.boolean(),
    never: STEPS,
    without: z.array(z.string()),
  })
  .partial();

const KIND = SETTINGS.omit({ never: true }).extend({
  model: z.string().optional(),
  planner: z.string().optional(),
  slowPlanner: z.string().optional(),
  fallbacks: z.array(z.string()).optional(),
  colleagues: z.record(NAME, z.string()).optional(),
});

/** The format of `domain.yaml`. */
export const DOMAIN_YAML = z.strictObject({
  version: z.literal(1, { error: "this release reads version 1" }).default(1),
  description: z.string().default(""),
  problems: z.array(z.string()).optional(),
  world: z
    .strictObject({
      command: z.string().min(1),
      timeout: z.number().positive().optional(),
      packages: z
        .array(z.string().regex(/^[a-z0-9][\w.[\],<>=!~*-]*$/i, "expected a package of PyPI, such as gymnasium==1.4.0"))
        .default([]),
    })
    .optional(),
  events: z
    .record(
      z.string(),
      z.strictObject({
        seen: z.boolean().default(true),
        probability: z.number().min(0).max(1).default(0),
        from: COUNT.default(1),
      }),
    )
    .default({}),
  script: z
    .array(
      z.strictObject({
        problem: NAME,
        cycle: COUNT.optional(),
        time: z.number().positive().optional(),
        step: z.string().optional(),
        goal: z.string().optional(),
        withdraw: z.string().optional(),
      }),
    )
    .default([]),
  timing: z.strictObject({ variation: z.number().min(0).max(1).optional(), stuck: STEPS.optional() }).default({}),
  sight: z.array(z.strictObject({ fact: z.string(), when: z.string() })).default([]),
  parameters: z.record(z.string(), z.string()).optional(),
  goals: z
    .array(
      z.strictObject({
        name: z.string().optional(),
        event: z.string().optional(),
        when: z.string().default("(and)"),
        goal: z.string(),
        while: z.string().optional(),
        ...WORTH,
      }),
    )
    .default([]),
  priorities: z.array(z.strictObject({ goal: z.string(), ...WORTH })).default([]),
  resources: z
    .record(
      z.string(),
      z.strictObject({ unit: z.string().optional(), fluent: z.string().optional(), spentOn: z.string().optional() }),
    )
    .default({}),
  generalisations: z.record(z.string(), NAME).default({}),
  settleFor: z.record(z.string(), z.array(z.number())).default({}),
  phrases: z.record(z.string(), z.string()).default({}),
  team: z.array(NAME).default([]),
  always: z.array(z.string()).default([]),
  never: STEPS.default([]),
  ignore: z.array(NAME).default([]),
  defaults: KIND.default({}),
  agents: z.record(z.string(), KIND).default({}),
});

export type DomainYaml = z.infer<typeof DOMAIN_YAML>;

/** An outside world, as `domain.yaml` names it. */
export type WorldCommand = NonNullable<DomainYaml["world"]>;
