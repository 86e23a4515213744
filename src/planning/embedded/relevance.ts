import type { GroundLiteral, GroundTask } from "../../logic/grounding/task.js";
import { groupBy } from "../../support/collections.js";

/** The task without the rules for derived facts that no action and no goal depends on. Every state would pay for them. */
export function relevantPart(task: GroundTask, goal: readonly GroundLiteral[]): GroundTask {
  if (task.axioms.length === 0) return task;
  const needed = new Set<number>();
  const need = (literals: readonly GroundLiteral[]): void => {
    for (const literal of literals) if (literal >> 1 >= task.basic) needed.add(literal >> 1);
  };
  need(goal);
  for (const { precondition, effects } of task.actions) {
    need(precondition);
    for (const { condition } of effects) need(condition);
  }
  const rules = groupBy(task.axioms, ({ head }) => head);
  for (const fact of needed) for (const { body } of rules.get(fact) ?? []) need(body);
  return { ...task, axioms: task.axioms.filter(({ head }) => needed.has(head)) };
}
