import { ARITHMETIC } from "../../../pddl/expressions.js";
import { LimitError } from "../../../support/errors.js";
import type { Budget } from "../budget.js";
import type { Heuristic } from "../greedy.js";
import { Registry } from "../registry.js";
import type { SearchTask } from "../search-task.js";
import { valueIn } from "./algebra.js";
import type { NumericSpace } from "./numeric-space.js";

/** A smaller share of what has been spent is a rounding error, and no reason to go round again. */
const LEAST_GAIN = 1e-13;

/**
 * The Bellman-Ford algorithm over every state that is no dead end, for metrics that a step may improve.
 * Returns the best plan's actions, or undefined if there is no plan.
 */
export function* exhaustiveSearch(
  task: SearchTask,
  space: NumericSpace,
  heuristic: Heuristic,
  budget: Budget,
): Generator<void, number[] | undefined> {
  const registry = new Registry(space.words);
  const spent = [0];
  const steps = [0];
  const best = { id: -1, metric: Number.POSITIVE_INFINITY };
  const state = task.initial.slice();
  const next = task.initial.slice();
  // A set is a queue that holds nothing twice.
  const queue = new Set([registry.add(state, -1, -1)]);
  for (const id of queue) {
    queue.delete(id);
    registry.read(id, state);
    space.load(state);
    budget.expand();
    if (space.holds(task.goal)) {
      const metric = ARITHMETIC["+"](spent[id], valueIn(space.question.price?.remainder ?? 0, space.registers));
      if (best.id < 0 || metric < best.metric)
        Object.assign(best, { id, metric: Number.isNaN(metric) ? Number.POSITIVE_INFINITY : metric });
    } else if (heuristic.evaluate(task) < 0) continue;
    for (const action of space.applicable(task.banned)) {
      next.set(state);
      space.apply(action, next);
      const total = ARITHMETIC["+"](spent[id], space.costOf());
      const reached = registry.add(next, id, action);
      if (total >= spent[reached] - LEAST_GAIN * (Math.abs(total) + Math.abs(spent[id]))) continue;
      spent[reached] = total;
      steps[reached] = steps[id] + 1;
      if (steps[reached] >= registry.size)
        throw new LimitError("some steps can be repeated for ever, to gain each time");
      registry.parents[reached] = id;
      registry.actions[reached] = action;
      queue.add(reached);
    }
    yield;
  }
  return best.id < 0 ? undefined : registry.pathTo(best.id);
}
