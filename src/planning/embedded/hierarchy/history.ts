import type { Step } from "../../../logic/step.js";
import type { DecomposedTask, Decomposition } from "../../../pddl/decomposition.js";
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

export function decompositionOf(history: SearchHistory | undefined): Decomposition {
  const entries = inOrder(history);
  const length = entries.filter(({ recipe }) => !recipe).length;
  const [actions, tasks, roots]: [DecomposedTask[], DecomposedTask[], string[]] = [[], [], []];
  const open = [{ subtasks: roots, count: Number.POSITIVE_INFINITY }];
  for (const { task, recipe } of entries) {
    const own = { id: String(recipe ? length + tasks.length : actions.length), task: (task as Step).text };
    const parent = open[open.length - 1];
    if (parent.subtasks.push(own.id) === parent.count) open.pop();
    if (!recipe) {
      actions.push(own);
      continue;
    }
    const [subtasks, count] = [[], recipe.network.subtasks.length];
    tasks.push({ ...own, method: recipe.name, subtasks });
    if (count > 0) open.push({ subtasks, count });
  }
  return { tasks: [...actions, ...tasks], roots };
}
