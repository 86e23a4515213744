import type { UntestedStep } from "../../confidence/untested-steps.js";
import { unconstrainedTask } from "../../logic/constraints.js";
import type { DecompositionValidation } from "../../logic/hierarchy/validate-decomposition.js";
import type { TimedValidation } from "../../logic/time/validate-timed.js";
import { examinePlan, type Validation, validatePlan } from "../../logic/validate.js";
import { PROCESS_MEMORY } from "../../node/memory-gauge.js";
import { hasChance } from "../../pddl/chance.js";
import { parseDecomposition } from "../../pddl/decomposition.js";
import { isNumericMetric } from "../../pddl/expressions.js";
import { printFormula } from "../../pddl/print.js";
import { type DomainFile, parseDomain } from "../../pddl/read-domain.js";
import { parsePlan, parseTimedPlan } from "../../pddl/read-plan.js";
import { definesProblem, parseProblem } from "../../pddl/read-problem.js";
import { isAction, isTemporal } from "../../pddl/snaps.js";
import type { Domain, Formula, Problem, TaskNetwork } from "../../pddl/syntax.js";
import { planUnderChance } from "../../planning/chance/solve.js";
import { type Planner, type PlanRequest, requestFor, withRunningTotals } from "../../planning/planner.js";
import { type Diagnostic, InputError, LimitError, type Source } from "../../support/errors.js";
import type { CheckReport, Complaint, PlanReport, Priced, ValidateReport } from "./formats.js";
import { complaintOf, reporting } from "./report.js";

/** A text is fetched only when its turn comes, so that a missing file is reported like any other fault. */
export type LazySource = () => Source;

/** What an agent has learned, starting from a model. */
export type Recall = (given: DomainFile) => {
  readonly model: Domain;
  untestedIn(problem: Problem, steps: readonly string[]): UntestedStep[];
};

// Most tasks have neither, and loading them would slow each small plan.
const forTime = (): Promise<typeof import("../../logic/time/validate-timed.js")> =>
  import("../../logic/time/validate-timed.js");
const forHierarchy = (): Promise<typeof import("../../logic/hierarchy/validate-decomposition.js")> =>
  import("../../logic/hierarchy/validate-decomposition.js");

function domainFrom(source: LazySource, complaints: Complaint[]): DomainFile {
  const { text, file } = source();
  const read = parseDomain(text, file);
  complaints.push(...read.warnings.map(complaintOf));
  return read;
}

function problemFrom(source: LazySource, domain: Domain, complaints: Complaint[]): Problem {
  const { text, file } = source();
  const { problem, warnings } = parseProblem(text, domain, file);
  complaints.push(...warnings.map(complaintOf));
  return problem;
}

function pricingOf(
  checked: (Validation | TimedValidation) & { valid: true },
  domain: Domain,
  problem: Problem,
): Priced {
  const priced = { cost: checked.cost, ...(isNumericMetric(problem.metric) && { metric: checked.metric ?? null }) };
  return "makespan" in checked
    ? { ...priced, makespan: checked.makespan }
    : { ...priced, hasChance: hasChance(domain), lucky: checked.lucky };
}

/** @throws InputError if it has one together with time or chance. */
function hasNetwork(domain: Domain, problem: Problem): problem is Problem & { readonly network: TaskNetwork } {
  if (problem.network && (isTemporal(domain, problem) || hasChance(domain)))
    throw new InputError("HDDL's tasks cannot be combined with durative actions, timed literals or chance");
  return problem.network !== undefined;
}

async function examine(
  domain: Domain,
  problem: Problem,
  source: Source,
  complaints: Complaint[],
): Promise<{ steps: string[]; checked: DecompositionValidation | TimedValidation; unmet: readonly Formula[] }> {
  const warn = (warning: Diagnostic): void => void complaints.push(complaintOf(warning));
  if (hasNetwork(domain, problem)) {
    const { validation, ...rest } = (await forHierarchy()).examineDecomposition(
      domain,
      problem,
      parseDecomposition(source),
    );
    return { ...rest, checked: validation };
  }
  if (!isTemporal(domain, problem)) {
    const steps = parsePlan(source, warn);
    const { validation, unmet } = examinePlan(domain, problem, steps);
    return { steps, checked: validation, unmet };
  }
  const plan = parseTimedPlan(source, warn);
  const checked = (await forTime()).validateTimedPlan(domain, problem, plan);
  return { steps: plan.map(({ step }) => step), checked, unmet: checked.valid ? [] : checked.unmet };
}

