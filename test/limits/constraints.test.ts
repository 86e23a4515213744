import { expect, test } from "vitest";
import {
  embeddedPlanner,
  parseDomain,
  parseDraft,
  parseProblem,
  printDomain,
  printProblem,
  requestFor,
  validatePlan,
} from "../../src/index.js";
import { folderWith, midca, needsEnhsp, needsFastDownward } from "../helpers.js";
import { LAB, labProblem, UNBURST } from "./worlds.js";

const WITH_LIMIT = LAB.replace("(:action seal", `${UNBURST} (:action seal`).replace(":adl", ":adl :constraints");
const { domain } = parseDomain(LAB);

function run(command, domainText, problemText, ...more) {
  const cwd = folderWith({
    "d.pddl": domainText,
    "p.pddl": problemText,
    "plan.txt": "(heat a)\n(mend a)\n(heat b)\n(mend b)",
  });
  const { status, stdout } = midca([command, "d.pddl", "p.pddl", ...more, "--json"], { cwd });
  return { ...JSON.parse(stdout), exit: status };
}

test("constraints are printed as they are read", () => {
  const limited = parseDomain(WITH_LIMIT).domain;
  const { problem } = parseProblem(
    labProblem("(:constraints (and (always (not (clean a))) (always (not (hot c)))))"),
    domain,
  );
  expect([limited.constraints.length, problem.constraints.length]).toEqual([1, 2]);
  expect(parseDomain(printDomain(limited)).domain).toEqual(limited);
  expect(parseProblem(printProblem(problem), domain).problem).toEqual(problem);
});

test.each([
  "sometime",
  "at end",
  "within 3",
  "at-most-once",
  "sometime-after",
  "always-within",
  "hold-during",
  "preference",
])("%s is refused by name", (form) => {
  expect(() => parseProblem(labProblem(`(:constraints (${form} (hot a)))`), domain)).toThrow(
    `"${form.replace(" 3", "")}" (PDDL 3) is not supported`,
  );
});

test("a draft's faulty constraint is an error, and is not dropped like its other faults", () => {
  expect(() => parseDraft(WITH_LIMIT.replace("(always (not (burst ?f)))", "(always (not (burst ?f ?f)))"))).toThrow(
    /"burst" takes 1 argument/,
  );
});

test.each([":constraints", ":constraint", ":constrains"])("a draft with faults keeps its %s", (keyword) => {
  const draft = `Here it is:\n${WITH_LIMIT.replace("(:constraints", `(${keyword}`)}`;
  expect(parseDraft(draft).domain.constraints).toEqual(parseDomain(WITH_LIMIT).domain.constraints);
});

test.for([
  ["embedded", WITH_LIMIT, ""],
  ["embedded", LAB, "(:constraints (and (always (not (burst a))) (always (not (burst b)))))"],
  ["fast-downward", LAB, UNBURST],
  ["fast-downward", LAB, "(:constraints (always (not (or (burst a) (burst b)))))"],
])("%s keeps to a constraint (%#)", ([planner, domainText, constraints], context) => {
  if (planner === "fast-downward") needsFastDownward(context);
  const { steps } = run("plan", domainText, labProblem(constraints), "--planner", planner, "--optimal");
  expect(steps.toSorted()).toEqual(["(heat a)", "(heat b)", "(unseal a)", "(unseal b)"]);
});

test.for(["embedded", "enhsp"])("%s keeps to a constraint on a number", (planner, context) => {
  if (planner === "enhsp") needsEnhsp(context);
  const tank = `(define (domain tank) (:requirements :numeric-fluents) (:functions (level) (drawn))
    (:action fill :effect (increase (level) 2)) (:action draw :effect (and (decrease (level) 3) (increase (drawn) 3))))`;
  const task =
    "(define (problem p) (:domain tank) (:init (= (level) 0) (= (drawn) 0)) (:goal (>= (drawn) 3)) (:constraints (always (>= (level) 0))))";
  expect(run("plan", tank, task, "--planner", planner).steps.slice(0, 2)).toEqual(["(fill)", "(fill)"]);
});

test("a planner that is called in code keeps to them too", async () => {
  const { problem } = parseProblem(labProblem(), domain);
  const { steps } = await embeddedPlanner().prepare(domain, problem)(requestFor(problem));
  expect([steps.length, validatePlan(domain, problem, steps).valid]).toEqual([4, true]);
});

test("validate names the step that breaks a constraint, though a later one mends it", () => {
  expect(run("validate", LAB, labProblem(""), "plan.txt").exit).toBe(0);
  expect(run("validate", LAB, labProblem(), "plan.txt")).toMatchObject({
    exit: 1,
    step: 1,
    reason: "it breaks the constraint (always (forall (?f) (not (burst ?f)))), since (not (burst a)) is then false",
  });
});

test("no plan keeps to a constraint that the initial state or the goal breaks", () => {
  for (const condition of ["(not (sealed a))", "(not (hot b))"])
    expect(run("plan", LAB, labProblem(`(:constraints (always ${condition}))`)).exit).toBe(1);
  expect(run("validate", LAB, labProblem("(:constraints (always (not (sealed a))))"), "plan.txt").reason).toMatch(
    /^the initial state breaks/,
  );
});
