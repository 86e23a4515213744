import { obtain } from "../support/collections.js";
import type { Path } from "../support/yaml.js";
import type { MetaXpData } from "../trace/records.js";

const MAX_PATHS = 100;

/** One way for a Meta-XP to be accepted: a path from the blamed node to the explained one, and all the nodes that must hold for it. */
export interface CausalRoute {
  readonly path: readonly string[];
  readonly needs: readonly string[];
}

type Fail = (path: Path, message: string) => never;

/** Each node that a node leads to, with the shortest path there. */
function pathsFrom(start: string, { nodes }: MetaXpData): Map<string, string[]> {
  const paths = new Map([[start, [start]]]);
  for (const [name, path] of paths)
    for (const effect of nodes[name].causes) obtain(paths, effect, () => [...path, effect]);
  return paths;
}

function checkShape(data: MetaXpData, fail: Fail): void {
  const { nodes } = data;
  for (const [name, { role, causes }] of Object.entries(nodes)) {
    const looping = causes.findIndex((effect) => pathsFrom(effect, data).has(name));
    if (looping >= 0) fail(["nodes", name, "causes", looping], `"${name}" would be a cause of itself`);
    if (role !== "pre-xp" && causes.length === 0)
      fail(["nodes", name], `"${name}" causes nothing, so it explains nothing`);
    if (role === "internal" && !Object.values(nodes).some((other) => other.causes.includes(name)))
      fail(["nodes", name], `nothing causes the internal node "${name}"`);
  }
}

function allPaths(data: MetaXpData, fail: Fail): string[][] {
  const paths: string[][] = [];
  const walk = (path: string[], last: string): void => {
    if (last === data.explains && paths.push(path) > MAX_PATHS)
      fail(["nodes"], `a Meta-XP may have at most ${MAX_PATHS} causal paths`);
    for (const next of data.nodes[last].causes)
      if (pathsFrom(next, data).has(data.explains)) walk([...path, next], next);
  };
  walk([data.goal.removes], data.goal.removes);
  return paths;
}

/**
 * The routes of a Meta-XP, in the order of its edges. Internal nodes on the other paths are alternatives: they need not
 * hold, and nor need the nodes that lead only to them. In version 1 every node must hold.
 */
export function routesOf(data: MetaXpData, fail: Fail): CausalRoute[] {
  const { nodes, explains, goal, version = 1 } = data;
  const names = Object.keys(nodes);
  const shortest = pathsFrom(goal.removes, data).get(explains);
  if (!shortest) return fail(["goal", "removes"], `no chain of causes leads from "${goal.removes}" to "${explains}"`);
  if (version === 1) return [{ path: shortest, needs: names }];
  checkShape(data, fail);
  const paths = allPaths(data, fail);
  const onSomePath = new Set(paths.flat());
  return paths.map((path) => {
    const needs = new Set([...path, ...names.filter((name) => nodes[name].role === "pre-xp")]);
    for (const effect of needs)
      for (const name of names) if (!onSomePath.has(name) && nodes[name].causes.includes(effect)) needs.add(name);
    return { path, needs: names.filter((name) => needs.has(name)) };
  });
}
