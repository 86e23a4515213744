// A happening is one instant's change: a start, an end, a plain action, or the timed literals of one time. Each is a step.

import { printNumber } from "../../pddl/expressions.js";
import { actionNameOf, momentOf, type SnapMoment, snapName } from "../../pddl/snaps.js";
import { and, type Domain, type Operator, type Problem } from "../../pddl/syntax.js";
import { viewOf } from "../../pddl/views.js";
import { groupBy } from "../../support/collections.js";
import { type Step, stepOf } from "../step.js";

const TIMED = "at:";

/** The same step at another of its moments. */
export function snapOf({ operator, args }: Step, moment: SnapMoment): Step {
  return stepOf(snapName(actionNameOf(operator), moment), args);
}

/** The time of the timed literals that an operator stands for, if it does. */
export function timeOf(operator: string): number | undefined {
  return operator.startsWith(TIMED) ? Number(operator.slice(TIMED.length)) : undefined;
}

/** One operator for each time that has timed literals, in order. */
export function timedOperators({ timed = [] }: Pick<Problem, "timed">): Operator[] {
  return [...groupBy(timed, ({ time }) => time)].map(([time, own]) => ({
    name: TIMED + printNumber(time),
    parameters: [],
    precondition: and([]),
    effect: and(own.map(({ effect }) => effect)),
    costs: [],
  }));
}

/** The domain in which a problem's timed literals are operators too. */
export function withTimedLiterals(domain: Domain, problem: Pick<Problem, "timed">): Domain {
  if (!problem.timed) return domain;
  return viewOf(domain, `timed ${JSON.stringify(problem.timed)}`, () => ({
    ...domain,
    operators: [...domain.operators, ...timedOperators(problem)],
  }));
}

/** Whether it is an agent's to take: a plain action, or a start. */
export function isStart({ operator }: Step): boolean {
  return momentOf(operator) === "at start" && timeOf(operator) === undefined;
}
