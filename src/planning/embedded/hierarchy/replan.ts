import { walkTree } from "../../../logic/hierarchy/walk-tree.js";
import { atomOf, type State } from "../../../logic/state.js";
import { chainOf } from "../../../pddl/networks.js";
import { and, type Formula } from "../../../pddl/syntax.js";
import { ancestorsOf, endOfNode, type TaskTree } from "../../../pddl/task-tree.js";
import type { Budget } from "../budget.js";
import type { HierarchySolver } from "./hierarchy-solver.js";

/** A loop nests its rounds. Above so many tasks, only those at twice the last distance are tried. */
const NEAREST = 8;

/** A decomposition whose nodes before `next` have begun. */
export interface TreeUnderway {
  readonly tree: TaskTree;
  readonly next: number;
}

/** The positions of the tasks that are left after a node: its later siblings, and those of its ancestors. */
function followersOf(tree: TaskTree, at: number): number[] {
  const found: number[] = [];
  for (let i = endOfNode(tree, at); i < tree.length; i = endOfNode(tree, i)) found.push(i);
  return found;
}

/** Puts each root of a new tree at the depth of the task that it stands for. */
function grafted(found: TaskTree, depths: readonly number[]): TaskTree {
  let root = -1;
  return found.map((node) => {
    if (node.depth === 0) root++;
    return { ...node, depth: node.depth + depths[root] };
  });
}

/**
 * Makes a decomposition work again from a state. It decomposes afresh the lowest task that holds the first fault, and
 * failing that each task above it. What comes later is kept if it still works. A task that had begun starts over.
 * @returns Nothing if no task will do, and with the tree the task that was redone, if one had to be.
 */
export async function replan(
  { tree, next }: TreeUnderway,
  state: State,
  goal: Formula,
  solver: HierarchySolver,
  budgetFor: () => Budget,
): Promise<(TreeUnderway & { readonly redone?: string }) | undefined> {
  const { dynamics } = solver;
  const faultIn = (whole: TaskTree, at: number): number | undefined => {
    const end = walkTree(whole, { at, state }, dynamics);
    return end.at < whole.length ? end.at : dynamics.holds(goal, end.state) ? undefined : whole.length - 1;
  };
  const fault = faultIn(tree, next);
  if (fault === undefined) return { tree, next };
  const holders = [...(tree[fault].method === undefined ? [] : [fault]), ...ancestorsOf(tree, fault)];
  for (const at of holders.filter((_, i) => i < NEAREST || (i & (i - 1)) === 0)) {
    const from = at < next ? state : walkTree(tree, { at: next, state }, dynamics, { until: at }).state;
    const mended = async (redone: readonly number[], wanted: Formula): Promise<TaskTree | undefined> => {
      const network = chainOf(redone.map((i) => atomOf(tree[i].task)));
      const answer = await solver.solve({ network, state: from, goal: wanted }, budgetFor());
      if (answer.outcome !== "plan") return undefined;
      const fresh = grafted(
        answer.tree,
        redone.map((i) => tree[i].depth),
      );
      return [...tree.slice(0, at), ...fresh, ...tree.slice(endOfNode(tree, redone[redone.length - 1]))];
    };
    const [alone, start] = [await mended([at], and([])), Math.min(at, next)];
    const whole =
      alone && (faultIn(alone, start) === undefined ? alone : await mended([at, ...followersOf(tree, at)], goal));
    if (whole) return { tree: whole, next: start, redone: tree[at].task };
  }
  return undefined;
}
