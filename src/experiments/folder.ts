import { existsSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { noteRead } from "../node/files-read.js";
import { isBuiltIn } from "../node/load-domain.js";
import { VERSION } from "../node/release.js";
import { createFile, writeAtomically } from "../node/write-file.js";
import { obtain } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import type { Experiment } from "./config.js";
import { hashOf } from "./inputs.js";
import {
  type ExperimentRecord,
  homeOf,
  identityOf,
  moved,
  RECORD,
  readRecord,
  readStored,
  recordOf,
  SOURCES,
} from "./record.js";
import type { Run, RunResult } from "./runs.js";

/** The experiment whose results a folder holds. */
export function experimentIn(path: string): Experiment {
  return moved(readRecord(path).experiment, (file) => resolve(path, file));
}

/** The folder of one experiment's results. Each finished run is a file of its own, written whole or not at all. */
export class ResultFolder {
  /** The hash that each input must have had, for a run to be one of this experiment's. */
  readonly #hashes = new Map<string, string | undefined>();

  private constructor(
    readonly path: string,
    readonly experiment: Experiment,
    private readonly origin: Pick<ExperimentRecord, "release" | "identity">,
  ) {}

  /** Opens a folder that holds results of this very experiment, which keep their seeding, or that holds none yet. */
  static for(experiment: Experiment, path: string): ResultFolder {
    const identity = identityOf(experiment);
    if (!existsSync(join(path, RECORD))) {
      if (["trials.csv", "summary.json", "report.html"].some((name) => existsSync(join(path, name))))
        throw new InputError(`${path} holds results that have no ${RECORD}; choose another --out`);
      return new ResultFolder(path, experiment, { release: VERSION, identity });
    }
    const record = readRecord(path);
    const folder = new ResultFolder(path, { ...experiment, seeding: record.experiment.seeding }, record);
    // The files of a built-in domain are those of its release.
    const isExcused = (key: string): boolean =>
      key === SOURCES &&
      folder.isOfOtherRelease &&
      homeOf(experimentIn(path)) === homeOf(experiment) &&
      isBuiltIn(homeOf(experiment));
    const differing = Object.keys(identity).filter(
      (key) => JSON.stringify(identity[key]) !== JSON.stringify(record.identity[key]) && !isExcused(key),
    );
    if (differing.length > 0)
      throw folder.#refusal(`holds results of another configuration (it differs in: ${differing.join(", ")})`);
    return folder;
  }

  get release(): string {
    return this.origin.release;
  }

  get isOfOtherRelease(): boolean {
    return this.release !== VERSION || this.experiment.seeding !== "shared";
  }

  /** A folder to gather these results in. If it is new, it gets their seeding and release. */
  sibling(path: string): ResultFolder {
    const folder = ResultFolder.for(this.experiment, path);
    return existsSync(join(path, RECORD)) ? folder : new ResultFolder(path, this.experiment, this.origin);
  }

  #refusal(reason: string): InputError {
    return new InputError(`${this.path} ${reason}; choose another --out, or remove that folder`);
  }

  /** Makes the folder this experiment's, unless another has done so since it was opened. */
  claim(): void {
    const [file, record] = [join(this.path, RECORD), recordOf(this.experiment, this.path, this.origin)];
    const text = `${JSON.stringify(record, null, 2)}\n`;
    if (createFile(file, text)) return;
    ResultFolder.for(this.experiment, this.path);
    writeAtomically(file, text);
  }

  /** A finished run's result. One that is damaged counts as not run, and one whose inputs have changed is refused. */
  load({ index }: Run): RunResult | undefined {
    const file = join(this.path, "runs", `${index}.json`);
    const result = existsSync(file) ? (readStored(file) as RunResult | undefined) : undefined;
    if (!Array.isArray(result?.rows) || !result.time) return undefined;
    const home = homeOf(this.experiment);
    const inputs = Object.entries(result.inputs ?? {}).map(([name, hash]) => [resolve(home, name), hash]);
    for (const [input, hash] of inputs) {
      noteRead(input);
      if (obtain(this.#hashes, input, () => hashOf(input)) !== hash)
        throw this.#refusal(`holds results from before ${relative(".", input)} was changed or removed`);
    }
    return { ...result, inputs: Object.fromEntries(inputs) };
  }

  checkpointOf({ index }: Run): string {
    return join(this.path, "runs", `${index}.partial.json`);
  }

  save(run: Run, result: RunResult): void {
    const { index } = run;
    const home = homeOf(this.experiment);
    const inputs = Object.entries(result.inputs ?? {}).map(([input, hash]) => {
      // The run may have read it in another thread, or with Node's own functions.
      noteRead(input);
      obtain(this.#hashes, input, () => hash);
      return [isBuiltIn(home) ? input : relative(home, input), hash];
    });
    this.write(join("runs", `${index}.json`), `${JSON.stringify({ ...result, inputs: Object.fromEntries(inputs) })}\n`);
    rmSync(this.checkpointOf(run), { force: true });
  }

  write(name: string, text: string | Iterable<string>): void {
    writeAtomically(join(this.path, name), text);
  }
}
