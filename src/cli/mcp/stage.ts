import { buildDomain } from "../../agent/build-domain.js";
import type { AgentDomain } from "../../agent/domain.js";
import type { Host } from "../../agent/host.js";
import { emptyDraft } from "../../agent/repair/repairer.js";
import { NODE_HOST } from "../../node/host.js";
import { loadDomainWith } from "../../node/load-domain.js";
import { ProcessWorld } from "../../node/process-world.js";
import { folderAt, readSource } from "../../node/read-file.js";
import { type DomainFile, parseDomain } from "../../pddl/read-domain.js";
import { InputError, type Source, unknownName } from "../../support/errors.js";
import { folderOfTexts } from "../../support/folder.js";
import type { Offer, OfferedWorld } from "./offer.js";

function refuseProgram(): never {
  throw new InputError("midca mcp starts no outside planner; use the embedded one");
}

/** Whatever planner a client's settings ask for, no program is started. */
export const EMBEDDED_HOST: Host = {
  ...NODE_HOST,
  hasFastDownward: () => false,
  fastDownward: refuseProgram,
  hasEnhsp: () => false,
  enhsp: refuseProgram,
};

/** A problem, with its file if it has one. A text is called after the argument that it came in. */
export interface StagedProblem extends Source {
  readonly path?: string;
}

interface StageOptions {
  /** What the agent believes. Without it, the domain is good for its world and problems alone. */
  readonly model?: DomainFile;
  readonly problems?: readonly Source[];
  /** The text of a `domain.yaml`. */
  readonly config?: string;
}

function isPddl(words: string): boolean {
  return words.includes("(");
}

/** The world of one call, which is either one that is on offer or the client's own text. */
export class Stage {
  constructor(
    private readonly offer: Offer,
    private readonly choice: string | undefined = offer.usualWorld,
  ) {}

  get world(): OfferedWorld {
    const { choice, offer } = this;
    if (choice === undefined)
      throw new InputError('there is no world: give "world" a name that the tool worlds lists, or a true PDDL domain');
    if (isPddl(choice)) {
      const truth = { file: "world", text: choice };
      return { name: "the world given as text", description: "", truth, isOutside: false, problems: new Map() };
    }
    const found = offer.worlds.find(({ name }) => name === choice);
    if (found) return found;
    throw unknownName(
      "this server",
      "world",
      choice,
      offer.worlds.map(({ name }) => name),
    );
  }

  /** The model that a domain folder gives its agent. */
  get ownModel(): Source | undefined {
    const { folder } = this.world;
    return folder === undefined ? undefined : folderAt(folder).read("agent.pddl");
  }

  problem(words: string, argument: string): StagedProblem {
    if (isPddl(words)) return { file: argument, text: words };
    if (this.choice === undefined)
      throw new InputError(`${argument}: expected PDDL text, or with "world" a problem's name; no path is read`);
    const { name, problems } = this.world;
    const path = problems.get(words);
    if (!path) throw unknownName(name, "problem", words, [...problems.keys()]);
    return { file: words, text: readSource(path).text, path };
  }

  /** The problems asked for, or else the world's own series. */
  async problems(asked: readonly string[] = []): Promise<StagedProblem[]> {
    if (asked.length > 0) return asked.map((words, i) => this.problem(words, `problems[${i}]`));
    const { folder, problems } = this.world;
    const own = folder
      ? (await loadDomainWith(folder, { isDraft: true })).problems().map(({ file }) => file)
      : [...problems.values()];
    return own.map((path) => ({ ...readSource(path), path }));
  }

  /** Its `problems` finds those given here by their names, and reads no file by a client's word. */
  async domain({ model, problems = [], config }: StageOptions = {}): Promise<AgentDomain> {
    const { folder, truth: source, command } = this.world;
    if (config !== undefined && !isPddl(this.choice ?? ""))
      throw new InputError('"config" goes only with a world that is given as PDDL text');
    const problemAt = (name: string): Source | undefined => problems.find(({ file }) => file === name);
    if (folder) return { ...(await loadDomainWith(folder, { isDraft: !model, problemAt })), host: EMBEDDED_HOST };
    const truth = source ? parseDomain(source.text, source.file) : (model ?? emptyDraft("world"));
    return buildDomain(
      {
        model: model ?? truth,
        truth,
        problemAt,
        // With no way to launch a command, a `world` in this file is refused.
        folder: config === undefined ? undefined : folderOfTexts({ "domain.yaml": config }),
        outside: command && (() => new ProcessWorld(command.line, { timeout: command.timeout })),
      },
      {},
      EMBEDDED_HOST,
    );
  }
}
