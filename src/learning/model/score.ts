import { groupBy, sum } from "../../support/collections.js";
import { drawBits } from "../../support/odds.js";
import { noiseOf } from "../evidence/shifts.js";
import { MISS_BITS, RATE_COUNTS } from "../priors.js";
import { editBits } from "./edit-bits.js";
import { hiddenBits } from "./hidden.js";
import { lotteriesFor, tallyOf } from "./lotteries.js";
import { groupsOf, type MissGroup } from "./miss-bits.js";
import { type Miss, type Outcomes, outcomesUnder, type RuleTrial } from "./misses.js";
import { type Hypothesis, isSlip, type ModelRule, type RuleMode } from "./rules.js";
import type { LearningTask } from "./task.js";

/**
 * The one score: the bits to state a hypothesis as edits to the draft, plus the bits for all the evidence given it.
 * Each part is worked out when it is first asked for.
 */
export class Score {
  readonly outcomes: Outcomes;
  /** The edits, the draws of the rules that are not sure, and the errors of noisy readings. */
  readonly ruleBits: number;
  /** For each hidden rule, what it seems to depend on. */
  readonly dependsOn = new Map<ModelRule, string | undefined>();
  #groups: readonly MissGroup[] | undefined;

  constructor(
    private readonly task: LearningTask,
    readonly hypothesis: Hypothesis,
  ) {
    this.outcomes = outcomesUnder(task, hypothesis);
    const noise = sum(
      this.misses.map((miss) =>
        "shift" in miss && noiseOf(task.noise, miss.shift.name) ? miss.shift.size * task.weightOf(miss.within) : 0,
      ),
    );
    this.ruleBits = editBits(task, hypothesis) + MISS_BITS.outlier * noise + this.#chanceBits() + this.#hiddenBits();
  }

  get misses(): readonly Miss[] {
    return this.outcomes.misses;
  }

  /** The misses, each with the cause that accounts for it most cheaply. */
  get groups(): readonly MissGroup[] {
    this.#groups ??= groupsOf(this.task, this.hypothesis, this.outcomes);
    return this.#groups;
  }

  get bits(): number {
    return this.ruleBits + sum(this.groups.map(({ least }) => least));
  }

  #trialsIn(mode: RuleMode): [ModelRule, readonly RuleTrial[]][] {
    return [...this.outcomes.trials].filter(([rule]) => rule.mode === mode);
  }

  #chanceBits(): number {
    const { task } = this;
    const { causes, slipRate } = task.context.findings;
    const rules = this.#trialsIn("chance");
    if (rules.length === 0) return 0;
    const { slip, pooledSlips } = RATE_COUNTS;
    const usual = slipRate > 0 ? [slipRate * pooledSlips, (1 - slipRate) * pooledSlips + 1] : [slip.hits, slip.misses];
    const alternatives = rules.map(([rule, trials]) =>
      rule.kind === "outcome" ? drawBits(...tallyOf(task, trials), ...(isSlip(rule) ? usual : [])) : 0,
    );
    // A slip and other outcomes are two claims, and a world may have shown either.
    const claims = new Set(rules.filter(([rule]) => !task.draft.includes(rule)).map(([rule]) => isSlip(rule)));
    const priors = [...claims].map((slips) => task.priorOf("chance", slips ? slipRate > 0 : causes.includes("chance")));
    return sum([...priors, ...alternatives]) + lotteriesFor(task, this.outcomes.trials).bits;
  }

  #hiddenBits(): number {
    // Rules that show in the same steps have one cause.
    const alike = groupBy(this.#trialsIn("hidden"), ([, trials]) =>
      trials.flatMap(({ within, isHit }) => (isHit ? within.id : [])).join(),
    );
    const each = [...alike.values()].map((own) => {
      const outcomes = own.flatMap(([, trials]) => trials).map(({ within, isHit }) => ({ within, outcome: isHit }));
      const { bits, dependsOn } = hiddenBits(this.task, outcomes, (firsts) =>
        drawBits(firsts.get(true) ?? 0, firsts.get(false) ?? 0),
      );
      for (const [rule] of own) this.dependsOn.set(rule, dependsOn);
      return bits;
    });
    return each.length > 0 ? this.task.priorOf("unexplained") + sum(each) : 0;
  }
}

export function scoreOf(task: LearningTask, hypothesis: Hypothesis): Score {
  const key = hypothesis
    .map((rule) => `${rule.mode[0]}${rule.origin?.text ?? task.draft.indexOf(rule)}${rule.proposer ?? ""}${rule.text}`)
    .join();
  return task.memo(key, () => new Score(task, hypothesis));
}
