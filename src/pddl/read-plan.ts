import type { Diagnostic, Source } from "../support/errors.js";
import { diagnose } from "../support/errors.js";
import { printNumber } from "./expressions.js";
import { lastPlanIn } from "./planner-output.js";
import { describe, isList, Report, readSexprs, wordOf } from "./sexpr.js";

/** Step numbers, times and durations, as planners print them around a step. */
const DECORATION = /^(step|[\d.]*:|\d+\.?|\[(d:)?[\d.]*(e[+-]?\d+)?\]?|[\d.]*\])$/;
const TIME_STAMP = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?:$/;
const NUMBER = /(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/;

/** A step of a plan with times. A plain action has no duration. */
export interface TimedStep {
  readonly step: string;
  readonly start: number;
  readonly duration?: number;
}

interface WrittenStep {
  readonly at: number;
  readonly step: string;
  readonly start: number | undefined;
  duration?: number;
}

type Warn = (warning: Diagnostic) => void;

function readSteps(source: Source, warn: Warn | undefined): { steps: WrittenStep[]; report: Report } {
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
  const steps: WrittenStep[] = [];
  const nodes = readSexprs(report);
  let [start, isInBrackets]: [number | undefined, boolean] = [undefined, false];
  for (const [i, node] of nodes.entries()) {
    const words = isList(node) ? node.items.flatMap((item) => (isList(item) ? [] : item.word)) : [];
    const word = wordOf(node) ?? "";
    const stamp = wordOf(nodes[i + 1]) === ":" ? `${word}:` : word;
    if (isList(node) && words.length > 0 && words.length === node.items.length) {
      steps.push({ at: node.at, step: `(${words.join(" ")})`, start });
      [start, isInBrackets] = [undefined, false];
    } else if (TIME_STAMP.test(stamp)) start = Number.parseFloat(word);
    else if (isList(node) || !(DECORATION.test(word) || (isInBrackets && NUMBER.test(word))))
      report.error(node, `expected a step such as "(move a b)", found ${describe(node)}`);
    else if (isInBrackets || word.startsWith("[")) {
      const [last, [number] = []] = [steps.at(-1), NUMBER.exec(word) ?? undefined];
      if (last && number) last.duration ??= Number(number);
      isInBrackets = !word.endsWith("]");
    }
  }
  report.finish();
  if (steps.every((each) => each.start !== undefined)) steps.sort((a, b) => Number(a.start) - Number(b.start));
  return { steps, report };
}

/**
 * Reads the steps of a plan, each as `(action args)`. If every step has a time stamp, they go in that order, as in VAL.
 * Whether they name real actions is for validation to say.
 * @param warn Is told if the text has several plans, as an anytime planner's does. The last one is read.
 */
export function parsePlan(source: Source, warn?: Warn): string[] {
  return readSteps(source, warn).steps.map(({ step }) => step);
}

/** The same for lines such as `0.000: (walk a b) [5.000]`, in the order of their starts. */
export function parseTimedPlan(source: Source, warn?: Warn): TimedStep[] {
  const { steps, report } = readSteps(source, warn);
  const untimed = steps.find(({ start }) => start === undefined);
  if (untimed) report.fatal(untimed, `this task needs a time before each step, as in "0.000: ${untimed.step} [5.000]"`);
  return steps.map(({ step, start = 0, duration }) => ({ step, start, ...(duration !== undefined && { duration }) }));
}

/** With three decimals, or as many as it has. */
export function printTime(time: number): string {
  return Number(time.toFixed(3)) === time ? time.toFixed(3) : printNumber(time);
}

export function printTimedStep({ step, start, duration }: TimedStep): string {
  return `${printTime(start)}: ${step}${duration === undefined ? "" : ` [${printTime(duration)}]`}`;
}
