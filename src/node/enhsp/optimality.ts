// When ENHSP's optimal search can be taken at its word.
import { costUpdatesOf, type UpdateClause, updatesOf } from "../../pddl/clauses.js";
import { differenceOf, evaluateWith, fluentsIn, functionOf, STEP_COUNT, TOTAL_COST } from "../../pddl/expressions.js";
import { comparisonsIn, namesOf } from "../../pddl/formulas.js";
import { conditionsIn, functionsUpdatedIn, metricOf } from "../../pddl/numeric.js";
import { and, type Domain, type Expression, type Operator, type Problem } from "../../pddl/syntax.js";
import { groupBy, sum } from "../../support/collections.js";

/** A 32-bit float has so many binary digits. */
const FLOAT_DIGITS = 24;

function allUpdatesOf(operator: Operator): UpdateClause[] {
  return [...updatesOf(operator), ...costUpdatesOf(operator)];
}

/** What a problem fixes: which expressions never change, and the first values of each function. */
function constantsOf(
  domain: Domain,
  problem: Problem,
): { isFixed(expression: Expression): boolean; valuesOf(name: string): number[] } {
  const changing = new Set([...functionsUpdatedIn(domain), TOTAL_COST.name, STEP_COUNT.name]);
  const byFunction = groupBy(Object.entries(problem.values ?? {}), ([text]) => functionOf(text));
  return {
    isFixed: (expression) => !fluentsIn(expression).some(({ name }) => changing.has(name)),
    valuesOf: (name) => byFunction.get(name)?.map(([, value]) => value) ?? [0],
  };
}

/** Whether each step adds a fixed amount to the metric, and none a negative one. */
export function hasFixedCosts(domain: Domain, problem: Problem): boolean {
  const objective = metricOf(domain, problem);
  if (!objective) return true;
  const { isFixed, valuesOf } = constantsOf(domain, problem);
  const isRising = (expression: Expression): boolean => {
    if (typeof expression === "number") return expression >= 0;
    if (expression.kind === "fluent")
      return !isFixed(expression) || valuesOf(expression.name).every((value) => value >= 0);
    const { kind, parts } = expression;
    const isLinear = kind === "+" || (kind === "*" && parts.filter((part) => !isFixed(part)).length <= 1);
    return isLinear && parts.every(isRising);
  };
  const measured = namesOf(fluentsIn(objective.expression));
  const updates = domain.operators.flatMap(allUpdatesOf).filter(({ update }) => measured.includes(update.fluent.name));
  return (
    objective.direction === "minimize" &&
    isRising(objective.expression) &&
    updates.every(
      ({ variables, conditions, update: { operation, amount } }) =>
        variables.length + conditions.length === 0 && operation === "increase" && isFixed(amount) && isRising(amount),
    )
  );
}

/** A bound on some numbers: each is at most `size` from 0, and has at most so many binary `places` after the point. */
interface NumberBound {
  readonly size: number;
  readonly places: number;
}

function boundOf(values: readonly number[]): NumberBound {
  let [size, places] = [0, 0];
  for (const value of values) {
    size = Math.max(size, Math.abs(value));
    while (places <= FLOAT_DIGITS && !Number.isInteger(value * 2 ** places)) places++;
  }
  return { size, places };
}

function boundOfSum(bounds: readonly NumberBound[]): NumberBound {
  return { size: sum(bounds.map(({ size }) => size)), places: Math.max(0, ...bounds.map(({ places }) => places)) };
}

function boundIn(expression: Expression, boundOfFunction: (name: string) => NumberBound): NumberBound {
  if (typeof expression === "number") return boundOf([expression]);
  if (expression.kind === "fluent") return boundOfFunction(expression.name);
  const parts = expression.parts.map((part) => boundIn(part, boundOfFunction));
  if (expression.kind === "/") return { size: 1, places: Number.POSITIVE_INFINITY };
  if (expression.kind !== "*") return boundOfSum(parts);
  return parts.reduce((a, b) => ({ size: a.size * b.size, places: a.places + b.places }));
}

/**
 * Whether 32-bit floats hold every number exactly, along each plan that costs no more than this. ENHSP's heuristic
 * works in those, and where they round it can overestimate. The task must have fixed costs.
 */
export function fitsFloats(domain: Domain, problem: Problem, cost: number): boolean {
  const { isFixed, valuesOf } = constantsOf(domain, problem);
  const metric = metricOf(domain, problem)?.expression ?? STEP_COUNT;
  const least = (expression: Expression, changing: (name: string) => number): number =>
    evaluateWith(expression, (each) =>
      isFixed(each) ? valuesOf(each.name).reduce((a, b) => Math.min(a, b)) : changing(each.name),
    );
  const leastCostOf = (operator: Operator): number => {
    const added = (name: string): number =>
      name === STEP_COUNT.name
        ? 1
        : sum(
            allUpdatesOf(operator).map(({ update: { fluent, amount } }) =>
              fluent.name === name && fluent.args.length === 0 ? least(amount, () => 0) : 0,
            ),
          );
    return least(metric, added) - least(metric, () => 0);
  };
  const first = (name: string): NumberBound => boundOf(valuesOf(name));
  const reached = (name: string): NumberBound => {
    const changes = domain.operators.flatMap((operator) =>
      allUpdatesOf(operator)
        .filter(({ update }) => update.fluent.name === name)
        .map(({ variables, update: { operation, amount } }): NumberBound => {
          const { size, places } = boundIn(amount, first);
          if (!isFixed(amount) || variables.length > 0 || operation.startsWith("scale"))
            return { size: Number.POSITIVE_INFINITY, places };
          // A step that costs nothing can be repeated without end.
          return { size: operation === "assign" ? size : (size * cost) / leastCostOf(operator), places };
        }),
    );
    return boundOfSum([first(name), ...changes]);
  };
  // The metric only rises, and by no more than the cost.
  const costs = boundOfSum([
    boundOf([cost]),
    boundIn(metric, (name) => ({ size: first(name).size, places: reached(name).places })),
  ]);
  const compared = comparisonsIn(and([conditionsIn(domain), problem.goal])).map((each) =>
    boundIn(differenceOf(each), reached),
  );
  return [costs, ...compared].every(({ size, places }) => size * 2 ** places < 2 ** FLOAT_DIGITS);
}
