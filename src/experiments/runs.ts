import type { TrialParameters } from "../agent/domain.js";
import { product } from "../support/collections.js";
import { messageOf } from "../support/errors.js";
import { Random } from "../support/random.js";
import { turnTaker } from "../support/turns.js";
import { watch } from "../support/watch.js";
import type { TraceListener } from "../trace/recorder.js";
import type { Accuracy, AccuracyExamples, Incident } from "./chronicle.js";
import { Chronicle } from "./chronicle.js";
import { type Experiment, trialsPerRun } from "./config.js";
import type { RunSetup, Study } from "./study.js";

/** One line of `trials.csv`. */
export type Row = TrialParameters;

export interface Run extends Omit<RunSetup, "listeners"> {
  readonly index: number;
}

export interface RunResult {
  readonly rows: readonly Row[];
  readonly model?: string;
  // These are absent in the runs of release 0.1.0.
  readonly incidents?: readonly Incident[];
  readonly accuracy?: Accuracy;
  /** The parameters that anything looked at. */
  readonly read?: readonly string[];
  /** The hash of each file of the user's that it read. */
  readonly inputs?: Readonly<Record<string, string>>;
  /** Absent in the runs of releases 0.1.0 and 0.2.0. */
  readonly accuracyExamples?: AccuracyExamples;
  /** In milliseconds. It differs from one go to the next, so it stays out of the result files. */
  readonly time: { readonly total: number; readonly meta?: number };
}

function combinations(grid: Experiment["parameters"]): TrialParameters[] {
  return [...product(Object.entries(grid).map(([name, values]) => values.map((value) => [name, value] as const)))].map(
    Object.fromEntries,
  );
}

/** The independent runs, in a fixed order. */
export function runsOf({ parameters, agents, seeds }: Experiment): Run[] {
  return combinations(parameters)
    .flatMap((each) => agents.flatMap((agent) => seeds.map((seed) => ({ agent, parameters: each, seed }))))
    .map((run, index) => ({ ...run, index }));
}

/** A trial's stream depends on no parameter, so that conditions differ in nothing else. `step` is its place in the series. */
export function streamOf(seed: number, step: number, trial: number): Random {
  return new Random(seed, "trial", step, trial);
}

interface RunHooks {
  readonly listener?: TraceListener;
  /** Called after each trial with its id. Returning true ends the run there. */
  readonly afterTrial?: (id: number) => boolean;
}

/** Runs a run's trials in order. One that throws becomes a failed row, and the rest go on. */
export async function execute(
  experiment: Experiment,
  study: Study,
  { index, agent, seed, parameters: fixed, checkpoint }: Run,
  hooks: RunHooks = {},
): Promise<RunResult> {
  const started = performance.now();
  const [chronicle, read] = [new Chronicle(experiment.training ?? 0), new Set<string>()];
  const listeners = hooks.listener ? [chronicle.listen, hooks.listener] : [chronicle.listen];
  const run = await study.start({ agent, seed, parameters: watch(fixed, read), listeners, checkpoint });
  const trials = combinations(experiment.series).flatMap((values, step) =>
    Array.from({ length: experiment.trials }, (_, i) => ({ values, step, trial: i + 1 })),
  );
  const takeTurns = turnTaker();
  const rows: Row[] = [];
  try {
    for (const [i, { values, step, trial }] of trials.entries()) {
      const parameters = { ...fixed, ...values, trial };
      const id = index * trialsPerRun(experiment) + i + 1;
      const key = { id, agent, ...fixed, seed, ...values, trial, episode: i + 1 };
      const random =
        experiment.seeding === "by-parameters"
          ? new Random(seed, JSON.stringify(parameters))
          : streamOf(seed, step, trial);
      chronicle.begin(id);
      try {
        const measures = await run.trial(watch(parameters, read), random);
        if (measures) rows.push(Object.assign({}, key, { status: "ok" }, measures, key));
      } catch (error) {
        rows.push({ ...key, status: "failed", error: messageOf(error) });
      }
      if (hooks.afterTrial?.(id)) break;
      await takeTurns();
    }
  } finally {
    await run.close?.();
  }
  const { incidents, accuracy, accuracyExamples } = chronicle;
  const time = { total: performance.now() - started, meta: run.metaTime?.() };
  return { rows, model: run.model?.(), incidents, accuracy, accuracyExamples, read: [...read], time };
}

/** Whether a trial has come out as it was recorded. A later release may give more columns. */
export function repeats(row: Row | undefined, recorded: Row): boolean {
  return Object.entries(recorded).every(([name, value]) => JSON.stringify(row?.[name]) === JSON.stringify(value));
}
