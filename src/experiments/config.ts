import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import * as z from "zod";
import type { AgentDomain } from "../agent/domain.js";
import { kindOf } from "../agent/domain.js";
import type { WorldOverride } from "../node/load-domain.js";
import { builtInDomains, builtInFolder, findDomainFolder, loadDomainWith } from "../node/load-domain.js";
import { isFile, readSource } from "../node/read-file.js";
import { didYouMean, InputError, LimitError, unknownName } from "../support/errors.js";
import { MAX_YAML_MEGABYTES, YamlFile } from "../support/yaml.js";
import { FLAW_PARAMETERS } from "./studies/flaws.js";
import type { Study } from "./study.js";
import { importStudy } from "./study.js";

const MAX_TRIALS = 2_000_000;
const BUILT_IN_STUDIES = ["episodes", "repair", "lives"];
/** The runner fills these columns itself. */
const RESERVED = ["id", "agent", "seed", "trial", "episode", "status", "error"];

const VALUE = z.union([z.string(), z.number(), z.boolean()]);
const RANGE = z
  .strictObject({ from: z.int(), to: z.int(), step: z.int().positive().default(1) })
  .refine(
    ({ from, to }) => from <= to && to - from <= MAX_TRIALS,
    `"to" must be at least "from", and at most ${MAX_TRIALS.toLocaleString("en")} above it`,
  );
const VALUES = z
  .union([VALUE, z.array(VALUE).min(1), RANGE], { error: "expected a value, a list of values, or {from, to}" })
  .transform((given) => {
    if (Array.isArray(given)) return [...new Set(given)];
    if (typeof given !== "object") return [given];
    return Array.from(
      { length: Math.floor((given.to - given.from) / given.step) + 1 },
      (_, i) => given.from + i * given.step,
    );
  });
const GRID = z.record(z.string(), VALUES).default({});
const PLANNER = z.enum(["embedded", "fast-downward", "enhsp"]).default("embedded");

const LIMIT = z.union([z.number(), z.string()], { error: "expected a number, or the name of a column" }).optional();
const LIMITS = z
  .strictObject({ min: LIMIT, max: LIMIT })
  .refine(
    ({ min, max }) => typeof min !== "number" || typeof max !== "number" || min < max,
    '"max" must be above "min"',
  );

const FIGURE = z.strictObject({
  name: z
    .string()
    .regex(/^[\w-]+$/, "a figure's name is used as a file name, so it may have only letters, digits and dashes"),
  title: z.string().optional(),
  caption: z.string().optional(),
  kind: z.enum(["line", "running-total", "box", "share-by"]).default("line"),
  x: z.string(),
  y: z.string(),
  facet: z.string().optional(),
  only: GRID,
  references: z.array(z.string()).default([]),
  scale: z.enum(["linear", "symlog"]).default("linear"),
});

const SCHEMA = z.strictObject({
  version: z.literal(1, { error: "this release reads version 1" }).default(1),
  title: z.string().optional(),
  description: z.string().default(""),
  study: z.string().default("episodes"),
  domain: z.string().optional(),
  agents: z.array(z.string()).min(1).default(["standard", "metacognitive"]),
  parameters: GRID,
  series: GRID,
  training: z.int().min(0).max(MAX_TRIALS).optional(),
  rehearse: z.boolean().optional(),
  worlds: z.int().positive().max(MAX_TRIALS).optional(),
  scored: z.array(z.string()).min(1).optional(),
  trials: z.int().positive().default(10),
  seeds: z
    .union([z.int().positive().max(MAX_TRIALS), z.array(z.int().min(0)).min(1)], {
      error: "expected a number of seeds, or a list of them",
    })
    .default(1),
  planner: PLANNER,
  metaPlanner: PLANNER,
  measures: z.array(z.string().min(1, "a measure needs a name")).min(1),
  labels: z.record(z.string(), z.string()).default({}),
  meanings: z.record(z.string(), z.string()).default({}),
  ranges: z.record(z.string(), LIMITS).optional(),
  independentTrials: z.boolean().optional(),
  contrast: z.string().optional(),
  figures: z.array(FIGURE).optional(),
  published: z.array(z.object({ where: z.record(z.string(), VALUE) }).catchall(z.number())).optional(),
});

/** What a record must hold of an `Experiment`. A later release may have added more. */
export const RECORDED_EXPERIMENT: z.ZodType = z.object({
  ...SCHEMA.shape,
  title: z.string(),
  study: z.string(),
  agents: z.array(z.string()).min(1),
  parameters: z.record(z.string(), z.array(VALUE).min(1)),
  series: z.record(z.string(), z.array(VALUE).min(1)),
  trials: z.int().positive().max(MAX_TRIALS),
  seeds: z.array(z.int().min(0)).min(1),
  labels: z.record(z.string(), z.string()),
  figures: z.array(z.object(FIGURE.shape)),
  cwd: z.string().optional(),
  command: z.string().optional(),
  worldCommand: z.string().optional(),
});

