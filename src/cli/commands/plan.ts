import { loadDomainFile, loadProblemFile } from "../../pddl/load.js";
import { embeddedPlanner } from "../../planning/embedded/embedded-planner.js";
import { requestFor } from "../../planning/planner.js";
import { LimitError } from "../../support/errors.js";

interface Options {
  readonly optimal?: boolean;
  readonly planner: "embedded" | "fast-downward";
  readonly timeLimit?: number;
  readonly memoryLimit?: number;
}

export async function plan(domainFile: string, problemFile: string, options: Options): Promise<void> {
  const { domain } = loadDomainFile(domainFile);
  const { problem } = loadProblemFile(problemFile, domain);
  const planner =
    options.planner === "embedded"
      ? embeddedPlanner()
      : (await import("../../planning/choose.js")).choosePlanner(options.planner);
  const limits = { seconds: options.timeLimit, megabytes: options.memoryLimit };
  const result = await planner.prepare(
    domain,
    problem,
  )({ ...requestFor(problem), ...limits, optimal: options.optimal });
  if (result.outcome === "gave-up") throw new LimitError(`no plan was found: ${result.reason}`);
  if (result.outcome === "plan") console.log([...result.steps, `; cost = ${result.cost}`].join("\n"));
  else {
    console.log("; unsolvable: no plan exists");
    process.exitCode = 1;
  }
}
