import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import * as z from "zod";
import { fileError } from "../node/file-errors.js";
import { notePrivacy } from "../node/files-read.js";
import { builtInFolder, isBuiltIn } from "../node/load-domain.js";
import { decodeJson } from "../support/decode.js";
import { InputError } from "../support/errors.js";
import { versionFault } from "../support/version.js";
import { type Experiment, RECORDED_EXPERIMENT } from "./config.js";

export const RECORD = "experiment.json";
const FORMAT = "midca-experiment";
/** The versions differ in how trials are seeded. */
const VERSIONS = { "by-parameters": 1, shared: 2 };
const BUILT_IN = "built-in:";
export const SOURCES = "source files";
const SETTINGS = [
  "agents",
  "parameters",
  "series",
  "trials",
  "seeds",
  "planner",
  "metaPlanner",
  "training",
  "rehearse",
  "worlds",
  "scored",
  "worldCommand",
] as const;

const BODY = z.object({
  release: z.string(),
  identity: z.record(z.string(), z.unknown()),
  experiment: RECORDED_EXPERIMENT,
});

/** The contents of `experiment.json`. */
export interface ExperimentRecord {
  readonly format: string;
  readonly version: number;
  /** The release that began it. */
  readonly release: string;
  readonly identity: Record<string, unknown>;
  readonly experiment: Experiment;
}

/** The folder of its domain or study. */
export function homeOf({ domain, study }: Experiment): string {
  return domain ?? dirname(study);
}

/**
 * What decides an experiment's rows. Titles, measures and figures may change without anything being run again.
 * Each run lists the files that it read. Those here count by being there, as a new problem does.
 */
export function identityOf(experiment: Experiment): Record<string, unknown> {
  const { study, domain } = experiment;
  const filesIn = (folder: string): string[] =>
    existsSync(folder)
      ? readdirSync(folder)
          .sort()
          .map((name) => join(folder, name))
      : [];
  const sources = domain
    ? [
        ...filesIn(domain).filter((file) => /(\.pddl|\.[mc]?[jt]s|domain\.ya?ml)$/.test(file)),
        ...filesIn(domain).filter((file) => experiment.isOutside && file.endsWith(".py")),
        ...filesIn(join(domain, "problems")),
        ...filesIn(join(domain, "meta-xps")),
      ]
    : // A folder's `study.ts` stands for a domain, of which the code beside it is part.
      /^study\./.test(basename(study))
      ? filesIn(dirname(study)).filter((file) => /\.[mc]?[jt]s$/.test(file))
      : [study];
  const gone = sources.find((file) => !existsSync(file));
  if (gone) throw new InputError(`${gone}: the experiment needs this, and it is gone`);
  const hash = createHash("sha256");
  for (const file of sources) if (statSync(file).isFile()) hash.update(readFileSync(file));
  const settings = SETTINGS.map((key) => [key, experiment[key]]);
  return { study: domain ? study : "module", [SOURCES]: hash.digest("hex"), ...Object.fromEntries(settings) };
}

/** Paths are stored relative to the results, so that a project can move together with them. Built-in domains go by name. */
export function moved(experiment: Experiment, move: (path: string) => string): Experiment {
  const { study, domain, cwd } = experiment;
  const relocate = (path: string): string => {
    if (path.startsWith(BUILT_IN)) return builtInFolder(path.slice(BUILT_IN.length));
    return isBuiltIn(path) ? BUILT_IN + relative(builtInFolder(""), path) : move(path);
  };
  const own = domain === undefined ? { study: relocate(study) } : { domain: relocate(domain) };
  return { ...experiment, ...own, cwd: cwd === undefined ? undefined : move(cwd) };
}

/** What a file of a results folder holds, unless it is not JSON. */
export function readStored(file: string): unknown {
  notePrivacy(file);
  try {
    return JSON.parse(decodeJson(file, readFileSync(file)));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error instanceof InputError ? error : fileError(file, "read", error);
  }
}

export function recordOf(
  experiment: Experiment,
  path: string,
  earlier: Pick<ExperimentRecord, "release" | "identity">,
): ExperimentRecord {
  return {
    format: FORMAT,
    version: VERSIONS[experiment.seeding],
    release: earlier.release,
    identity: earlier.identity,
    experiment: moved(experiment, (file) => relative(path, file)),
  };
}

export function readRecord(path: string): ExperimentRecord {
  const file = join(path, RECORD);
  const record = readStored(file) as ExperimentRecord | undefined;
  if (record?.format !== FORMAT) throw new InputError(`${file}: this is not the record of an experiment`);
  const isFirst = record.version === VERSIONS["by-parameters"];
  const fault = !isFirst && versionFault("record", record.version, VERSIONS.shared);
  if (fault) throw new InputError(`${file}: ${fault}`);
  const [issue] = BODY.safeParse(record).error?.issues ?? [];
  if (issue) throw new InputError(`${file}: the record is damaged at "${issue.path.join(".")}": ${issue.message}`);
  const { meanings = {}, ...rest } = record.experiment;
  return { ...record, experiment: { ...rest, meanings, seeding: isFirst ? "by-parameters" : "shared" } };
}
