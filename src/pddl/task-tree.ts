import type { DecomposedTask, Decomposition } from "./decomposition.js";

/** A task with the method that does it, or without one an action. */
export interface TaskNode {
  /** Such as `(deliver parcel dock)`. */
  readonly task: string;
  readonly method?: string;
  /** How many tasks it is a part of. */
  readonly depth: number;
}

/** A decomposition in the order in which it is carried out: each task is followed by its subtasks. */
export type TaskTree = readonly TaskNode[];

export function stepsIn(tree: TaskTree, from: number = 0): string[] {
  return tree.slice(from).flatMap(({ task, method }) => (method === undefined ? task : []));
}

/** The position of the action that comes after so many others, counting from a node. */
export function nodeOfStep(tree: TaskTree, from: number, taken: number): number | undefined {
  for (let [at, left] = [from, taken]; at < tree.length; at++)
    if (tree[at].method === undefined && left-- === 0) return at;
  return undefined;
}

/** The position after a node's last subtask. */
export function endOfNode(tree: TaskTree, at: number): number {
  let end = at + 1;
  while (end < tree.length && tree[end].depth > tree[at].depth) end++;
  return end;
}

/** The positions of the tasks that a node is a part of, the nearest first. */
export function ancestorsOf(tree: TaskTree, at: number): number[] {
  const found: number[] = [];
  for (let [i, { depth }] = [at - 1, tree[at]]; depth > 0; i--)
    if (tree[i].depth < depth) [found[found.length], depth] = [i, depth - 1];
  return found;
}

/** For each node, the positions of its subtasks. */
export function subtasksIn(tree: TaskTree): number[][] {
  const [subtasks, path] = [tree.map((): number[] => []), [] as number[]];
  for (const [i, { depth }] of tree.entries()) {
    path[depth] = i;
    if (depth > 0) subtasks[path[depth - 1]].push(i);
  }
  return subtasks;
}

/** With the ids of the competition's format: the actions are numbered first. */
export function decompositionOf(tree: TaskTree): Decomposition {
  let [action, task] = [0, stepsIn(tree).length];
  const ids = tree.map(({ method }) => String(method === undefined ? action++ : task++));
  const subtasks = subtasksIn(tree);
  const tasks = new Array<DecomposedTask>(tree.length);
  for (const [i, { task: text, method }] of tree.entries())
    tasks[Number(ids[i])] = {
      id: ids[i],
      task: text,
      ...(method !== undefined && { method, subtasks: subtasks[i].map((each) => ids[each]) }),
    };
  return { tasks: tasks, roots: ids.filter((_, i) => tree[i].depth === 0) };
}
