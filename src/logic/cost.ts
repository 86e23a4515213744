import { ARITHMETIC, evaluateWith, printExpression, STEP_COUNT, TOTAL_COST } from "../pddl/expressions.js";
import { bind, substituteAtom } from "../pddl/formulas.js";
import { isNumeric, metricOf } from "../pddl/numeric.js";
import { printFormula } from "../pddl/print.js";
import type { Objective, Operator, Problem } from "../pddl/syntax.js";
import type { Dynamics } from "./dynamics.js";
import type { Tuple } from "./relation.js";
import { keyOf } from "./relation.js";
import type { State } from "./state.js";
import type { Step } from "./step.js";

/** How a problem measures plans. */
export type Costs = Pick<Problem, "metric" | "values">;

/** What a step adds to the total cost, or undefined if the problem gives a function no value there. */
export function costOf(
  operator: Operator,
  args: Tuple,
  values: Readonly<Record<string, number>> = {},
  state?: State,
): number | undefined {
  let total = 0;
  for (const cost of operator.costs) {
    const text = typeof cost === "number" ? "" : printFormula(substituteAtom(cost, bind(operator.parameters, args)));
    const value = typeof cost === "number" ? cost : (state?.value(text) ?? values[text]);
    if (value === undefined) return undefined;
    total = ARITHMETIC["+"](total, value);
  }
  return total;
}

/** The state with the total cost among its values, so that steps add to it. */
export function withTotalCost(state: State, values: Costs["values"]): State {
  const text = printExpression(TOTAL_COST);
  return state.value(text) === undefined ? state.withValues({ [text]: values?.[text] ?? 0 }) : state;
}

/** The value of a metric from `metricOf`, in a state that was reached in so many steps, or NaN. */
export function metricIn({ expression }: Objective, state: State, steps: number): number {
  return evaluateWith(expression, ({ name, args }) =>
    name === STEP_COUNT.name ? steps : state.valueAt(name, keyOf(args)),
  );
}

/** By how much a metric is worse in the last state than in the first, which is so many steps earlier. */
export function costBetween(objective: Objective, first: State, last: State, steps: number): number {
  const rise = ARITHMETIC["-"](metricIn(objective, last, steps), metricIn(objective, first, 0) || 0) || 0;
  return objective.direction === "minimize" ? rise : 0 - rise;
}

/** What a plan costs from a state: by how much it makes the problem's metric worse, or with no metric its length. */
export function planCost(steps: readonly Step[], dynamics: Dynamics, costs: Costs, from: State): number {
  const objective = metricOf(dynamics.domain, costs);
  if (!objective) return steps.length;
  if (isNumeric(dynamics.domain, costs)) {
    const first = withTotalCost(from, costs.values);
    const last = steps.reduce((state, step) => dynamics.force(state, step), first);
    return costBetween(objective, first, last, steps.length);
  }
  return steps
    .map(({ operator: name, args }) => {
      const operator = dynamics.operator(name);
      return (operator && costOf(operator, args, costs.values)) ?? 0;
    })
    .reduce(ARITHMETIC["+"], 0);
}
