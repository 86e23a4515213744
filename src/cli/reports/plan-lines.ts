// What `plan` and `validate` both say of a plan.
import { printNumber } from "../../pddl/expressions.js";
import { listOf } from "../../support/prose.js";

export function printMetric(metric: number | null): string {
  return metric === null ? "undefined" : printNumber(metric);
}

export function tellLuck(lucky: readonly number[]): string {
  const which = `${lucky.length > 1 ? "steps" : "step"} ${listOf(lucky.map(String))}`;
  return `; The plan needs luck: it fails with the usual outcomes, and can work with another at ${which}.`;
}
