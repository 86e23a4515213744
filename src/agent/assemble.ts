import { mentalActionsWith } from "../cognition/cycle.js";
import type { Faculties } from "../cognition/episode.js";
import { FastSlow } from "../cognition/fast-slow.js";
import { Knowledge } from "../cognition/knowledge.js";
import { type Method, type MethodChoice, methodsOf } from "../cognition/methods.js";
import type { BuiltInAction } from "../cognition/mind.js";
import type { AgentSettings } from "../cognition/settings.js";
import { MetaLevel } from "../metacognition/cycle.js";
import { chooseMetaPlanner, isPlannerName } from "../planning/choose.js";
import type { Planner } from "../planning/planner.js";
import { InputError, unknownName } from "../support/errors.js";
import { Random } from "../support/random.js";
import { Recorder } from "../trace/recorder.js";
import { guardWorld } from "../worlds/guarded-world.js";
import type { World } from "../worlds/world.js";
import type { Agent } from "./agent.js";
import { type AgentDomain, type Configured, DEFAULT_KIND, kindOf, OUTSIDE, plannerOf } from "./domain.js";
import { SETTINGS } from "./domain-schema.js";
import type { AgentOptions } from "./options.js";
import { Team } from "./team.js";

/** What an agent is made of. */
export interface Parts {
  readonly faculties: Faculties;
  readonly actions: readonly BuiltInAction[];
  readonly metaLevel: MetaLevel | undefined;
  readonly team: Team | undefined;
  /** The world, if it was made for this agent. */
  readonly ownWorld: World | undefined;
}

function settingsFor({ settings }: Configured, overrides: Partial<AgentSettings> = {}): AgentSettings {
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  const issue = SETTINGS.safeParse(given).error?.issues[0];
  if (issue) throw new InputError(`${["settings", ...issue.path].join(".")}: ${issue.message}`);
  return { ...settings, ...given };
}

function methodsFor(
  domain: AgentDomain,
  configured: Configured,
  options: AgentOptions,
  arbitrated: (slowName: string) => FastSlow,
): Method[] {
  const named = (choice: string | Planner): MethodChoice => plannerOf(domain, choice);
  return methodsOf(
    named(options.planner ?? configured.planner ?? "auto"),
    (options.fallbacks ?? configured.fallbacks)?.map(named),
    named(options.slowPlanner ?? configured.slowPlanner ?? "embedded"),
    domain.host,
    arbitrated,
  );
}

function teamFor(
  world: World,
  names: readonly string[],
  { colleagues = {} }: Configured,
  options: AgentOptions,
  hire: (options: AgentOptions) => Agent,
): Team | undefined {
  const { seed, planner, metaPlanner, colleague } = options;
  const members = names.filter((name) => colleagues[name] !== OUTSIDE);
  if (members.length < 2) return undefined;
  return new Team(world, members, (name, seat) => {
    const given = colleague?.(name);
    const usual = { kind: colleagues[name], seed, metaPlanner, planner: isPlannerName(planner) ? planner : undefined };
    return hire({ ...usual, ...given, name, world: seat, settings: { ...given?.settings, persistent: true } });
  });
}

/** Puts an agent together from its domain, its kind and its options, and opens its trace. `hire` makes a colleague. */
export function assemble(domain: AgentDomain, options: AgentOptions, hire: (options: AgentOptions) => Agent): Parts {
  const { seed = 1, kind = DEFAULT_KIND } = options;
  const { told } = domain;
  const configured = kindOf(domain, kind);
  const settings = settingsFor(configured, options.settings);
  const self = options.name ?? told.team[0] ?? "";
  if (self && !told.team.includes(self)) throw unknownName(domain.name, "member", self, told.team);
  const recorder = new Recorder(options.listeners);
  const knowledge = options.knowledge ?? new Knowledge(configured.model);
  knowledge.forgetEvents();
  const methods = methodsFor(
    domain,
    configured,
    options,
    (slowName) => new FastSlow(knowledge, slowName, recorder, seed),
  );

  const bare = options.world ?? domain.createWorld({ seed });
  const world = bare.isOurs ? bare : guardWorld(bare);
  const team = options.name ? undefined : teamFor(world, told.team, configured, options, hire);

  const has = (name: string | undefined): boolean => name === undefined || !settings.without.includes(name);
  const patterns = told.patterns.filter(({ name }) => has(name));
  const library = { ...domain.library, metaXps: domain.library.metaXps.filter(({ data }) => has(data.name)) };
  const metaPlanner = settings.metacognition
    ? chooseMetaPlanner(options.metaPlanner ?? "auto", domain.host)
    : undefined;
  recorder.begin({
    seed,
    configuration: {
      domain: domain.name,
      agent: kind,
      ...(self && { name: self }),
      planner: methods[0].name,
      metaPlanner: metaPlanner?.name ?? "none",
      ...settings,
      without: settings.without.join(" ") || "none",
    },
    model: knowledge.modelText(),
    expectations: library.expectations.map(({ data }) => data),
    metaXps: library.metaXps.map(({ data }) => data),
  });
  return {
    faculties: { ...told, patterns, self, settings, methods, recorder, knowledge, world: team ?? world },
    actions: mentalActionsWith(domain.mentalActions),
    metaLevel: metaPlanner && new MetaLevel(library, metaPlanner, new Random(seed, "meta")),
    team,
    ownWorld: options.world ? undefined : bare,
  };
}
