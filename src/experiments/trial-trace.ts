import { existsSync } from "node:fs";
import { InputError } from "../support/errors.js";
import type { TraceEvent } from "../trace/events.js";
import { Excerpt } from "../trace/excerpt.js";
import { trialsPerRun } from "./config.js";
import { experimentIn, ResultFolder } from "./folder.js";
import { execute, repeats, runsOf } from "./runs.js";
import { loadStudy } from "./studies/load-study.js";

/**
 * Repeats a run up to one trial. The trace has that trial, after the earlier episodes in which the agent learned.
 * It moves this process to the folder that the experiment was started in.
 */
export async function traceOfTrial(path: string, id: number): Promise<readonly TraceEvent[]> {
  const folder = ResultFolder.for(experimentIn(path), path);
  const { experiment } = folder;
  const run = runsOf(experiment)[Math.floor((id - 1) / trialsPerRun(experiment))];
  const recorded = run && folder.load(run)?.rows.find((row) => row.id === id);
  if (!recorded)
    throw new InputError(`${path} has no finished trial with the id ${id}; see the first column of trials.csv`);
  if (experiment.study === "lives")
    throw new InputError(
      'a trial of the study "lives" is many lives; for the trace of one, use midca run with --memory and --trace',
    );
  if (experiment.cwd && existsSync(experiment.cwd)) process.chdir(experiment.cwd);
  const excerpt = new Excerpt();
  const afterTrial = (finished: number): boolean => {
    excerpt.settle((episode) => {
      if (experiment.training && !episode.frozen) return "earlier training";
      return finished === id ? undefined : `earlier trial ${finished}`;
    }, finished === id);
    return finished === id;
  };
  const { rows } = await execute(experiment, await loadStudy(experiment), run, {
    listener: excerpt.listen,
    afterTrial,
  });
  if (!repeats(rows.at(-1), recorded)) {
    const cause = folder.isOfOtherRelease
      ? `it was run by midca-ts ${folder.release}, so use that release`
      : "does the study use a source of randomness other than the one passed to trial()?";
    throw new InputError(`trial ${id} came out differently this time; ${cause}`);
  }
  if (excerpt.events.length === 0)
    throw new InputError(
      "this study's trials have no trace, because its start() does not pass the listeners on to an agent",
    );
  return excerpt.events;
}
