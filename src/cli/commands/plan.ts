import { embeddedPlanner } from "../../node/embedded-planner.js";
import { printDecomposition } from "../../pddl/decomposition.js";
import { printNumber } from "../../pddl/expressions.js";
import { isNumeric } from "../../pddl/numeric.js";
import { printTimedStep } from "../../pddl/read-plan.js";
import { isTemporal } from "../../pddl/snaps.js";
import { type Planner, refusalBy, timeRefusalBy } from "../../planning/planner.js";
import { InputError } from "../../support/errors.js";
import type { PlanReport } from "../reports/formats.js";
import { planReport } from "../reports/pddl.js";
import { printMetric, tellLuck, tellUntested } from "../reports/plan-lines.js";
import { printReport } from "../reports/report.js";
import { taskFiles } from "../task-files.js";

const PLANNERS = {
  embedded: async (): Promise<Planner> => embeddedPlanner(),
  "fast-downward": async (): Promise<Planner> =>
    (await import("../../node/fast-downward/fast-downward-planner.js")).fastDownwardPlanner(),
  enhsp: async (): Promise<Planner> => (await import("../../node/enhsp/enhsp-planner.js")).enhspPlanner(),
};

interface PlanFlags {
  readonly optimal?: boolean;
  readonly planner: keyof typeof PLANNERS;
  readonly timeLimit?: number;
  readonly memoryLimit?: number;
  readonly memory?: string;
  readonly json?: boolean;
}

function* linesOf(report: PlanReport): Generator<string> {
  const { outcome, hasChance, schedule, decomposition, cost, makespan, metric, lucky, untested } = report;
  const steps = schedule?.map(printTimedStep) ?? report.steps ?? [];
  if (outcome === "unsolvable") yield "; unsolvable: no plan exists";
  if (outcome !== "plan") return;
  if (hasChance) yield "; Some steps have more than one outcome. This is the plan for as long as each goes well.";
  if (lucky) yield tellLuck(lucky);
  if (untested) yield tellUntested(untested);
  const marks = new Map(untested?.map(({ step, reasons }) => [step - 1, ` ; untested: ${reasons.join("; ")}`]));
  if (decomposition) yield printDecomposition(decomposition);
  else if (steps.length > 0) yield steps.map((step, i) => step + (marks.get(i) ?? "")).join("\n");
  if (makespan !== undefined) yield `; makespan = ${printNumber(makespan)}`;
  if (cost !== makespan) yield `; cost = ${printNumber(cost ?? 0)}`;
  if (metric !== undefined) yield `; metric = ${printMetric(metric)}`;
}

export async function plan(domainFile: string, problemFile: string | undefined, options: PlanFlags): Promise<void> {
  const files = taskFiles(domainFile, problemFile);
  const report = await planReport(
    files.domain,
    files.problem,
    (domain, problem) => {
      // Installing it would not help, so this comes before looking for it.
      if (options.planner !== "embedded" && isTemporal(domain, problem))
        throw new InputError(timeRefusalBy(options.planner));
      if (options.planner !== "embedded" && problem.network)
        throw new InputError(`${options.planner} cannot plan for HDDL's tasks; use the embedded planner`);
      if (options.planner === "fast-downward" && isNumeric(domain, problem))
        throw new InputError(refusalBy("Fast Downward"));
      return PLANNERS[options.planner]();
    },
    { seconds: options.timeLimit, megabytes: options.memoryLimit, optimal: options.optimal },
    options.memory === undefined ? undefined : (await import("../recall.js")).recallFrom(options.memory),
  );
  printReport(report, [...linesOf(report)], options.json);
}
