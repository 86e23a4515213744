// Says whether a try could show something that no earlier one has. Having more, and being near more, is taken never to hurt.

import { areMet, atLeast, isMet, type LocalState, type Need, nearTo } from "./local-state.js";
import { placed } from "./local-transition.js";
import type { OpenEvidence } from "./open-evidence.js";
import { isStock, madeKinds, mayBeCoincidence, type NeedDoubt, type OpenModel, type StepRule } from "./open-model.js";

/** What each kind of try is worth, as the steps that the agent would walk for it. */
export const TRY_WORTH = { first: 15, newStock: 20, repeat: 12, more: 3, combination: 40, doubt: 300 };

/** A step with several uses is tried so often on each kind, since it may work by chance or only after some blows. */
export const REPEATS = 30;
/** Any other gets one more try on each kind whenever the agent has taken so many steps. */
const STEPS_PER_RETRY = 8000;
/** A rule is tested on a need that it is wrong about with this chance, or more. */
const WORTH_TESTING = 0.08;
/** A few lucky tries may share some condition by accident. So many without it would show a step that works one time in twenty. */
const TRIES_FOR_CHANCE = 100;

/** Amounts count by doublings: none, 1, 2 or 3, 4 to 7. */
export function levelOf(amount: number): number {
  return amount >= 1 ? 2 ** Math.floor(Math.log2(amount)) : 0;
}

export class TryNovelty {
  readonly stocks: readonly string[];
  readonly made: readonly string[];
  /** The steps that are no moves. */
  readonly steps: readonly string[];

  constructor(
    private readonly evidence: OpenEvidence,
    private readonly model: OpenModel,
    steps: readonly string[],
  ) {
    this.stocks = [...evidence.tops.keys()].filter((name) => isStock(model, name));
    this.made = madeKinds(model);
    this.steps = steps.filter((step) => !model.moves.has(step));
  }

  rulesOf(step: string): StepRule[] {
    return this.model.rules.filter((rule) => rule.step === step && !mayBeCoincidence(rule));
  }

  /** What it is worth to try a step on a kind that no rule of it covers, with what the agent has now. */
  worthOn(step: string, kind: string, state: LocalState): number {
    const rules = this.rulesOf(step);
    if (rules.some(({ facing }) => !facing || facing.includes(kind))) return 0;
    const { all, byFacing } = this.evidence.triesOf(step);
    const [only] = rules;
    if (rules.length === 1 && only.needs.length > 0)
      return areMet(only.needs, state) &&
        !all.some(({ before }) => before.facing === kind && areMet(only.needs, before))
        ? TRY_WORTH.first
        : 0;
    const tries = byFacing.get(kind);
    if (!tries) return rules.length > 0 ? TRY_WORTH.first : TRY_WORTH.more;
    const richer = this.stocks.filter((name) => levelOf(state.values[name]) > levelOf(tries.most[name]));
    if (rules.length > 0 && richer.some((name) => tries.most[name] === 0)) return TRY_WORTH.newStock;
    const hasChangedIt = [...tries.changes].some(([change, times]) => times === 1 && placed(change, kind) !== change);
    if (tries.count < (rules.length > 1 ? REPEATS : hasChangedIt ? REPEATS / 3 : 0)) return TRY_WORTH.repeat;
    return richer.length > 0 || tries.count <= this.evidence.requests / STEPS_PER_RETRY ? TRY_WORTH.more : 0;
  }

  /** Whether a step that has never worked has yet to be tried with all of some needs met at once. */
  isUntriedWith(step: string, needs: readonly Need[]): boolean {
    return this.rulesOf(step).length === 0 && this.isUntested(step, needs);
  }

  isUntested(step: string, needs: readonly Need[], facing?: readonly string[]): boolean {
    return !this.evidence
      .triesOf(step)
      .all.findLast(
        ({ before }) => (!facing || facing.includes(before.facing)) && needs.every((need) => isMet(need, before)),
      );
  }

  /** Whether a doubt is likely enough to be worth a try, and a try could still settle it. */
  isOpen({ chance, test, isChance }: NeedDoubt, { step, facing }: StepRule): boolean {
    if (!isChance) return chance >= WORTH_TESTING && this.isUntested(step, test, facing);
    const tries = this.evidence
      .triesOf(step)
      .all.filter(({ before }) => (facing?.includes(before.facing) ?? true) && areMet(test, before));
    return tries.length < TRIES_FOR_CHANCE;
  }

  /** What the agent has and is near now, as far as it could be the missing need. */
  assetsIn({ values, near, facts }: LocalState): Need[] {
    return [
      ...this.stocks.flatMap((name) => (values[name] >= 1 ? atLeast(name, 1) : [])),
      ...near.flatMap((kind) => (this.made.includes(kind) ? nearTo(kind) : [])),
      ...facts.flatMap((name): Need[] =>
        this.model.prizes.includes(name) ? [] : [{ kind: "fact", name, positive: true }],
      ),
    ];
  }
}
