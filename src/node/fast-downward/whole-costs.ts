import { atomOf, textOf } from "../../logic/state.js";
import type { Domain, Operator, Problem } from "../../pddl/syntax.js";

/** Its sums of costs are 32-bit integers, so this leaves room for long plans. */
const LARGEST_COST = 1_000_000;
const ROUNDING_ERROR = 1e-6;

interface CostedTask {
  readonly domain: Domain;
  readonly problem: Problem;
  /** Whether the cheapest plans are still the same. */
  readonly isExact: boolean;
}

/** Its translator heeds only one cost of an action, so numbers are added up, and onto a function's values. */
function withSingleCosts(domain: Domain, problem: Problem): CostedTask {
  const values = { ...problem.values };
  const functions = [...domain.functions];
  let isExact = true;
  const single = ({ name: action, costs }: Operator): Operator["costs"] => {
    if (costs.length < 2) return costs;
    const fixed = costs.reduce((sum: number, cost) => sum + (typeof cost === "number" ? cost : 0), 0);
    const [call, ...others] = costs.filter((cost) => typeof cost !== "number");
    if (!call) return [fixed];
    isExact &&= others.length === 0;
    const name = `midca-cost-of-${action}`;
    functions.push({ name, parameters: call.args.map((_, i) => ({ name: `?x${i}`, types: ["object"] })) });
    for (const [fluent, value] of Object.entries(problem.values ?? {})) {
      const { predicate, args } = atomOf(fluent);
      if (predicate === call.predicate) values[textOf(name, args)] = value + fixed;
    }
    return [{ ...call, predicate: name }];
  };
  const operators = domain.operators.map((operator) => ({ ...operator, costs: single(operator) }));
  return { domain: { ...domain, functions, operators }, problem: { ...problem, values }, isExact };
}

/** The same task with one whole number for each step's cost, as Fast Downward needs: all are multiplied by a power of ten. */
export function withWholeCosts(given: Domain, posed: Problem): CostedTask {
  const { domain, problem, isExact } = withSingleCosts(given, posed);
  const stated = domain.operators.flatMap(({ costs }) => costs.filter((cost) => typeof cost === "number"));
  const all = [...stated, ...Object.values(problem.values ?? {})];
  const largest = all.reduce((most, cost) => Math.max(most, cost), 0);
  let scale = 1;
  const isWhole = (cost: number): boolean =>
    Math.abs(cost * scale - Math.round(cost * scale)) <= ROUNDING_ERROR * Math.min(1, cost * scale);
  while (!all.every(isWhole) && largest * scale * 10 <= LARGEST_COST) scale *= 10;
  const scaled = (cost: number): number => Math.round(cost * scale);
  const operators = domain.operators.map((operator) => ({
    ...operator,
    costs: operator.costs.map((cost) => (typeof cost === "number" ? scaled(cost) : cost)),
  }));
  const values = Object.fromEntries(Object.entries(problem.values ?? {}).map(([name, cost]) => [name, scaled(cost)]));
  return { domain: { ...domain, operators }, problem: { ...problem, values }, isExact: isExact && all.every(isWhole) };
}
