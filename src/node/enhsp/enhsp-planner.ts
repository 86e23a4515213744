import { validatePlan } from "../../logic/validate.js";
import { parsePlan } from "../../pddl/read-plan.js";
import type { Domain, Problem } from "../../pddl/syntax.js";
import { forAnyTask, type Planner, type PlanRequest, problemOf } from "../../planning/planner.js";
import { ExternalError } from "../../support/errors.js";
import type { PlanResult } from "../../trace/inputs.js";
import { embeddedPlanner } from "../embedded-planner.js";
import { PROCESS_MEMORY } from "../memory-gauge.js";
import { type DriverCommand, locate, notFound } from "../outside/locate.js";
import { callFor, failureOf, PLAN_FILE, runDriver, TASK_FILES } from "../outside/run.js";
import { legible } from "./legible.js";
import { ENHSP, JAVA_OPTIONS, locateEnhsp, NEEDS_JAVA } from "./locate.js";
import { fitsFloats, hasFixedCosts } from "./optimality.js";

/** The first is faster, but prunes actions that a plan may need. */
const SATISFICING = ["sat-hmrph", "sat-hmrp"];
const OPTIMAL = ["opt-hrmax"];
/** How far the embedded planner goes to confirm that there is no plan, or no better one. */
const PROOF_EXPANSIONS = 20_000;
const NOT_PROVED =
  "ENHSP's plan may not be a cheapest one, since its 32-bit estimates are not exact for this task; use the embedded planner";
const OUT_OF_MEMORY = /OutOfMemoryError|Too small (maximum|initial) heap|GC triggered before VM initialization/;
const BROKEN_INSTALL = /jarfile|LinkageError|UnsupportedClassVersion|NoClassDefFound|Error occurred during init/;
/** After failing on a task it goes on to call it unsolvable. */
const EXCEPTION = /^[\w.]+Exception\b.*/m;

function gaveUp(reason: string): PlanResult {
  return { outcome: "gave-up", reason };
}

async function solve(
  [java, ...jar]: DriverCommand,
  domain: Domain,
  problem: Problem,
  request: PlanRequest,
): Promise<PlanResult> {
  if (domain.axioms.length > 0) return gaveUp("ENHSP does not take derived predicates");
  if (request.optimal && !hasFixedCosts(domain, problem))
    return gaveUp("ENHSP finds optimal plans only where each step has a fixed cost of at least 0");
  const call = callFor(legible(domain, problem, request.optimal ?? false), request);
  const megabytes = Math.ceil(request.megabytes ?? PROCESS_MEMORY.megabytes);
  const memory = `-Xmx${megabytes}m`;
  const prove = async (optimal: boolean): Promise<PlanResult> =>
    embeddedPlanner().prepare(
      domain,
      problem,
    )({ ...request, expansions: PROOF_EXPANSIONS, seconds: call.secondsLeft(), optimal });
  let fault = "ENHSP found no plan, which does not prove that there is none";
  for (const search of request.optimal ? OPTIMAL : SATISFICING) {
    const options = ["-o", TASK_FILES.domain, "-f", TASK_FILES.problem, "-planner", search, "-sp", PLAN_FILE];
    const outcome = await runDriver(ENHSP, [java, memory, ...JAVA_OPTIONS, ...jar, ...options], call);
    const { status, plan, output } = outcome;
    if (status === "time") return gaveUp(`the time limit of ${request.seconds} s was reached`);
    if (OUT_OF_MEMORY.test(output)) return gaveUp(`ENHSP reached the memory limit of ${megabytes} MB`);
    if (output.includes("Problem Solved") || plan) {
      const steps = parsePlan({ file: "ENHSP's plan", text: plan ?? "" });
      const validation = validatePlan(domain, problem, steps);
      if (validation.valid) {
        if (!request.optimal || fitsFloats(domain, problem, validation.cost))
          return { outcome: "plan", steps, cost: validation.cost };
        const best = await prove(true);
        return best.outcome === "plan" ? best : gaveUp(NOT_PROVED);
      }
      fault = `ENHSP's plan is not valid: ${validation.reason}`;
    } else if (/unsolvable/i.test(output)) {
      const exception = output.match(EXCEPTION)?.[0];
      if (exception) fault = `ENHSP failed on this task: ${exception}`;
    } else {
      const failure = failureOf(ENHSP, outcome);
      if (typeof status === "string" || BROKEN_INSTALL.test(output)) throw failure;
      // There is sound PDDL that it cannot read, and that is no reason to end an agent's run.
      return gaveUp(failure.message);
    }
  }
  const proof = await prove(false);
  return proof.outcome === "unsolvable" ? proof : gaveUp(fault);
}

/**
 * ENHSP (Scala, Haslum, Thiébaux and Ramírez, 2016), a numeric planner, run as a child process. Its plans are validated,
 * and a task is called unsolvable only if the embedded planner can prove it.
 * @throws ExternalError if it or Java is not installed.
 */
export function enhspPlanner(): Planner {
  const command = locateEnhsp();
  if (!command) throw locate(ENHSP) ? new ExternalError(NEEDS_JAVA) : notFound(ENHSP);
  return forAnyTask({
    name: "enhsp",
    prepare: (domain, setting) => (request) => solve(command, domain, problemOf(domain, setting, request), request),
  });
}
