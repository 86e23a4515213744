import type { DraftFile } from "../../pddl/draft/read-draft.js";
import type { DomainFile } from "../../pddl/read-domain.js";
import type { Problem } from "../../pddl/syntax.js";
import type { World } from "../../worlds/world.js";
import type { AgentDomain, TrialParameters } from "../domain.js";
import type { AgentOptions } from "../options.js";

export const DEFAULT_ACTIONS = 2000;

/** A problem, and where it was read from, for a world that reads it too. */
export interface ProblemSource {
  readonly problem: Problem;
  readonly file?: string;
}

/** A plan that should work, or one that should not. */
export interface PlanExample extends ProblemSource {
  /** What the report calls it. The default is its place in the list. */
  readonly name?: string;
  readonly steps: readonly string[];
  readonly isBad?: boolean;
}

/** How far a repair has got. */
export interface RepairProgress {
  readonly problem: string;
  readonly actions: number;
  readonly budget: number;
  readonly repairs: number;
}

/** What to repair, and against what: a world with problems to try it in, or plans alone. */
export interface RepairOptions extends Pick<AgentOptions, "seed" | "listeners" | "learner" | "knowledge"> {
  /** From `parseDraft`. Without one, it starts from nothing. */
  readonly draft?: DraftFile | DomainFile;
  readonly world?: World;
  /** The domain whose agent does the repair, with its Meta-XPs, learner and settings. Its model, world and problems are not used. */
  readonly domain?: AgentDomain;
  /** From `parseOpenProblem`, since they may use words that the draft lacks. */
  readonly problems?: readonly ProblemSource[];
  readonly plans?: readonly PlanExample[];
  /** The most actions to take in the world. Default 2000. */
  readonly actions?: number;
  /** The steps that may never be tried, such as `(erase ?disk)`. */
  readonly never?: readonly string[];
  /** The most seconds to take. The work then ends with the model as it is. */
  readonly timeLimit?: number;
  /** For the world, at each reset. */
  readonly parameters?: TrialParameters;
  /** Aborting ends the work early, with the model as it is then. */
  readonly signal?: AbortSignal;
  onProgress?(progress: RepairProgress): void;
}
