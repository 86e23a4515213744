import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { answerForWorkers } from "../node/child.js";
import { addressSpaceLeft } from "../node/system-limits.js";
import { uniqueBy } from "../support/collections.js";
import { ExternalError, InputError, MidcaError, messageOf } from "../support/errors.js";
import { plural } from "../support/prose.js";
import {
  builtInExperiments,
  type ExperimentFile,
  loadExperiment,
  OVERRIDES,
  type Overrides,
  trialsPerRun,
} from "./config.js";
import { experimentIn, ResultFolder } from "./folder.js";
import { withInputs } from "./inputs.js";
import type { Summary } from "./output/summary.js";
import { RECORD } from "./record.js";
import { execute, type Run, type RunResult, repeats, runsOf } from "./runs.js";
import { loadStudy } from "./studies/load-study.js";
import type { Study } from "./study.js";
import type { LoadedStudy } from "./worker.js";
import { perform } from "./worker.js";

const PROGRESS_MILLISECONDS = 200;
/** The address space that a thread takes, with its code range, its heap and its share of the allocator. */
const THREAD_BYTES = 2 ** 30;

/** Where and how to run an experiment. */
export interface ExperimentOptions extends Overrides {
  /** The folder for the results. Runs that it already holds are not repeated. */
  readonly out: string;
  /** Worker threads; one for each core by default. The results do not depend on it. */
  readonly jobs?: number;
  /** Do only the `index`th of `count` shares of the runs, counting from 1, and write no summary. */
  readonly shard?: { readonly index: number; readonly count: number };
  /** Run nothing: take the runs from `out` and these folders, and write the summary. */
  readonly merge?: readonly string[];
  readonly onProgress?: (done: number, total: number) => void;
}

/** Tries one trial first, so that a misspelt measure is reported now and not after hours. */
export async function tryOut({ experiment, checkColumns }: ExperimentFile): Promise<LoadedStudy> {
  const study = await withInputs(() => loadStudy(experiment));
  const [row] = (await execute(experiment, study[0], runsOf(experiment)[0], { afterTrial: () => true })).rows;
  // A world that does not work would fail every trial, and those failures would be kept as results.
  if (row?.status === "failed" && experiment.isOutside) throw new ExternalError(`the first trial failed: ${row.error}`);
  if (row?.status === "ok") checkColumns(Object.keys(row));
  return study;
}

/** Another release might run things differently, so one finished run of each agent must come out the same before any is added. */
async function assertRepeatable(folder: ResultFolder, study: Study): Promise<void> {
  const finished = runsOf(folder.experiment).filter((run) => folder.load(run));
  for (const run of uniqueBy(finished, ({ agent }) => agent)) {
    const { rows } = await execute(folder.experiment, study, run);
    if (!folder.load(run)?.rows.every((recorded, i) => repeats(rows[i], recorded)))
      throw new InputError(
        `${folder.path} was begun by midca-ts ${folder.release}, whose runs come out differently now; finish it with that release, or choose another --out`,
      );
  }
}

/** A thread that V8 cannot reserve memory for ends the whole process. */
function threadsFor(wanted: number): number {
  const threads = Math.max(1, Math.min(wanted, Math.floor(addressSpaceLeft() / THREAD_BYTES)));
  if (threads < wanted)
    console.error(`Using ${plural(threads, "thread")}, not ${wanted}: ulimit -v leaves no room for more.`);
  return threads;
}

async function runAll(
  file: ExperimentFile,
  folder: ResultFolder,
  runs: readonly Run[],
  options: ExperimentOptions,
): Promise<void> {
  const { experiment } = folder;
  const todo = runs.filter((run) => !folder.load(run));
  const study = todo.length > 0 ? await tryOut({ ...file, experiment }) : undefined;
  if (study && folder.isOfOtherRelease) await assertRepeatable(folder, study[0]);
  folder.claim();
  if (!study) return;
  const progress = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)).fill(
    (runs.length - todo.length) * trialsPerRun(experiment),
  );
  const report = (): void => options.onProgress?.(Atomics.load(progress, 0), runs.length * trialsPerRun(experiment));
  const threads = threadsFor(Math.min(options.jobs ?? availableParallelism(), todo.length));
  const filename = new URL("../../dist/experiments/worker.js", import.meta.url).href;
  const clearUp = threads > 1 ? answerForWorkers() : undefined;
  const pool =
    threads > 1
      ? new (await import("tinypool")).Tinypool({ filename, minThreads: threads - 1, maxThreads: threads - 1 })
      : undefined;
  const timer = setInterval(report, PROGRESS_MILLISECONDS);
  report();
  // This thread has the study loaded already, so it is one of the workers.
  const lane = async (_: unknown, number: number): Promise<void> => {
    for (let run = todo.shift(); run; run = todo.shift()) {
      const job = { experiment, run: { ...run, checkpoint: folder.checkpointOf(run) }, progress };
      const result: RunResult = await (pool && number > 0 ? pool.run(job) : perform(job, study)).catch(
        (error: unknown) => {
          throw error instanceof MidcaError
            ? error
            : new InputError(`the run of ${job.run.agent} with seed ${job.run.seed} failed: ${messageOf(error)}`, {
                cause: error,
              });
        },
      );
      folder.save(run, result);
    }
  };
  try {
    await Promise.all(Array.from({ length: threads }, lane));
    report();
  } finally {
    todo.length = 0;
    clearInterval(timer);
    await pool?.destroy();
    clearUp?.();
  }
}

function gather(folder: ResultFolder, runs: readonly Run[], others: readonly ResultFolder[]): void {
  const stranger = others.find(
    ({ experiment, release }) => experiment.seeding !== folder.experiment.seeding || release !== folder.release,
  );
  if (stranger)
    throw new InputError(
      `${stranger.path} and ${folder.path} were begun by different releases, so their runs do not mix`,
    );
  folder.claim();
  const missing = runs.filter((run) => {
    if (folder.load(run)) return false;
    const found = others.map((other) => other.load(run)).find(Boolean);
    if (found) folder.save(run, found);
    return !found;
  });
  if (missing.length > 0)
    throw new InputError(
      `${missing.length} of ${runs.length} runs are not finished; run their shards again, or leave out --merge to run them here`,
    );
}

/** An experiment file, or else the experiment on record in a folder of results. */
export async function openExperiment(name: string, options: Overrides): Promise<ExperimentFile> {
  if (builtInExperiments().has(name) || !existsSync(join(name, RECORD))) return loadExperiment(name, options);
  const changed = OVERRIDES.find((key) => options[key] !== undefined);
  if (changed) throw new InputError(`${name} is a folder of results, whose "${changed}" cannot be changed`);
  return { experiment: experimentIn(name), checkColumns: () => {} };
}

/**
 * Runs a built-in experiment, an experiment file or the one on record in a folder of results, and writes its results. After any interruption, the same call
 * resumes. Returns the summary, unless it ran only a shard.
 */
export async function runExperiment(name: string, options: ExperimentOptions): Promise<Summary | undefined> {
  const file = await openExperiment(name, options);
  const { shard, merge } = options;
  const others = (merge ?? []).map((path) => ResultFolder.for(file.experiment, path));
  const folder = others[0]?.sibling(options.out) ?? ResultFolder.for(file.experiment, options.out);
  const runs = runsOf(file.experiment);
  if (merge) gather(folder, runs, others);
  else
    await runAll(
      file,
      folder,
      shard ? runs.filter(({ index }) => index % shard.count === shard.index - 1) : runs,
      options,
    );
  if (shard) return undefined;
  const { writeOutputs } = await import("./output/write.js");
  return writeOutputs(file, folder, runs);
}
