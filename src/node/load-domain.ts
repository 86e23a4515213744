import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { buildDomain, type DomainTexts, domainOfTexts, sourcesIn } from "../agent/build-domain.js";
import type { AgentDomain, DomainModule } from "../agent/domain.js";
import { checkModule, joinModules } from "../agent/domain-module.js";
import type { WorldCommand } from "../agent/domain-schema.js";
import type { DraftFile } from "../pddl/draft/read-draft.js";
import { parseDraft } from "../pddl/draft/read-draft.js";
import { domainIn } from "../pddl/read-domain.js";
import { didYouMean, InputError, type Source } from "../support/errors.js";
import type { World } from "../worlds/world.js";
import { NODE_HOST } from "./host.js";
import { loadDomainFile } from "./load-pddl.js";
import { ProcessWorld } from "./process-world.js";
import { folderAt, readSource } from "./read-file.js";
import { importDefault } from "./user-module.js";
import { programsFor } from "./world-packages.js";

const BUILT_IN = fileURLToPath(new URL("../../domains", import.meta.url));

/** Loose PDDL files: what the agent believes, and what is true if that differs. */
export interface DomainPaths {
  readonly model: string;
  readonly world?: string;
}

export function builtInDomains(): string[] {
  return readdirSync(BUILT_IN).sort();
}

export function builtInFolder(name: string): string {
  return join(BUILT_IN, name);
}

/** The folders of the built-in domains that have PDDL, as a study or a dialogue does not. */
export function builtInPddlFolders(): string[] {
  return builtInDomains()
    .map(builtInFolder)
    .filter((folder) => existsSync(join(folder, "agent.pddl")));
}

/** Whether an absolute path is in a built-in domain. */
export function isBuiltIn(path: string): boolean {
  return path.startsWith(BUILT_IN + sep);
}

/** Whether a word of a command names a folder or a built-in domain, and not a file. */
export function isDomainName(word: string | undefined): word is string {
  return word !== undefined && (existsSync(word) ? statSync(word).isDirectory() : builtInDomains().includes(word));
}

/** A domain with no PDDL is a `study.ts` or a `dialogue.ts`. This is that file, for a folder or a built-in name that has it. */
export function moduleOf(name: string, kind: "study" | "dialogue"): string | undefined {
  const folders = [name, ...(builtInDomains().includes(name) ? [builtInFolder(name)] : [])];
  const candidates = folders.flatMap((folder) =>
    ["agent.pddl", `${kind}.ts`, `${kind}.js`, `${kind}.mjs`].map((file) => join(folder, file)),
  );
  const found = candidates.find(existsSync);
  return found?.endsWith(".pddl") ? undefined : found;
}

/** A folder of the user's goes before a built-in domain of the same name, if it is a domain at all. */
export function findDomainFolder(name: string): string {
  if (existsSync(join(name, "agent.pddl"))) return name;
  if (moduleOf(name, "study"))
    throw new InputError(`${name} has no PDDL: it is a study, for midca run and midca experiment`);
  if (moduleOf(name, "dialogue")) throw new InputError(`${name} has no PDDL: it is a dialogue, for midca chat`);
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

export function moduleIn(folder: string): string | undefined {
  return ["domain.ts", "domain.js", "domain.mjs"].map((name) => join(folder, name)).find(existsSync);
}

/** Loads a folder's `domain.ts`, if it has one. */
export async function loadModule(folder: string): Promise<DomainModule> {
  const file = moduleIn(folder);
  return file ? checkModule(await importDefault(file), file) : {};
}

/** A file goes before a domain's own problem of that name, but a folder does not. */
function problemAtPath(path: string, isShelved: boolean): Source | undefined {
  return existsSync(path) && !(isShelved && statSync(path).isDirectory()) ? readSource(path) : undefined;
}

/**
 * Loads a built-in domain by name, a domain folder by path, or loose files.
 * @param additions What a `domain.ts` could say, on top of the folder's own.
 * @throws InputError naming the file, place and cause.
 */
export function loadDomain(from: string | DomainPaths, additions: DomainModule = {}): Promise<AgentDomain> {
  return loadDomainWith(from, { additions });
}

/** A command that takes the place of a domain's world, as the flags of that name give it. */
export interface WorldOverride {
  readonly worldCommand?: string;
  readonly worldTimeout?: number;
}

interface LoadOptions extends WorldOverride {
  readonly additions?: DomainModule;
  /** Whether a folder's `agent.pddl` may be a rough draft. The domain may then have the true model as its own, so it is good only for `repair`. */
  readonly isDraft?: boolean;
  /** Finds a problem that is not a folder's own. By default its name is taken for a path. */
  readonly problemAt?: typeof problemAtPath;
}

export async function loadDomainWith(
  from: string | DomainPaths,
  { additions = {}, worldCommand, worldTimeout, isDraft, problemAt = problemAtPath }: LoadOptions,
): Promise<AgentDomain> {
  const added = checkModule(additions, "loadDomain");
  const outside = worldCommand ? (): World => new ProcessWorld(worldCommand, { timeout: worldTimeout }) : undefined;
  if (typeof from !== "string") {
    const model = loadDomainFile(from.model);
    return buildDomain(
      { model, truth: from.world ? loadDomainFile(from.world) : model, problemAt, outside },
      added,
      NODE_HOST,
    );
  }
  const path = findDomainFolder(from);
  const folder = folderAt(path);
  const launch = ({ command, timeout, packages }: WorldCommand): World =>
    new ProcessWorld(command, {
      timeout: worldTimeout ?? timeout,
      cwd: resolve(path),
      programs: packages.length > 0 ? (): string => programsFor(packages, from) : undefined,
    });
  const draft = isDraft && !folder.has("world.pddl") ? draftIn(path) : undefined;
  const sources = {
    ...sourcesIn(folder, isDraft ? (draft ?? domainIn(folder, "world.pddl")) : undefined),
    name: basename(resolve(path)),
    problemAt,
    outside,
    launch,
  };
  return buildDomain(sources, joinModules(await loadModule(path), added), NODE_HOST);
}

/** A folder's `agent.pddl`, read leniently. */
export function draftIn(folder: string): DraftFile {
  const { file, text } = readSource(join(folder, "agent.pddl"));
  return parseDraft(text, file);
}

/**
 * Makes a domain from the texts of a domain folder's files, by their paths: `agent.pddl`, `problems/first.pddl` and so on.
 * @throws InputError naming the file, place and cause.
 */
export function domainFromTexts(texts: DomainTexts, additions: DomainModule = {}): AgentDomain {
  return domainOfTexts(texts, additions, NODE_HOST);
}
