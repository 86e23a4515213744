import { type Costs, costBetween, costOf, planCost, withTotalCost } from "../../logic/cost.js";
import type { Dynamics } from "../../logic/dynamics.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { possibleUpdates } from "../../pddl/chance.js";
import { fluentsIn, STEP_COUNT, TOTAL_COST } from "../../pddl/expressions.js";
import { fluentsComparedIn, namesOf } from "../../pddl/formulas.js";
import { functionsReadIn, functionsUpdatedIn, isNumeric, metricOf } from "../../pddl/numeric.js";
import { and, type Domain, type Expression, type Formula, type Operator } from "../../pddl/syntax.js";
import { sum } from "../../support/collections.js";
import { successorsFor } from "./policy.js";

/** By how much a step makes the metric worse, on average, if its cost has a value. With numbers that depends on the state and on the outcome. */
export function expectedCost(step: Step, dynamics: Dynamics, costs: Costs, state: State): number | undefined {
  const objective = metricOf(dynamics.domain, costs);
  if (objective && costOf(dynamics.operator(step.operator) as Operator, step.args, costs.values, state) === undefined)
    return undefined;
  if (!objective || !isNumeric(dynamics.domain, costs)) return planCost([step], dynamics, costs, state);
  const from = withTotalCost(state, costs.values);
  const outcomes = successorsFor(dynamics, from, step) ?? [{ chance: 1, state: dynamics.force(from, step) }];
  return sum(outcomes.map(({ chance, state: next }) => chance * costBetween(objective, from, next, 1)));
}

/** The functions that steps only add to, that nothing reads, and that the metric has with a fixed weight, as a reward. */
export function talliesIn(domain: Domain, costs: Costs, goals: readonly Formula[]): string[] {
  const updated = functionsUpdatedIn(domain);
  const varies = (expression: Expression): boolean =>
    fluentsIn(expression).some(({ name }) => updated.has(name) || name === TOTAL_COST.name || name === STEP_COUNT.name);
  const nonlinearIn = (expression: Expression): string[] => {
    if (typeof expression === "number" || expression.kind === "fluent") return [];
    const { kind, parts } = expression;
    const isLinear = kind === "*" ? parts.filter(varies).length <= 1 : kind !== "/" || !varies(parts[1]);
    return isLinear ? parts.flatMap(nonlinearIn) : namesOf(fluentsIn(expression));
  };
  const mattering = new Set([
    ...functionsReadIn(domain),
    ...namesOf(fluentsComparedIn(and(goals))),
    ...nonlinearIn(metricOf(domain, costs)?.expression ?? 0),
    ...domain.operators.flatMap(({ costs }) =>
      costs.flatMap((cost) => (typeof cost === "number" ? [] : cost.predicate)),
    ),
    ...domain.operators
      .flatMap(possibleUpdates)
      .flatMap(({ update: { operation, fluent } }) =>
        operation === "increase" || operation === "decrease" ? [] : fluent.name,
      ),
  ]);
  return [...updated].filter((name) => !mattering.has(name));
}
