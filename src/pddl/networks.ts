import { InputError } from "../support/errors.js";
import type { Domain, Problem, TaskNetwork } from "./syntax.js";

export function isTotallyOrdered({ subtasks, ordering }: TaskNetwork): boolean {
  const chained = new Set(ordering.flatMap(([before, after]) => (after === before + 1 ? after : [])));
  return chained.size >= subtasks.length - 1;
}

/** For each subtask, those that `ordering` puts directly before it and directly after it. */
export function neighboursIn({
  subtasks,
  ordering,
}: Pick<TaskNetwork, "subtasks" | "ordering">): { before: number[]; after: number[] }[] {
  const all = subtasks.map((): { before: number[]; after: number[] } => ({ before: [], after: [] }));
  for (const [first, second] of ordering) {
    all[second].before.push(first);
    all[first].after.push(second);
  }
  return all;
}

/** @throws InputError for HDDL, whose tasks this job would pass over. */
export function refuseHierarchy(
  job: string,
  { hierarchy }: Pick<Domain, "hierarchy">,
  { network }: Pick<Problem, "network"> = {},
): void {
  if (hierarchy || network)
    throw new InputError(`${job} cannot take HDDL's tasks and methods; only midca check, plan and validate can`);
}
