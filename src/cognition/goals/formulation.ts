import { Query } from "../../logic/query.js";
import { atomOf } from "../../logic/state.js";
import { bind, matchesLiteral, substitute, untyped } from "../../pddl/formulas.js";
import { obtain } from "../../support/collections.js";
import type { Goal, MentalState } from "../../trace/mental-state.js";
import type { Episode, GoalRequest } from "../episode.js";
import type { Mind } from "../mind.js";
import { type GoalPattern, SELF } from "../settings.js";

const queries = new WeakMap<GoalPattern, Query>();

/** The unmet goals that a pattern raises for an agent: oneself, or another whose mind one is guessing at. */
export function raisedBy(pattern: GoalPattern, episode: Episode, state: MentalState, agent: string): GoalRequest[] {
  const { event, when, variables, goal, priority, benefit } = pattern;
  const given = untyped([SELF, ...(event?.args ?? [])]);
  const query = obtain(queries, pattern, () => new Query(when, given, variables));
  const occasions = event
    ? state.explanations.map((each) => atomOf(each.event)).filter(({ predicate }) => predicate === event.predicate)
    : [{ args: [] }];
  return occasions
    .flatMap(({ args }) =>
      query
        .solutions(episode.dynamics.scene(state.world), [agent, ...args])
        .map((values) => bind([...given, ...variables], [agent, ...args, ...values])),
    )
    .map((terms) => ({ formula: substitute(goal, terms), monitor: pattern.while && substitute(pattern.while, terms) }))
    .filter(
      ({ formula, monitor }) =>
        !episode.dynamics.holds(formula, state.world) && (!monitor || episode.dynamics.holds(monitor, state.world)),
    )
    .map(({ formula, monitor }) => ({
      formula: episode.name(formula),
      priority,
      benefit,
      while: monitor && episode.name(monitor),
    }));
}

function goalFor(request: GoalRequest, episode: Episode): Goal {
  const { formula, standing = false, requester } = request;
  const usual = episode.faculties.priorities.find(({ goal }) => matchesLiteral(goal, episode.formula(formula)));
  const benefit = request.benefit ?? usual?.benefit;
  return {
    formula,
    status: "pending",
    priority: request.priority ?? usual?.priority ?? 0,
    standing,
    ...(benefit !== undefined && { benefit }),
    ...(request.while !== undefined && { while: request.while }),
    ...(requester !== undefined && { requester }),
  };
}

/** The goals that the agent's patterns raise now, less those that it has already, has changed, or has dropped. */
export function newlyRaised({ episode, state }: Mind): GoalRequest[] {
  const { patterns, self } = episode.faculties;
  const raised = patterns.flatMap((pattern) => raisedBy(pattern, episode, state, self));
  if (episode.dismissed.size > 0)
    episode.dismissed = new Set(
      raised.map(({ formula }) => formula).filter((formula) => episode.dismissed.has(formula)),
    );
  if (raised.length === 0) return raised;
  const known = new Set(state.agenda.flatMap(({ formula, origin }) => [formula, origin]));
  return raised.filter(({ formula }) => !known.has(formula) && !episode.dismissed.has(formula));
}

/** Puts goals on the agenda. One that is there already takes the new priority or benefit, if any is given. */
export function formulate(mind: Mind, requests: readonly GoalRequest[]): void {
  if (requests.length === 0) return;
  const asked = new Map<string, GoalRequest>();
  for (const request of requests) asked.set(request.formula, { ...asked.get(request.formula), ...request });
  mind.reviseAgenda((goal) => {
    const { priority = goal.priority, benefit = goal.benefit } = asked.get(goal.formula) ?? {};
    asked.delete(goal.formula);
    return priority === goal.priority && benefit === goal.benefit
      ? goal
      : { ...goal, priority, ...(benefit && { benefit }) };
  });
  if (asked.size > 0)
    mind.set("agenda", [...mind.state.agenda, ...[...asked.values()].map((request) => goalFor(request, mind.episode))]);
}
