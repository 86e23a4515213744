import { FastSlow } from "../cognition/fast-slow.js";
import type { Knowledge } from "../cognition/knowledge.js";
import { type Method, type MethodChoice, methodInUse, methodsOf } from "../cognition/methods.js";
import type { Character } from "../cognition/mind.js";
import type { PlannerLog } from "../cognition/planner-log.js";
import { type AgentSettings, eventNamesIn, type FullSettings, SELF } from "../cognition/settings.js";
import type { MetaLevel } from "../metacognition/cycle.js";
import { explanationsOf } from "../metacognition/explanations.js";
import { definitionsOf } from "../metacognition/library.js";
import { MetaPlanner } from "../metacognition/plan.js";
import { namesOf } from "../pddl/formulas.js";
import { isTemporal } from "../pddl/snaps.js";
import { chooseMetaPlanner, isPlannerName } from "../planning/choose.js";
import type { Planner } from "../planning/planner.js";
import { InputError, unknownName } from "../support/errors.js";
import type { RandomStreams } from "../support/random.js";
import type { EventData } from "../trace/events.js";
import type { AgentRecipe } from "../trace/inputs.js";
import type { Recorder } from "../trace/recorder.js";
import { guardWorld } from "../worlds/guarded-world.js";
import { inTraceOrder } from "../worlds/ordered-world.js";
import { withSight } from "../worlds/sighted-world.js";
import type { Simulator } from "../worlds/simulator.js";
import type { World } from "../worlds/world.js";
import { type AgentDomain, type Configured, DEFAULT_KIND, kindOf, OUTSIDE, plannerOf } from "./domain.js";
import { SETTINGS } from "./domain-schema.js";
import type { AgentOptions } from "./options.js";
import { type Colleague, Team } from "./team.js";

/** What every part of one agent draws on. */
export interface Services {
  readonly recorder: Recorder;
  readonly streams: RandomStreams;
  readonly log: PlannerLog;
}

/** What an agent's kind and options make of it. */
export interface Makeup {
  readonly kind: string;
  readonly character: Character;
  readonly metaLevel: MetaLevel | undefined;
  /** The same, as its trace says it. */
  readonly description: Omit<EventData["header"], "format" | "version" | "seed">;
}

/** The world as an agent meets it. */
export interface Surroundings {
  readonly world: World;
  /** The simulator that a domain's own world was made around. */
  readonly simulator: Simulator | undefined;
  readonly team: Team | undefined;
  /** The world, if it was made for this agent. */
  readonly ownWorld: World | undefined;
  readonly recipe: AgentRecipe;
}

function settingsFor({ settings }: Configured, overrides: Partial<AgentSettings> = {}): FullSettings {
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  const issue = SETTINGS.safeParse(given).error?.issues[0];
  if (issue) throw new InputError(`${["settings", ...issue.path].join(".")}: ${issue.message}`);
  // A limit of the domain's holds for each of its agents.
  const never = [...(settings.never ?? []), ...(overrides.never ?? [])];
  return { ...settings, ...given, never: never.length > 0 ? never : undefined };
}

function methodsFor(
  domain: AgentDomain,
  configured: Configured,
  options: AgentOptions,
  knowledge: Knowledge,
  { recorder, streams, log }: Services,
): Method[] {
  const named = (choice: string | Planner): MethodChoice => plannerOf(domain, choice);
  return methodsOf(
    named(options.planner ?? configured.planner ?? "auto"),
    (options.fallbacks ?? configured.fallbacks)?.map(named),
    named(options.slowPlanner ?? configured.slowPlanner ?? "embedded"),
    domain.host,
    log,
    (slowName) => new FastSlow(knowledge, slowName, recorder, streams.open("arbiter")),
  );
}

function selfOf({ name, told: { team } }: AgentDomain, options: AgentOptions): string {
  const self = options.name ?? team[0] ?? "";
  if (self && !team.includes(self)) throw unknownName(name, "member", self, team);
  return self;
}

