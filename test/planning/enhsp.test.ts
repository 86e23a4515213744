import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { enhspPlanner, requestFor } from "../../src/index.js";
import { fitsFloats } from "../../src/node/enhsp/optimality.js";
import { NODE_HOST } from "../../src/node/host.js";
import { choosePlanner } from "../../src/planning/choose.js";
import { PIGEONS, pigeons } from "../fixtures.js";
import { descendants, folderWith, isRunning, midca, needsEnhsp, ROOT, start, task, until } from "../helpers.js";
import { round, TOO_MUCH, VAN } from "./van.js";

const PLAN = ["plan", "d.pddl", "p.pddl", "--planner", "enhsp"];

function ask(planner, problemText, more = {}) {
  const { domain, problem } = task(VAN, problemText);
  return planner.prepare(domain, problem)({ ...requestFor(problem), ...more });
}

/** Puts a script in Java's place, for the answers that the real ENHSP gives only now and then. */
function standIn(script) {
  const home = folderWith({ "bin/java": `#!/bin/sh\n${script}\n`, "enhsp.jar": "" });
  chmodSync(join(home, "bin/java"), 0o755);
  vi.stubEnv("JAVA_HOME", home);
  vi.stubEnv("MIDCA_ENHSP", home);
  return enhspPlanner();
}

test("it finds the best plan where steps have fixed costs, and otherwise says that it cannot", async (context) => {
  needsEnhsp(context);
  const cwd = folderWith({ "d.pddl": VAN, "p.pddl": round("minimize (used)") });
  expect(midca([...PLAN, "--optimal"], { cwd }).stdout).toBe(
    "(drive a b)\n(drive b d)\n; cost = 2.5\n; metric = 2.5\n",
  );
  const timed = round("minimize (+ (used) (* 4 (total-time)))");
  expect(await ask(enhspPlanner(), timed, { optimal: true })).toMatchObject({ steps: ["(drive a d)"], cost: 8.5 });
  expect(await ask(enhspPlanner(), round("maximize (takings)"), { optimal: true })).toMatchObject({
    outcome: "gave-up",
    reason: expect.stringContaining("fixed cost"),
  });
});

test("it is given a task in forms that it can read", async (context) => {
  needsEnhsp(context);
  const { domain, problem } = task(
    `(define (domain vats) (:predicates (open ?v)) (:functions (level ?v))
      (:action rain :precondition (not (exists (?v) (not (open ?v)))) :effect (forall (?v) (decrease (level ?v) (- (+ 1 1 1)))))
      (:action open :parameters (?v) :precondition (not (open ?v)) :effect (and (open ?v) (scale-up (level ?v) 2))))`,
    `(define (problem p) (:domain vats) (:objects a b) (:init (= (level a) 1) (= (level b) 2))
      (:goal (and (= (level a) 5) (= (level b) 7))))`,
  );
  const result = await enhspPlanner().prepare(domain, problem)({ ...requestFor(problem), seconds: 30 });
  expect(result).toMatchObject({ outcome: "plan", cost: 3 });
});

test("a failure that it calls unsolvable is reported as a failure", async () => {
  const planner = standIn("echo java.lang.RuntimeException: not supported; echo Unsolvable Problem");
  expect((await ask(planner, round())).reason).toContain(
    "failed on this task: java.lang.RuntimeException: not supported",
  );
});

test("a task is unsolvable only if the embedded planner proves it too", async (context) => {
  needsEnhsp(context);
  expect((await ask(enhspPlanner(), round("", TOO_MUCH))).outcome).toBe("unsolvable");
  expect(await ask(standIn("echo Problem unsolvable"), round())).toMatchObject({
    outcome: "gave-up",
    reason: expect.stringContaining("does not prove"),
  });
});

test("a plan that is not valid is not passed on", async () => {
  const planner = standIn("echo '(drive a b)' > sas_plan; echo Problem Solved");
  expect(await ask(planner, round())).toMatchObject({
    outcome: "gave-up",
    reason: expect.stringContaining("not valid"),
  });
});

test("the default planner hands it a numeric task on which it gives up", async (context) => {
  needsEnhsp(context);
  const auto = () => ask(choosePlanner("auto", NODE_HOST), round("", "(>= (takings) 5)"), { expansions: 1 });
  expect((await auto()).steps).toEqual(["(drive a c)", "(sell c)", "(sell c)"]);
  vi.stubEnv("MIDCA_ENHSP", "none");
  expect((await auto()).outcome).toBe("gave-up");
});

test.for([
  ["a time-out", ["--time-limit", "1.5"], () => {}, { status: 3 }],
  ["Ctrl-C", [], (child) => child.kill("SIGINT"), { signal: "SIGINT" }],
])("%s leaves no process and no temporary file", async ([, options, interfere, ending], context) => {
  needsEnhsp(context);
  const [cwd, scratch] = [folderWith({ "d.pddl": PIGEONS, "p.pddl": pigeons(20) }), folderWith()];
  const { child, ended } = start([...PLAN, ...options], { cwd, env: { TMPDIR: scratch } });
  await until(() => descendants(child.pid).some(({ name }) => name.endsWith("java")));
  const started = descendants(child.pid);
  interfere(child);
  expect(await ended).toMatchObject(ending);
  await until(() => !started.some(({ pid }) => isRunning(pid)));
  expect(readdirSync(scratch)).toEqual([]);
});

test("doctor finds it, and where it or Java is missing, plan says how to get it", (context) => {
  needsEnhsp(context);
  expect(midca(["doctor"], { env: { MIDCA_FAST_DOWNWARD: "none" } }).stdout).toMatch(/^ENHSP +found .*enhsp\.jar/m);
  const cwd = folderWith({ "d.pddl": VAN, "p.pddl": round() });
  for (const [env, advice] of [
    [{ MIDCA_ENHSP: "none" }, "midca setup enhsp"],
    [{ PATH: "", JAVA_HOME: "" }, "needs Java 17"],
  ])
    expect(midca(PLAN, { cwd, env })).toMatchObject({ status: 4, stderr: expect.stringContaining(advice) });
});

test("its optimal plan is passed on only where 32-bit floats are exact, or the embedded planner proves one", async (context) => {
  needsEnhsp(context);
  const cwd = join(ROOT, "test/reports/enhsp-optimal-is-not-optimal");
  expect(midca(["plan", "--optimal", "--planner", "enhsp", "domain.pddl", "problem.pddl"], { cwd }).stdout).toContain(
    "; cost = 4\n",
  );
});

test.each([
  ["whole numbers", "1", "1000", "1", true],
  ["quarters", "0.25", "1000", "1.5", true],
  ["tenths", "0.1", "1000", "1", false],
  ["a large value", "1", "100000001", "1", false],
  ["a large cost", "1", "1000", "100000001", false],
  ["a free step, which may go on without end", "1", "1000", "0", false],
  ["an amount that changes", "(x)", "1", "1", false],
])("with %s, floats are exact: %s", (_, amount, start, cost, isExact) => {
  const { domain, problem } = task(
    `(define (domain d) (:functions (x) (total-cost)) (:action up :effect (and (increase (x) ${amount}) (increase (total-cost) ${cost}))))`,
    `(define (problem p) (:domain d) (:init (= (x) ${start})) (:goal (> (x) 1002)) (:metric minimize (total-cost)))`,
  );
  expect(fitsFloats(domain, problem, 9 * Number(cost))).toBe(isExact);
});

test("too little memory to start is a limit", async (context) => {
  needsEnhsp(context);
  expect((await ask(enhspPlanner(), round(), { megabytes: 1 })).reason).toContain("memory limit of 1 MB");
});
