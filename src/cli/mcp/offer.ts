import { basename, join, parse, resolve } from "node:path";
import { DOMAIN_YAML } from "../../agent/domain-schema.js";
import { builtInPddlFolders, findDomainFolder } from "../../node/load-domain.js";
import { loadDomainFile, loadOpenProblem, loadProblemFile } from "../../node/load-pddl.js";
import { folderAt } from "../../node/read-file.js";
import { readEvents } from "../../node/trace-reader.js";
import { InputError, type Source } from "../../support/errors.js";
import { MAX_YAML_MEGABYTES, YamlFile } from "../../support/yaml.js";

/** A timer overflows at about 24 days. */
const LONGEST_TIMER_SECONDS = 2_000_000;

export interface McpFlags {
  readonly world?: string;
  readonly worldCommand?: string;
  readonly worldTimeout?: number;
  readonly problem?: readonly string[];
  readonly domain?: readonly string[];
  readonly trace?: readonly string[];
  readonly timeLimit: number;
  readonly actions: number;
}

/** A world that a client may name. It is a domain folder, a true domain or a command. */
export interface OfferedWorld {
  readonly name: string;
  readonly description: string;
  readonly folder?: string;
  readonly truth?: Source;
  readonly command?: { readonly line: string; readonly timeout?: number };
  /** Whether using it starts a program. */
  readonly isOutside: boolean;
  /** The files of its problems, by name. */
  readonly problems: ReadonlyMap<string, string>;
}

/** All that the server may touch. A client's words only ever choose among these, and never become a path or a command. */
export interface Offer {
  readonly worlds: readonly OfferedWorld[];
  /** The world of a call that names none: the first that the user named. */
  readonly usualWorld?: string;
  readonly traces: ReadonlyMap<string, string>;
  readonly seconds: number;
  readonly actions: number;
}

function byName<T>(things: readonly T[], nameOf: (thing: T) => string, what: string): Map<string, T> {
  const names = things.map(nameOf);
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice) throw new InputError(`two ${what} would both be called "${twice}"; rename one`);
  return new Map(names.map((name, i) => [name, things[i]]));
}

function folderWorld(path: string): OfferedWorld {
  const folder = folderAt(path);
  const yaml = ["domain.yaml", "domain.yml"].find(folder.has);
  const config = yaml ? new YamlFile(folder.read(yaml, MAX_YAML_MEGABYTES), DOMAIN_YAML).data : undefined;
  const files = folder.list("problems").filter((name) => /^[^.].*\.[hp]ddl$/i.test(name));
  return {
    name: basename(resolve(path)),
    description: config?.description ?? "",
    folder: path,
    isOutside: config?.world !== undefined,
    problems: new Map(files.map((name) => [parse(name).name, join(path, "problems", name)])),
  };
}

/** Its files are checked now, so that their faults, which quote them, go to the user and not to the client. */
function looseWorld({ world, worldCommand, worldTimeout, problem: files = [] }: McpFlags): OfferedWorld[] {
  if (!world && !worldCommand) {
    if (files.length > 0) throw new InputError("--problem needs a world: add --world FILE or --world-command CMD");
    return [];
  }
  const truth = world ? loadDomainFile(world) : undefined;
  for (const file of files) {
    if (truth) loadProblemFile(file, truth.domain);
    else loadOpenProblem(file);
  }
  return [
    {
      name: "world",
      description: "The user's world. Its rules are hidden, and show only in what steps do.",
      truth: truth && { file: "the world", text: truth.source.text },
      command: worldCommand ? { line: worldCommand, timeout: worldTimeout } : undefined,
      isOutside: !truth,
      problems: byName(files, (file) => parse(file).name, "problems"),
    },
  ];
}

export function offerOf(flags: McpFlags): Offer {
  const folders = (flags.domain ?? []).map(findDomainFolder);
  for (const folder of folders) if (folderAt(folder).has("world.pddl")) loadDomainFile(join(folder, "world.pddl"));
  const own = byName([...looseWorld(flags), ...folders.map(folderWorld)], ({ name }) => name, "worlds");
  const builtIn = builtInPddlFolders()
    .map(folderWorld)
    .filter(({ name, isOutside }) => !isOutside && !own.has(name));
  const traces = flags.trace ?? [];
  for (const file of traces) for (const _header of readEvents(file)) break;
  return {
    worlds: [...own.values(), ...builtIn],
    usualWorld: [...own.keys()][0],
    traces: byName(traces, (file) => basename(file), "traces"),
    seconds: Math.min(flags.timeLimit, LONGEST_TIMER_SECONDS),
    actions: flags.actions,
  };
}
