import { InputError } from "../support/errors.js";
import { type Atom, and, type Domain, type Problem, type TaskMethod, type TaskNetwork, type Typed } from "./syntax.js";
import { viewOf } from "./views.js";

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
  if (hierarchy || network) throw new InputError(`${job} cannot take HDDL's tasks and methods`);
}

/** A network of tasks that come one after another. */
export function chainOf(subtasks: readonly Atom[], parameters: readonly Typed[] = []): TaskNetwork {
  return { parameters, precondition: and([]), subtasks, ordering: subtasks.slice(1).map((_, i) => [i, i + 1]) };
}

/** The network with only some of its subtasks. What was ordered by way of the others still is. */
export function keeping<N extends TaskNetwork>(network: N, isKept: (position: number) => boolean): N {
  const kept = [...network.subtasks.keys()].filter(isKept);
  const places = new Map(kept.map((position, i) => [position, i]));
  const nearest: number[][] = [];
  for (const { before } of neighboursIn(network))
    nearest.push([...new Set(before.flatMap((each) => places.get(each) ?? nearest[each]))]);
  return {
    ...network,
    subtasks: kept.map((i) => network.subtasks[i]),
    ordering: kept.flatMap((position, i) => nearest[position].map((before) => [before, i] as const)),
  };
}

/** The network with one more subtask, between those at a position and before it. */
export function inserting<N extends TaskNetwork>(network: N, subtask: Atom, at: number): N {
  const subtasks = network.subtasks.toSpliced(at, 0, subtask);
  if (isTotallyOrdered(network)) return { ...network, subtasks, ordering: chainOf(subtasks).ordering };
  const moved = (position: number): number => position + Number(position >= at);
  const own = [at - 1, at].flatMap((i) => (i >= 0 && i + 1 < subtasks.length ? [[i, i + 1] as const] : []));
  return {
    ...network,
    subtasks,
    ordering: [...network.ordering.map(([a, b]) => [moved(a), moved(b)] as const), ...own],
  };
}

export function withMethods(domain: Domain, methods: readonly TaskMethod[]): Domain {
  return { ...domain, hierarchy: { tasks: domain.hierarchy?.tasks ?? [], methods } };
}

const HDDL_REQUIREMENTS = [":hierarchy", ":method-preconditions"];

/** The domain as plain PDDL, for a planner of goals. */
export function withoutMethods(domain: Domain): Domain {
  if (!domain.hierarchy) return domain;
  return viewOf(domain, "without methods", () => ({
    ...domain,
    requirements: domain.requirements.filter((each) => !HDDL_REQUIREMENTS.includes(each)),
    hierarchy: undefined,
  }));
}
