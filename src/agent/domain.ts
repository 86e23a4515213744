import type { MentalAction } from "../cognition/mind.js";
import { type AgentSettings, DEFAULT_SETTINGS, type GoalPattern } from "../cognition/settings.js";
import type { State } from "../logic/state.js";
import type { MetaLibrary } from "../metacognition/library.js";
import type { DomainFile } from "../pddl/read-domain.js";
import type { Problem } from "../pddl/syntax.js";
import { didYouMean, InputError } from "../support/errors.js";
import type { Random } from "../support/random.js";
import type { Picture } from "../trace/picture.js";
import type { ExogenousOperator } from "../worlds/simulator.js";
import type { World } from "../worlds/world.js";

/** The settings of one trial of an experiment. */
export type Parameters = Readonly<Record<string, string | number | boolean>>;

/** What a domain's `domain.ts` may export as its default. */
export interface DomainModule {
  /** Draws a state, for the terminal and the viewer. */
  picture?(state: State): Picture;
  /** Makes a problem for an experiment. */
  generate?(parameters: Parameters, random: Random): Problem;
  /** Measures a finished trial of an experiment. Each entry becomes a column. */
  score?(trial: { readonly problem: Problem; readonly parameters: Parameters; readonly final: State }): Parameters;
  /** Replaces the simulator of `world.pddl`, which it is handed. */
  world?(simulator: World, random: Random): World;
  /** Each replaces the mental action of its name, or else runs at the end of its phase. */
  readonly mentalActions?: readonly MentalAction[];
}

/** A named way to configure an agent. */
export interface AgentKind extends Partial<AgentSettings> {
  /** A model to give it instead of `agent.pddl`. */
  readonly model?: DomainFile;
}

/** A domain, loaded and checked: all that is needed to make agents and worlds for it. */
export interface AgentDomain extends Pick<DomainModule, "picture" | "generate" | "score" | "mentalActions"> {
  readonly name: string;
  /** What an agent believes at first. */
  readonly model: DomainFile;
  /** The problems with these paths or names; without any, the domain's own series. */
  problems(names?: readonly string[]): { readonly problem: Problem; readonly file: string }[];
  createWorld(seed?: number): World;
  /** @internal */
  readonly kinds: ReadonlyMap<string, AgentKind>;
  /** @internal */
  readonly events: readonly Pick<ExogenousOperator, "operator" | "seen">[];
  /** @internal */
  readonly patterns: readonly GoalPattern[];
  /** @internal */
  readonly library: MetaLibrary;
}

export const BUILT_IN_KINDS: ReadonlyMap<string, AgentKind> = new Map([
  ["metacognitive", {}],
  ["standard", { metacognition: false, goalReasoning: false }],
  ["no-learning", { metacognition: false }],
]);

export function kindOf(domain: AgentDomain, name: string): { model: DomainFile; settings: AgentSettings } {
  const kind = domain.kinds.get(name);
  const names = [...domain.kinds.keys()];
  if (!kind)
    throw new InputError(
      `${domain.name} has no agent "${name}"${didYouMean(name, names) || `; it has: ${names.join(", ")}`}`,
    );
  const { model = domain.model, ...settings } = kind;
  return { model, settings: { ...DEFAULT_SETTINGS, ...settings } };
}
