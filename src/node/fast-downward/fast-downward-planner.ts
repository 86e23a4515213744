import { validatePlan } from "../../logic/validate.js";
import { parsePlan } from "../../pddl/read-plan.js";
import type { Domain, Problem } from "../../pddl/syntax.js";
import {
  forAnyTask,
  needsNumbers,
  type Planner,
  type PlanRequest,
  problemOf,
  refusalBy,
} from "../../planning/planner.js";
import { ExternalError, InputError } from "../../support/errors.js";
import type { PlanResult } from "../../trace/inputs.js";
import { PROCESS_MEMORY } from "../memory-gauge.js";
import { notFound } from "../outside/locate.js";
import { portable } from "../outside/portable.js";
import { callFor, type DriverOutcome, failureOf, runDriver, TASK_FILES } from "../outside/run.js";
import { MEGABYTE } from "../sizes.js";
import { systemLimit } from "../system-limits.js";
import { FAST_DOWNWARD, locateFastDownward } from "./locate.js";
import { COST_BOUND, estimatesFit, hasCutCost, withWholeCosts } from "./whole-costs.js";

/** A portfolio shares out a time limit, so it must be given one. */
const PORTFOLIO_SECONDS = 1800;

// The driver's exit statuses.
const PLAN_FOUND = [0, 1, 2, 3];
const UNSOLVABLE = [10, 11];
const INCOMPLETE = 12;
const NONE_WITHIN_BOUND = 13;
const OUT_OF_MEMORY = [20, 22, 24];
const OUT_OF_TIME = [21, 23];
const UNSUPPORTED = 34;

/** Short of memory, its translator often dies before it can say so. With less than this it may not even start. */
const LEAST_MEGABYTES = 40;
const STARVED = /MemoryError|bad_alloc|failed to map segment|Cannot allocate memory/;

function gaveUp(reason: string): PlanResult {
  return { outcome: "gave-up", reason };
}

/** The driver fails on a limit above the system's own. */
function megabytesFor(request: PlanRequest): number {
  return Math.min(
    Math.ceil(request.megabytes ?? PROCESS_MEMORY.megabytes),
    Math.floor(systemLimit("address space") / MEGABYTE),
  );
}

export interface FastDownwardOptions {
  /** `lama-first` by default. `stone-soup` is the 2023 portfolio, stopped at its first plan. */
  readonly search?: "lama-first" | "stone-soup";
}

/** Options of the driver, which go before the files, and of the search, which go after. */
type Configuration = [before: string[], after: string[]];

/** The fallback is tried if the first cannot take the task. */
function configurationsFor(
  { search }: FastDownwardOptions,
  request: PlanRequest,
  takesHeuristic: boolean = true,
): [first: Configuration, fallback?: Configuration] {
  // The driver can limit memory only on Linux.
  const memory = process.platform === "linux" ? ["--overall-memory-limit", `${megabytesFor(request)}M`] : [];
  const astar = (heuristic: string): Configuration => [
    memory,
    ["--search", `astar(${heuristic}(),bound=${COST_BOUND})`],
  ];
  // LM-cut refuses conditional effects and derived predicates.
  if (request.optimal) return takesHeuristic ? [astar("lmcut"), astar("blind")] : [astar("blind")];
  if (search !== "stone-soup") return [[[...memory, "--alias", "lama-first"], []]];
  // The driver sets its hard limit one second above the one given.
  const seconds = Math.min(PORTFOLIO_SECONDS, systemLimit("cpu time") - 1);
  const portfolio = ["--alias", "seq-sat-fdss-2023", "--portfolio-single-plan", "--overall-time-limit", `${seconds}s`];
  return [[[...memory, ...portfolio], []]];
}

function resultOf(outcome: DriverOutcome, domain: Domain, problem: Problem, request: PlanRequest): PlanResult {
  const { status, plan } = outcome;
  if (status === "time") return gaveUp(`the time limit of ${request.seconds} s was reached`);
  const isAmong = (statuses: readonly number[]): boolean => statuses.includes(status as number);
  if (isAmong(PLAN_FOUND) && plan !== undefined) {
    const steps = parsePlan({ file: "Fast Downward's plan", text: plan });
    const validation = validatePlan(domain, problem, steps);
    if (!validation.valid) throw new ExternalError(`Fast Downward's plan is not valid: ${validation.reason}`);
    return { outcome: "plan", steps, cost: validation.cost };
  }
  if (isAmong(UNSOLVABLE)) return { outcome: "unsolvable" };
  if (isAmong([INCOMPLETE, NONE_WITHIN_BOUND]))
    return gaveUp("Fast Downward's search ended with neither a plan nor a proof");
  if (isAmong(OUT_OF_TIME)) return gaveUp("Fast Downward reached its time limit");
  const megabytes = megabytesFor(request);
  if (
    isAmong(OUT_OF_MEMORY) ||
    STARVED.test(outcome.output) ||
    (megabytes < LEAST_MEGABYTES && process.platform === "linux")
  )
    return gaveUp(`Fast Downward reached the memory limit of ${megabytes} MB`);
  throw failureOf(FAST_DOWNWARD, outcome);
}

/**
 * Fast Downward (Helmert, 2006), run as a child process. It takes no numeric fluents.
 * @throws ExternalError if it is not installed.
 */
export function fastDownwardPlanner(options: FastDownwardOptions = {}): Planner {
  const command = locateFastDownward();
  if (!command) throw notFound(FAST_DOWNWARD);
  return forAnyTask({
    name: options.search === "stone-soup" ? "fast-downward (stone soup)" : "fast-downward",
    prepare: (domain, setting) => async (request) => {
      if (needsNumbers(domain, setting, request)) throw new InputError(refusalBy(FAST_DOWNWARD.title));
      const problem = problemOf(domain, setting, request);
      const plain = portable(domain, problem);
      const task = withWholeCosts(plain.domain, plain.problem);
      if (request.optimal && !task.isExact)
        return gaveUp(
          "Fast Downward needs whole costs, with at most one function in each, and these cannot be made so; use the embedded planner",
        );
      const call = callFor(task, request);
      const run = ([before, after]: Configuration): Promise<DriverOutcome> =>
        runDriver(FAST_DOWNWARD, [...command, ...before, TASK_FILES.domain, TASK_FILES.problem, ...after], call);
      const [first, fallback] = configurationsFor(options, request, estimatesFit(domain, problem, task));
      const tried = await run(first);
      const outcome = fallback && tried.status === UNSUPPORTED ? await run(fallback) : tried;
      if (!request.optimal) return resultOf(outcome, domain, problem, request);
      // A search that ignores costs tells whether there is no plan at all, or only none within the bound.
      const isBeyond = outcome.status === NONE_WITHIN_BOUND;
      const last = isBeyond ? await run(configurationsFor({}, { ...request, optimal: false })[0]) : outcome;
      const result = resultOf(last, domain, problem, request);
      return result.outcome === "plan" && (isBeyond || hasCutCost(task, result.steps))
        ? gaveUp(
            "these costs are too large, or have too many digits, for Fast Downward's 32-bit sums; use the embedded planner",
          )
        : result;
    },
  });
}
