// What `plan` and `validate` both say of a plan.

import type { UntestedStep } from "../../confidence/untested-steps.js";
import { printNumber } from "../../pddl/expressions.js";
import { listOf, plural } from "../../support/prose.js";

export function printMetric(metric: number | null): string {
  return metric === null ? "undefined" : printNumber(metric);
}

export function tellLuck(lucky: readonly number[]): string {
  const which = `${lucky.length > 1 ? "steps" : "step"} ${listOf(lucky.map(String))}`;
  return `; The plan needs luck: it fails with the usual outcomes, and can work with another at ${which}.`;
}

export function tellUntested(untested: readonly UntestedStep[]): string {
  return untested.length === 0
    ? "; Every step rests on what has been tested."
    : `; ${plural(untested.length, "step")} ${untested.length === 1 ? "rests" : "rest"} on something untested.`;
}
