import { basename } from "node:path";
import type { TrialParameters } from "../../agent/domain.js";
import { sum } from "../../support/collections.js";
import type { RunResult } from "../runs.js";
import type { AgentComparison, Contrast } from "./comparisons.js";
import { compare } from "./comparisons.js";
import { findingsOf } from "./findings.js";
import type { Means } from "./means.js";
import { meansBy } from "./means.js";
import { firstOutside } from "./ranges.js";
import { isMeasured, type Sample } from "./sample.js";

/** The contents of `summary.json`. */
export interface Summary {
  readonly format: "midca-summary";
  readonly version: 1;
  readonly configuration: {
    readonly title: string;
    readonly description: string;
    readonly study: string;
    readonly domain?: string;
    readonly agents: readonly string[];
    readonly parameters: Readonly<Record<string, readonly TrialParameters[string][]>>;
    readonly series: Readonly<Record<string, readonly TrialParameters[string][]>>;
    readonly trials: number;
    readonly seeds: readonly number[];
    readonly planner: string;
    readonly metaPlanner: string;
    readonly measures: readonly string[];
  };
  readonly versions: { readonly "midca-ts": string; readonly node: string };
  readonly trials: number;
  readonly failed: number;
  /** What intervals and tests count as one observation. A learner's trials are not independent, but its seeds are. */
  readonly unit: "trial" | "seed";
  /** What the data say of the first measure, in a few sentences. */
  readonly findings: readonly string[];
  readonly warnings: readonly string[];
  /** For each agent and value of the parameters, over the whole series. */
  readonly means: readonly Means[];
  /** The same at each step of the series. */
  readonly series: readonly Means[];
  /** Each agent less the first, on the same trials. */
  readonly comparisons: readonly AgentComparison[];
  /** For an experiment with a `contrast`: each later value of that parameter less its first. */
  readonly contrasts: readonly Contrast[];
}

function warningsOf({ experiment, rows }: Sample, results: readonly RunResult[], trials: number): string[] {
  const { parameters, series, study } = experiment;
  const read = results.every((each) => each.read) ? new Set(results.flatMap((each) => each.read)) : undefined;
  const unread = Object.keys({ ...parameters, ...series }).filter((name) => read?.has(name) === false);
  const advice = (name: string): string =>
    study === "episodes" && name in series
      ? ". A world is made once for a run, so what it reads goes under parameters, not series"
      : "";
  return [
    ...(rows.length > 0 ? unread : []).map(
      (name) => `nothing read the parameter "${name}", so it had no effect${advice(name)}`,
    ),
    ...Object.entries(experiment.ranges ?? {}).flatMap(([column, limits]) => {
      const row = firstOutside(
        rows.filter((each) => isMeasured(each, column)),
        column,
        limits,
      );
      return row ? `trial ${row.id} has ${column} = ${row[column]}, so the range given for it was not used` : [];
    }),
    ...(rows.length < trials
      ? [`${trials - rows.length} of ${trials} trials failed; their errors are in trials.csv`]
      : []),
  ];
}

export function summarise(sample: Sample, results: readonly RunResult[], release: string): Summary {
  const { experiment } = sample;
  const { figures: _f, labels: _l, meanings: _m, published: _p, cwd: _c, about: _a, ...configuration } = experiment;
  const [parameters, series] = [experiment.parameters, experiment.series].map(Object.keys);
  const trials = sum(results.map(({ rows }) => rows.length));
  const [means, tests] = [meansBy(parameters, sample), compare(sample)];
  return {
    format: "midca-summary",
    version: 1,
    configuration: {
      ...configuration,
      study: basename(experiment.study),
      domain: experiment.domain && basename(experiment.domain),
    },
    versions: { "midca-ts": release, node: process.version },
    trials,
    failed: trials - sample.rows.length,
    unit: sample.unit,
    findings: findingsOf(sample, means, tests.comparisons, tests.contrasts),
    warnings: warningsOf(sample, results, trials),
    means,
    series: series.length > 0 ? meansBy([...parameters, ...series], sample) : [],
    ...tests,
  };
}
