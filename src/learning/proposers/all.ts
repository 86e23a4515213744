import { type Cause, METHOD_FAULTS, OPEN_MODEL_PARTS } from "../../trace/records.js";
import type { Priors } from "../model/task.js";
import { CAUSE_BITS } from "../priors.js";
import { effects } from "./effects.js";
import { preconditions } from "./preconditions.js";
import type { RuleProposer } from "./proposer.js";
import { hidden, lotteries } from "./uncertain.js";
import { amounts } from "./updates.js";

/**
 * The built-in proposers, each with the cause that it stands for. Six propose no rule: `outside` and
 * `wrong-reading` are codes for what a hypothesis misses, `unseen` corrects beliefs, `change` proposes dates,
 * `undecided` lets a verdict wait for more evidence, and `invention` proposes state for rules to speak of.
 * `durations`, `variation` and `stuck` account for how long steps take, and the rest are about HDDL's methods and open worlds.
 */
export const BUILT_IN_CAUSES: ReadonlyMap<string, Cause> = new Map<string, Cause>([
  ["preconditions", "wrong-operator"],
  ["effects", "wrong-operator"],
  ["amounts", "wrong-operator"],
  ["durations", "wrong-operator"],
  ["variation", "variation"],
  ["stuck", "stuck"],
  ["chance", "chance"],
  ["unexplained", "unexplained"],
  ["outside", "outside"],
  ["wrong-reading", "wrong-reading"],
  ["unseen", "unseen"],
  ["change", "change"],
  ["undecided", "unexplained"],
  ["invention", "unexplained"],
  ...[...METHOD_FAULTS, ...OPEN_MODEL_PARTS].map((name) => [name, "wrong-operator"] as const),
]);

/** Those that blame the operator, and those whose rules hold only sometimes. */
export const SURE_PROPOSERS: readonly RuleProposer[] = [preconditions, effects, amounts];
export const UNCERTAIN_PROPOSERS: readonly RuleProposer[] = [lotteries, hidden];

/** The explanations that an agent has: a prior for each proposer that one of its Meta-XPs names, and its user's proposers. */
export interface Explanations {
  readonly priors: Priors;
  readonly proposers: readonly RuleProposer[];
}

/** What an agent with the built-in Meta-XPs has. */
export const BUILT_IN_EXPLANATIONS: Explanations = {
  priors: new Map([...BUILT_IN_CAUSES].map(([name, cause]) => [name, CAUSE_BITS[cause]])),
  proposers: [],
};
