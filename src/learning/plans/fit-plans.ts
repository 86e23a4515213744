import type { Operator } from "../../pddl/syntax.js";
import { sum } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import { editBits } from "../model/edit-bits.js";
import { rulesOf } from "../model/rules.js";
import { type LearningContext, LearningTask } from "../model/task.js";
import { EDIT_BITS } from "../priors.js";
import { type Change, printChange, withChanges } from "./changes.js";
import { ConflictFinder } from "./conflicts.js";
import { type Conflict, greedyHittingSet, hittingSet } from "./hitting-set.js";
import { failureOf } from "./labelled-plan.js";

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

function bitsOf(context: LearningContext, changes: readonly Change[]): number {
  const { model } = context;
  const edited = withChanges(model, changes);
  const parts = edited.operators.flatMap((operator, i) =>
    (operator === model.operators[i] ? [] : (["precondition", "effect"] as const)).map((part) => {
      const draft = rulesOf(model.operators[i], part);
      const rules = rulesOf(operator, part).map((rule) => draft.find(({ text }) => text === rule.text) ?? rule);
      return editBits(new LearningTask(context, operator, part, draft), rules);
    }),
  );
  const steps = context.evidence.labelledPlans.flatMap(({ steps, isBad }) => (isBad ? [] : steps));
  const loosened = changes.filter((each) => each.kind === "precondition" && !each.adds);
  const likelihood = sum(loosened.map((each) => steps.filter(({ operator }) => operator === each.operator).length));
  const runThrough = context.evidence.labelledPlans.filter(
    (each) => each.isBad && failureOf(each, edited) === each.steps.length,
  );
  const retyped = changes.filter(({ kind }) => kind === "type");
  return (
    sum(parts) +
    EDIT_BITS.goalOnly * runThrough.length +
    EDIT_BITS.looser * likelihood +
    EDIT_BITS.amendment * retyped.length
  );
}

/** Takes a smallest set that hits the conflicts known so far, tries it on the plans, and learns new conflicts where it fails. */
export function* fitPlans(context: LearningContext): Work<PlanFit | undefined> {
  const [given, plans] = [context.model, context.evidence.labelledPlans];
  const finder = new ConflictFinder(given, plans);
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
  // Each gets every plan right, so none pays for a miss.
  const bits = new Map(solutions.map((each) => [each, bitsOf(context, each)]));
  const [best, ...others] = [...bits].sort(([, a], [, b]) => a - b).map(([changes]) => changes);
  if (!best) return undefined;
  return {
    operators: withChanges(given, best).operators.filter((each) => !given.operators.includes(each)),
    isFewest,
    alternatives: others.map((changes) => changes.map(printChange)),
  };
}
