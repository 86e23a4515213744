import { type ParameterValues, unified } from "../../../logic/hierarchy/match-network.js";
import { walkTree } from "../../../logic/hierarchy/walk-tree.js";
import { atomOf, type State } from "../../../logic/state.js";
import { parseStep } from "../../../logic/step.js";
import { substituteAtom } from "../../../pddl/formulas.js";
import { chainOf } from "../../../pddl/networks.js";
import { and, type Domain, type Formula, type TaskNetwork } from "../../../pddl/syntax.js";
import { ancestorsOf, endOfNode, type TaskTree } from "../../../pddl/task-tree.js";
import type { Budget } from "../budget.js";
import type { HierarchySolver } from "./hierarchy-solver.js";

/** A loop nests its rounds. Above so many tasks, only those at twice the last distance are tried. */
const NEAREST = 8;

/** A decomposition whose nodes before `next` have begun. */
interface TreeUnderway {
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

/** For a task that has begun, and whose method has gained subtasks since: where its finished subtasks end, and the rest of that method. */
function restOfMethod(
  { tree, next }: TreeUnderway,
  at: number,
  { hierarchy }: Domain,
): { from: number; network: TaskNetwork } | undefined {
  const method = hierarchy?.methods.find(({ name }) => name === tree[at].method);
  let binding = method && unified(method.task, parseStep(tree[at].task), new Map());
  if (!method || !binding || at >= next) return undefined;
  const end = endOfNode(tree, at);
  let [child, from, finished, gained] = [at + 1, at + 1, 0, 0];
  for (const [i, subtask] of method.subtasks.entries()) {
    const extended: ParameterValues | undefined =
      child < end ? unified(subtask, parseStep(tree[child].task), binding) : undefined;
    gained += Number(!extended);
    if (!extended) continue;
    [binding, child] = [extended, endOfNode(tree, child)];
    if (child <= next) [from, finished] = [child, i + 1];
  }
  if (gained === 0 || child < end) return undefined;
  const terms = binding;
  const free = method.parameters.filter(({ name }) => !terms.has(name));
  return {
    from,
    network: chainOf(
      method.subtasks.slice(finished).map((each) => substituteAtom(each, terms)),
      free,
    ),
  };
}

/**
 * Makes a decomposition work again from a state. It decomposes afresh the lowest task that holds the first fault, and
 * failing that each task above it. What comes later is kept if it still works. A task that had begun starts over, unless it can go on by
 * its repaired method.
 * @returns Nothing if no task will do, and with the tree the task that was redone, if one had to be.
 */
export async function replan(
  { tree, next }: TreeUnderway,
  state: State,
  goal: Formula,
  solver: HierarchySolver,
  budgetFor: () => Budget,
  mayResume: boolean = true,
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
    const rest = mayResume && restOfMethod({ tree, next }, at, dynamics.domain);
    const ending = rest ? await solver.solve({ network: rest.network, state, goal: and([]) }, budgetFor()) : undefined;
    if (rest && ending?.outcome === "plan") {
      const fresh = ending.tree.map((node) => ({ ...node, depth: node.depth + tree[at].depth + 1 }));
      const whole = [...tree.slice(0, rest.from), ...fresh, ...tree.slice(endOfNode(tree, at))];
      // Later tasks may have been decomposed by the old method too.
      const resumed = await replan({ tree: whole, next: rest.from }, state, goal, solver, budgetFor, false);
      if (resumed) return { ...resumed, redone: tree[at].task };
    }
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
