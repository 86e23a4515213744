import type { Knowledge } from "../cognition/knowledge.js";
import type { AgentSettings } from "../cognition/settings.js";
import type { Learner } from "../learning/learner.js";
import type { Formula } from "../pddl/syntax.js";
import type { PlannerName } from "../planning/choose.js";
import type { Planner } from "../planning/planner.js";
import type { TraceListener } from "../trace/recorder.js";
import type { World } from "../worlds/world.js";
import type { TrialParameters } from "./domain.js";

/** How to make an agent. Everything is optional. */
export interface AgentOptions {
  /** `metacognitive` (the default), `standard`, `no-learning`, or a kind that the domain defines. */
  readonly kind?: string;
  /** Overrides the kind's settings. */
  readonly settings?: Partial<AgentSettings>;
  /** The domain's own world by default. */
  readonly world?: World;
  /** What an earlier agent learned. */
  readonly knowledge?: Knowledge;
  /** A planner, or the name of a built-in one or of one of the domain's. The default is the kind's, or `auto`. */
  readonly planner?: string | Planner;
  /** What the planner `fast-slow` searches with. The default is the kind's, or `embedded`. */
  readonly slowPlanner?: string | Planner;
  /** The planners that the meta level may switch to. The default is the kind's, or the embedded one. */
  readonly fallbacks?: readonly (string | Planner)[];
  /** What plans for meta goals. The default is Fast Downward where it is installed, and else the embedded planner. */
  readonly metaPlanner?: PlannerName | Planner;
  /** What turns its evidence into operators. The default is the domain's, or the built-in one. */
  readonly learner?: Learner;
  /** The seed of all its randomness, and of its own world's. Default 1. */
  readonly seed?: number;
  /** Each is called with every event of the trace, in order. */
  readonly listeners?: readonly TraceListener[];
  /** Is told where the model's vocabulary differs from the world's. By default that goes to the console. */
  readonly onWarning?: (message: string) => void;
  /** Options for each other member of the domain's team, such as listeners for its trace. */
  readonly colleague?: (name: string) => AgentOptions;
  /** Makes it this member of the team, and leaves the running of the others to the caller. */
  readonly name?: string;
}

/** How to run one episode. */
export interface EpisodeOptions {
  /** Where the problem was read from, for a world that reads it too. */
  readonly file?: string;
  /** Whether to wait for new goals when there is nothing to do; by default, as the settings say. */
  readonly persistent?: boolean;
  /** How many actions it may spend on experiments once the goals are met; by default, as the settings say. */
  readonly curiosity?: number;
  /** For the world. By default each episode has a new one, drawn from the agent's seed. */
  readonly seed?: number;
  /** For the world. */
  readonly parameters?: TrialParameters;
  /** Makes it an episode with no meta cycle, so that what was learned stays as it is. */
  readonly frozen?: boolean;
  /** @internal The problem's true goal, in an episode that leaves it aside. Those in the world's first reply are then left aside too. */
  readonly passedOver?: Formula;
  /** @internal Makes it an episode whose goals are only a means to learn. It says how much an experiment must tell, in bits. */
  readonly rehearsal?: number;
}