export function makeupOf(
  domain: AgentDomain,
  options: AgentOptions,
  kind: string,
  knowledge: Knowledge,
  services: Services,
): Makeup {
  const configured = kindOf(domain, kind);
  const settings = settingsFor(configured, options.settings);
  const { never, ...listed } = settings;
  const self = selfOf(domain, options);
  const methods = methodsFor(domain, configured, options, knowledge, services);
  const learner = options.learner ?? domain.learner;
  const has = (name: string | undefined): boolean => name === undefined || !settings.without.includes(name);
  const told = { ...domain.told, patterns: domain.told.patterns.filter(({ name }) => has(name)) };
  const library = { ...domain.library, metaXps: new Map([...domain.library.metaXps].filter(([name]) => has(name))) };
  const planner = settings.metacognition ? chooseMetaPlanner(options.metaPlanner ?? "auto", domain.host) : undefined;
  return {
    kind,
    character: {
      self,
      settings,
      told,
      methods,
      learner,
      random: settings.actsAtRandom ? services.streams.open("steps") : undefined,
    },
    metaLevel: planner && {
      library,
      explanations: explanationsOf(library.metaXps.values(), library.proposers),
      planner: new MetaPlanner(planner, services.log),
      random: services.streams.open("meta"),
    },
    description: {
      configuration: {
        domain: domain.name,
        agent: kind,
        ...(self && { name: self }),
        planner: methods[0].name,
        metaPlanner: planner?.name ?? "none",
        ...(learner && { learner: learner.name }),
        ...listed,
        ...(never && { never: never.join(" ") }),
        without: settings.without.join(" ") || "none",
      },
      model: knowledge.modelText(),
      ...definitionsOf(library),
      repertoire: {
        methods: namesOf(methods),
        method: methodInUse(methods, knowledge.methods).name,
        colleagues: told.team.filter((name) => name !== self),
        generalisations: Object.fromEntries(told.generalisations),
        settleFor: told.settleFor.size > 0 ? Object.fromEntries(told.settleFor) : undefined,
        events: eventNamesIn(told),
      },
      trackRecord: knowledge.trackRecord.entries,
    },
  };
}

/** `hire` makes a colleague. */
export function surroundingsOf(
  domain: AgentDomain,
  options: AgentOptions,
  streams: RandomStreams,
  hire: (options: AgentOptions) => Colleague,
): Surroundings {
  const { seed, kind = DEFAULT_KIND, planner, slowPlanner, fallbacks, metaPlanner, colleague } = options;
  const { colleagues = {} } = kindOf(domain, kind);
  const bare = options.world ?? domain.createWorld({ seed, streams });
  const guarded = bare.isOurs ? bare : guardWorld(bare);
  const members = options.name ? [] : domain.told.team.filter((name) => colleagues[name] !== OUTSIDE);
  if (domain.told.team.length > 0 && isTemporal(domain.model.domain))
    throw new InputError(
      "a team cannot use durative actions, since its members take turns; one agent can run all their steps at once",
    );
  const team =
    members.length < 2
      ? undefined
      : new Team(guarded, members, (name, seat) => {
          const given = colleague?.(name);
          const usual = {
            kind: colleagues[name],
            seed,
            metaPlanner,
            onWarning: options.onWarning,
            planner: isPlannerName(planner) ? planner : undefined,
          };
          return hire({ ...usual, ...given, name, world: seat, settings: { ...given?.settings, persistent: true } });
        });
  const made = domain.recipeOf(bare);
  const self = new Map([[SELF, selfOf(domain, options)]]);
  const sighted = withSight(team ?? guarded, domain.model.domain, domain.told.sight, self);
  const nameOf = (choice: string | Planner): string => (typeof choice === "string" ? choice : choice.name);
  return {
    world: made ? sighted : inTraceOrder(sighted),
    simulator: domain.simulatorOf(bare),
    team,
    ownWorld: options.world ? undefined : bare,
    recipe: {
      folder: domain.isFolder,
      settings: { ...options.settings },
      planner: planner && nameOf(planner),
      slowPlanner: slowPlanner && nameOf(slowPlanner),
      fallbacks: fallbacks?.map(nameOf),
      alone: options.name ? true : undefined,
      world: made,
    },
  };
}
