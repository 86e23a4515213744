import { Dynamics } from "../../logic/dynamics.js";
import { startOf } from "../../logic/start.js";
import type { State } from "../../logic/state.js";
import { Universe } from "../../logic/universe.js";
import type { Domain, Operator, Problem } from "../../pddl/syntax.js";
import { successorsFor } from "../../planning/chance/policy.js";
import { obtain } from "../../support/collections.js";

/** A world's true rules and problems, with the parts of them that no agent is told of. */
export interface Truth {
  readonly domain: Domain;
  readonly problems: readonly Problem[];
  /** The predicates and functions that the world never reports. */
  readonly unreported: readonly string[];
  /** The operators that are nature's. */
  readonly events: readonly string[];
}

/** Every state that one problem can reach, nearest first. */
export interface StateSpace {
  readonly problem: Problem;
  readonly dynamics: Dynamics;
  readonly states: readonly State[];
}

/** The agent's operators. */
export function actionsOf({ domain, events }: Truth): Operator[] {
  return domain.operators.filter(({ name }) => !events.includes(name));
}

/** The part of a state that the world reports. */
export function reported(state: State, { unreported }: Pick<Truth, "unreported">): State {
  if (unreported.length === 0) return state;
  return state.only((name) => !unreported.includes(name));
}

/** The state space of each problem, unless one has more than `limit` states. */
export function stateSpacesOf({ domain, problems }: Truth, limit: number): StateSpace[] | undefined {
  const spaces: StateSpace[] = [];
  for (const problem of problems) {
    const dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
    const states = [startOf(problem, domain)];
    const byHash = new Map([[states[0].hash, [states[0]]]]);
    for (const state of states) {
      for (const step of dynamics.admitted(state)) {
        const successors = successorsFor(dynamics, state, step);
        if (!successors || states.length > limit) return undefined;
        for (const { state: next } of successors) {
          const alike = obtain(byHash, next.hash, () => []);
          if (alike.some((each) => each.equals(next))) continue;
          alike.push(next);
          states.push(next);
        }
      }
    }
    spaces.push({ problem, dynamics, states });
  }
  return spaces;
}
