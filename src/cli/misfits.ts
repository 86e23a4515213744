import { COMMAND, MisfitError } from "../agent/build-domain.js";
import type { AgentDomain } from "../agent/domain.js";
import type { SeasonProblems } from "../agent/season.js";
import { fitTo } from "../learning/fit/fit.js";
import {
  hearActions,
  hearFacts,
  hearProblem,
  type KindsOf,
  kindsAmong,
  NO_WORDS,
  type WorldWords,
} from "../learning/fit/world-words.js";
import { State } from "../logic/state.js";
import { isBuiltIn } from "../node/load-domain.js";
import { loadDomainFile, loadOpenProblem } from "../node/load-pddl.js";
import { ProcessWorld } from "../node/process-world.js";
import { printSignature } from "../pddl/print.js";
import type { DomainFile } from "../pddl/read-domain.js";
import { parseSignature } from "../pddl/read-signature.js";
import type { Problem } from "../pddl/syntax.js";
import { uniqueBy } from "../support/collections.js";
import { InputError, printable } from "../support/errors.js";
import { isAnomaly } from "../trace/classify.js";
import type { TraceEvent } from "../trace/events.js";
import type { Misfit } from "../trace/records.js";

const ADVICE = "to adapt the model to the world, run midca repair with the same model, world and problems";

function listed(misfits: readonly Pick<Misfit, "text">[]): string {
  return [...misfits.map(({ text }) => printable(`  ${text}`)), ADVICE].join("\n");
}

function goesWrong(event: TraceEvent): boolean {
  return event.type === "episode-end" ? event.result.achieved < event.result.goals : isAnomaly(event);
}

/**
 * `run` leaves a model's words as they are. So it names those that the world does not share.
 * Where one disables an operator, it stops as soon as anything goes wrong, before a literal can get the blame.
 */
class MisfitWatch {
  #words: WorldWords;
  #kindsOf: KindsOf = () => [];
  readonly #told = new Set<string>();
  #hasFatal = false;

  /** @param events The operators that are others' to use. */
  constructor(
    private readonly model: DomainFile,
    private readonly world: string,
    problems: readonly Problem[],
    private readonly events: readonly string[] = [],
    private readonly warn: (message: string) => void = (message) => console.error(`warning: ${message}`),
  ) {
    this.#words = problems.reduce(hearProblem, NO_WORDS);
  }

  readonly listen = (event: TraceEvent): void => {
    if (this.#hasFatal && goesWrong(event))
      throw new InputError(`${this.model.source.file} does not fit ${this.world}:\n${listed(this.misfits)}`);
    // The warning has waited, so as not to come just ahead of that error.
    if (this.#hasFatal && event.type === "episode-end") this.#tell(this.misfits);
    if (event.type !== "episode" && event.type !== "world") return;
    const earlier = this.#words;
    if (event.type === "episode") {
      this.#kindsOf = kindsAmong(event.objects);
      this.hear(event.actions);
    }
    if (event.observed) this.#words = hearFacts(this.#words, State.of(event.observed.added), undefined, this.#kindsOf);
    if (this.#words === earlier && event.type !== "episode") return;
    const { misfits } = this;
    this.#hasFatal = misfits.some(({ isFatal }) => isFatal);
    if (!this.#hasFatal) this.#tell(misfits);
  };

  hear(actions: readonly string[] | undefined): void {
    this.#words = hearActions(this.#words, actions?.map(parseSignature), this.events);
  }

  get misfits(): readonly Misfit[] {
    const { domain, source } = this.model;
    return fitTo(domain, this.#words, { model: source.file, world: this.world }).misfits;
  }

  #tell(misfits: readonly Misfit[]): void {
    const fresh = misfits.filter(({ text }) => this.#told.size < this.#told.add(text).size);
    if (fresh.length > 0)
      this.warn(
        `the model's vocabulary differs from the world's. The agent uses only the model's, so its repairs may be workarounds:\n${listed(fresh)}`,
      );
  }
}

/** The watch over one run in a domain. */
export function watchFor(
  domain: AgentDomain,
  model: DomainFile,
  problems: SeasonProblems,
  warn?: (message: string) => void,
): MisfitWatch {
  const events = domain.told.events.map(({ operator }) => operator);
  // What a built-in world hides from its own agent, such as a wind, is hidden on purpose.
  const isIntended = isBuiltIn(domain.worldFile) && isBuiltIn(model.source.file);
  return new MisfitWatch(
    model,
    domain.worldFile,
    problems.map(({ problem }) => problem),
    events,
    isIntended ? () => {} : warn,
  );
}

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
  const watch = new MisfitWatch(loadDomainFile(model), world ?? COMMAND, problems);
  if (world) watch.hear(loadDomainFile(world).domain.operators.map(printSignature));
  else if (files.length > 0) {
    const process = new ProcessWorld(worldCommand, { timeout: worldTimeout });
    watch.hear((await process.reset(problems[0], files[0]).finally(() => process.close())).actions);
  }
  return watch.misfits;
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
  return new InputError(`${lead}${flags.model} does not fit ${flags.world ?? COMMAND}:\n${listed(all)}`);
}
