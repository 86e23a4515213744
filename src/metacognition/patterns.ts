import * as z from "zod";
import { didYouMean, type Source } from "../support/errors.js";
import type { Folder } from "../support/folder.js";
import { MAX_YAML_MEGABYTES, type Path, YamlFile, type YamlSource } from "../support/yaml.js";
import type {
  ExpectationDefinition,
  MetaXpData,
  MetaXpNode,
  OpportunityDefinition,
  WordDefinitions,
} from "../trace/records.js";
import { routesOf } from "./causal-graph.js";
import { premiseOf, type Trigger } from "./expectation.js";
import type { MentalCondition } from "./introspection/mental-condition.js";
import type { Vocabulary, WordEntry } from "./introspection/vocabulary.js";
import type { MetaXp } from "./meta-xp.js";

const EXPECTATIONS = z.strictObject({
  version: z.literal(1, { error: "this release reads version 1" }),
  words: z
    .record(
      z.string(),
      z.union([z.string(), z.strictObject({ count: z.string() })], {
        error: "expected a condition, or {count: CONDITION}",
      }),
    )
    .default({}),
  expectations: z
    .array(z.strictObject({ name: z.string(), before: z.string(), action: z.string(), after: z.string() }))
    .default([]),
  opportunities: z.array(z.strictObject({ name: z.string(), action: z.string(), when: z.string() })).default([]),
});

const META_XP = z.strictObject({
  version: z.literal([1, 2], { error: "this release reads versions 1 and 2" }),
  name: z.string(),
  expectation: z.string(),
  priority: z.number().default(0),
  proposer: z.union([z.string(), z.array(z.string())], { error: "expected a name, or a list of names" }).optional(),
  prior: z
    .union([z.string(), z.number().min(0)], { error: "expected a number of bits, or the name of a cause" })
    .optional(),
  explains: z.string(),
  nodes: z.record(
    z.string(),
    z.strictObject({
      role: z.enum(["asserted", "internal", "pre-xp"]),
      text: z.string(),
      holds: z.string().optional(),
      facts: z.array(z.string()).default([]),
      causes: z.array(z.string()).default([]),
    }),
  ),
  goal: z.strictObject({
    removes: z.string(),
    achieve: z.array(z.string()).default([]),
    helped: z.strictObject({ after: z.string(), holds: z.string() }).optional(),
  }),
});

/** A Meta-XP as its file has it. Its version is 2 unless it says otherwise. */
export interface MetaXpDefinition extends Omit<MetaXpData, "priority" | "nodes"> {
  readonly priority?: number;
  readonly nodes: Readonly<Record<string, Pick<MetaXpNode, "role" | "text"> & Partial<MetaXpNode>>>;
}

/** Words, expectations and Meta-XPs, as their files would have them. Each replaces what has the same name. */
export interface PatternDefinitions {
  readonly words?: WordDefinitions;
  readonly expectations?: readonly ExpectationDefinition[];
  readonly opportunities?: readonly OpportunityDefinition[];
  readonly metaXps?: readonly MetaXpDefinition[];
}

export type ExpectationsFile = YamlFile<z.infer<typeof EXPECTATIONS>>;

/** The files that say what to watch for, and how to explain it. */
export interface PatternFiles {
  readonly expectations: readonly ExpectationsFile[];
  readonly metaXps: readonly YamlFile<MetaXpData>[];
}

/** All that it takes to find and explain the failures in a trace. The Meta-XPs are in order of priority. */
export interface Patterns<X extends MetaXp = MetaXp> {
  readonly vocabulary: Vocabulary;
  readonly triggers: ReadonlyMap<string, Trigger>;
  readonly metaXps: ReadonlyMap<string, X>;
}

export function patternsIn(folder: Folder): PatternFiles {
  const names = folder
    .list("meta-xps")
    .filter((name) => /^[^.].*\.ya?ml$/i.test(name))
    .sort();
  const read = (name: string): Source => folder.read(`meta-xps/${name}`, MAX_YAML_MEGABYTES);
  const isExpectations = (name: string): boolean => /^expectations\.ya?ml$/i.test(name);
  return {
    expectations: names.filter(isExpectations).map((name) => new YamlFile(read(name), EXPECTATIONS)),
    metaXps: names.filter((name) => !isExpectations(name)).map((name) => new YamlFile(read(name), META_XP)),
  };
}

