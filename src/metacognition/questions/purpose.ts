import type { Dynamics } from "../../logic/dynamics.js";
import { Query } from "../../logic/query.js";
import { atomOf, type State } from "../../logic/state.js";
import { parseStep, type Step } from "../../logic/step.js";
import { clausesOf } from "../../pddl/clauses.js";
import { bind, substitute } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { and, atom, type Formula } from "../../pddl/syntax.js";
import { ancestorsOf, nodeOfStep } from "../../pddl/task-tree.js";
import { obtain } from "../../support/collections.js";
import { listOf } from "../../support/prose.js";
import type { TraceEvent } from "../../trace/events.js";
import { mentions } from "../../trace/filter.js";
import { type Plan, taskGoalOf } from "../../trace/mental-state.js";
import type { TraceStep } from "../../trace/step.js";
import { Beliefs } from "../introspection/beliefs.js";
import { isFurthered, printSubgoal, type Subgoal, subgoalsOf } from "./subgoals.js";

/** A long chain of methods is told only at its two ends. */
const LINKS_AT_EACH_END = 5;

/** What a step was taken for. */
export interface Purpose {
  /** The goals that it serves, the one that is met soonest first. An experiment serves none. */
  readonly goals: readonly string[];
  /** The same as a clause: "it brings about (at b), which (spray b) needs, on the way to (clean b)". */
  readonly text: string;
}

/** Something that a plan relies on: the position of the first step that does, or its length, and the goals at stake. */
interface Reliance extends Subgoal {
  readonly consumer: number;
  readonly goals: readonly string[];
}

/** A goal that a step serves, what it does for it, and the position of the last step that serves it. */
interface Service {
  readonly goal: string;
  readonly need: Reliance;
  readonly last: number;
}

/** What a step needs in order to have some of its effects: its precondition, and the conditions of those effects. */
function demandsOf(step: Step, effects: readonly Subgoal[], state: State, dynamics: Dynamics): Formula[] {
  const operator = dynamics.operator(step.operator);
  if (!operator) return [];
  const terms = bind(operator.parameters, step.args);
  const guards = clausesOf(operator).flatMap(({ variables, conditions, positive, atom: head }) =>
    effects.flatMap(({ base, ...effect }) => {
      if (base.kind !== "atom" || base.predicate !== head.predicate || effect.positive !== positive) return [];
      const guard = substitute(
        and([...head.args.map((term, i) => atom("=", term, base.args[i])), ...conditions]),
        terms,
      );
      const [values] =
        conditions.length > 0 ? new Query(guard, [], variables).solutions(dynamics.scene(state), [], 1) : [];
      return values ? substitute(guard, bind(variables, values)) : [];
    }),
  );
  return [substitute(operator.precondition, terms), ...guards];
}

/** Follows a plan's causal links back from its goals to its first step. */
function servicesOf(steps: readonly Step[], goals: readonly string[], from: State, beliefs: Beliefs): Service[] {
  const { dynamics, lexicon } = beliefs;
  const states = [from];
  for (const [i, step] of steps.entries()) states.push(dynamics.force(states[i], step));
  const needs = new Map<string, Reliance>();
  const rely = (condition: Formula, consumer: number, served: readonly string[]): void => {
    for (const subgoal of subgoalsOf(condition, states[consumer], dynamics)) {
      const key = printSubgoal(subgoal);
      needs.set(key, { ...subgoal, consumer, goals: [...new Set([...(needs.get(key)?.goals ?? []), ...served])] });
    }
  };
  for (const goal of goals) rely(lexicon.formula(goal), steps.length, [goal]);
  const lastSteps = new Map<string, number>();
  for (let i = steps.length - 1; ; i--) {
    const met = [...needs.values()].filter((need) => isFurthered(need, states[i], states[i + 1]));
    const services = met.flatMap((need) =>
      need.goals.map((goal) => ({ goal, need, last: obtain(lastSteps, goal, () => i) })),
    );
    if (i === 0) return services.sort((a, b) => a.last - b.last || a.need.consumer - b.need.consumer);
    // Several steps may each add to a number.
    for (const need of met) if (need.base.kind === "atom") needs.delete(printSubgoal(need));
    const served = services.map(({ goal }) => goal);
    if (met.length > 0) rely(and(demandsOf(steps[i], met, states[i], dynamics)), i, served);
  }
}

/** For a step of a decomposition: the tasks that it is a part of, each with its method. */
function methodsAbove({ tree, from }: NonNullable<Plan["tasks"]>, taken: number): Purpose | undefined {
  const at = nodeOfStep(tree, from, taken);
  if (at === undefined) return undefined;
  const above = ancestorsOf(tree, at).map((i) => tree[i]);
  const links = above.map(({ task, method }) => `${task} by the method ${method}`);
  const hidden = links.length - 2 * LINKS_AT_EACH_END;
  if (hidden > 1) links.splice(LINKS_AT_EACH_END, hidden, `${hidden} more tasks`);
  const goal = printFormula(taskGoalOf(atomOf((above.at(-1) ?? tree[at]).task)));
  return {
    goals: [goal],
    text: links.length > 0 ? `it is part of ${links.join(", which is part of ")}` : "it is a task that was asked for",
  };
}

/**
 * The goals that a step in the world served, by the causal links of the plan as the agent believed it.
 * @param events The trace, at least up to that step.
 * @returns Nothing for any other event.
 */
export function purposeOf(events: Iterable<TraceEvent>, { event, before }: TraceStep): Purpose | undefined {
  const { plan, goals, world } = before;
  if (event.type !== "world" || !event.step || plan?.steps[plan.done] !== event.step) return undefined;
  if (plan.probe) return { goals: [], text: `it is part of an experiment, ${plan.probe}` };
  // In an open world the plan says what it is for, and its steps are not the model's operators.
  if (event.view) return plan.leg ? { goals, text: `it is part of "${plan.leg}", for ${listOf(goals, 3)}` } : undefined;
  if (plan.seeks) return { goals, text: `it is to find out about ${listOf(plan.seeks, 3)}, for ${listOf(goals, 3)}` };
  const chain = plan.tasks && methodsAbove(plan.tasks, plan.done);
  if (chain) return chain;
  const beliefs = new Beliefs();
  for (const each of events) {
    if (each.id >= event.id) break;
    beliefs.see(each);
  }
  const steps = plan.steps.slice(plan.done).map(parseStep);
  const services = servicesOf(steps, goals, world, beliefs);
  if (services.length === 0)
    return { goals: [], text: `by the agent's model, it does nothing for ${listOf(goals, 3)}` };
  const served = [...new Set(services.map(({ goal }) => goal))];
  // Loading one parcel may also make room for another, but it is better told as a step towards its own delivery.
  const isDirect = ({ need, goal, last }: Service): boolean =>
    last === 0 || (need.consumer === last && steps[0].args.some((each) => mentions(goal, each)));
  const { need, goal, last } = services.find(isDirect) ?? services[0];
  const rest = served.filter((each) => each !== goal);
  const others = rest.length > 0 ? `; it also serves ${listOf(rest, 3)}` : "";
  if (last === 0) return { goals: served, text: `it achieves ${goal}${others}` };
  const deed = `${need.base.kind === "atom" ? "brings about" : "works towards"} ${printSubgoal(need)}`;
  const use = need.consumer < steps.length ? `, which ${steps[need.consumer].text} needs` : "";
  return {
    goals: served,
    text: `it ${deed}${use}${printSubgoal(need) === goal && !use ? "" : `, on the way to ${goal}`}${others}`,
  };
}
