import { exists, namesOf } from "../../pddl/formulas.js";
import type { TaskMethod } from "../../pddl/syntax.js";
import { subtasksIn, type TaskTree } from "../../pddl/task-tree.js";
import { obtain } from "../../support/collections.js";
import type { Dynamics } from "../dynamics.js";
import { Query } from "../query.js";
import type { State } from "../state.js";
import { parseStep } from "../step.js";
import { matchesOf, type ParameterValues, unified } from "./match-network.js";

/** A method as a decomposition uses it, with the state in which it begins. */
export interface MethodUse {
  readonly method: TaskMethod;
  readonly binding: ParameterValues;
  readonly state: State;
}

/** How far a decomposition works: `at` is the first node that does not, or else its length, and `state` is the one before that. */
interface TreeWalk {
  readonly at: number;
  readonly state: State;
}

const queries = new WeakMap<TaskMethod, Query>();
const shapes = new WeakMap<TaskTree, number[][]>();

function mayBegin({ method, binding, state }: MethodUse, dynamics: Dynamics): boolean {
  const [bound, free] = [true, false].map((is) => method.parameters.filter(({ name }) => binding.has(name) === is));
  return obtain(queries, method, () => new Query(exists(free, method.precondition), bound)).holds(
    dynamics.scene(state),
    namesOf(bound).map((name) => binding.get(name) as string),
  );
}

/** Carries out a decomposition in a model, from one of its nodes up to another. */
export function walkTree(
  tree: TaskTree,
  from: TreeWalk,
  dynamics: Dynamics,
  { until = tree.length, onUse }: { readonly until?: number; onUse?(use: MethodUse): void } = {},
): TreeWalk {
  const methods = new Map(dynamics.domain.hierarchy?.methods.map((each) => [each.name, each]));
  const subtasks = obtain(shapes, tree, () => subtasksIn(tree));
  const useAt = (at: number, state: State): MethodUse | undefined => {
    const method = methods.get(tree[at].method as string);
    const head = method && unified(method.task, parseStep(tree[at].task), new Map());
    if (!head || method.subtasks.length !== subtasks[at].length) return undefined;
    const tasks = subtasks[at].map((i) => parseStep(tree[i].task));
    for (const { binding } of matchesOf(method, tasks, head))
      if (mayBegin({ method, binding, state }, dynamics)) return { method, binding, state };
    return undefined;
  };
  let { at, state } = from;
  for (; at < until; at++) {
    const use = tree[at].method === undefined ? undefined : useAt(at, state);
    const next = tree[at].method === undefined ? dynamics.next(state, parseStep(tree[at].task)) : use?.state;
    if (!next) break;
    if (use) onUse?.(use);
    state = next;
  }
  return { at, state };
}
