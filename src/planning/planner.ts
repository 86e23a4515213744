import { constraintsOf, withGuards } from "../logic/constraints.js";
import { firstValues, withCostValues } from "../logic/start.js";
import { State } from "../logic/state.js";
import { REWARD, TOTAL_COST } from "../pddl/expressions.js";
import { conjuncts } from "../pddl/formulas.js";
import { refuseHierarchy } from "../pddl/networks.js";
import { functionsReadIn, isNumeric } from "../pddl/numeric.js";
import { hasRewards } from "../pddl/requirements.js";
import { isTemporal } from "../pddl/snaps.js";
import { and, type Domain, type Formula, type Problem } from "../pddl/syntax.js";
import type { PlanResult } from "../trace/inputs.js";

/** Limits on one call to a planner. */
export interface PlanLimits {
  readonly seconds?: number;
  /** Default 2048. */
  readonly megabytes?: number;
  /** How many states the embedded search may expand. Unlike time, this gives the same result on every machine. */
  readonly expansions?: number;
  /** Aborting makes the call reject with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** One question to a planner: how to get from `state` to where all `goals` hold. */
export interface PlanRequest extends PlanLimits {
  readonly state: State;
  readonly goals: readonly Formula[];
  /** Find a cheapest plan. */
  readonly optimal?: boolean;
  /** A side question, on which giving up is better than starting another program. */
  readonly quick?: boolean;
  /** @internal In a task with time that has begun: the time, and the steps that are running. The timed literals so far are in `state`. */
  readonly clock?: {
    readonly now: number;
    /** Whether no two steps may overlap. */
    readonly isSerial?: boolean;
    readonly running: readonly { readonly step: string; readonly start: number; readonly end: number }[];
  };
}

/** What stays fixed while a planner is asked many times. */
export type PlanningSetting = Pick<Problem, "objects" | "values" | "metric" | "constraints" | "timed">;

/** A planner for one domain and set of objects. */
export type PreparedPlanner = (request: PlanRequest) => PlanResult | Promise<PlanResult>;

/** A planning method. Steps are written as `(action args)`. */
export interface Planner {
  readonly name: string;
  prepare(domain: Domain, setting: PlanningSetting): PreparedPlanner;
}

export function needsNumbers(domain: Domain, { metric }: PlanningSetting, { goals }: PlanRequest): boolean {
  return isNumeric(domain, { metric, goal: and(goals) });
}

/** The question of how to get from a problem's initial state to its goal. */
export function requestFor(problem: Problem): PlanRequest {
  refuseHierarchy("a planner for goals", {}, problem);
  return { state: State.of(problem.init).valued(firstValues(problem)), goals: conjuncts(problem.goal) };
}

/** A request made without its domain lacks the total cost and the reward, even where that domain reads them. */
export function withRunningTotals(request: PlanRequest, domain: Domain, { values }: PlanningSetting): PlanRequest {
  if (!functionsReadIn(domain).has(TOTAL_COST.name) && !hasRewards(domain)) return request;
  const { valuation } = request.state;
  const lacking = firstValues({ values, goal: and([]) }, domain).only(
    (name) => [TOTAL_COST.name, REWARD.name].includes(name) && !valuation.tables.has(name),
  );
  return lacking.isEmpty ? request : { ...request, state: request.state.valued(valuation.with(lacking.readings())) };
}

/** A request as a problem, for planners that read files. */
export function problemOf(domain: Domain, setting: PlanningSetting, request: PlanRequest): Problem {
  const { objects, values, metric } = setting;
  const { state, goals } = request;
  const isPlain = !needsNumbers(domain, setting, request);
  return {
    name: "task",
    domain: domain.name,
    objects,
    init: state.atoms(),
    values: isPlain ? values : withCostValues(state, domain, setting).values(),
    goal: and(goals),
    metric,
  };
}

/** A built-in planner as users get it. The one inside is handed only tasks with no constraints, and with their running totals. */
export function forAnyTask(planner: Planner): Planner {
  return {
    ...planner,
    prepare(domain, setting) {
      const constraints = constraintsOf(domain, setting);
      const ask =
        constraints.length === 0
          ? planner.prepare(domain, setting)
          : planner.prepare(withGuards(domain, constraints, setting.objects), { ...setting, constraints: undefined });
      if (constraints.length === 0) return (request) => ask(withRunningTotals(request, domain, setting));
      return async (given) => {
        const request = withRunningTotals(given, domain, setting);
        const result = await ask({ ...request, goals: [...request.goals, ...constraints] });
        return result.outcome === "unsolvable"
          ? { ...result, unreachable: result.unreachable?.filter((i) => i < request.goals.length) }
          : result;
      };
    },
  };
}

export function refusalBy(planner: string): string {
  return `${planner} does not support numeric fluents, which this task has; use the embedded planner or enhsp`;
}

export function timeRefusalBy(planner: string): string {
  return `${planner} cannot plan with durative actions or timed literals, which this task has; use the embedded planner`;
}

/** The planner, made to give up on any task with time. */
export function withoutTime(planner: Planner): Planner {
  const refusal = { outcome: "gave-up", reason: timeRefusalBy(`the planner "${planner.name}"`) } as const;
  return {
    ...planner,
    prepare: (domain, setting) => (isTemporal(domain, setting) ? () => refusal : planner.prepare(domain, setting)),
  };
}

const NUMERIC_REQUIREMENTS = [":numeric-fluents", ":fluents"];

/** The planner, made to give up on any numeric task, so that an agent can switch to another. */
export function withoutNumbers(planner: Planner): Planner {
  const refusal = { outcome: "gave-up", reason: refusalBy(`the planner "${planner.name}"`) } as const;
  return {
    name: planner.name,
    prepare(domain, setting) {
      if (isNumeric(domain, { metric: setting.metric })) return () => refusal;
      // A view of a numeric model may have no numbers left in it, and an outside planner refuses the requirement alone.
      const requirements = domain.requirements.map((each) =>
        NUMERIC_REQUIREMENTS.includes(each) ? ":action-costs" : each,
      );
      const isPlain = requirements.every((each, i) => each === domain.requirements[i]);
      const ask = planner.prepare(isPlain ? domain : { ...domain, requirements }, setting);
      return (request) => (needsNumbers(domain, setting, request) ? refusal : ask(request));
    },
  };
}
