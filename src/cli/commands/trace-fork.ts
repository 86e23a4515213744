import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { buildDomain } from "../../agent/build-domain.js";
import type { AgentDomain } from "../../agent/domain.js";
import { fork } from "../../agent/fork/fork.js";
import type { ForkResult } from "../../agent/fork/options.js";
import type { TakenStep } from "../../agent/fork/shadow.js";
import { cannotFork, NO_INPUTS, UnforkableError } from "../../agent/fork/tape.js";
import { NODE_HOST } from "../../node/host.js";
import { lineOf } from "../../node/line-file.js";
import { builtInDomains, builtInFolder, loadDomainWith, moduleIn } from "../../node/load-domain.js";
import { loadDomainFile } from "../../node/load-pddl.js";
import { claimOutputs } from "../../node/outputs.js";
import { ProcessWorld } from "../../node/process-world.js";
import { readEvents, readTrace } from "../../node/trace-reader.js";
import { writeAtomically } from "../../node/write-file.js";
import { parseDomain } from "../../pddl/read-domain.js";
import { InputError, printable } from "../../support/errors.js";
import { plural } from "../../support/prose.js";
import type { TraceEvent } from "../../trace/events.js";
import { mentions } from "../../trace/filter.js";
import type { EpisodeResult } from "../../trace/records.js";
import { tally } from "../../trace/sentences.js";
import { Simulator } from "../../worlds/simulator.js";
import type { World } from "../../worlds/world.js";
import { eventIdIn } from "../reports/trace.js";
import { columns } from "../terminal.js";

interface ForkFlags {
  readonly at: string;
  readonly out: string;
  readonly set?: readonly string[];
  readonly unset?: readonly string[];
  readonly goal?: readonly string[];
  readonly drop?: readonly string[];
  readonly model?: string;
  readonly agent?: string;
  readonly seed?: number;
  readonly domain?: string;
  readonly world?: string;
  readonly worldCommand?: string;
  readonly worldTimeout?: number;
  readonly json?: boolean;
}

/** A trace only names its domain. Code is run for that name only if it is ours, or if the user points to it. */
async function domainOf(
  { configuration, model, recipe }: TraceEvent<"header">,
  flags: ForkFlags,
): Promise<AgentDomain> {
  const load = (from: string): Promise<AgentDomain> => loadDomainWith(from, flags);
  if (flags.domain) return load(flags.domain);
  const name = String(configuration.domain);
  if (!recipe) throw cannotFork(NO_INPUTS);
  if (!recipe.folder) {
    if (recipe.world && !flags.world)
      throw new InputError("the trace does not hold the true model: add the run's --world FILE");
    const believed = parseDomain(model, "the trace's model");
    return buildDomain(
      { model: believed, truth: recipe.world && flags.world ? loadDomainFile(flags.world) : believed },
      {},
      NODE_HOST,
    );
  }
  if (flags.world)
    throw new InputError(
      `this run was made in the domain folder ${printable(name)}, which has its own world.pddl; leave out --world`,
    );
  const near = [name, "."].find((path) => basename(resolve(path)) === name && existsSync(join(path, "agent.pddl")));
  const own = near && !moduleIn(near) ? await load(near) : undefined;
  if (own && (!own.isOutside || flags.worldCommand)) return own;
  if (!near && builtInDomains().includes(name)) return load(builtInFolder(name));
  throw new InputError(`this run was made in the domain ${printable(name)}; name its folder with --domain FOLDER`);
}

function eventAt(file: string, step: string): number {
  const id = eventIdIn(step);
  if (id !== undefined) return id;
  for (const event of readEvents(file))
    if (event.type === "world" && event.step && mentions(event.step, step)) return event.id;
  throw new InputError(`${file} has no action that matches "${step}"`);
}

function tell({ at, parting, original, forked, cutShort }: ForkResult, file: string, out: string): string {
  const side = (name: string, taken: TakenStep | undefined): string =>
    printable(`  ${name}: ${taken ? `${taken.step ?? "waits"} [#${taken.event}]` : "has ended"}`);
  const outcome = (result: EpisodeResult | undefined): string =>
    result ? `${tally([result])} in ${plural(result.actions, "action")}, ${result.stopped}` : "not finished";
  const rows = (forked.length > original.length ? forked : original).map(({ name }, i) => [
    name,
    outcome(original[i]),
    outcome(forked[i]),
  ]);
  return [
    `Forked before event ${at}.`,
    ...(parting
      ? [
          printable(`The runs part in ${parting.problem}, cycle ${parting.cycle}:`),
          side(file, parting.original),
          side(out, parting.forked),
        ]
      : ["Their actions are the same."]),
    ...(cutShort
      ? [printable(`The fork ends there: ${cutShort}. To go further, restart the world with --world-command CMD.`)]
      : []),
    `\n${columns([["problem", file, out], ...rows])}`,
  ].join("\n");
}

async function forkFile(file: string, flags: ForkFlags): Promise<void> {
  const { out, set = [], unset = [] } = flags;
  claimOutputs([{ flag: "--out", file: out, holds: "a trace" }], [file]);
  const [{ header }] = readTrace(file);
  const domain = await domainOf(header, flags);
  // To a repair, even a world given as a file was an outside one.
  const simulated =
    flags.world && !header.recipe?.world ? new Simulator(loadDomainFile(flags.world).domain) : undefined;
  const world: World | undefined = flags.worldCommand
    ? new ProcessWorld(flags.worldCommand, { timeout: flags.worldTimeout })
    : domain.isOutside
      ? domain.createWorld()
      : simulated;
  // The new trace is written only once the fork has turned out to be possible.
  const lines: string[] = [];
  const result = await fork(domain, readTrace(file), {
    at: eventAt(file, flags.at),
    facts: Object.fromEntries([...set.map((fact) => [fact, true]), ...unset.map((fact) => [fact, false])]),
    goals: flags.goal,
    drop: flags.drop,
    model: flags.model ? loadDomainFile(flags.model) : undefined,
    kind: flags.agent,
    seed: flags.seed,
    world,
    listeners: [(event) => lines.push(lineOf(event))],
  }).finally(() => world?.close?.());
  writeAtomically(out, lines);
  console.log(flags.json ? JSON.stringify({ ...result, knowledge: undefined }, null, 2) : tell(result, file, out));
}

export function traceFork(file: string, flags: ForkFlags): Promise<void> {
  return forkFile(file, flags).catch((error: unknown) => {
    throw error instanceof UnforkableError ? new InputError(`${file}: ${error.message}`) : error;
  });
}
