import { join } from "node:path";
import { OVERRIDES } from "../../experiments/config.js";
import { experimentIn, ResultFolder } from "../../experiments/folder.js";
import { briefTable } from "../../experiments/output/tables.js";
import { type ExperimentOptions, openExperiment, runExperiment, tryOut } from "../../experiments/runner.js";
import { runsOf } from "../../experiments/runs.js";
import { largestArray, runOnSlurm } from "../../experiments/slurm.js";
import { printable } from "../../support/errors.js";
import { plural } from "../../support/prose.js";
import { flagOf } from "../arguments.js";
import { progressBar } from "../progress.js";
import { columns } from "../terminal.js";

const DEFAULT_SHARDS = 16;

interface ExperimentFlags extends Omit<ExperimentOptions, "merge"> {
  readonly merge?: true | readonly string[];
  readonly slurm?: true | number;
}

function fewRuns(runs: number): string {
  return `there ${runs === 1 ? "is" : "are"} only ${plural(runs, "run")}, and a run cannot be split`;
}

function shardsFor(asked: ExperimentFlags["slurm"], runs: number): number {
  const wanted = typeof asked === "number" ? asked : Math.min(DEFAULT_SHARDS, runs);
  const shards = Math.min(wanted, runs, largestArray());
  const reason = shards === runs ? fewRuns(runs) : "the cluster's MaxArraySize allows no more";
  if (shards < wanted) console.error(`Using ${plural(shards, "shard")}, not ${wanted}: ${reason}.`);
  return shards;
}

async function submit(name: string, options: ExperimentFlags): Promise<void> {
  const file = await openExperiment(name, options);
  const folder = ResultFolder.for(file.experiment, options.out);
  await tryOut(file);
  folder.claim();
  const passed = (["out", ...OVERRIDES] as const).flatMap((key) =>
    options[key] === undefined || key === "set" ? [] : `${flagOf(key)}=${options[key]}`,
  );
  for (const [key, values] of Object.entries(options.set ?? {})) passed.push(`--set=${key}=${values}`);
  const shards = shardsFor(options.slurm, runsOf(file.experiment).length);
  runOnSlurm(
    [process.execPath, process.argv[1], "experiment", name, ...passed],
    shards,
    options.jobs ?? 1,
    options.out,
    console.error,
  );
}

export async function experiment(name: string, options: ExperimentFlags): Promise<void> {
  const { out, shard, slurm, merge } = options;
  if (slurm) await submit(name, options);
  const bar = progressBar();
  const summary = slurm
    ? undefined
    : await runExperiment(name, { ...options, merge: merge === true ? [] : merge, onProgress: bar.update }).finally(
        bar.stop,
      );
  if (summary) console.log(`${columns(briefTable(summary))}\n\n${printable(summary.findings.join(" "))}`);
  if (summary?.means.some(({ published }) => published)) console.log("Published figures are in square brackets.");
  for (const warning of summary?.warnings ?? []) console.error(`warning: ${printable(warning)}`);
  if (!shard) return console.log(`Report: ${join(out, "report.html")}`);
  const runs = runsOf(experimentIn(out)).length;
  const state = shard.index > runs ? `has nothing to do: ${fewRuns(runs)}` : "is done";
  console.log(
    `Shard ${shard.index} of ${shard.count} ${state}. When all shards are done, run the same command with --merge in place of --shard.`,
  );
}
