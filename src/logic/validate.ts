import { isNumericMetric } from "../pddl/expressions.js";
import { conjuncts } from "../pddl/formulas.js";
import { refuseHierarchy } from "../pddl/networks.js";
import { isNumeric, metricOf } from "../pddl/numeric.js";
import { printConstraint, printFormula } from "../pddl/print.js";
import { isTemporal } from "../pddl/snaps.js";
import type { Domain, Formula, Operator, Problem } from "../pddl/syntax.js";
import { InputError } from "../support/errors.js";
import { breachesBetween, constraintsOf, unconstrainedTask } from "./constraints.js";
import { costBetween, costOf, metricIn, planCost, withTotalCost } from "./cost.js";
import { Dynamics } from "./dynamics.js";
import { execute, luckIn } from "./outcome-search.js";
import { startOf } from "./start.js";
import { parseStep, type Step } from "./step.js";
import { Universe } from "./universe.js";

/** The result of checking a plan. `step` counts from 1, and is absent when the goal is not met, or the initial state breaks a constraint. */
export type Validation =
  | {
      readonly valid: true;
      readonly cost: number;
      /** The value at the end of a metric other than the total cost, if it has one. The cost is by how much it got worse. */
      readonly metric?: number;
      /** If it fails with the usual outcomes: the steps, counted from 1, that have another in one way for it to work. */
      readonly lucky?: readonly number[];
    }
  | { readonly valid: false; readonly step?: number; readonly reason: string };

/** Like `validatePlan`, with each false conjunct of the step or the goal that fails. */
export function examinePlan(
  given: Domain,
  task: Problem,
  steps: readonly string[],
): { validation: Validation; unmet: Formula[] } {
  if (isTemporal(given, task)) throw new InputError("this task needs a plan with times: use validateTimedPlan");
  refuseHierarchy("validatePlan", {}, task);
  const { domain, problem } = unconstrainedTask(given, task);
  const dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
  const [plan, objective] = [steps.map(parseStep), metricOf(domain, problem)];
  const measured = isNumeric(domain, problem) ? objective : undefined;
  const start = measured ? withTotalCost(startOf(problem, domain), problem.values) : startOf(problem, domain);
  const execution = execute(dynamics, plan, start, problem.goal);
  const { states, fault } = execution;
  const [taken, last] = [plan.slice(0, states.length - 1), states[states.length - 1]];

  const isUnpriced = ({ operator, args }: Step, i: number): boolean =>
    costOf(dynamics.operator(operator) as Operator, args, problem.values, states[i]) === undefined;
  const unpriced = objective ? taken.findIndex(isUnpriced) : -1;
  if (unpriced >= 0)
    return {
      validation: { valid: false, step: unpriced + 1, reason: "the problem gives its cost no value" },
      unmet: [],
    };
  const broken = fault === undefined ? [] : constraintsOf(given, task).filter((each) => !dynamics.holds(each, last));
  if (broken.length > 0) {
    const [first] = taken.length > 0 ? breachesBetween(states[states.length - 2], last, broken, dynamics) : broken;
    const detail = first === broken[0] ? "" : `, since ${printFormula(first)} is then false`;
    const reason = `${taken.length > 0 ? "it" : "the initial state"} breaks the constraint ${printConstraint(broken[0])}${detail}`;
    return { validation: { valid: false, ...(taken.length > 0 && { step: taken.length }), reason }, unmet: broken };
  }
  if (fault !== undefined) {
    const failed: Step | undefined = plan[taken.length];
    return {
      validation: { valid: false, ...(failed && { step: states.length }), reason: fault },
      unmet: (failed ? dynamics.conditionsOf(failed) : conjuncts(problem.goal)).filter(
        (each) => !dynamics.holds(each, last),
      ),
    };
  }
  const cost = measured ? costBetween(measured, start, last, plan.length) : planCost(plan, dynamics, problem, start);
  const metric = measured && isNumericMetric(measured) ? metricIn(measured, last, plan.length) : undefined;
  const lucky = luckIn(execution, plan, dynamics);
  return {
    validation: { valid: true, cost, ...(Number.isFinite(metric) && { metric }), ...(lucky.length > 0 && { lucky }) },
    unmet: [],
  };
}

/**
 * Runs a plan, whose steps are written as `(action args)`, from a problem's initial state. Where steps have several
 * outcomes, it is valid if some of those take it to the goal.
 * @throws LimitError if there are too many outcomes to tell.
 */
export function validatePlan(domain: Domain, problem: Problem, steps: readonly string[]): Validation {
  return examinePlan(domain, problem, steps).validation;
}
