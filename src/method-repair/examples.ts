// The evidence on methods: problems, each of which should have a plan.

import { atomOf, type State } from "../logic/state.js";
import { asLiteral, conjuncts } from "../pddl/formulas.js";
import { keeping } from "../pddl/networks.js";
import { printFormula } from "../pddl/print.js";
import { and, type Formula, type Problem, type TaskNetwork } from "../pddl/syntax.js";

export type TaskExample = Problem & { readonly network: TaskNetwork };

/** A problem as it stands in a state. Its facts and goals are sorted, so that the same one always has the same text. */
export function exampleOf(problem: TaskExample, state: State): TaskExample {
  const init = state.atoms().map(printFormula).sort().map(atomOf);
  const goals = conjuncts(problem.goal).sort((a, b) => (printFormula(a) < printFormula(b) ? -1 : 1));
  const values = { ...problem.values, ...state.values() };
  return { ...problem, init, values, goal: and(goals) };
}

/** The position of the last task that has all of a goal's objects, or -1. */
export function ownerOf(goal: Formula, { subtasks }: TaskNetwork): number {
  const objects = asLiteral(goal)?.atom.args ?? [];
  return objects.length > 0 ? subtasks.findLastIndex(({ args }) => objects.every((each) => args.includes(each))) : -1;
}

/** A problem's first tasks, with the goals that seem to be theirs. */
export function prefixOf(example: TaskExample, count: number): TaskExample {
  const { network, goal } = example;
  if (count >= network.subtasks.length) return example;
  const isDue = (part: Formula): boolean => ownerOf(part, network) >= 0 && ownerOf(part, network) < count;
  return { ...example, network: keeping(network, (i) => i < count), goal: and(conjuncts(goal).filter(isDue)) };
}
