import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { mentalActionsWith } from "../cognition/cycle.js";
import { loadLibrary } from "../metacognition/library.js";
import { namesOf } from "../pddl/formulas.js";
import { loadDomainFile, loadProblemFile } from "../pddl/load.js";
import { printFormula } from "../pddl/print.js";
import type { DomainFile } from "../pddl/read-domain.js";
import { parseCondition } from "../pddl/read-problem.js";
import { didYouMean, InputError } from "../support/errors.js";
import { Random } from "../support/random.js";
import { Simulator } from "../worlds/simulator.js";
import type { AgentDomain, DomainModule } from "./domain.js";
import { type DomainConfig, NO_CONFIG, readConfig } from "./domain-config.js";
import { loadModule } from "./domain-module.js";

const BUILT_IN = fileURLToPath(new URL("../../domains", import.meta.url));

/** Loose PDDL files: what the agent believes, and what is true if that differs. */
export interface DomainFiles {
  readonly model: string;
  readonly world?: string;
}

export function builtInDomains(): string[] {
  return readdirSync(BUILT_IN).sort();
}

export function builtInFolder(name: string): string {
  return join(BUILT_IN, name);
}

/** A folder of the user's goes before a built-in domain of the same name, if it is a domain at all. */
export function findDomainFolder(name: string): string {
  if (existsSync(join(name, "agent.pddl"))) return name;
  if (builtInDomains().includes(name)) return builtInFolder(name);
  if (!existsSync(name))
    throw new InputError(
      `"${name}" is neither a folder nor a built-in domain${didYouMean(name, builtInDomains()) || ` (${builtInDomains().join(", ")})`}`,
    );
  throw new InputError(
    statSync(name).isDirectory()
      ? `${name}: a domain folder needs an agent.pddl`
      : `${name} is a file; give loose PDDL files with --model and --world`,
  );
}

/**
 * Loads a built-in domain by name, a domain folder by path, or loose files.
 * @throws InputError naming the file, place and cause.
 */
export async function loadDomain(from: string | DomainFiles): Promise<AgentDomain> {
  if (typeof from !== "string") {
    const model = loadDomainFile(from.model);
    return assemble(model, from.world ? loadDomainFile(from.world) : model);
  }
  const folder = findDomainFolder(from);
  const model = loadDomainFile(join(folder, "agent.pddl"));
  const truth = existsSync(join(folder, "world.pddl")) ? loadDomainFile(join(folder, "world.pddl")) : model;
  const yaml = ["domain.yaml", "domain.yml"].map((name) => join(folder, name)).find(existsSync);
  return assemble(
    model,
    truth,
    folder,
    yaml ? readConfig(yaml, model.domain, truth.domain) : NO_CONFIG,
    await loadModule(folder),
  );
}

function assemble(
  model: DomainFile,
  truth: DomainFile,
  folder?: string,
  config: DomainConfig = NO_CONFIG,
  module: DomainModule = {},
): AgentDomain {
  checkMatch(model, truth);
  const { world, ...rest } = module;
  const shelf = folder && join(folder, "problems");
  const shelved = (): string[] =>
    shelf && existsSync(shelf)
      ? readdirSync(shelf)
          .filter((name) => /^[^.].*\.pddl$/i.test(name))
          .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
      : [];
  const locate = (name: string): string => {
    const own = shelved().find((each) => each === name || each.slice(0, -5) === name);
    if (existsSync(name) && !(own && statSync(name).isDirectory())) return name;
    if (own && shelf) return join(shelf, own);
    throw new InputError(
      `${name}: no such problem${didYouMean(
        name,
        shelved().map((each) => each.slice(0, -5)),
      )}`,
    );
  };
  return {
    ...rest,
    name: folder ? basename(resolve(folder)) : model.domain.name,
    model,
    kinds: config.kinds,
    events: config.events.map(({ operator, seen }) => ({ operator, seen })),
    patterns: config.patterns,
    library: loadLibrary(namesOf(mentalActionsWith(module.mentalActions)), folder && join(folder, "meta-xps")),
    problems: (names = []) =>
      (names.length > 0
        ? names.map(locate)
        : (config.problems?.map(locate) ?? shelved().map((name) => join(shelf ?? "", name)))
      ).map((file) => {
        // The world may have predicates that the agent lacks, but a goal must be one that the agent can think of.
        const { problem } = loadProblemFile(file, truth.domain);
        if (truth !== model)
          parseCondition(
            printFormula(problem.goal),
            model.domain,
            problem.objects,
            `${file} (its goal, in the agent's model)`,
          );
        return { problem, file };
      }),
    createWorld(seed = 1) {
      const simulator = new Simulator(truth.domain, { events: config.events, script: config.script, seed });
      return world?.(simulator, new Random(seed, "domain")) ?? simulator;
    },
  };
}

/** The two domains may differ in what actions need and do, but not in what they are called or how many things they take. */
function checkMatch(model: DomainFile, truth: DomainFile): void {
  const fail = (fault: string): never => {
    throw new InputError(`${model.source.file} does not fit ${truth.source.file}: ${fault}`);
  };
  for (const kind of ["operators", "predicates"] as const) {
    for (const { name, parameters } of model.domain[kind]) {
      const real = truth.domain[kind].find((each) => each.name === name);
      if (!real && kind === "operators")
        fail(`the world has no action "${name}"${didYouMean(name, namesOf(truth.domain.operators))}`);
      if (real && real.parameters.length !== parameters.length)
        fail(`"${name}" takes ${parameters.length} arguments in one and ${real.parameters.length} in the other`);
    }
  }
}
