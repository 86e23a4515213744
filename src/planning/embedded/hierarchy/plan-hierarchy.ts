import { unconstrainedTask } from "../../../logic/constraints.js";
import { Dynamics } from "../../../logic/dynamics.js";
import { startOf } from "../../../logic/start.js";
import { Universe } from "../../../logic/universe.js";
import type { Decomposition } from "../../../pddl/decomposition.js";
import { conjuncts } from "../../../pddl/formulas.js";
import { isTotallyOrdered } from "../../../pddl/networks.js";
import type { Domain, Problem, TaskNetwork } from "../../../pddl/syntax.js";
import { groupBy } from "../../../support/collections.js";
import { LimitError } from "../../../support/errors.js";
import { Random } from "../../../support/random.js";
import type { PlanLimits } from "../../planner.js";
import { Budget, type MemoryGauge } from "../budget.js";
import { DecompositionSearch, type HierarchicalTask, type SearchStyle } from "./decomposition-search.js";
import { decompositionOf } from "./history.js";
import { Recipe } from "./recipes.js";
import { TaskSummaries } from "./task-summaries.js";

/** How many items a search takes in one turn. */
const TURN = 2000;
/** How many the first shuffled search may take, and how that grows. */
const RESTARTS = { first: 2000, growth: 1.3 };

type DecompositionRun = ReturnType<DecompositionSearch["run"]>;

/** An early choice may doom all that follows, and a search in depth would never come back to it. */
function* restarting(task: HierarchicalTask, recipes: SearchStyle["recipes"]): DecompositionRun {
  const random = new Random("restarts");
  for (let items = RESTARTS.first; ; items *= RESTARTS.growth) {
    const run = new DecompositionSearch(task, {
      recipes,
      arrange: (each) => random.shuffle(each),
      loops: "novel",
    }).run();
    for (let i = 0; i < items; i++) {
      const { done, value } = run.next();
      if (done) return value;
      yield;
    }
  }
}

/** Each search is complete, so the first that ends has the answer. */
function* inTurns(runs: readonly DecompositionRun[], budget: Budget): DecompositionRun {
  for (;;)
    for (const run of runs) {
      for (let i = 0; i < TURN; i++) {
        budget.expand();
        budget.tick();
        const { done, value } = run.next();
        if (done) return value;
      }
      yield;
    }
}

/**
 * Finds a way to do a problem's tasks that meets its goal.
 * @returns Undefined if there is proved to be none.
 * @throws LimitError at a limit, or if only subtasks that interleave might make a plan.
 */
export async function planHierarchy(
  given: Domain,
  posed: Problem & { readonly network: TaskNetwork },
  limits: PlanLimits = {},
  memory?: MemoryGauge,
): Promise<Decomposition | undefined> {
  const [{ domain, problem }, { network }] = [unconstrainedTask(given, posed), posed];
  const budget = new Budget(limits, memory);
  const universe = new Universe(domain, problem.objects);
  const summaries = new TaskSummaries(domain, universe);
  const methods = (domain.hierarchy?.methods ?? []).filter((each) => Number.isFinite(summaries.leastStepsOf(each)));
  const all = methods.map(
    (each) => new Recipe(each.name, each, each.task.args, summaries.conditionsOf(each), summaries),
  );
  const byTask = (recipes: readonly Recipe[]): SearchStyle["recipes"] =>
    groupBy(recipes, (each) => methods[all.indexOf(each)].task.predicate);
  const written = byTask(all);
  const shortest = byTask(
    all.toSorted((a, b) => summaries.leastStepsOf(a.network) - summaries.leastStepsOf(b.network)),
  );
  const goals = isTotallyOrdered(network) ? conjuncts(problem.goal) : [];
  const task: HierarchicalTask = {
    dynamics: new Dynamics(domain, universe),
    summaries,
    root: new Recipe("", network, [], [network.precondition], summaries, goals),
    start: startOf(problem, domain),
    goal: problem.goal,
    tick: budget.tick,
  };
  const runs = [
    new DecompositionSearch(task, { recipes: shortest, arrange: (each) => each, loops: "wide" }).run(),
    new DecompositionSearch(task, { recipes: written, arrange: (each) => each, loops: "deep" }).run(),
    restarting(task, written),
  ];
  const found = await budget.run(inTurns(runs, budget));
  if (!found && ![network, ...methods].every(isTotallyOrdered))
    throw new LimitError(
      "no order of whole subtasks works, and this planner does not interleave the steps of unordered ones",
    );
  return found && decompositionOf(found.history);
}
