import { mentalActionNames } from "../cognition/cycle.js";
import { countsDiffer, onlyIn } from "../learning/fit/wording.js";
import { loadLibrary } from "../metacognition/library.js";
import { namesOf } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import { type DomainFile, domainIn } from "../pddl/read-domain.js";
import { parseOpenProblem } from "../pddl/read-open-problem.js";
import { parseCondition, parseProblem } from "../pddl/read-problem.js";
import { isAction } from "../pddl/snaps.js";
import { didYouMean, InputError, type Source } from "../support/errors.js";
import { type Folder, folderOfTexts } from "../support/folder.js";
import { RandomStreams } from "../support/random.js";
import type { WorldRecipe } from "../trace/inputs.js";
import type { Misfit } from "../trace/records.js";
import { withSight } from "../worlds/sighted-world.js";
import { Simulator } from "../worlds/simulator.js";
import type { World } from "../worlds/world.js";
import type { AgentDomain, DomainModule } from "./domain.js";
import { readConfig } from "./domain-config.js";
import { checkModule } from "./domain-module.js";
import type { WorldCommand } from "./domain-schema.js";
import type { Host } from "./host.js";

/** What a world that is a command is called in messages. */
export const COMMAND = "the world's command";

/** What a domain is made from. Loose PDDL files have no folder. */
interface DomainSources {
  readonly model: DomainFile;
  readonly truth: DomainFile;
  readonly folder?: Folder;
  readonly name?: string;
  /** Finds a problem by a path outside the folder. */
  problemAt?(path: string, isShelved: boolean): Source | undefined;
  /** An outside world to use, whatever the domain says. */
  readonly outside?: () => World;
  /** Makes the outside world that a `domain.yaml` names. */
  launch?(command: WorldCommand): World;
}

/** The texts of a domain folder's files, by their paths. */
export type DomainTexts = Readonly<Record<string, string>>;

export function sourcesIn(folder: Folder, model: DomainFile = domainIn(folder, "agent.pddl")): DomainSources {
  return { model, truth: folder.has("world.pddl") ? domainIn(folder, "world.pddl") : model, folder };
}

export function domainOfTexts(texts: DomainTexts, additions: DomainModule, host: Host): AgentDomain {
  return buildDomain(sourcesIn(folderOfTexts(texts)), checkModule(additions, "domainFromTexts"), host);
}

export function buildDomain(sources: DomainSources, module: DomainModule, host: Host): AgentDomain {
  const { model, truth, folder = folderOfTexts({}), name = model.domain.name } = sources;
  checkMatch(model, truth);
  const { world, picture, generate, score, mentalActions, learner, planners = [] } = module;
  const library = loadLibrary([host.data, folder], module, mentalActionNames(mentalActions), {
    predicates: [...model.domain.predicates, ...truth.domain.predicates],
    operators: truth.domain.operators,
  });
  const config = readConfig(folder, {
    model: model.domain,
    truth: truth.domain,
    metaXps: [...library.metaXps.keys()],
    planners: namesOf(planners),
  });
  const outside = sources.outside ?? outsideWorldOf(config.world, sources, module);
  // An agent that fits its vocabulary may start with no words at all.
  const isOpen =
    outside !== undefined && truth === model && [...config.kinds.values()].some((each) => each.fitVocabulary);
  const recipes = new WeakMap<World, WorldRecipe>();
  const simulators = new WeakMap<World, Simulator>();
  return {
    name,
    worldFile: outside ? COMMAND : truth.source.file,
    isFolder: sources.folder !== undefined,
    description: config.description,
    model,
    picture,
    generate,
    score,
    mentalActions,
    planners,
    learner,
    library,
    host,
    kinds: config.kinds,
    told: config.told,
    phrases: config.phrases,
    problems: (names = []) => problemsOf(sources, folder, names.length > 0 ? names : config.problems, isOpen),
    isOutside: outside !== undefined,
    packages: config.world?.packages,
    command: config.world?.command,
    createWorld({ seed = 1, parameters = {}, streams = new RandomStreams(seed) } = {}) {
      if (outside) return outside();
      const simulator = new Simulator(truth.domain, {
        events: config.events,
        script: config.script,
        goals: config.goals,
        timing: config.timing,
        random: streams.open("world"),
      });
      const own = world?.({ simulator, random: streams.open("domain"), parameters }) ?? simulator;
      // In a team each member has a sight of its own.
      const made = withSight(own, truth.domain, config.told.team.length > 0 ? [] : config.told.sight);
      simulators.set(made, simulator);
      // Copied in a way that does not count as reading them.
      recipes.set(made, {
        seed,
        parameters: Object.defineProperties({}, Object.getOwnPropertyDescriptors(parameters)),
      });
      return made;
    },
    recipeOf: (each) => recipes.get(each),
    simulatorOf: (each) => simulators.get(each),
    parameters: config.parameters,
    checkModel: (other) => checkMatch(other, truth),
  };
}

