import { existsSync } from "node:fs";
import { Agent } from "../../agent/agent.js";
import { type AgentDomain, DEFAULT_KIND, kindOf, type TrialParameters } from "../../agent/domain.js";
import { EpisodeSeries } from "../../agent/episode-series.js";
import type { AgentOptions } from "../../agent/options.js";
import type { MonitoringKind } from "../../cognition/settings.js";
import { atExit, doAll } from "../../node/at-exit.js";
import { loadDomainWith, moduleOf } from "../../node/load-domain.js";
import { loadKnowledge, saveKnowledge } from "../../node/memory-file.js";
import { claimOutputs, type Output } from "../../node/outputs.js";
import { TraceWriter } from "../../node/trace-writer.js";
import { writeAtomically } from "../../node/write-file.js";
import type { PlannerName } from "../../planning/choose.js";
import { InputError } from "../../support/errors.js";
import { turnTaker } from "../../support/turns.js";
import { measuresOf } from "../../worlds/guarded-world.js";
import { StepConsole } from "../console.js";
import { withEveryMisfit } from "../misfits.js";
import { Narrator } from "../narrator.js";
import { GivenParameters } from "../parameters.js";
import { runReport } from "../reports/run.js";

interface RunFlags {
  readonly model?: string;
  readonly world?: string;
  readonly worldCommand?: string;
  readonly worldTimeout?: number;
  readonly agent?: string;
  readonly slowPlanner?: string;
  readonly planner?: string;
  readonly expectations?: MonitoringKind;
  readonly budget?: number;
  readonly curiosity?: number;
  readonly risk?: number | "expected";
  readonly set?: TrialParameters;
  readonly metaPlanner: PlannerName;
  readonly seed: number;
  readonly maxCycles?: number;
  readonly trace?: string;
  readonly saveModel?: string;
  readonly memory?: string;
  readonly step?: boolean;
  readonly json?: boolean;
}

function domainFor(names: readonly string[], flags: RunFlags): Promise<AgentDomain> {
  const { model, world, worldCommand } = flags;
  if (model && !world && !worldCommand)
    throw new InputError("--model needs a world to act in: add --world FILE or --world-command CMD");
  if (model) return loadDomainWith({ model, world }, flags);
  if (world) throw new InputError("--world needs --model; a domain folder has its own world.pddl");
  if (names.length === 0)
    throw new InputError(
      "nothing to run: name a domain (midca list shows the built-in ones), or give --model FILE --world FILE PROBLEM",
    );
  return loadDomainWith(names[0], flags);
}

async function load(
  names: readonly string[],
  flags: RunFlags,
): Promise<{ domain: AgentDomain; problems: ReturnType<AgentDomain["problems"]> }> {
  const { model, world, worldCommand } = flags;
  try {
    const domain = await domainFor(names, flags);
    return { domain, problems: domain.problems(model ? names : names.slice(1)) };
  } catch (error) {
    throw model && (world ?? worldCommand) ? await withEveryMisfit(error, { ...flags, model }, names) : error;
  }
}

function outputsOf({ trace, saveModel, memory }: RunFlags): Output[] {
  return [
    { flag: "--trace", file: trace, holds: "a trace" },
    { flag: "--save-model", file: saveModel, holds: "a PDDL domain" },
    { flag: "--memory", file: memory, holds: "a memory" },
  ];
}

async function runThrough(episodes: EpisodeSeries): Promise<void> {
  const takeTurns = turnTaker();
  for (await episodes.begin(); !episodes.isOver; await takeTurns()) await episodes.step();
}

export async function run(names: readonly string[], options: RunFlags): Promise<void> {
  const study = options.model || names.length === 0 ? undefined : moduleOf(names[0], "study");
  if (study) return (await import("./run-study.js")).runStudy(study, names.slice(1), options);
  if (options.set && options.model && !options.worldCommand)
    throw new InputError("--set has no effect on plain PDDL files; it needs a domain folder or --world-command");
  const { domain, problems: series } = await load(names, options);
  const parameters = new GivenParameters(domain, options.set);
  const problems = parameters.problems(series, names.length > 1, options.seed);
  if (problems.length === 0)
    throw new InputError(
      `there is no problem to run: name a PDDL problem${options.model ? "" : ", or put one in the domain's problems folder"}`,
    );
  const { model } = kindOf(domain, options.agent ?? DEFAULT_KIND);
  const world = domain.createWorld({ seed: options.seed, parameters: parameters.watched });
  const outputs = outputsOf(options);
  claimOutputs(outputs);
  const knowledge = options.memory && existsSync(options.memory) ? loadKnowledge(options.memory, model) : undefined;

  const writer = options.trace ? new TraceWriter(options.trace) : undefined;
  const narrator = options.json ? undefined : new Narrator(domain.picture, () => measuresOf(world));
  const { agent: kind, planner, slowPlanner, metaPlanner, seed, maxCycles, expectations, budget, trace } = options;
  const writers = writer ? [writer] : [];
  const colleague = (name: string): AgentOptions => {
    if (!trace) return {};
    const file = trace.replace(/(\.jsonl)?$/i, (ending) => `.${name}${ending}`);
    claimOutputs([...outputs, { flag: `the trace of ${name}`, file, holds: "a trace" }]);
    const own = new TraceWriter(file);
    writers.push(own);
    return { listeners: [own.write] };
  };
  const stepper = options.step && narrator ? new StepConsole(narrator) : undefined;
  const listeners = [writer?.write, narrator?.listen, stepper?.listen].filter((each) => each !== undefined);
  const agent = new Agent(domain, {
    kind,
    planner,
    slowPlanner,
    metaPlanner,
    seed,
    world,
    knowledge,
    listeners,
    colleague,
    settings: { maxCycles, expectations, budget, curiosity: options.curiosity, risk: options.risk },
  });
  const earlierRepairs = agent.knowledge.repairs.length;
  // What was learned is saved however the run ends.
  const save = atExit(() =>
    doAll([
      () => options.memory && saveKnowledge(agent.knowledge, options.memory),
      () => options.saveModel && writeAtomically(options.saveModel, agent.knowledge.modelText()),
      ...writers.map(({ close }) => close),
    ]),
  );

  const episodes = new EpisodeSeries(agent, problems, domain.isOutside ? options.set : undefined);
  try {
    await (stepper ? stepper.run(agent, episodes) : runThrough(episodes));
  } finally {
    try {
      save();
    } finally {
      await world.close?.();
    }
  }
  if (!domain.isOutside) parameters.warnOfUnread();
  const { results } = episodes;
  const repairs = agent.knowledge.repairs.slice(earlierRepairs);
  if (narrator) narrator.summarise(results, repairs, agent);
  else console.log(JSON.stringify(runReport(results, repairs, agent), null, 2));
}
