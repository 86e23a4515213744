import { COMMAND, MisfitError } from "../agent/build-domain.js";
import { listMisfits } from "../agent/misfit-watch.js";
import { fitTo } from "../learning/fit/fit.js";
import { NO_WORDS, withActionWords, withProblemWords } from "../learning/fit/world-words.js";
import { loadDomainFile, loadOpenProblem } from "../node/load-pddl.js";
import { ProcessWorld } from "../node/process-world.js";
import { printSignature } from "../pddl/print.js";
import { parseSignature } from "../pddl/read-signature.js";
import { uniqueBy } from "../support/collections.js";
import { InputError } from "../support/errors.js";
import type { Misfit } from "../trace/records.js";

/** The loose files of a run. */
interface LooseFiles {
  readonly model: string;
  readonly world?: string;
  readonly worldCommand?: string;
  readonly worldTimeout?: number;
}

async function misfitsAmong(
  { model, world, worldCommand = "", worldTimeout }: LooseFiles,
  files: readonly string[],
): Promise<readonly Misfit[]> {
  const problems = files.map((file) => loadOpenProblem(file).problem);
  let actions = world ? loadDomainFile(world).domain.operators.map(printSignature) : undefined;
  if (!world && files.length > 0) {
    const process = new ProcessWorld(worldCommand, { timeout: worldTimeout });
    actions = (await process.reset(problems[0], files[0]).finally(() => process.close())).actions?.slice();
  }
  const words = withActionWords(problems.reduce(withProblemWords, NO_WORDS), actions?.map(parseSignature));
  return fitTo(loadDomainFile(model).domain, words, { model, world: world ?? COMMAND }).misfits;
}

/** Loading stops at the first word that does not fit. This is the same error, with all the others that there are. */
export async function withEveryMisfit(
  error: unknown,
  flags: LooseFiles,
  problems: readonly string[],
): Promise<unknown> {
  if (!(error instanceof InputError)) return error;
  if (error.diagnostics[0]?.file === flags.model)
    return new InputError(
      `${error.message}\nmidca repair accepts a draft with errors like this, and corrects what it can`,
    );
  // Whatever else is wrong with the files, the error in hand comes first.
  const misfits = await misfitsAmong(flags, problems).catch(() => []);
  if (!(error instanceof MisfitError) && misfits.length === 0) return error;
  const own =
    error instanceof MisfitError
      ? error.misfits.filter(({ word }) => !misfits.some(({ text }) => text.includes(` ${word} of `)))
      : [];
  const all = uniqueBy([...misfits, ...own], ({ text }) => text.split(";")[0]);
  const lead = error instanceof MisfitError ? "" : `${error.message}\n`;
  return new InputError(`${lead}${flags.model} does not fit ${flags.world ?? COMMAND}:\n${listMisfits(all)}`);
}
