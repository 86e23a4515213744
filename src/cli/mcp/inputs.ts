import * as z from "zod";
import { LEVELS } from "../../trace/classify.js";
import { PHASES } from "../../trace/phases.js";
import type { ToolName } from "./answers.js";
import { LIMITS } from "./limits.js";

const TEXT = z.string().max(LIMITS.characters);
const WORDS = z.string().max(1000);

const DOMAIN = TEXT.describe("The text of a PDDL domain: (define (domain ...) ...). Not a path.");
const PROBLEM = TEXT.describe("The text of a PDDL problem, or the name of one of the world's problems. Not a path.");
const PLAN = z
  .union([TEXT, z.array(WORDS).max(LIMITS.characters / 10)])
  .describe('Steps such as "(move a b)": a list, or text with one a line.');
const LOG = TEXT.describe(
  'One call a line: a step such as (move a b), JSON such as {"name": "cancel", "arguments": {"order": "o7"}, "error": "not pending"}, or a message of OpenAI or Anthropic. Not a path.',
);
const PROBLEMS_WORLD = WORDS.optional().describe("Needed only for a problem given by name: the world that has it.");
const SECONDS = z.number().positive().optional().describe("A time limit, if it is to be below the server's.");
const TRACE = WORDS.describe("The `trace` of a result of repair or run, or a trace that `worlds` lists.");

const ACTING = {
  world: TEXT.optional().describe(
    "Where to act: a name that `worlds` lists, or the text of the true PDDL domain. Default: the user's world.",
  ),
  problems: z.array(PROBLEM).max(LIMITS.examples).optional().describe("Default: the world's own."),
  actions: z.int().min(0).optional().describe("The most actions to take, if it is to be below the server's limit."),
  seed: z.int().min(0).default(1).describe("The same seed gives the same result."),
  seconds: SECONDS,
};

/** The arguments of each tool. */
export const INPUTS = {
  check: z.strictObject({ domain: DOMAIN, problem: PROBLEM.optional(), world: PROBLEMS_WORLD }),
  plan: z.strictObject({
    domain: DOMAIN,
    problem: PROBLEM,
    world: PROBLEMS_WORLD,
    optimal: z.boolean().optional().describe("Find a cheapest plan. This can be much slower."),
    seconds: SECONDS,
  }),
  validate: z.strictObject({ domain: DOMAIN, problem: PROBLEM, plan: PLAN, world: PROBLEMS_WORLD }),
  learn_log: z.strictObject({
    logs: z.array(LOG).min(1).max(LIMITS.examples).describe("Each is one episode."),
    domain: DOMAIN.optional(),
    seconds: SECONDS,
  }),
  validate_log: z.strictObject({
    domain: DOMAIN,
    log: LOG,
    fromStart: z.boolean().optional().describe("Take every fact to be false at first. Default: the start is unknown."),
  }),
  worlds: z.strictObject({
    world: WORDS.optional().describe("The world to describe. Without it, all are listed."),
    problem: WORDS.optional().describe("The name of the problem to show. Default: the world's first."),
  }),
  repair: z.strictObject({
    domain: TEXT.optional().describe(
      "The text of the draft PDDL domain. It need not parse. Default: the world's own model, or else nothing.",
    ),
    ...ACTING,
    plans: z
      .array(z.strictObject({ problem: PROBLEM, plan: PLAN, isBad: z.boolean().optional() }))
      .max(LIMITS.examples)
      .optional()
      .describe("To repair without acting: plans that should work, or with isBad should fail."),
  }),
  run: z.strictObject({
    domain: TEXT.optional().describe("The text of the PDDL domain that the agent believes. Default: the world's own."),
    ...ACTING,
    agent: WORDS.optional().describe("metacognitive (the default), standard, no-learning, or one of the world's."),
    config: TEXT.optional().describe(
      "For a world given as text: the text of a domain.yaml, with events, goals or sight. It may name no command or file.",
    ),
  }),
  trace_summary: z.strictObject({ trace: TRACE }),
  trace_why: z.strictObject({
    trace: TRACE,
    subject: z
      .union([z.int().min(0), WORDS])
      .optional()
      .describe(
        'An event\'s id; "repair", "rejected" or "action" for the last of that kind; or words of one, such as an action\'s name. Default: the last rejected goal, or else repair.',
      ),
  }),
  trace_why_not: z.strictObject({
    trace: TRACE,
    subject: WORDS.optional().describe(
      'A goal or words of one, or an action with all or some of its arguments, such as "(move a b)". Default: the last unmet goal.',
    ),
    at: z.int().min(0).optional().describe("The id of the event at which to ask."),
    problem: WORDS.optional().describe(
      "The name of the problem to ask about. Default: the last that the subject fits.",
    ),
    seconds: SECONDS,
  }),
  trace_show: z.strictObject({
    trace: TRACE,
    problem: WORDS.optional().describe("Only the episodes of the problem with this name."),
    level: z.enum(LEVELS).optional().describe("`world` gives the steps taken, and `metacognition` the repairs."),
    phase: z.enum(PHASES).optional(),
    goal: WORDS.optional().describe("Only what happened to a goal with these words."),
    atom: WORDS.optional().describe('Only where a fact or value with these words changed, such as "(at truck1".'),
    cycles: z.strictObject({ from: z.int(), to: z.int() }).optional().describe("Only these cycles of each episode."),
    from: z.int().min(0).default(0).describe("Only events from this id on."),
    limit: z.int().min(1).max(200).default(40).describe("The most events to return."),
  }),
} as const satisfies Record<ToolName, z.ZodType>;

export type InputOf<Tool extends ToolName> = z.output<(typeof INPUTS)[Tool]>;
