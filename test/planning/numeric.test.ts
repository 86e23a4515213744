import { expect, test } from "vitest";
import { embeddedPlanner, parseDomain, parseProblem, requestFor, validatePlan } from "../../src/index.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { isBeyond } from "../../src/logic/irreversible.js";
import { startOf } from "../../src/logic/start.js";
import { Universe } from "../../src/logic/universe.js";
import { folderWith, midca, runTexts, task } from "../helpers.js";
import { round, TOO_MUCH, VAN } from "./van.js";

async function best(domainText, problemText) {
  const { domain, problem } = task(domainText, problemText);
  const request = { ...requestFor(problem), optimal: true, expansions: 1000 };
  const result = await embeddedPlanner().prepare(domain, problem)(request);
  return { ...result, ...(result.steps && validatePlan(domain, problem, result.steps)) };
}

const dial = (precondition, effect) => `(define (domain dial) (:predicates (done)) (:functions (x) (zero) (unset))
  (:action turn :precondition ${precondition} :effect (and (done) ${effect})))`;
const setting = (x, rest = "(:goal (done))") =>
  `(define (problem p) (:domain dial) (:init (= (x) ${x}) (= (zero) 0)) ${rest})`;

test.each([
  ["", 1, undefined, 1],
  ["minimize (total-time)", 1, undefined, 1],
  ["minimize (used)", 2.5, 2.5, 2],
  ["maximize (fuel)", 2.5, 7.5, 2],
  ["maximize (takings)", -5, 5, 4],
  ["maximize (total-time)", -4, 4, 4],
  ["minimize (- (used) (* 2 (takings)))", -3, -3, 4],
  ["minimize (+ (* 4 (total-time)) (used) -100)", 8.5, -91.5, 1],
  ["minimize (/ (used) (takings))", 1, 1, 3],
])("the best plan for the metric '%s' costs %d", async (metric, cost, value, length) => {
  const result = await best(VAN, round(metric));
  expect([result.valid, result.cost, result.metric, result.steps.length]).toEqual([true, cost, value, length]);
});

test("a metric that can be improved for ever has no best plan", async () => {
  const result = await best(dial("()", "(increase (x) 1)"), setting(0, "(:goal (done)) (:metric maximize (x))"));
  expect(result).toMatchObject({ outcome: "gave-up", reason: expect.stringContaining("repeated for ever") });
});

test.each([
  ["(>= (x) 1)", "", 0.9999995, true],
  ["(>= (x) 1)", "", 0.999998, false],
  ["(> (x) 1)", "", 1.0000005, false],
  ["(> (x) 1)", "", 1.000002, true],
  ["(= (+ (x) 0.2) 0.3)", "", 0.1, true],
  ["(>= (unset) 0)", "", 0, false],
  ["(not (< (unset) 0))", "", 0, false],
  ["(>= (/ (x) (zero)) 0)", "", 1, false],
  ["()", "(increase (unset) 1)", 0, false],
  ["()", "(assign (unset) 1)", 0, true],
  ["()", "(assign (x) (/ 1 (x)))", 0, false],
  ["()", "(scale-down (x) (zero))", 1, false],
  ["()", "(when (> (x) 0) (assign (x) (/ 1 (x))))", 0, true],
])("with %s %s and x = %d, the step applies: %s", async (precondition, effect, x, applies) => {
  const texts = [dial(precondition, effect), setting(x)];
  const { domain, problem } = task(...texts);
  expect(validatePlan(domain, problem, ["(turn)"]).valid).toBe(applies);
  expect((await best(...texts)).outcome).toBe(applies ? "plan" : "unsolvable");
});

test("plan and validate print the metric, and validate gives the values behind a false comparison", () => {
  const cwd = folderWith({
    "d.pddl": VAN,
    "p.pddl": round("maximize (fuel)"),
    "tips.pddl": round("maximize (tips)"),
    "much.pddl": round("", TOO_MUCH),
    "good.txt": "(drive a b) (drive b d)",
    "bad.txt": "(drive a b) (drive b c)",
  });
  const run = (command, ...args) => midca([command, "d.pddl", ...args], { cwd });
  expect(run("plan", "p.pddl", "--optimal").stdout).toBe("(drive a b)\n(drive b d)\n; cost = 2.5\n; metric = 7.5\n");
  expect(run("plan", "tips.pddl").stdout).toContain("; metric = undefined");
  expect(run("plan", "much.pddl").status).toBe(1);
  expect(run("validate", "p.pddl", "good.txt").stdout).toBe("valid: 2 steps, cost 2.5, metric 7.5\n");
  expect(run("validate", "p.pddl", "bad.txt").stdout).toMatch(/step 2.*\(fuel\) is 9, \(miles b c\) has no value/);
  expect(run("check", "tips.pddl").stderr).toContain('tips.pddl:2:3: warning: "tips" is used, but :init gives it no');
  expect(run("plan", "p.pddl", "--planner", "fast-downward")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("does not support numeric fluents"),
  });
});

test.each([
  ["(> (orders ?t) 0)", "(> (order ?t) 0)", '9:36: unknown function "order"; did you mean "orders"?'],
  ["(> (orders ?t) 0)", "(orders ?t)", '9:32: "orders" is a function; a condition compares it'],
  ["(> (orders ?t) 0)", "(!= (orders ?t) 0)", '9:32: PDDL has no "!="'],
  ["(> (orders ?t) 0)", "(> (at ?t) 0)", '9:35: "at" is a predicate'],
  ["(decrease (orders ?t) 1)", "(= (orders ?t) 1)", 'an effect sets a value with "assign"'],
  ["2.5", "2,5", '10:63: expected a number or a function, found "2,5"'],
  [":action sell", ":process sell", "8:3: processes (PDDL+) are not"],
  ["(= (fuel) 10)", "(fuel 10)", '2:17: a value in :init is written "(= (FUNCTION ARGS) NUMBER)"'],
  ["(= (fuel) 10)", "(> (fuel) 10)", "2:17: a value in :init is written"],
  ["(= (used) 0)", "(= (fuel) 3)", "2:31: (fuel) already has the value 10"],
])("%s written as %s is an error at its place", (right, wrong, message) => {
  expect(() => task(VAN.replace(right, wrong), round().replace(right, wrong))).toThrow(message);
});

test("a function draws a warning only if it is used and can never have a value", () => {
  const warnings = (effect) => parseProblem(setting(0), parseDomain(dial("()", effect)).domain).warnings.length;
  expect(["(increase (x) 1)", "(assign (unset) 1)", "(increase (unset) 1)"].map(warnings)).toEqual([0, 0, 1]);
});

test("a comparison puts a goal beyond reach only if nothing changes its value", () => {
  const verdicts = ["(x)", "(zero)"].map((fluent) => {
    const text = dial(`(> ${fluent} 0)`, "").replace("(:action", "(:action wind :effect (increase (x) 1)) (:action");
    const { domain, problem } = task(text, setting(0));
    const dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
    return isBeyond(domain, problem.goal, () => dynamics.scene(startOf(problem, domain)));
  });
  expect(verdicts).toEqual([false, true]);
});

test("a user's planner is handed a numeric task", async () => {
  let calls = 0;
  const prepare = (domain, problem) => {
    calls++;
    return embeddedPlanner().prepare(domain, problem);
  };
  const { results } = await runTexts(VAN, VAN, [round()], { planner: { name: "mine", prepare } });
  expect([calls > 0, results[0].stopped]).toEqual([true, "achieved"]);
});
