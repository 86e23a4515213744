import { obtain } from "../support/collections.js";
import { possibleClauses, possibleUpdates } from "./chance.js";
import { fluentsIn, isNumericMetric, mapFluents, STEP_COUNT, TOTAL_TIME } from "./expressions.js";
import { comparisonsIn, fluentsComparedIn, namesOf } from "./formulas.js";
import { isTemporal } from "./snaps.js";
import type { Domain, Formula, Objective, Problem } from "./syntax.js";
import { and, type Expression } from "./syntax.js";

// What makes a task numeric. Action costs alone do not.

const known = new WeakMap<Domain, boolean>();

/** Every condition of a domain: its preconditions, those of its effects, and its rules. */
export function conditionsIn({ operators, axioms }: Pick<Domain, "operators" | "axioms">): Formula {
  const guards = operators.flatMap((each) => [...possibleClauses(each), ...possibleUpdates(each)]);
  return and([
    ...operators.map(({ precondition }) => precondition),
    ...guards.flatMap(({ conditions }) => conditions),
    ...axioms.map(({ body }) => body),
  ]);
}

/** The functions whose values some condition or amount depends on. */
export function functionsReadIn(domain: Pick<Domain, "operators" | "axioms">): Set<string> {
  const amounts = domain.operators.flatMap(possibleUpdates).flatMap(({ update }) => fluentsIn(update.amount));
  const durations = domain.operators.flatMap(({ duration = [] }) =>
    duration.flatMap((each) => fluentsIn(each.expression)),
  );
  return new Set(namesOf([...fluentsComparedIn(conditionsIn(domain)), ...amounts, ...durations]));
}

export function functionsUpdatedIn({ operators }: Pick<Domain, "operators">): Set<string> {
  return new Set(operators.flatMap(possibleUpdates).map(({ update }) => update.fluent.name));
}

const timekeepers = new WeakMap<Domain, boolean>();

/** Whether `(total-time)` is a fluent like any other, which the domain's actions update. */
export function keepsTime(domain: Domain): boolean {
  return obtain(timekeepers, domain, () => functionsUpdatedIn(domain).has(TOTAL_TIME.name));
}

/** A problem's metric, if it has one, with `STEP_COUNT` wherever it means the number of steps. */
export function metricOf(domain: Domain, problem: Pick<Problem, "metric">): Objective | undefined {
  const objective = problem.metric;
  if (!objective || keepsTime(domain)) return objective;
  const expression = mapFluents(objective.expression, (each) => (each.name === TOTAL_TIME.name ? STEP_COUNT : each));
  return { ...objective, expression };
}

export function hasNumbers(domain: Pick<Domain, "operators" | "axioms">): boolean {
  return functionsUpdatedIn(domain).size > 0 || comparisonsIn(conditionsIn(domain)).length > 0;
}

export function isNumeric(domain: Domain, { goal, metric }: Partial<Pick<Problem, "goal" | "metric">> = {}): boolean {
  return (
    // A duration may turn out to depend on any function.
    obtain(known, domain, () => hasNumbers(domain) || (isTemporal(domain) && domain.functions.length > 0)) ||
    isNumericMetric(metric) ||
    (goal !== undefined && domain.functions.length > 0 && comparisonsIn(goal).length > 0)
  );
}

/** What a plan should make least. */
export function measureOf(domain: Domain, setting: Pick<Problem, "metric">): Expression | undefined {
  const objective = metricOf(domain, setting);
  return objective?.direction === "maximize" ? { kind: "-", parts: [objective.expression] } : objective?.expression;
}
