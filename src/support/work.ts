import { turnTaker } from "./turns.js";

/** Long work that pauses after each small piece. `yield` tells it whether its budget is spent, so that it can settle for what it has. */
export type Work<T> = Generator<void, T, boolean>;

/** Does all of it, at once. */
export function finish<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next(false);
    if (step.done) return step.value;
  }
}

/** Does as many pieces as the budget allows, and lets timers and Ctrl-C have their turn. */
export async function paced<T>(
  work: Work<T>,
  budget: number = Number.POSITIVE_INFINITY,
  signal?: AbortSignal,
): Promise<T> {
  const takeTurns = turnTaker();
  for (let pieces = 0; ; pieces++) {
    signal?.throwIfAborted();
    const step = work.next(pieces > budget);
    if (step.done) return step.value;
    const turn = takeTurns();
    if (turn) await turn;
  }
}

/** Like `map`, for work. */
export function* eachOf<A, B>(items: Iterable<A>, work: (item: A) => Work<B>): Work<B[]> {
  const results: B[] = [];
  for (const item of items) results.push(yield* work(item));
  return results;
}
