import { readSource } from "../../node/read-file.js";
import { printNumber } from "../../pddl/expressions.js";
import { printTime } from "../../pddl/read-plan.js";
import { InputError } from "../../support/errors.js";
import type { ValidateReport } from "../reports/formats.js";
import { validateReport } from "../reports/pddl.js";
import { printMetric, tellLuck, tellUntested } from "../reports/plan-lines.js";
import { printReport, tellComplaint } from "../reports/report.js";
import { taskFiles } from "../task-files.js";

function* linesOf({
  outcome,
  hasChance,
  length,
  cost,
  makespan,
  time,
  metric,
  lucky,
  untested,
  step,
  task,
  action,
  reason,
}: ValidateReport): Generator<string> {
  if (hasChance) yield "; Some steps have more than one outcome. A plan is valid if some of those take it to the goal.";
  if (lucky) yield tellLuck(lucky);
  if (untested) yield tellUntested(untested);
  for (const each of untested ?? []) yield `; step ${each.step}, ${each.action}: ${each.reasons.join("; ")}`;
  if (outcome === "valid")
    yield `valid: ${length} steps${makespan === undefined ? "" : `, makespan ${printNumber(makespan)}`}${cost === makespan ? "" : `, cost ${printNumber(cost ?? 0)}`}${metric === undefined ? "" : `, metric ${printMetric(metric)}`}`;
  if (outcome !== "invalid") return;
  const isBreach = reason?.includes("the constraint ");
  const place =
    step !== undefined ? `step ${step}, ${action}: ` : isBreach || task !== undefined ? "" : "the goal is not met: ";
  yield `invalid${time === undefined ? "" : ` at time ${printTime(time)}`}: ${place}${reason}`;
}

/** With two files, the first has both the domain and the problem. */
export async function validate(
  domainFile: string,
  secondFile: string | undefined,
  thirdFile: string | undefined,
  { json, memory, fromStart }: { readonly json?: boolean; readonly memory?: string; readonly fromStart?: boolean },
): Promise<void> {
  if (secondFile === undefined)
    throw new InputError("there is nothing to check: give a problem and a plan, or --log FILE");
  if (fromStart) throw new InputError("--from-start goes with --log");
  const [problemFile, planFile] = thirdFile === undefined ? [undefined, secondFile] : [secondFile, thirdFile];
  const { domain, problem } = taskFiles(domainFile, problemFile, "both a problem and a plan");
  const recall = memory === undefined ? undefined : (await import("../recall.js")).recallFrom(memory);
  const report = await validateReport(domain, problem, () => readSource(planFile), recall);
  const aboutPlan = json ? [] : report.warnings.filter(({ file }) => file === planFile);
  for (const warning of aboutPlan) console.error(tellComplaint(warning, "warning"));
  printReport(report, [...linesOf(report)], json);
}