function outsideWorldOf(
  command: WorldCommand | undefined,
  { launch }: DomainSources,
  { world }: DomainModule,
): (() => World) | undefined {
  if (!command) return undefined;
  if (!launch)
    throw new InputError('domain.yaml: "world" names a command, and only a domain folder on disk may run one');
  if (world)
    throw new InputError(
      'domain.yaml names a command under "world", and the domain\'s code has a world() too; keep one of them',
    );
  return () => launch(command);
}

function problemsOf(
  { model, truth, problemAt }: DomainSources,
  folder: Folder,
  names: readonly string[] | undefined,
  isOpen: boolean,
): ReturnType<AgentDomain["problems"]> {
  const shelved = folder
    .list("problems")
    .filter((name) => /^[^.].*\.[hp]ddl$/i.test(name))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const stem = (name: string): string => name.slice(0, -".pddl".length);
  const fromShelf = (name: string): Source => folder.read(`problems/${name}`);
  const locate = (name: string): Source => {
    const own = shelved.find((each) => each === name || stem(each) === name);
    const found = problemAt?.(name, own !== undefined) ?? (own && fromShelf(own));
    if (found) return found;
    throw new InputError(`${name}: no such problem${didYouMean(name, shelved.map(stem))}`);
  };
  return (names?.map(locate) ?? shelved.map(fromShelf)).map(({ file, text }) => {
    if (isOpen) return { problem: parseOpenProblem(text, file), file };
    // The world may have predicates that the agent lacks, but a goal must be one that the agent can think of.
    const { problem } = parseProblem(text, truth.domain, file);
    if (truth !== model)
      parseCondition(
        printFormula(problem.goal),
        model.domain,
        problem.objects,
        `${file} (its goal, in the agent's model)`,
      );
    return { problem, file };
  });
}

/** A model and the true domain do not agree on their words. */
export class MisfitError extends InputError {
  constructor(
    message: string,
    readonly misfits: readonly Pick<Misfit, "word" | "text">[],
  ) {
    super(message);
  }
}

/** The two domains may differ in what actions need and do, but not in what they are called or how many things they take. */
function checkMatch(model: DomainFile, truth: DomainFile): void {
  const [ours, theirs] = [model.source.file, truth.source.file];
  const misfits = (["operators", "predicates"] as const).flatMap((kind) =>
    model.domain[kind].filter(isAction).flatMap(({ name: word, parameters }) => {
      const real = truth.domain[kind].find(({ name }) => name === word)?.parameters.length;
      const noun = kind === "operators" ? "parameter" : "argument";
      if (real !== undefined)
        return real === parameters.length
          ? []
          : { word, text: countsDiffer({ model: ours, world: theirs }, word, noun, parameters.length, real) };
      const hint = didYouMean(word, namesOf(truth.domain.operators));
      return kind === "operators" ? { word, text: onlyIn(ours, theirs, "action", word) + hint } : [];
    }),
  );
  if (misfits.length === 0) return;
  const lines = [...misfits.map(({ text }) => `  ${text}`), "midca repair fits the one to the other"];
  throw new MisfitError(`${ours} does not fit ${theirs}:\n${lines.join("\n")}`, misfits);
}
