import { Query } from "../../logic/query.js";
import { atomOf } from "../../logic/state.js";
import { bind, substitute } from "../../pddl/formulas.js";
import { obtain, uniqueBy } from "../../support/collections.js";
import type { Goal } from "../../trace/mental-state.js";
import type { Request } from "../episode.js";
import type { MentalAction, Mind } from "../mind.js";
import type { GoalPattern } from "../settings.js";

const queries = new WeakMap<GoalPattern, Query>();

function raisedBy(pattern: GoalPattern, { episode, state }: Mind): Request[] {
  const { event, when, variables, goal, priority } = pattern;
  const given = event?.args.map((name) => ({ name, types: ["object"] })) ?? [];
  const query = obtain(queries, pattern, () => new Query(when, given, variables));
  const occasions = event
    ? state.explanations.map((each) => atomOf(each.event)).filter(({ predicate }) => predicate === event.predicate)
    : [{ args: [] }];
  return occasions
    .flatMap(({ args }) =>
      query
        .solutions(episode.dynamics.scene(state.world), args)
        .map((values) => substitute(goal, bind([...given, ...variables], [...args, ...values]))),
    )
    .filter((formula) => !episode.dynamics.holds(formula, state.world))
    .map((formula) => ({ formula: episode.name(formula), priority, standing: false }));
}

/** Adds to the agenda the goals that were asked for, and those that the domain's patterns raise. */
export const insertGoals: MentalAction = {
  name: "insert-goals",
  phase: "interpret",
  reads: ["explanations", "world"],
  run(mind) {
    const { episode, state } = mind;
    const requests = [
      ...episode.inbox.splice(0),
      ...episode.faculties.patterns.flatMap((pattern) => raisedBy(pattern, mind)),
    ];
    if (requests.length === 0) return;
    const known = new Set(state.agenda.map(({ formula }) => formula));
    const fresh = uniqueBy(requests, ({ formula }) => formula).filter(({ formula }) => !known.has(formula));
    const goals = fresh.map(
      ({ formula, priority, standing }): Goal => ({ formula, status: "pending", priority, standing }),
    );
    if (goals.length > 0) mind.set("agenda", [...state.agenda, ...goals]);
  },
};