export type Figure = z.infer<typeof FIGURE>;

/** An experiment file with its defaults and overrides filled in, and its paths made absolute. */
export interface Experiment extends Omit<z.infer<typeof SCHEMA>, "seeds" | "figures" | "title">, WorldOverride {
  /** Present if its world is a command. */
  readonly isOutside?: true;
  /** That command. */
  readonly command?: string;
  /** The folder that it was started in, which paths in a command or a parameter are relative to. */
  readonly cwd?: string;
  /** The domain's own description. */
  readonly about?: string;
  /** In release 0.1.0, each combination of parameters had random numbers of its own. */
  readonly seeding: "shared" | "by-parameters";
  readonly title: string;
  readonly seeds: readonly number[];
  readonly figures: readonly Figure[];
}

export interface Overrides extends WorldOverride {
  readonly training?: number;
  readonly trials?: number;
  /** Seeds 1 to this number. */
  readonly seeds?: number;
  readonly domain?: string;
  /** Other values for parameters. */
  readonly set?: Readonly<Record<string, readonly (string | number | boolean)[]>>;
}

export const OVERRIDES = ["trials", "training", "seeds", "domain", "worldCommand", "worldTimeout", "set"] as const;

export interface ExperimentFile {
  readonly experiment: Experiment;
  /** Refuses measures, ranges and figures that name none of these columns. */
  checkColumns(columns: readonly string[]): void;
}

export function builtInExperiments(): Map<string, string> {
  const folders = builtInDomains()
    .map((name) => join(builtInFolder(name), "experiments"))
    .filter(existsSync);
  return new Map(
    folders.flatMap((folder) =>
      readdirSync(folder)
        .sort()
        .map((name) => [basename(name, ".yaml"), join(folder, name)]),
    ),
  );
}

function locate(name: string): string {
  const builtIn = builtInExperiments();
  const file = isFile(name) ? name : builtIn.get(name);
  if (file) return file;
  throw new InputError(
    `"${name}" is neither a file nor a built-in experiment${didYouMean(name, builtIn.keys()) || ` (${[...builtIn.keys()].join(", ")})`}`,
  );
}

export function trialsPerRun({ series, trials }: Experiment): number {
  return Object.values(series).reduce((count, values) => count * values.length, trials);
}

export function readExperiment(path: string): YamlFile<z.infer<typeof SCHEMA>> {
  return new YamlFile(readSource(path, MAX_YAML_MEGABYTES), SCHEMA);
}

/** The parameters that a study takes, with their meanings, if it or its domain declares them. */
async function parametersOf(study: string, domain: AgentDomain | undefined): Promise<Study["knownParameters"]> {
  if (!domain) return (await importStudy(study)).knownParameters;
  if (study === "lives") return { steps: "How many steps the agent has been trained for.", ...domain.parameters };
  return study === "repair" ? FLAW_PARAMETERS : domain.parameters;
}

function checkLives(file: ReturnType<typeof readExperiment>, trials: number): void {
  const { series, scored } = file.data;
  const { steps = [], ...others } = series;
  const isRising = steps.every((each, i) => Number.isInteger(each) && Number(each) > Number(steps[i - 1] ?? 0));
  if (steps.length === 0 || !isRising || Object.keys(others).length > 0)
    file.fail(
      ["series"],
      'the study "lives" needs one series, "steps", of rising whole numbers: the stages of its training',
    );
  if (!scored)
    file.fail(["study"], 'the study "lives" needs "scored": the measures of the world that count as achievements');
  if (trials !== 1)
    file.fail(
      ["trials"],
      'the study "lives" has one trial for each stage; set "trials" to 1, and "worlds" for the test',
    );
}

