import type { Domain, Operator } from "../../pddl/syntax.js";
import type { Work } from "../../support/work.js";
import { type Change, printChange, withChanges } from "./changes.js";
import { ConflictFinder } from "./conflicts.js";
import { type Conflict, greedyHittingSet, hittingSet } from "./hitting-set.js";
import type { Witness } from "./testimony.js";

const MAX_ALTERNATIVES = 10;
/** How many sets of edits are tried on the plans: for alternatives, and once the search for the fewest is given up. */
const TRIES_FOR_ALTERNATIVES = 40;
const GREEDY_TRIES = 300;
/** Trying a set on the plans counts as this many hypotheses. */
const COST_OF_A_TRY = 200;

/** Edits that make each good plan work and each bad plan fail. */
export interface PlanFit {
  /** The operators that change. */
  readonly operators: readonly Operator[];
  /** False if the budget ran out before it was shown that no fewer edits will do. */
  readonly isFewest: boolean;
  /** Other sets of as many edits, in words. */
  readonly alternatives: readonly (readonly string[])[];
}

/** Takes a smallest set that hits the conflicts known so far, tries it on the plans, and learns new conflicts where it fails. */
export function* fitPlans(given: Domain, witnesses: readonly Witness[]): Work<PlanFit | undefined> {
  const finder = new ConflictFinder(given, witnesses);
  const conflicts = new Map<string, Conflict<Change>>();
  const works = (chosen: readonly Change[]): boolean => {
    const found = finder.conflictsOf(chosen);
    for (const each of found)
      conflicts.set([each.given, each.options].map((changes) => changes.map(printChange)).join("|"), each);
    return found.length === 0;
  };
  const solutions: (readonly Change[])[] = [];
  let [size, tries] = [0, 0];
  while (solutions.length <= MAX_ALTERNATIVES && tries < TRIES_FOR_ALTERNATIVES) {
    const known = [...conflicts.values(), ...solutions.map((each) => ({ given: each, options: [] }))];
    const chosen = yield* hittingSet(known, size);
    const options = new Set(known.flatMap((each) => each.options)).size;
    if (chosen === "spent" || (!chosen && (solutions.length > 0 || size >= options))) break;
    if (!chosen) size++;
    else if (works(chosen)) solutions.push(chosen);
    tries += Number(solutions.length > 0);
    for (let i = 0; chosen && i < COST_OF_A_TRY; i++) yield;
  }
  const isFewest = solutions.length > 0;
  for (let i = 0; i < GREEDY_TRIES && solutions.length === 0; i++) {
    yield;
    const chosen = greedyHittingSet([...conflicts.values()]);
    if (!chosen) break;
    if (works(chosen)) solutions.push(chosen);
  }
  const [best, ...others] = solutions;
  if (!best) return undefined;
  return {
    operators: withChanges(given, best).operators.filter((each) => !given.operators.includes(each)),
    isFewest,
    alternatives: others.map((changes) => changes.map(printChange)),
  };
}
