import { existsSync } from "node:fs";
import type { TrialParameters } from "../../agent/domain.js";
import type { PlanExample, RepairOptions } from "../../agent/repair/options.js";
import { emptyDraft, Repairer } from "../../agent/repair/repairer.js";
import type { RepairReport } from "../../agent/repair/report.js";
import { tidyText } from "../../agent/repair/tidy.js";
import { atExit, doAll, endBy } from "../../node/at-exit.js";
import { NODE_HOST } from "../../node/host.js";
import { draftIn, findDomainFolder, isDomainName, loadDomainWith } from "../../node/load-domain.js";
import { loadDomainFile, loadOpenProblem, loadProblemFile } from "../../node/load-pddl.js";
import { loadKnowledge, saveKnowledge } from "../../node/memory-file.js";
import { claimOutputs } from "../../node/outputs.js";
import { ProcessWorld } from "../../node/process-world.js";
import { readSource } from "../../node/read-file.js";
import { TraceWriter } from "../../node/trace-writer.js";
import { writeAtomically } from "../../node/write-file.js";
import { looksLikeDomain } from "../../pddl/draft/frame.js";
import { type DraftFile, parseDraft, writtenSource } from "../../pddl/draft/read-draft.js";
import { parsePlan } from "../../pddl/read-plan.js";
import { formatDiagnostic, InputError } from "../../support/errors.js";
import { EXIT_STATUS } from "../../support/exit-status.js";
import { repairPage } from "../../viewer/repair-page.js";
import { Simulator } from "../../worlds/simulator.js";
import { GivenParameters } from "../parameters.js";
import { progressLine } from "../progress.js";
import { tellRepair } from "../repair-story.js";

interface RepairFlags {
  readonly world?: string;
  readonly worldCommand?: string;
  readonly worldTimeout?: number;
  readonly plan?: readonly string[];
  readonly badPlan?: readonly string[];
  readonly actions?: number;
  readonly timeLimit?: number;
  readonly never?: readonly string[];
  readonly set?: TrialParameters;
  readonly saveModel?: string;
  readonly report?: string;
  readonly trace?: string;
  readonly memory?: string;
  readonly seed: number;
  readonly json?: boolean;
}

type CommandOptions = RepairOptions & { readonly given?: GivenParameters };

function plansOf(flag: string, files: readonly string[] = []): PlanExample[] {
  if (files.length % 2 === 1)
    throw new InputError(`${flag} takes pairs of a problem and its plan, but no plan follows ${files.at(-1)}`);
  return files.flatMap((file, i) =>
    i % 2 === 0
      ? []
      : {
          ...loadOpenProblem(files[i - 1]),
          name: file,
          steps: parsePlan(readSource(file), (warning) => console.error(formatDiagnostic(warning))),
          isBad: flag === "--bad-plan",
        },
  );
}

function draftAmong([first]: readonly string[]): DraftFile | undefined {
  const source = first === undefined ? undefined : readSource(first);
  return source && looksLikeDomain(source.text) ? parseDraft(source.text, source.file) : undefined;
}

/** A domain folder has an agent, a draft, a world and problems. */
async function optionsIn(name: string, problems: readonly string[], flags: RepairFlags): Promise<CommandOptions> {
  if (flags.world || flags.plan || flags.badPlan)
    throw new InputError(`${name} has its own world; with --world or plans, name its agent.pddl instead`);
  const domain = await loadDomainWith(name, { ...flags, isDraft: true });
  const parameters = new GivenParameters(domain, flags.set);
  const series = domain.problems(problems).map(({ file }) => loadOpenProblem(file));
  const sources = parameters.problems(series, problems.length > 0, flags.seed);
  if (sources.length === 0) throw new InputError(`${name} has no problem to try the model on`);
  return {
    domain,
    draft: draftIn(findDomainFolder(name)),
    world: domain.createWorld({ seed: flags.seed, parameters: parameters.watched }),
    ...(domain.isOutside ? { parameters: flags.set } : { given: parameters }),
    problems: sources,
  };
}

