import type { Step } from "../../../logic/step.js";
import type { TaskTree } from "../../../pddl/task-tree.js";
import type { Recipe } from "./recipes.js";

/** What a search has done, latest first: it has taken an action, chosen a method for a task, or used a whole earlier result. */
export interface SearchHistory {
  readonly previous: SearchHistory | undefined;
  readonly task?: Step;
  readonly recipe?: Recipe;
  readonly inner?: SearchHistory;
}

/** Its actions and choices, each task before its subtasks. */
function inOrder(last: SearchHistory | undefined): SearchHistory[] {
  const entries: SearchHistory[] = [];
  for (const stack = [last]; stack.length > 0; ) {
    const entry = stack.pop();
    if (entry) stack.push(entry.previous, entry.inner);
    if (entry?.task) entries.push(entry);
  }
  return entries.reverse();
}

export function treeOf(history: SearchHistory | undefined): TaskTree {
  /** For each task that is open, how many of its subtasks are yet to begin. */
  const open: number[] = [];
  return inOrder(history).map(({ task, recipe }) => {
    while (open.at(-1) === 0) open.pop();
    const node = { task: (task as Step).text, ...(recipe && { method: recipe.name }), depth: open.length };
    if (open.length > 0) open[open.length - 1]--;
    if (recipe) open.push(recipe.network.subtasks.length);
    return node;
  });
}
