import { validatePlan } from "../../logic/validate.js";
import { parsePlan } from "../../pddl/read-plan.js";
import type { Domain, Problem } from "../../pddl/syntax.js";
import { needsNumbers, type Planner, type PlanRequest, problemOf, refusalBy } from "../../planning/planner.js";
import { ExternalError, InputError } from "../../support/errors.js";
import type { PlanResult } from "../../trace/inputs.js";
import { PROCESS_MEMORY } from "../memory-gauge.js";
import { notFound } from "../outside/locate.js";
import { portable } from "../outside/portable.js";
import { callFor, type DriverOutcome, failureOf, runDriver, TASK_FILES } from "../outside/run.js";
import { MEGABYTE } from "../sizes.js";
import { systemLimit } from "../system-limits.js";
import { FAST_DOWNWARD, locateFastDownward } from "./locate.js";
import { withWholeCosts } from "./whole-costs.js";

/** A portfolio shares out a time limit, so it must be given one. */
const PORTFOLIO_SECONDS = 1800;

// The driver's exit statuses.
const PLAN_FOUND = [0, 1, 2, 3];
const UNSOLVABLE = [10, 11];
const INCOMPLETE = [12, 13];
const OUT_OF_TIME_OR_MEMORY = [20, 21, 22, 23, 24];
const UNSUPPORTED = 34;

export interface FastDownwardOptions {
  /** `lama-first` by default. `stone-soup` is the 2023 portfolio, stopped at its first plan. */
  readonly search?: "lama-first" | "stone-soup";
}

/** Options of the driver, which go before the files, and of the search, which go after. */
type Configuration = [before: string[], after: string[]];

/** The fallback is tried if the first cannot take the task. The driver fails on a limit above the system's own. */
function configurationsFor(
  { search }: FastDownwardOptions,
  request: PlanRequest,
): [first: Configuration, fallback?: Configuration] {
  const megabytes = Math.min(
    Math.ceil(request.megabytes ?? PROCESS_MEMORY.megabytes),
    Math.floor(systemLimit("address space") / MEGABYTE),
  );
  // The driver can limit memory only on Linux.
  const memory = process.platform === "linux" ? ["--overall-memory-limit", `${megabytes}M`] : [];
  const astar = (heuristic: string): Configuration => [memory, ["--search", `astar(${heuristic}())`]];
  // LM-cut refuses conditional effects and derived predicates.
  if (request.optimal) return [astar("lmcut"), astar("blind")];
  if (search !== "stone-soup") return [[[...memory, "--alias", "lama-first"], []]];
  // The driver sets its hard limit one second above the one given.
  const seconds = Math.min(PORTFOLIO_SECONDS, systemLimit("cpu time") - 1);
  const portfolio = ["--alias", "seq-sat-fdss-2023", "--portfolio-single-plan", "--overall-time-limit", `${seconds}s`];
  return [[[...memory, ...portfolio], []]];
}

function resultOf(outcome: DriverOutcome, domain: Domain, problem: Problem, request: PlanRequest): PlanResult {
  const { status, plan } = outcome;
  if (status === "time") return { outcome: "gave-up", reason: `the time limit of ${request.seconds} s was reached` };
  if (typeof status === "number") {
    if (PLAN_FOUND.includes(status) && plan !== undefined) {
      const steps = parsePlan({ file: "Fast Downward's plan", text: plan });
      const verdict = validatePlan(domain, problem, steps);
      if (!verdict.valid) throw new ExternalError(`Fast Downward's plan is not valid: ${verdict.reason}`);
      return { outcome: "plan", steps, cost: verdict.cost };
    }
    if (UNSOLVABLE.includes(status)) return { outcome: "unsolvable" };
    if (INCOMPLETE.includes(status))
      return { outcome: "gave-up", reason: "Fast Downward's search ended with neither a plan nor a proof" };
    if (OUT_OF_TIME_OR_MEMORY.includes(status))
      return { outcome: "gave-up", reason: "Fast Downward reached its time or memory limit" };
  }
  throw failureOf(FAST_DOWNWARD, outcome);
}

/**
 * Fast Downward (Helmert, 2006), run as a child process. It takes no numeric fluents.
 * @throws ExternalError if it is not installed.
 */
export function fastDownwardPlanner(options: FastDownwardOptions = {}): Planner {
  const command = locateFastDownward();
  if (!command) throw notFound(FAST_DOWNWARD);
  return {
    name: options.search === "stone-soup" ? "fast-downward (stone soup)" : "fast-downward",
    prepare: (domain, setting) => async (request) => {
      if (needsNumbers(domain, setting, request)) throw new InputError(refusalBy(FAST_DOWNWARD.title));
      const problem = problemOf(domain, setting, request);
      const plain = portable(domain, problem);
      const task = withWholeCosts(plain.domain, plain.problem);
      if (request.optimal && !task.isExact)
        return {
          outcome: "gave-up",
          reason:
            "Fast Downward needs whole costs, with at most one function in each, and these cannot be made so; use the embedded planner",
        };
      const call = callFor(task, request);
      const run = ([before, after]: Configuration): Promise<DriverOutcome> =>
        runDriver(FAST_DOWNWARD, [...command, ...before, TASK_FILES.domain, TASK_FILES.problem, ...after], call);
      const [first, fallback] = configurationsFor(options, request);
      const outcome = await run(first);
      return resultOf(
        fallback && outcome.status === UNSUPPORTED ? await run(fallback) : outcome,
        domain,
        problem,
        request,
      );
    },
  };
}