function optionsFor(files: readonly string[], flags: RepairFlags): CommandOptions {
  if (flags.set && !flags.worldCommand)
    throw new InputError("--set has no effect on plain PDDL files; it needs a domain folder or --world-command");
  const draft = draftAmong(files);
  const names = files.slice(draft ? 1 : 0);
  const plans = [...plansOf("--plan", flags.plan), ...plansOf("--bad-plan", flags.badPlan)];
  if (plans.length > 0) {
    if (!draft)
      throw new InputError(
        `repair from plans needs a model first${files[0] ? `, and ${files[0]} defines no domain` : ""}`,
      );
    if (names.length > 0) throw new InputError(`${names[0]}: with plans, each problem goes after --plan or --bad-plan`);
    return { draft, plans };
  }
  if (!flags.world && !flags.worldCommand)
    throw new InputError(
      "repair needs a world or example plans to test the model against: add --world FILE, --world-command CMD, or --plan PROBLEM PLAN",
    );
  if (names.length === 0) throw new InputError("there is no problem to try the model on: name a PDDL problem");
  const problems = names.map(loadOpenProblem);
  const truth = flags.world ? loadDomainFile(flags.world).domain : undefined;
  // Only to report, with its place, anything in a problem that the true domain does not allow.
  if (truth) for (const file of names) loadProblemFile(file, truth);
  const world = truth
    ? new Simulator(truth, { seed: flags.seed })
    : new ProcessWorld(flags.worldCommand as string, { timeout: flags.worldTimeout });
  return { draft: draft ?? emptyDraft(problems[0].problem.domain), world, problems, parameters: flags.set };
}

export async function repair(files: readonly string[], flags: RepairFlags): Promise<void> {
  const { saveModel, report: page, trace, memory, seed, actions, timeLimit, json } = flags;
  const options = isDomainName(files[0]) ? await optionsIn(files[0], files.slice(1), flags) : optionsFor(files, flags);
  claimOutputs([
    { flag: "--save-model", file: saveModel, holds: "a PDDL domain" },
    { flag: "--report", file: page, holds: "a report" },
    { flag: "--trace", file: trace, holds: "a trace" },
    { flag: "--memory", file: memory, holds: "a memory" },
  ]);
  const knowledge = memory && options.draft && existsSync(memory) ? loadKnowledge(memory, options.draft) : undefined;
  const writer = trace ? new TraceWriter(trace) : undefined;
  const progress = progressLine();
  const interruption = new AbortController();
  const repairer = new Repairer(
    {
      ...options,
      knowledge,
      seed,
      actions,
      timeLimit,
      never: flags.never,
      signal: interruption.signal,
      listeners: writer && [writer.write],
      onProgress: ({ problem, actions: taken, budget, repairs }) =>
        progress.show(`${taken} of at most ${budget} actions, ${repairs} repairs so far, in ${problem}`),
    },
    NODE_HOST,
  );
  // What was learned is saved however the work ends.
  const save = atExit(() => {
    progress.stop();
    if (repairer.knowledge.model.operators.length === 0 && !repairer.knowledge.open.isInUse) return;
    doAll([
      () => memory && saveKnowledge(repairer.knowledge, memory),
      () => saveModel && writeAtomically(saveModel, tidyText(repairer.knowledge)),
    ]);
  });
  // The first Ctrl-C ends the work, with a report. A second ends the process.
  const interrupt = (): void => (interruption.signal.aborted ? endBy("SIGINT") : interruption.abort());
  process.on("SIGINT", interrupt);
  let stopped: RepairReport["stopped"] | undefined;
  try {
    const { knowledge: _, ...report } = await repairer.run().finally(progress.stop);
    ({ stopped } = report);
    if (report.failures.length > 0) process.exitCode = EXIT_STATUS.no;
    else if (stopped === "memory") process.exitCode = EXIT_STATUS.limit;
    options.given?.warnOfUnread();
    // The model is printed first, so that it is not lost with a file that cannot be written.
    if (json) console.log(JSON.stringify(report, null, 2));
    else {
      console.error(tellRepair(report, writer !== undefined));
      process.stdout.write(report.model);
    }
    const draft = writtenSource(repairer.knowledge.given);
    doAll([save, () => page && writeAtomically(page, repairPage(report, draft, { trace }))]);
  } finally {
    process.off("SIGINT", interrupt);
    await options.world?.close?.();
    writer?.close();
  }
  if (stopped !== "interrupted" && stopped !== "time") return;
  // A search may still be under way.
  await new Promise((resolve) => process.stdout.write("", resolve));
  if (stopped === "time") process.exit();
  endBy("SIGINT");
}
