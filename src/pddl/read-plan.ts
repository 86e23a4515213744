import type { Source } from "../support/errors.js";
import { describe, isList, Report, readSexprs } from "./sexpr.js";

/** Step numbers, times and durations, as planners print them around a step. */
const DECORATION = /^(step|[\d.]*:|\d+\.?|\[[\d.]*\]?|[\d.]*\])$/;

/** Reads the steps of a plan, each as `(action args)`. Whether they name real actions is for validation to say. */
export function parsePlan(source: Source): string[] {
  const report = new Report(source);
  const steps = readSexprs(report).flatMap((node) => {
    if (isList(node)) {
      const words = node.items.flatMap((item) => (isList(item) ? [] : item.word));
      if (words.length > 0 && words.length === node.items.length) return `(${words.join(" ")})`;
    } else if (DECORATION.test(node.word)) return [];
    return report.error(node, `expected a step such as "(move a b)", found ${describe(node)}`) ?? [];
  });
  report.finish();
  return steps;
}
