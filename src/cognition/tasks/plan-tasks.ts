import { planCost } from "../../logic/cost.js";
import type { Dynamics } from "../../logic/dynamics.js";
import { matchesOf } from "../../logic/hierarchy/match-network.js";
import { walkTree } from "../../logic/hierarchy/walk-tree.js";
import type { State } from "../../logic/state.js";
import { parseStep } from "../../logic/step.js";
import { conjuncts } from "../../pddl/formulas.js";
import { chainOf, inserting } from "../../pddl/networks.js";
import { printFormula } from "../../pddl/print.js";
import { and, type Formula, type Problem } from "../../pddl/syntax.js";
import { stepsIn } from "../../pddl/task-tree.js";
import { Budget } from "../../planning/embedded/budget.js";
import { HierarchySolver, type TaskQuestion } from "../../planning/embedded/hierarchy/hierarchy-solver.js";
import { replan } from "../../planning/embedded/hierarchy/replan.js";
import { obtain } from "../../support/collections.js";
import type { TaskProgress } from "../../trace/agent-state.js";
import type { Attempt } from "../attempt.js";
import { isDone, networkFor, taskGoalsOf, taskOf } from "./task-goals.js";

/** An item of the search for a decomposition takes about this much less time than an expansion of a state. */
export const ITEMS_PER_EXPANSION = 20;
/** The share of the search that each try at mending a decomposition gets. */
const MENDING_SHARE = 0.05;

/** Some tasks to plan for, and the other goals. */
interface TaskSituation {
  readonly dynamics: Dynamics;
  readonly state: State;
  readonly problem: Problem;
  readonly progress: TaskProgress | undefined;
  readonly tasks: readonly string[];
  readonly goals: readonly Formula[];
  /** The agent's limits, which hold whatever is asked. */
  readonly kept: readonly Formula[];
}

const solvers = new WeakMap<Dynamics, HierarchySolver>();

/** The problem's own tasks come first, and must meet its goal if none of them is left out. Other tasks follow in turn. */
export function questionFor({
  state,
  problem,
  progress,
  tasks,
  goals,
  kept,
}: Omit<TaskSituation, "dynamics">): TaskQuestion & { readonly names: readonly string[] } {
  const own = networkFor(tasks, { ...problem, network: problem.network ?? chainOf([]) }, progress);
  const listed = new Set(own.names);
  const others = tasks.filter((each) => !listed.has(each));
  const network = others.reduce((whole, goal) => inserting(whole, taskOf(goal), whole.subtasks.length), own.network);
  const isWhole =
    listed.size > 0 &&
    taskGoalsOf(problem)
      .map(printFormula)
      .every((each) => listed.has(each) || isDone(each, progress));
  const binding = new Set(isWhole ? conjuncts(problem.goal).map(printFormula) : []);
  const goal = and([...goals.filter((each) => binding.has(printFormula(each))), ...kept]);
  return { network, state, goal, names: [...own.names, ...others] };
}

/** The decomposition under way, with any tasks that have been asked for since. They have no method yet, so they need mending. */
function underway({ progress, problem, tasks, dynamics }: TaskSituation): TaskProgress | undefined {
  if (!progress?.roots.length || !progress.roots.every((each) => tasks.includes(each))) return undefined;
  const added = tasks.filter((each) => !progress.roots.includes(each));
  if (added.length === 0) return progress;
  if (taskGoalsOf(problem).some((each) => added.includes(printFormula(each)))) return undefined;
  const nodes = added.map(taskOf).map((task) => ({
    task: printFormula(task),
    ...(!dynamics.operator(task.predicate) && { method: "" }),
    depth: 0,
  }));
  return { ...progress, tree: [...progress.tree, ...nodes], roots: [...progress.roots, ...added] };
}

/**
 * Plans for tasks, and keeps what it can of the decomposition under way.
 * @param planRest Plans from the operators, for the goals that the tasks leave unmet.
 */
export async function planTasks(
  situation: TaskSituation,
  expansions: number,
  planRest: (from: State) => Promise<Attempt>,
): Promise<Attempt> {
  const { dynamics, state, problem, goals } = situation;
  const solver = obtain(solvers, dynamics, () => new HierarchySolver(dynamics.domain, dynamics.universe));
  const budgetOf = (share: number): Budget =>
    new Budget({ expansions: Math.ceil(share * ITEMS_PER_EXPANSION * expansions) });
  const question = questionFor(situation);
  const earlier = underway(situation);
  const mended = earlier && (await replan(earlier, state, question.goal, solver, () => budgetOf(MENDING_SHARE)));
  let progress = mended && { ...earlier, tree: mended.tree, next: mended.next };
  if (!progress) {
    const answer = await solver.solve(question, budgetOf(1));
    if (answer.outcome !== "plan") return answer;
    const roots = answer.tree.filter(({ depth }) => depth === 0).map(({ task }) => parseStep(task));
    const [{ positions, binding }] = matchesOf(question.network, roots, new Map());
    progress = {
      tree: answer.tree,
      next: 0,
      roots: roots.map((_, i) => question.names[positions.indexOf(i)]),
      done: situation.progress?.done ?? [],
      values: { ...situation.progress?.values, ...Object.fromEntries(binding) },
    };
  }
  const end = walkTree(progress.tree, { at: progress.next, state }, dynamics).state;
  const rest = dynamics.holds(and(goals), end) ? undefined : await planRest(end);
  if (rest && rest.outcome !== "plan") return rest.outcome === "unsolvable" ? { outcome: rest.outcome } : rest;
  const steps = [...stepsIn(progress.tree, progress.next), ...(rest?.steps ?? [])];
  return {
    outcome: "plan",
    steps,
    cost: planCost(steps.map(parseStep), dynamics, problem, state),
    tasks: { progress, redone: mended?.redone },
  };
}
