import type { GroundLiteral } from "../../logic/grounding/task.js";
import { listAt } from "./lists.js";
import type { Relaxation } from "./relaxation.js";
import type { Space } from "./space.js";

/** One search: a state space, where it starts, and where it should end. */
export interface SearchTask {
  readonly space: Space;
  readonly graph: Relaxation;
  readonly initial: Int32Array;
  readonly goal: readonly GroundLiteral[];
  /** The actions that no plan can contain. */
  readonly banned: Uint8Array;
  /** How many inputs each edge waits for. A banned action's edges wait for ever. */
  readonly waits: Int32Array;
}

/** A goal that no action achieves is an invariant of the search: whatever is sure to destroy it is banned. */
export function searchTaskOf(
  space: Space,
  graph: Relaxation,
  facts: readonly number[],
  goal: readonly GroundLiteral[],
): SearchTask {
  const { actions, basic } = space.task;
  const banned = new Uint8Array(actions.length);
  const waits = graph.inputCounts.slice();
  for (const literal of goal) {
    if (literal >> 1 >= basic || listAt(graph.producers, literal).length > 0) continue;
    for (const edge of listAt(graph.producers, literal ^ 1)) {
      const action = graph.action[edge];
      const { precondition, effects } = actions[action];
      // An action's unconditional effect is its first edge.
      if (graph.inputCounts[edge] > precondition.length) continue;
      banned[action] = 1;
      waits.fill(-1, edge, edge + effects.length);
    }
  }
  return { space, graph, initial: space.stateOf(facts), goal, banned, waits };
}
