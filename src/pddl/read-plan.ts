import type { Diagnostic, Source } from "../support/errors.js";
import { diagnose } from "../support/errors.js";
import { lastPlanIn } from "./planner-output.js";
import { describe, isList, Report, readSexprs } from "./sexpr.js";

/** Step numbers, times and durations, as planners print them around a step. */
const DECORATION = /^(step|[\d.]*:|\d+\.?|\[(d:)?[\d.]*\]?|[\d.]*\])$/;
const TIME_STAMP = /^\d+(\.\d*)?(e[+-]?\d+)?:$/;

/**
 * Reads the steps of a plan, each as `(action args)`. If every step has a time stamp, they go in that order, as in VAL.
 * Whether they name real actions is for validation to say.
 * @param warn Is told if the text has several plans, as an anytime planner's does. The last one is read.
 */
export function parsePlan(source: Source, warn?: (warning: Diagnostic) => void): string[] {
  const { plan, skipped } = lastPlanIn(source.text);
  if (skipped !== undefined)
    warn?.(
      diagnose(
        source,
        skipped,
        "these steps are skipped: the file has several plans, and the last one counts",
        "warning",
      ),
    );
  const report = new Report({ file: source.file, text: plan });
  const steps: { step: string; time: number | undefined }[] = [];
  let time: number | undefined;
  for (const node of readSexprs(report)) {
    const words = isList(node) ? node.items.flatMap((item) => (isList(item) ? [] : item.word)) : [];
    if (isList(node) && words.length > 0 && words.length === node.items.length) {
      steps.push({ step: `(${words.join(" ")})`, time });
      time = undefined;
    } else if (!isList(node) && TIME_STAMP.test(node.word)) time = Number.parseFloat(node.word);
    else if (isList(node) || !DECORATION.test(node.word))
      report.error(node, `expected a step such as "(move a b)", found ${describe(node)}`);
  }
  report.finish();
  if (steps.every((each) => each.time !== undefined)) steps.sort((a, b) => Number(a.time) - Number(b.time));
  return steps.map(({ step }) => step);
}
