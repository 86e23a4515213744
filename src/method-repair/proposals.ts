import { Dynamics } from "../logic/dynamics.js";
import { parseStep, type Step } from "../logic/step.js";
import { conjuncts, freeVariables, freshName, namesOf } from "../pddl/formulas.js";
import { withoutMethods } from "../pddl/networks.js";
import type { TaskMethod } from "../pddl/syntax.js";
import { embeddedWithin } from "../planning/embedded/embedded-planner.js";
import { uniqueBy } from "../support/collections.js";
import type { MethodFault } from "../trace/records.js";
import { PlanRegression } from "./from-plan.js";
import type { MethodBits } from "./method-bits.js";
import { cheapest, longerThan, looserThan, shortMethodsFor, stricterThan } from "./small-edits.js";
import type { MethodTrial, TrialResult } from "./trials.js";

/** For a plan from the operators: a shortest one, and failing that any. */
const FLAT_SEARCHES = [
  { optimal: true, expansions: 100 },
  { optimal: false, expansions: 5000 },
];
/** How many of the methods that come from a plan are kept for each task. */
const FROM_PLAN = 150;

/** The first task of a problem that cannot be done. */
export interface Failure {
  /** The problem up to that task, and up to the one before it. */
  readonly trial: MethodTrial;
  readonly earlier: { readonly trial: MethodTrial; readonly result: TrialResult };
  readonly isProved: boolean;
}

/** Some tasks, and all that their methods lead to. */
function below(tasks: readonly string[], methods: readonly TaskMethod[]): Set<string> {
  const found = new Set(tasks);
  for (const name of found)
    for (const { task, subtasks } of methods)
      if (task.predicate === name) for (const { predicate } of subtasks) found.add(predicate);
  return found;
}

/** What the operators alone would do for the task that fails. */
async function regressionFor(
  { trial, earlier }: Failure,
  methods: readonly TaskMethod[],
  { meanings }: MethodBits,
  make: (steps: Step[], start: MethodTrial["start"], dynamics: Dynamics) => PlanRegression,
): Promise<PlanRegression | undefined> {
  const { problem, example } = trial;
  const domain = withoutMethods(trial.domain);
  const { end: state } = earlier.trial.replay(methods, earlier.result);
  const ends =
    conjuncts(example.goal).length > 0
      ? []
      : example.network.subtasks.slice(-1).flatMap((each) => [...meanings.of(each).ends.values()]);
  const goals = [...conjuncts(problem.goal), ...ends.filter((each) => freeVariables(each).length === 0)];
  const ask = embeddedWithin().prepare(domain, problem);
  for (const search of FLAT_SEARCHES) {
    const result = await ask({ state, goals, ...search });
    if (result.outcome === "plan")
      return make(result.steps.map(parseStep), state, new Dynamics(domain, trial.universe));
  }
  return undefined;
}

/**
 * The methods that might mend a failure, each in place of the one with its name or else as a new one.
 * @param faults The kinds of fault that it may suppose.
 */
export async function proposalsFor(
  failure: Failure,
  methods: readonly TaskMethod[],
  uses: Parameters<typeof stricterThan>[1],
  faults: ReadonlySet<MethodFault>,
  bits: MethodBits,
): Promise<TaskMethod[]> {
  const involved = below(
    failure.trial.example.network.subtasks.map(({ predicate }) => predicate),
    methods,
  );
  const suspects = methods.filter(({ task }) => involved.has(task.predicate));
  const proposals: TaskMethod[][] = [];
  if (faults.has("wrong-method-precondition")) {
    proposals.push(...suspects.map(looserThan));
    // A condition can only shorten a search.
    if (!failure.isProved) proposals.push(...suspects.map((each) => stricterThan(each, uses, bits)));
  }
  if (faults.has("missing-subtask")) proposals.push(...suspects.map((each) => longerThan(each, bits)));
  if (faults.has("missing-method")) {
    const regression = await regressionFor(failure, methods, bits, (...plan) => new PlanRegression(...plan, bits));
    for (const task of bits.draft.hierarchy?.tasks.filter(({ name }) => involved.has(name)) ?? []) {
      const called = freshName(`learned-${task.name}`, namesOf(methods));
      const leadsBack = (other: string): boolean => below([other], methods).has(task.name);
      const regressed = uniqueBy(regression?.methodsFor(task, called) ?? [], ({ task, subtasks, precondition }) =>
        JSON.stringify([task, subtasks, precondition]),
      );
      proposals.push(cheapest(regressed, FROM_PLAN, bits), shortMethodsFor(task, called, leadsBack, bits));
    }
  }
  return proposals.flat();
}
