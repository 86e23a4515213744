import { validatePlan } from "../../logic/validate.js";
import { printDomain, printProblem } from "../../pddl/print.js";
import { parsePlan } from "../../pddl/read-plan.js";
import { and, type Domain, type Problem } from "../../pddl/syntax.js";
import type { Planner, PlanRequest } from "../../planning/planner.js";
import { ExternalError } from "../../support/errors.js";
import type { PlanResult } from "../../trace/inputs.js";
import { PROCESS_MEMORY } from "../memory-gauge.js";
import { type DriverCall, type DriverOutcome, runDriver } from "./driver.js";
import { locateFastDownward } from "./locate.js";
import { portable } from "./portable.js";

/** A portfolio shares out a time limit, so it must be given one. */
const PORTFOLIO_SECONDS = 1800;
const UNSOLVABLE = [10, 11];

export interface FastDownwardOptions {
  /** `lama-first` by default. `stone-soup` is the 2023 portfolio, stopped at its first plan. */
  readonly search?: "lama-first" | "stone-soup";
}

function optionsFor({ search }: FastDownwardOptions, request: PlanRequest): DriverCall["options"] {
  // The driver can limit memory only on Linux.
  const memory =
    process.platform === "linux"
      ? ["--overall-memory-limit", `${Math.ceil(request.megabytes ?? PROCESS_MEMORY.megabytes)}M`]
      : [];
  // Its strong admissible heuristics refuse conditional effects and derived predicates.
  if (request.optimal) return [memory, ["--search", "astar(blind())"]];
  if (search !== "stone-soup") return [[...memory, "--alias", "lama-first"], []];
  return [
    [
      ...memory,
      "--alias",
      "seq-sat-fdss-2023",
      "--portfolio-single-plan",
      "--overall-time-limit",
      `${PORTFOLIO_SECONDS}s`,
    ],
    [],
  ];
}

function resultOf(
  { status, plan, output }: DriverOutcome,
  domain: Domain,
  problem: Problem,
  request: PlanRequest,
): PlanResult {
  if (status === "time") return { outcome: "gave-up", reason: `the time limit of ${request.seconds} s was reached` };
  if (typeof status === "number") {
    if (status <= 3 && plan !== undefined) {
      const steps = parsePlan({ file: "Fast Downward's plan", text: plan });
      const verdict = validatePlan(domain, problem, steps);
      if (!verdict.valid) throw new ExternalError(`Fast Downward's plan is not valid: ${verdict.reason}`);
      return { outcome: "plan", steps, cost: verdict.cost };
    }
    if (UNSOLVABLE.includes(status)) return { outcome: "unsolvable" };
    if (status === 12 || status === 13)
      return { outcome: "gave-up", reason: "Fast Downward's search ended with neither a plan nor a proof" };
    if (status >= 20 && status <= 24)
      return { outcome: "gave-up", reason: "Fast Downward reached its time or memory limit" };
  }
  throw new ExternalError(`Fast Downward failed (${status}):\n${output.trim().split("\n").slice(-12).join("\n")}`);
}

/**
 * Fast Downward (Helmert, 2006), run as a child process.
 * @throws ExternalError if it is not installed.
 */
export function fastDownwardPlanner(options: FastDownwardOptions = {}): Planner {
  const command = locateFastDownward();
  if (!command) throw new ExternalError("Fast Downward was not found; install it with: midca setup fast-downward");
  return {
    name: options.search === "stone-soup" ? "fast-downward (stone soup)" : "fast-downward",
    prepare:
      (domain, { objects, values, metric }) =>
      async (request) => {
        const problem = {
          name: "task",
          domain: domain.name,
          objects,
          values,
          metric,
          init: request.state.atoms(),
          goal: and(request.goals),
        };
        const task = portable(domain, problem);
        const call = {
          ...request,
          domain: printDomain(task.domain),
          problem: printProblem(task.problem),
          options: optionsFor(options, request),
        };
        return resultOf(await runDriver(command, call), domain, problem, request);
      },
  };
}
