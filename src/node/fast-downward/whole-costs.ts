import { costOf } from "../../logic/cost.js";
import { changeableIn } from "../../logic/grounding/ground.js";
import { atomOf, textOf } from "../../logic/state.js";
import { parseStep } from "../../logic/step.js";
import { Universe } from "../../logic/universe.js";
import { ARITHMETIC } from "../../pddl/expressions.js";
import type { Domain, Operator, Problem } from "../../pddl/syntax.js";
import { sum } from "../../support/collections.js";

/** It keeps the cost of a path in 30 bits, so a search must stay below this. */
export const COST_BOUND: number = 2 ** 28;
/** Its heuristics add up costs in 32 bits, and an estimate is added to the cost of a path. */
const LARGEST_ESTIMATE = 2 ** 31 - COST_BOUND;
/** The most that one step is said to cost. */
const LARGEST_COST = 10_000_000;
const MOST_DECIMALS = 12;
/** It cannot search a task with more facts than this, whatever the types would allow. */
const MOST_FACTS = 1_000_000;

interface CostedTask {
  readonly domain: Domain;
  readonly problem: Problem;
  /** Whether each step's cost is in proportion to the true one, apart from those cut down to `LARGEST_COST`. */
  readonly isExact: boolean;
}

/** Its translator heeds only one cost of an action, so numbers are added up, and onto a function's values. */
function withSingleCosts(domain: Domain, problem: Problem): CostedTask {
  const values = { ...problem.values };
  const functions = [...domain.functions];
  let isExact = true;
  const single = ({ name: action, costs }: Operator): Operator["costs"] => {
    if (costs.length < 2) return costs;
    const fixed = costs.reduce((sum: number, cost) => ARITHMETIC["+"](sum, typeof cost === "number" ? cost : 0), 0);
    const [call, ...others] = costs.filter((cost) => typeof cost !== "number");
    if (!call) return [fixed];
    isExact &&= others.length === 0;
    const name = `midca-cost-of-${action}`;
    functions.push({ name, parameters: call.args.map((_, i) => ({ name: `?x${i}`, types: ["object"] })) });
    for (const [fluent, value] of Object.entries(problem.values ?? {})) {
      const { predicate, args } = atomOf(fluent);
      if (predicate === call.predicate) values[textOf(name, args)] = ARITHMETIC["+"](value, fixed);
    }
    return [{ ...call, predicate: name }];
  };
  const operators = domain.operators.map((operator) => ({ ...operator, costs: single(operator) }));
  return { domain: { ...domain, functions, operators }, problem: { ...problem, values }, isExact };
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}

/** The same task with one small whole number for each step's cost, as Fast Downward needs. */
export function withWholeCosts(given: Domain, posed: Problem): CostedTask {
  const { domain, problem, isExact } = withSingleCosts(given, posed);
  const costs = domain.operators.flatMap((each) => each.costs);
  const priced = new Set(costs.flatMap((cost) => (typeof cost === "number" ? [] : cost.predicate)));
  const prices = Object.entries(problem.values ?? {}).filter(([fluent]) => priced.has(atomOf(fluent).predicate));
  const all = [...costs.filter((cost) => typeof cost === "number"), ...prices.map(([, cost]) => cost)];
  const scales = Array.from({ length: MOST_DECIMALS + 1 }, (_, decimals) => 10 ** decimals);
  const exact = scales.find((scale) => all.every((cost) => Number.isInteger(ARITHMETIC["*"](cost, scale))));
  const unit = exact ? all.map((cost) => ARITHMETIC["*"](cost, exact)).reduce(gcd, 0) || 1 : 1;
  const scaled = (cost: number): number => Math.min(Math.round((cost * (exact ?? 1)) / unit), LARGEST_COST);
  const operators = domain.operators.map((operator) => ({
    ...operator,
    costs: operator.costs.map((cost) => (typeof cost === "number" ? scaled(cost) : cost)),
  }));
  const values = Object.fromEntries(prices.map(([fluent, cost]) => [fluent, scaled(cost)]));
  return {
    domain: { ...domain, operators },
    problem: { ...problem, values },
    isExact: isExact && exact !== undefined,
  };
}

/** Whether LM-cut's sums cannot overflow, which makes it loop. It counts at most one step for each literal that can change. */
export function estimatesFit(domain: Domain, problem: Problem, costed: CostedTask): boolean {
  const [universe, changeable] = [new Universe(domain, problem.objects), changeableIn(domain)];
  const atoms = domain.predicates
    .filter(({ name }) => changeable.has(name))
    .map(({ parameters }) => parameters.reduce((count, { types }) => count * universe.members(types).size, 1));
  const stated = costed.domain.operators.flatMap(({ costs }) => costs.filter((cost) => typeof cost === "number"));
  const largest = [...stated, ...Object.values(costed.problem.values ?? {})].reduce((a, b) => Math.max(a, b), 0);
  return Math.min(2 * sum(atoms), MOST_FACTS) * largest < LARGEST_ESTIMATE;
}

/** Whether a plan has a step whose cost was cut down. A cheapest plan that has none is cheapest by the true costs too. */
export function hasCutCost({ domain, problem }: CostedTask, steps: readonly string[]): boolean {
  return steps.map(parseStep).some(({ operator: name, args }) => {
    const operator = domain.operators.find((each) => each.name === name) as Operator;
    return costOf(operator, args, problem.values) === LARGEST_COST;
  });
}