/** With no problem given, it checks any that the domain's file has. */
export function checkReport(domainText: LazySource, problemText?: LazySource): Promise<CheckReport> {
  return reporting<CheckReport>("midca-check", (found) => {
    const source = domainText();
    const { domain } = domainFrom(() => source, found.warnings);
    found.domain = {
      name: domain.name,
      predicates: domain.predicates.length,
      actions: domain.operators.filter(isAction).length,
      ...(domain.hierarchy && { tasks: domain.hierarchy.tasks.length, methods: domain.hierarchy.methods.length }),
    };
    if (!problemText && !definesProblem(source)) return "ok";
    const { name, objects, init } = problemFrom(problemText ?? (() => source), domain, found.warnings);
    found.problem = { name, objects: objects.length, facts: init.length };
    return "ok";
  });
}

async function decomposed(
  domain: Domain,
  problem: Problem & { readonly network: TaskNetwork },
  { optimal, ...limits }: Omit<PlanRequest, "state" | "goals">,
): Promise<Partial<PlanReport>> {
  if (optimal) throw new InputError("no planner here proves a plan for HDDL's tasks optimal");
  const { planHierarchy } = await import("../../planning/embedded/hierarchy/plan-hierarchy.js");
  const decomposition = await planHierarchy(domain, problem, limits, PROCESS_MEMORY).catch((error: unknown) => {
    throw error instanceof LimitError ? new LimitError(`no plan was found: ${error.message}`) : error;
  });
  if (!decomposition) return { unreachable: [] };
  const { steps, validation } = (await forHierarchy()).examineDecomposition(domain, problem, decomposition);
  if (!validation.valid) throw new Error(`embedded made a plan that is not valid: ${validation.reason}`);
  return { steps, decomposition, ...pricingOf(validation, domain, problem) };
}

export function planReport(
  domainText: LazySource,
  problemText: LazySource,
  plannerFor: (domain: Domain, problem: Problem) => Planner | Promise<Planner>,
  options: Omit<PlanRequest, "state" | "goals">,
  recall?: Recall,
): Promise<PlanReport> {
  return reporting<PlanReport>("midca-plan", async (found) => {
    const given = domainFrom(domainText, found.warnings);
    const memory = recall?.(given);
    const domain = memory?.model ?? given.domain;
    const problem = problemFrom(problemText, domain, found.warnings);
    const task = unconstrainedTask(domain, problem);
    const planner = await plannerFor(task.domain, task.problem);
    if (hasNetwork(domain, problem)) {
      Object.assign(found, await decomposed(domain, problem, options));
      found.untested = found.steps && memory?.untestedIn(problem, found.steps);
      return found.steps ? "plan" : "unsolvable";
    }
    const request = { ...withRunningTotals(requestFor(task.problem), task.domain, task.problem), ...options };
    const result =
      hasChance(domain) && !isTemporal(domain, problem)
        ? await planUnderChance(task.domain, task.problem, planner, request, PROCESS_MEMORY)
        : await planner.prepare(task.domain, task.problem)(request);
    if (result.outcome === "gave-up") throw new LimitError(`no plan was found: ${result.reason}`);
    if (result.outcome === "unsolvable") {
      found.unreachable = (result.unreachable ?? []).map((i) => printFormula(request.goals[i]));
      return "unsolvable";
    }
    const { schedule } = result;
    const validation = schedule
      ? (await forTime()).validateTimedPlan(domain, problem, schedule)
      : validatePlan(domain, problem, result.steps);
    if (!validation.valid) throw new Error(`${planner.name} made a plan that is not valid: ${validation.reason}`);
    Object.assign(found, { steps: result.steps, schedule }, pricingOf(validation, domain, problem));
    found.untested = memory?.untestedIn(problem, result.steps);
    return "plan";
  });
}

export function validateReport(
  domainText: LazySource,
  problemText: LazySource,
  planText: LazySource,
  recall?: Recall,
): Promise<ValidateReport> {
  return reporting<ValidateReport>("midca-validate", async (found) => {
    const given = domainFrom(domainText, found.warnings);
    const memory = recall?.(given);
    const domain = memory?.model ?? given.domain;
    const problem = problemFrom(problemText, domain, found.warnings);
    const { steps, checked, unmet } = await examine(domain, problem, planText(), found.warnings);
    found.length = steps.length;
    if (!isTemporal(domain, problem)) found.hasChance = hasChance(domain);
    if (checked.valid) {
      Object.assign(found, pricingOf(checked, domain, problem));
      found.untested = memory?.untestedIn(problem, steps);
      return "valid";
    }
    found.step = checked.step;
    found.action = checked.step === undefined ? undefined : steps[checked.step - 1];
    if ("time" in checked) found.time = checked.time;
    else found.task = checked.task;
    found.reason = checked.reason;
    found.unmet = unmet.map(printFormula);
    return "invalid";
  });
}
