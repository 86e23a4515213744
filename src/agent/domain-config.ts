import { dirname, resolve } from "node:path";
import { z } from "zod";
import type { GoalPattern } from "../cognition/settings.js";
import { atomOf, textOf } from "../logic/state.js";
import { Checker } from "../pddl/checker.js";
import { freeVariables, isVariable, namesOf } from "../pddl/formulas.js";
import { loadDomainFile } from "../pddl/load.js";
import { parseFormula } from "../pddl/read-formula.js";
import type { Atom, Domain, Formula } from "../pddl/syntax.js";
import { didYouMean } from "../support/errors.js";
import { type Path, YamlFile } from "../support/yaml.js";
import type { ExogenousOperator, ScriptedEvent } from "../worlds/simulator.js";
import { type AgentKind, BUILT_IN_KINDS } from "./domain.js";

const COUNT = z.int().positive();

const SCHEMA = z.strictObject({
  version: z.literal(1, { error: "this release reads version 1" }).default(1),
  problems: z.array(z.string()).optional(),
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
  script: z.array(z.strictObject({ problem: z.string(), cycle: COUNT, step: z.string() })).default([]),
  goals: z
    .array(
      z.strictObject({
        event: z.string().optional(),
        when: z.string().default("(and)"),
        goal: z.string(),
        priority: z.number().default(0),
      }),
    )
    .default([]),
  agents: z
    .record(
      z.string(),
      z
        .strictObject({
          model: z.string(),
          metacognition: z.boolean(),
          goalReasoning: z.boolean(),
          partialPlans: z.boolean(),
          persistent: z.boolean(),
          maxCycles: COUNT,
          expansions: COUNT,
          probeBudget: z.int().min(0),
        })
        .partial(),
    )
    .default({}),
});

/** What `domain.yaml` says. */
export interface DomainConfig {
  readonly problems?: readonly string[];
  readonly events: readonly ExogenousOperator[];
  readonly script: readonly ScriptedEvent[];
  readonly patterns: readonly GoalPattern[];
  readonly kinds: ReadonlyMap<string, AgentKind>;
}

export const NO_CONFIG: DomainConfig = { events: [], script: [], patterns: [], kinds: BUILT_IN_KINDS };

export function readConfig(path: string, model: Domain, truth: Domain): DomainConfig {
  const file = new YamlFile(path, SCHEMA);
  const { data } = file;
  const operators = namesOf(truth.operators);
  const events = Object.entries(data.events).map(([name, rest]) => {
    const operator = name.toLowerCase();
    if (!operators.includes(operator))
      file.fail(["events", name], `the world has no action "${operator}"${didYouMean(operator, operators)}`);
    return { operator, ...rest };
  });
  const eventAt = (at: Path, text: string): Atom => {
    const call = atomOf(text);
    const known = events.map(({ operator }) => operator);
    const arity = truth.operators.find(({ name }) => name === call.predicate)?.parameters.length;
    if (!known.includes(call.predicate))
      file.fail(at, `"${call.predicate}" is not listed under "events"${didYouMean(call.predicate, known)}`);
    if (arity !== call.args.length)
      file.fail(at, `"${call.predicate}" takes ${arity} arguments, not ${call.args.length}`);
    return call;
  };
  const formulaAt = (at: Path, text: string): Formula =>
    file.within(at, () => parseFormula({ file: path, text }, (report) => new Checker(report, model), "open"));

  const patterns = data.goals.map((entry, i): GoalPattern => {
    const event = entry.event === undefined ? undefined : eventAt(["goals", i, "event"], entry.event);
    if (event && new Set(event.args.filter(isVariable)).size < event.args.length)
      file.fail(["goals", i, "event"], 'each argument must be a variable of its own; test it under "when"');
    const [when, goal] = [formulaAt(["goals", i, "when"], entry.when), formulaAt(["goals", i, "goal"], entry.goal)];
    const variables = freeVariables(when).filter((name) => !event?.args.includes(name));
    const loose = freeVariables(goal).find((name) => !variables.includes(name) && !event?.args.includes(name));
    if (loose) file.fail(["goals", i, "goal"], `neither "event" nor "when" binds ${loose}`);
    return {
      event,
      when,
      goal,
      priority: entry.priority,
      variables: variables.map((name) => ({ name, types: ["object"] })),
    };
  });
  const script = data.script.map(({ problem, cycle, step }, i) => {
    const { predicate, args } = eventAt(["script", i, "step"], step);
    return { problem: problem.toLowerCase(), cycle, step: textOf(predicate, args) };
  });
  const kinds = new Map(BUILT_IN_KINDS);
  for (const [name, { model: other, ...settings }] of Object.entries(data.agents)) {
    kinds.set(name, {
      ...kinds.get(name),
      ...settings,
      ...(other && { model: loadDomainFile(resolve(dirname(path), other)) }),
    });
  }
  return { problems: data.problems, events, script, patterns, kinds };
}
