import { maxBy } from "../../../support/collections.js";
import type { Budget } from "../budget.js";

interface Contender<T> {
  readonly search: Generator<void, T>;
  /** The work that it is taken to have done. One that starts with more starts later. */
  work: number;
}

/**
 * Runs searches in turns until one ends. The next turn goes to the one that has done least work, which unlike time is
 * the same on every machine.
 */
export function* portfolio<T>(contenders: readonly Contender<T>[], budget: Budget): Generator<void, T> {
  for (;;) {
    const next = maxBy(contenders, ({ work }) => -work) as Contender<T>;
    const before = budget.work;
    const step = next.search.next();
    if (step.done) return step.value;
    next.work += budget.work - before;
    yield;
  }
}
