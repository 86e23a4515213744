import { groupBy, maxBy, sum } from "../../support/collections.js";
import type { Work } from "../../support/work.js";

/** A set that has all of `given` must have one of `options`, which come best first. */
export interface Conflict<T> {
  readonly given: readonly T[];
  readonly options: readonly T[];
}

function openIn<T>(conflicts: readonly Conflict<T>[], chosen: readonly T[], barred: ReadonlySet<T>): T[][] {
  return conflicts
    .filter(
      ({ given, options }) =>
        given.every((each) => chosen.includes(each)) && !options.some((each) => chosen.includes(each)),
    )
    .map(({ options }) => options.filter((each) => !barred.has(each)))
    .sort((a, b) => a.length - b.length);
}

/** Conflicts that share no option need one each. */
function leastNeeded<T>(open: readonly (readonly T[])[]): number {
  const used = new Set<T>();
  return sum(
    open.map((options) => {
      if (options.some((each) => used.has(each))) return 0;
      for (const each of options) used.add(each);
      return 1;
    }),
  );
}

/** A hitting set of at most `size`; `"spent"` if the budget ran out first. */
export function* hittingSet<T>(
  conflicts: readonly Conflict<T>[],
  size: number,
  chosen: readonly T[] = [],
  barred: ReadonlySet<T> = new Set(),
): Work<readonly T[] | "spent" | undefined> {
  const open = openIn(conflicts, chosen, barred);
  if (open.length === 0) return chosen;
  if (yield) return "spent";
  if (chosen.length + leastNeeded(open) > size) return undefined;
  const tried = new Set(barred);
  for (const option of open[0]) {
    const found = yield* hittingSet(conflicts, size, [...chosen, option], tried);
    if (found) return found;
    tried.add(option);
  }
  return undefined;
}

/** Some hitting set, quickly. An option that leads to a dead end is barred, and it starts again. */
export function greedyHittingSet<T>(conflicts: readonly Conflict<T>[]): readonly T[] | undefined {
  const barred = new Set<T>();
  for (let chosen: T[] = []; ; ) {
    const open = openIn(conflicts, chosen, barred);
    if (open.length === 0) return chosen;
    const counts = groupBy(open.flat(), (each) => each);
    const best = maxBy(open[0], (each) => counts.get(each)?.length ?? 0);
    if (best !== undefined) chosen.push(best);
    else {
      const stuck = conflicts.find((each) => openIn([each], chosen, barred)[0]?.length === 0) as Conflict<T>;
      const culprit = chosen.findLast((each) => stuck.given.includes(each));
      if (culprit === undefined) return undefined;
      barred.add(culprit);
      chosen = [];
    }
  }
}
