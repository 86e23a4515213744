// Between the goals on the agenda and the task networks that they stand for.

import { atomOf } from "../../logic/state.js";
import { isVariable, substitute, substituteAtom } from "../../pddl/formulas.js";
import { keeping } from "../../pddl/networks.js";
import { printFormula } from "../../pddl/print.js";
import { type Atom, and, atom, type Problem, type TaskNetwork } from "../../pddl/syntax.js";
import { obtain } from "../../support/collections.js";
import type { TaskProgress } from "../../trace/agent-state.js";
import { taskGoalOf } from "../../trace/mental-state.js";

/** One goal for each of a problem's tasks. A task that comes again has its number too. */
export function taskGoalsOf({ network }: Problem): Atom[] {
  const counts = new Map<string, number>();
  return (network?.subtasks ?? []).map(({ predicate, args }) => {
    const key = `${predicate} ${args}`;
    const count = counts.set(key, (counts.get(key) ?? 0) + 1).get(key) as number;
    return taskGoalOf({ predicate, args: count > 1 ? [...args, `#${count}`] : args });
  });
}

const doneSets = new WeakMap<readonly string[], ReadonlySet<string>>();

export function isDone(goal: string, progress: TaskProgress | undefined): boolean {
  return progress !== undefined && obtain(doneSets, progress.done, () => new Set(progress.done)).has(goal);
}

export function taskOf(goal: string): Atom {
  const [name, ...args] = atomOf(goal).args;
  return atom(name, ...args.filter((each) => each[0] !== "#"));
}

/** The problem's tasks among some goals, in the order that it gives them, with the goal that each stands for. */
export function networkFor(
  goals: readonly string[],
  problem: Problem & { readonly network: TaskNetwork },
  progress: TaskProgress | undefined,
): { network: TaskNetwork; names: string[] } {
  const [all, wanted] = [taskGoalsOf(problem).map(printFormula), new Set(goals)];
  const done = progress?.done ?? [];
  const { parameters, precondition, subtasks, ordering } = keeping(problem.network, (i) => wanted.has(all[i]));
  // A task that is done has fixed the parameters that it had.
  const fixed = done.flatMap((goal) => taskOf(goal).args.filter(isVariable));
  const terms = new Map(fixed.map((name) => [name, progress?.values[name] as string]));
  const network = {
    parameters: parameters.filter(({ name }) => !terms.has(name)),
    precondition: parameters.length > 0 ? substitute(precondition, terms) : and([]),
    subtasks: subtasks.map((each) => substituteAtom(each, terms)),
    ordering,
  };
  return { network, names: all.filter((each) => wanted.has(each)) };
}
