import type { JSX } from "preact";
import { ancestorsOf, endOfNode, nodeOfStep, type TaskTree } from "../../pddl/task-tree.js";
import { plural } from "../../support/prose.js";
import { type At, Card } from "./parts.js";

/** How many siblings are shown on each side of a task that is under way, and how many such tasks, the lowest first. */
const SHOWN = { siblings: 4, levels: 7 };

type TreeRow = { readonly at: number } | { readonly depth: number; readonly text: string };

function siblingsFrom(tree: TaskTree, first: number): number[] {
  const found: number[] = [];
  for (let at = first; tree[at]?.depth === tree[first].depth; at = endOfNode(tree, at)) found.push(at);
  return found;
}

/** The tasks on the way down to a node, each opened, among their nearest siblings. */
function rowsAround(tree: TaskTree, current: number): TreeRow[] {
  const path = [current, ...ancestorsOf(tree, current)];
  let rows: TreeRow[] = [];
  for (const [level, at] of path.slice(0, SHOWN.levels).entries()) {
    const siblings = siblingsFrom(tree, (path[level + 1] ?? -1) + 1);
    const [before, after] = [siblings.filter((each) => each < at), siblings.filter((each) => each > at)];
    const more = (others: readonly number[]): TreeRow[] =>
      others.length > SHOWN.siblings ? [{ depth: tree[at].depth, text: `${others.length - SHOWN.siblings} more` }] : [];
    const own = (positions: readonly number[]): TreeRow[] => positions.map((each) => ({ at: each }));
    rows = [
      ...more(before),
      ...own([...before.slice(-SHOWN.siblings), at]),
      ...rows,
      ...own(after.slice(0, SHOWN.siblings)),
      ...more(after),
    ];
  }
  const top = path[SHOWN.levels - 1];
  const above = path.length - SHOWN.levels;
  return above > 0 ? [{ depth: tree[top].depth, text: `within ${plural(above, "task")}` }, ...rows] : rows;
}

/** The decomposition that the plan follows, opened at the step that is next or being taken. */
export function TaskCard({ at }: { at: At }): JSX.Element | null {
  const { plan } = at.run.step(at.id).after;
  if (!plan?.tasks || plan.tasks.tree.length === 0) return null;
  const { tree, from, redone } = plan.tasks;
  const current = nodeOfStep(tree, from, plan.done) ?? tree.length;
  const rows = rowsAround(tree, Math.min(current, tree.length - 1));
  const depths = rows.map((row) => ("at" in row ? tree[row.at].depth : row.depth));
  const stateOf = (node: number): string =>
    node > current ? "to do" : node === current ? "next" : endOfNode(tree, node) > current ? "under way" : "done";
  return (
    <Card title={redone ? `Tasks, planned again from ${redone}` : "Tasks"} wide>
      <ul class="task-tree">
        {rows.map((row, i) => (
          <li
            key={`${i} ${"at" in row ? row.at : row.text}`}
            data-state={"at" in row ? stateOf(row.at) : undefined}
            style={{ "--depth": depths[i] - depths[0] }}
          >
            {"at" in row ? (
              <>
                <em>{stateOf(row.at)}</em>
                <span>
                  <code>{tree[row.at].task}</code>
                  {tree[row.at].method && <small> by {tree[row.at].method}</small>}
                </span>
              </>
            ) : (
              <>
                <em />
                <small>{row.text}</small>
              </>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