export async function loadExperiment(name: string, overrides: Overrides = {}): Promise<ExperimentFile> {
  const path = locate(name);
  const file = readExperiment(path);
  const { data } = file;
  for (const [key, values] of Object.entries(overrides.set ?? {})) {
    if (!Object.hasOwn(data.series, key) && !Object.hasOwn(data.parameters, key))
      throw unknownName(name, "parameter", key, Object.keys({ ...data.parameters, ...data.series }));
    data[Object.hasOwn(data.series, key) ? "series" : "parameters"][key] = [...new Set(values)];
  }
  const beside = (relative: string): string => resolve(dirname(path), relative);
  const custom = !BUILT_IN_STUDIES.includes(data.study);
  if (custom && !existsSync(beside(data.study)))
    file.fail(["study"], `"${data.study}" is not "episodes", "repair", "lives" or the path of a module`);
  for (const grid of ["parameters", "series"] as const) {
    for (const key of Object.keys(data[grid])) {
      if (RESERVED.includes(key) || (grid === "series" && key in data.parameters))
        file.fail([grid, key], `the name "${key}" is taken by another column`);
    }
  }
  if (new Set(data.agents).size < data.agents.length) file.fail(["agents"], "an agent is listed twice");

  const own = (): string => {
    const named = data.domain ?? file.fail([], '"domain" is missing');
    return file.within(["domain"], () =>
      findDomainFolder(
        existsSync(join(beside(named), "agent.pddl")) || !builtInDomains().includes(named) ? beside(named) : named,
      ),
    );
  };
  const folder = custom ? undefined : resolve(overrides.domain ? findDomainFolder(overrides.domain) : own());
  const { worldCommand, worldTimeout, training = data.training } = overrides;
  const domain = folder ? await loadDomainWith(folder, overrides) : undefined;
  if (domain) for (const [i, agent] of data.agents.entries()) file.within(["agents", i], () => kindOf(domain, agent));
  if (data.study === "lives") checkLives(file, overrides.trials ?? data.trials);
  if (data.study !== "episodes" && (worldCommand || training))
    file.fail(["study"], `only the study "episodes" takes ${worldCommand ? "--world-command" : "training"}`);
  if (data.rehearse && !data.training)
    file.fail(["rehearse"], '"rehearse" needs training episodes; set "training" too');
  if (data.study === "repair" && domain?.isOutside && !existsSync(join(folder as string, "world.pddl")))
    file.fail(["study"], "the repair study puts flaws into the true model, and an outside world has none");

  const known = await parametersOf(custom ? beside(data.study) : data.study, domain);
  for (const grid of ["parameters", "series"] as const)
    for (const key of known ? Object.keys(data[grid]) : [])
      file.mustBeOneOf(
        [grid, key],
        key,
        `parameter of ${data.study === "episodes" ? domain?.name : "the study"}`,
        Object.keys(known ?? {}),
      );
  if (data.contrast)
    file.mustBeOneOf(["contrast"], data.contrast, "name under parameters", Object.keys(data.parameters));
  const learner = domain && data.agents.find((agent) => kindOf(domain, agent).settings.metacognition);
  if (data.independentTrials && data.study === "episodes" && learner && !training)
    file.fail(
      ["independentTrials"],
      `${learner} carries what it learns from one trial to the next; give several seeds instead`,
    );
  const seeds = overrides.seeds ?? data.seeds;
  const x = Object.keys(data.series)[0] ?? "episode";
  const facet = Object.keys(data.parameters).find((key) => data.parameters[key].length > 1);
  const experiment: Experiment = {
    ...data,
    title: data.title ?? basename(path).replace(/\.ya?ml$/i, ""),
    study: custom ? beside(data.study) : data.study,
    domain: folder,
    trials: overrides.trials ?? data.trials,
    training: training || undefined,
    worldCommand,
    worldTimeout,
    isOutside: domain?.isOutside || undefined,
    command: worldCommand ?? domain?.command,
    cwd: process.cwd(),
    about: domain?.description,
    meanings: { ...known, ...data.meanings },
    seeding: "shared",
    seeds:
      typeof seeds === "number"
        ? Array.from({ length: Math.min(seeds, MAX_TRIALS + 1) }, (_, i) => i + 1)
        : [...new Set(seeds)],
    figures: data.figures ?? data.measures.map((y) => FIGURE.parse({ name: y.replace(/[^\w-]/g, "-"), x, y, facet })),
  };
  const total = Object.values(data.parameters).reduce(
    (count, values) => count * values.length,
    trialsPerRun(experiment) * data.agents.length * experiment.seeds.length,
  );
  if (total > MAX_TRIALS)
    throw new LimitError(`${path}: this asks for more than the limit of ${MAX_TRIALS.toLocaleString("en")} trials`);

  const checkColumns = (columns: readonly string[]): void => {
    const check = (column: string | undefined, ...at: PropertyKey[]): void => {
      if (column !== undefined && !columns.includes(column))
        file.fail(
          at,
          `the trials have no column "${column}"${didYouMean(column, columns) || `; they have: ${columns.join(", ")}`}`,
        );
    };
    for (const [i, measure] of data.measures.entries()) check(measure, "measures", i);
    for (const [column, limits] of Object.entries(data.ranges ?? {})) {
      check(column, "ranges", column);
      for (const [end, limit] of Object.entries(limits))
        if (typeof limit === "string") check(limit, "ranges", column, end);
    }
    for (const [i, { where, ...figures }] of data.published?.entries() ?? [])
      for (const column of Object.keys({ ...where, ...figures })) check(column, "published", i);
    for (const [i, figure] of data.figures?.entries() ?? []) {
      for (const key of ["x", "y", "facet"] as const) check(figure[key], "figures", i, key);
      for (const column of figure.references) check(column, "figures", i, "references");
      for (const column of Object.keys(figure.only)) check(column, "figures", i, "only");
    }
  };
  return { experiment, checkColumns };
}
