import { obtain } from "../../support/collections.js";
import { drawBits } from "../../support/odds.js";
import { CAUSE_BITS, INVENTION_BITS, MISS_BITS, RATE_COUNTS } from "../priors.js";
import type { History } from "./history.js";

/**
 * A step was `taken` or `refused`. A log with no errors still says which steps were never possible, by lacking them. So
 * steps are also `drawn` at random, and a model that allows fewer of those makes the taken ones likelier. A `blind` one is
 * drawn too, and judged without knowing how the episode started.
 */
export const OUTCOME = { taken: 0, refused: 1, drawn: 2, blind: 3 } as const;
const OUTCOMES = Object.keys(OUTCOME).length;

/** A step at one point of an episode. */
export interface StepExample {
  readonly id: number;
  readonly operator: string;
  readonly outcome: (typeof OUTCOME)[keyof typeof OUTCOME];
  /** For each of its action's roles, by slot. */
  readonly histories: readonly (History | undefined)[];
}

/** The bits for some examples, given the conditions that have been imposed on their steps. */
export class ExampleTally {
  /** For each example, how many conditions forbid it, and where it is counted. */
  readonly #blockers: number[] = [];
  readonly #cells: number[] = [];
  /** By operator and outcome. */
  readonly #all: number[] = [];
  readonly #allowed: number[];

  /** @param isWhole Whether the episodes are known to have no step missing. A refusal that is left over is then put down to chance. */
  constructor(
    examples: readonly StepExample[],
    private readonly isWhole: boolean = false,
  ) {
    const rows = new Map<string, number>();
    for (const { id, operator, outcome } of examples) {
      this.#cells[id] = obtain(rows, operator, () => this.#all.push(0, 0, 0, 0) - OUTCOMES) + outcome;
      this.#blockers[id] = 0;
      this.#all[this.#cells[id]]++;
    }
    this.#allowed = [...this.#all];
  }

  allows({ id }: StepExample): boolean {
    return this.#blockers[id] === 0;
  }

  impose(forbidden: readonly StepExample[]): void {
    for (const { id } of forbidden) if (this.#blockers[id]++ === 0) this.#allowed[this.#cells[id]]--;
  }

  lift(forbidden: readonly StepExample[]): void {
    for (const { id } of forbidden) if (--this.#blockers[id] === 0) this.#allowed[this.#cells[id]]++;
  }

  /** What they would take if these were forbidden too. */
  bitsWith(forbidden: readonly StepExample[] = []): number {
    const [all, allowed] = [this.#all, [...this.#allowed]];
    for (const { id } of forbidden) if (this.#blockers[id] === 0) allowed[this.#cells[id]]--;
    let [bits, taken, wrong] = [0, 0, 0];
    for (let row = 0; row < all.length; row += OUTCOMES) {
      const fitting = allowed[row + OUTCOME.taken];
      // Telling the taken steps from the drawn ones, and not the share that is allowed, so that a few lucky draws buy little.
      if (all[row + OUTCOME.drawn] > 0)
        bits += (drawBits(fitting, allowed[row + OUTCOME.drawn]) + drawBits(fitting, allowed[row + OUTCOME.blind])) / 2;
      if (all[row + OUTCOME.refused] > 0) bits += this.#refusalBits(allowed[row + OUTCOME.refused], fitting);
      taken += all[row + OUTCOME.taken];
      wrong += all[row + OUTCOME.taken] - fitting;
    }
    if (wrong === 0 || this.isWhole) return bits + wrong * MISS_BITS.inexcusable;
    // A step that was taken though it is forbidden is put down to an earlier one that the log has lost.
    const losses = drawBits(wrong, taken - wrong, RATE_COUNTS.miss.hits, RATE_COUNTS.miss.misses);
    return bits + INVENTION_BITS.lostSteps + Math.max(losses, wrong * INVENTION_BITS.lostStep);
  }

  #refusalBits(refused: number, taken: number): number {
    const { hits, misses } = RATE_COUNTS.miss;
    const bits = drawBits(refused, taken, hits, misses);
    // Either outcome may be the rare one.
    return this.isWhole && refused > 0
      ? CAUSE_BITS.chance + Math.min(bits, drawBits(taken, refused, hits, misses))
      : bits;
  }
}
