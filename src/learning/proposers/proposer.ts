import { sum } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import { isHard, type Miss } from "../model/misses.js";
import type { Hypothesis, ModelRule } from "../model/rules.js";
import type { Score } from "../model/score.js";
import type { LearningTask } from "../model/task.js";
import { EDIT_BITS } from "../priors.js";

/** From a hypothesis and one of its misses to other hypotheses that might get that right. It never accepts one. */
export interface RuleProposer {
  readonly name: string;
  propose(task: LearningTask, hypothesis: Hypothesis, seed: Miss): Work<readonly Hypothesis[]>;
}

/** What the search makes of one miss, and of a step that was taken though it is forbidden. */
export const BLAME = { miss: 12, forbidden: 1000 };

/**
 * The guide for a search that is to account for every miss. The score itself would stop it early, since it codes many
 * like misses cheaply, so that the first of several edits seldom pays alone.
 */
export function blameOf({ ruleBits, misses }: Score): number {
  let blame = ruleBits;
  for (const miss of misses)
    if (isHard(miss)) blame += BLAME["isAllowed" in miss && !miss.isAllowed ? "forbidden" : "miss"];
  return blame;
}

/** The draft's rule that a change to this one amends. */
export function originOf(rule: ModelRule, { draft }: LearningTask): ModelRule | undefined {
  return draft.includes(rule) ? rule : rule.origin;
}

/** About what one more literal costs. */
export function literalBits({ vocabulary }: LearningTask): number {
  return Math.log2(vocabulary.domain.predicates.length + 1) + EDIT_BITS.condition;
}

/** What a hypothesis pays for some of its misses, and so the most that an edit for them could save. */
export function stakeOf({ groups }: Score, isOpen: (miss: Miss) => boolean): number {
  return sum(groups.map(({ misses, least }) => (misses.some(isOpen) ? least : 0)));
}
