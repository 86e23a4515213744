import { fillIn, tellUnmetNode } from "../trace/meta-sentences.js";
import type { Bindings, MetaExplanation, MetaXpData } from "../trace/records.js";
import type { CausalRoute } from "./causal-graph.js";
import type { View } from "./introspection/introspection.js";
import type { MentalCondition } from "./introspection/mental-condition.js";

/** A meta-explanation pattern (Cox and Ram, 1999), ready to be applied. */
export interface MetaXp {
  readonly data: MetaXpData;
  /** The conditions of its nodes: first the pre-XP nodes, which make it apply, then the XP-asserted and the internal ones. */
  readonly conditions: ReadonlyMap<string, MentalCondition>;
  readonly routes: readonly CausalRoute[];
}

/** The explanation along the first route whose nodes all hold, or a sentence about what blocks each. */
export function instantiate(
  { data, conditions, routes }: MetaXp,
  view: View,
  start: Bindings,
): MetaExplanation | string {
  const blocks = new Set<string>();
  for (const { path, needs } of routes) {
    let candidates = [start];
    for (const [node, condition] of conditions) {
      if (!needs.includes(node)) continue;
      const next = candidates.flatMap((bindings) => condition.matches(view, bindings));
      if (next.length === 0) blocks.add(tellUnmetNode(node, data.nodes[node], candidates[0]));
      candidates = next;
      if (next.length === 0) break;
    }
    if (candidates.length > 0) return { metaXp: data.name, bindings: candidates[0], path };
  }
  return `${data.name} needs that ${[...blocks].join(", or that ")}`;
}

/** The Meta-XP and what it blames. Two meta goals with one subject would do the same work. */
export function metaGoalSubject({ data: { name, nodes, goal } }: MetaXp, bindings: Bindings): string {
  return `${name} ${fillIn(nodes[goal.removes].holds ?? "", bindings)}`;
}
