// Three searches take turns. One follows the methods as written. One tries the shortest first, and prefers those rounds
// of a loop that change a new fact. One shuffles its choices and restarts.

import { Dynamics } from "../../../logic/dynamics.js";
import type { State } from "../../../logic/state.js";
import type { Universe } from "../../../logic/universe.js";
import { conjuncts } from "../../../pddl/formulas.js";
import { isTotallyOrdered } from "../../../pddl/networks.js";
import type { Domain, Formula, TaskMethod, TaskNetwork } from "../../../pddl/syntax.js";
import type { TaskTree } from "../../../pddl/task-tree.js";
import { groupBy } from "../../../support/collections.js";
import { LimitError } from "../../../support/errors.js";
import { Random } from "../../../support/random.js";
import type { Budget } from "../budget.js";
import { DecompositionSearch, type HierarchicalTask, type SearchStyle } from "./decomposition-search.js";
import { treeOf } from "./history.js";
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

/** Some tasks to do from a state, and what must hold after them. */
export interface TaskQuestion {
  readonly network: TaskNetwork;
  readonly state: State;
  readonly goal: Formula;
}

/** What comes of a search: a decomposition, a proof that there is none, or a limit. */
export type TaskAnswer =
  | { readonly outcome: "plan"; readonly tree: TaskTree }
  | { readonly outcome: "unsolvable" }
  | { readonly outcome: "gave-up"; readonly reason: string };

/** Plans with one domain's methods over one set of objects. */
export class HierarchySolver {
  readonly dynamics: Dynamics;
  readonly summaries: TaskSummaries;
  readonly #methods: readonly TaskMethod[];
  readonly #written: SearchStyle["recipes"];
  readonly #shortest: SearchStyle["recipes"];

  constructor(domain: Domain, universe: Universe) {
    const summaries = new TaskSummaries(domain, universe);
    [this.dynamics, this.summaries] = [new Dynamics(domain, universe), summaries];
    this.#methods = (domain.hierarchy?.methods ?? []).filter((each) => Number.isFinite(summaries.leastStepsOf(each)));
    const all = this.#methods.map(
      (each) => new Recipe(each.name, each, each.task.args, summaries.conditionsOf(each), summaries),
    );
    const byTask = (recipes: readonly Recipe[]): SearchStyle["recipes"] =>
      groupBy(recipes, ({ network }) => (network as TaskMethod).task.predicate);
    this.#written = byTask(all);
    this.#shortest = byTask(
      all.toSorted((a, b) => summaries.leastStepsOf(a.network) - summaries.leastStepsOf(b.network)),
    );
  }

  /** @param onProgress Told how many of the network's own tasks a search has done. */
  async solve(
    { network, state, goal }: TaskQuestion,
    budget: Budget,
    onProgress?: (done: number) => void,
  ): Promise<TaskAnswer> {
    const { dynamics, summaries } = this;
    const goals = isTotallyOrdered(network) ? conjuncts(goal) : [];
    const root = new Recipe("", network, [], [network.precondition], summaries, goals);
    const task: HierarchicalTask = { dynamics, summaries, root, start: state, goal, tick: budget.tick, onProgress };
    const runs = [
      new DecompositionSearch(task, { recipes: this.#shortest, arrange: (each) => each, loops: "wide" }).run(),
      new DecompositionSearch(task, { recipes: this.#written, arrange: (each) => each, loops: "deep" }).run(),
      restarting(task, this.#written),
    ];
    try {
      const found = await budget.run(inTurns(runs, budget));
      if (found) return { outcome: "plan", tree: treeOf(found.history) };
    } catch (error) {
      if (error instanceof LimitError) return { outcome: "gave-up", reason: error.message };
      throw error;
    }
    if ([network, ...this.#methods].every(isTotallyOrdered)) return { outcome: "unsolvable" };
    const reason = "no order of whole subtasks works, and this planner does not interleave the steps of unordered ones";
    return { outcome: "gave-up", reason };
  }
}