/** Definitions from code or from a trace are checked as files are, so that an error can point at its place. */
export function patternsOf(
  { words, expectations, opportunities, metaXps = [] }: PatternDefinitions,
  origin: string = "",
): PatternFiles {
  const source = (file: string, data: object): YamlSource => {
    const text = JSON.stringify(data, null, 2);
    return { file: origin + file, text, plain: JSON.parse(text) };
  };
  return {
    expectations: [
      new YamlFile(source("expectations", { version: 1, words, expectations, opportunities }), EXPECTATIONS),
    ],
    metaXps: metaXps.map(
      (each, i) => new YamlFile(source(`metaXps[${i}]`, { ...each, version: each.version ?? 2 }), META_XP),
    ),
  };
}

/** A trace's Meta-XP that has no version is from before there was a second. */
export function patternsInTrace({ metaXps, ...rest }: PatternDefinitions): PatternFiles {
  return patternsOf({ ...rest, metaXps: metaXps?.map((each) => ({ version: 1, ...each })) }, "the trace's ");
}

export function wordsIn(files: readonly ExpectationsFile[]): WordEntry[] {
  return files.flatMap((file) =>
    Object.entries(file.data.words).map(([head, meaning]) => ({
      head,
      meaning,
      within: <T>(read: () => T): T => file.within(["words", head], read),
    })),
  );
}

function checkBound(
  file: YamlFile<unknown>,
  path: Path,
  condition: MentalCondition,
  given: readonly string[] = [],
): void {
  const loose = condition.variables.find((name) => !condition.binds.includes(name) && !given.includes(name));
  if (loose)
    file.fail(path, `no atom binds ${loose} before it is compared${didYouMean(loose, [...condition.binds, ...given])}`);
}

/** Without the names of the mental actions, any name passes. */
export function readTriggers(
  files: readonly ExpectationsFile[],
  vocabulary: Vocabulary,
  actions?: readonly string[],
): Map<string, Trigger> {
  const triggers = new Map<string, Trigger>();
  for (const file of files) {
    const read = (path: Path, text: string, given?: readonly string[]): MentalCondition => {
      const condition = file.within(path, () => vocabulary.condition(text));
      checkBound(file, path, condition, given);
      return condition;
    };
    for (const key of ["expectations", "opportunities"] as const) {
      for (const [i, data] of file.data[key].entries()) {
        const { name, action } = data;
        if (actions) file.mustBeOneOf([key, i, "action"], action, "mental action", actions);
        if ("when" in data)
          triggers.set(name, { kind: "opportunity", name, action, data, when: read([key, i, "when"], data.when) });
        else {
          const before = read([key, i, "before"], data.before);
          triggers.set(name, {
            kind: "expectation",
            name,
            action,
            data,
            before,
            after: read([key, i, "after"], data.after, before.variables),
          });
        }
      }
    }
  }
  return triggers;
}

export function readMetaXp(
  file: YamlFile<MetaXpData>,
  vocabulary: Vocabulary,
  triggers: ReadonlyMap<string, Trigger>,
): MetaXp {
  const { data } = file;
  const names = Object.keys(data.nodes);
  const withRole = (role: string): string[] => names.filter((name) => data.nodes[name].role === role);
  file.mustBeOneOf(["expectation"], data.expectation, "expectation", [...triggers.keys()]);
  file.mustBeOneOf(["explains"], data.explains, "pre-XP node", withRole("pre-xp"));
  file.mustBeOneOf(["goal", "removes"], data.goal.removes, "XP-asserted node", withRole("asserted"));
  for (const name of names)
    for (const [i, effect] of data.nodes[name].causes.entries())
      file.mustBeOneOf(["nodes", name, "causes", i], effect, "node", names);
  const routes = routesOf(data, (path, message) => file.fail(path, message));
  const conditions = new Map<string, MentalCondition>();
  const bound = [...premiseOf(triggers.get(data.expectation) as Trigger).variables];
  for (const node of [...withRole("pre-xp"), ...withRole("asserted"), ...withRole("internal")]) {
    const { holds } = data.nodes[node];
    if (holds === undefined) continue;
    const condition = file.within(["nodes", node, "holds"], () => vocabulary.condition(holds));
    checkBound(file, ["nodes", node, "holds"], condition, bound);
    bound.push(...condition.variables);
    conditions.set(node, condition);
  }
  return { data, conditions, routes };
}

/** By name, the highest priority first. Of two with one name the later counts, in the place of the earlier. */
export function ranked<X extends MetaXp>(metaXps: readonly X[]): Map<string, X> {
  const named = new Map(metaXps.map((each) => [each.data.name, each]));
  return new Map([...named].sort(([, a], [, b]) => b.data.priority - a.data.priority));
}
