import type { Measures, TrialParameters } from "../agent/domain.js";
import { importDefault } from "../node/user-module.js";
import { InputError } from "../support/errors.js";
import type { Random } from "../support/random.js";
import type { TraceListener } from "../trace/recorder.js";

/** One independent run: an agent, one value of each parameter, and a seed. */
export interface RunSetup {
  readonly agent: string;
  readonly parameters: TrialParameters;
  readonly seed: number;
  /** Hand these to every agent that the run makes, for `events.csv` and so that a trial's trace can be had. */
  readonly listeners: readonly TraceListener[];
  /** A file in which a long run may keep its progress, until it is finished. */
  readonly checkpoint?: string;
}

/** A run under way. Its trials come in order, so it may learn from one to the next. */
export interface StudyRun {
  /**
   * Returns the trial's measures, or nothing if these parameters do not apply.
   * @param parameters Those of the run and of the series, and the `trial` number.
   * @param random The same stream for every agent and every value of the parameters, so that all meet the same trials.
   */
  trial(parameters: TrialParameters, random: Random): Measures | undefined | Promise<Measures | undefined>;
  /** The PDDL of what was learned, saved beside the results. */
  model?(): string | undefined;
  /** Called once, however the run ends. */
  close?(): void | Promise<void>;
  /** @internal The milliseconds spent in the meta cycle so far. */
  metaTime?(): number;
}

/** Anything that the experiment runner can run. The same setting must always give the same rows. */
export interface Study {
  /** One line about it, and what `midca run` does with a folder that has it as its `study.ts`. */
  readonly demo?: {
    readonly description: string;
    readonly agents: readonly string[];
    readonly parameters: TrialParameters;
    readonly trials: number;
  };
  /** The parameters that it takes, each with its meaning. With this, an experiment refuses any other. */
  readonly knownParameters?: Readonly<Record<string, string>>;
  start(setting: RunSetup): StudyRun | Promise<StudyRun>;
}

export async function importStudy(file: string): Promise<Study> {
  const loaded = await importDefault(file);
  if (typeof loaded.start !== "function")
    throw new InputError(`${file}: a study's default export needs a start() function`);
  return loaded as unknown as Study;
}
