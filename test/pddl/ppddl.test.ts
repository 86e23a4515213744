import { join } from "node:path";
import { expect, test } from "vitest";
import { parseDomain, parseProblem, printDomain, printProblem, validatePlan } from "../../src/index.js";
import { folderWith, midca, ROOT, read, runTexts, task } from "../helpers.js";

const report = (name) => ({ cwd: join(ROOT, "test/reports", name) });

test("one file may have both the domain and the problem", () => {
  const here = report("ppddl-one-file");
  for (const files of [["both.pddl"], ["both.pddl", "both.pddl"]]) {
    expect(midca(["check", ...files], here).stdout).toMatch(/^domain well: .*\nproblem thirst: /);
    expect(midca(["plan", ...files], here).stdout).toContain("(pump)\n; cost = 1");
  }
  const both = read(here.cwd, "both.pddl");
  const reversed = both
    .trim()
    .split(/\n(?=\(define)/)
    .reverse()
    .join("\n");
  expect(task(reversed, reversed)).toEqual(task(both, both));
  const { domain } = parseDomain(both);
  expect(() => parseProblem(`${both}(define (problem more))`, domain)).toThrow(/:4:1: .*second problem/);
  expect(midca(["plan", "domain.pddl"], report("ppddl-rewards"))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("domain.pddl has no problem in it"),
  });
});

test("the reward starts at 0, and the goal's reward is added at the end", () => {
  const here = report("ppddl-rewards");
  expect(midca(["check", "domain.pddl", "problem.pddl"], here)).toMatchObject({ status: 0, stderr: "" });
  expect(midca(["plan", "domain.pddl", "problem.pddl", "--optimal"], here).stdout).toContain(
    "(pump)\n; cost = 1\n; metric = 49\n",
  );
  const { domain, problem } = task(read(here.cwd, "domain.pddl"), read(here.cwd, "problem.pddl"));
  expect(task(printDomain(domain), printProblem(problem))).toEqual({ domain, problem });
});

const FORD = `(define (domain ford) (:requirements :mdp :negative-preconditions) (:predicates (over) (wet))
  (:action bridge :precondition (not over) :effect (and over (decrease reward 3)))
  (:action wade :effect (and (decrease (reward) 1) (probabilistic 1/2 over 1/4 (and wet (decrease (reward) LOSS))))))`;
const ford = (rest = "") => `(define (problem p) (:domain ford) (:init) (:goal over) ${rest})`;

test.each([
  [1, "(wade)"],
  [3, "(bridge)"],
])("the best plan has the greatest expected reward, also with no metric (a loss of %d)", (loss, step) => {
  const cwd = folderWith({ "d.pddl": FORD.replace("LOSS", loss), "p.pddl": ford() });
  expect(JSON.parse(midca(["plan", "d.pddl", "p.pddl", "--optimal", "--json"], { cwd }).stdout)).toMatchObject({
    steps: [step],
    warnings: [],
  });
});

test.each([
  ["(:metric maximize (goal-achieved))", FORD],
  ["(:goal-reward 100) (:metric maximize (reward))", FORD.replace(/\(decrease \(?reward\)? \w+\)/g, "")],
])("where nothing is earned on the way, each step costs 1: %s", (metric, text) => {
  const { domain, problem } = task(text.replace("LOSS", 1), ford(metric));
  expect(validatePlan(domain, problem, ["(bridge)"])).toEqual({ valid: true, cost: 1 });
});

test("an agent acts in a world with rewards, and is not surprised by them", async () => {
  const domain = FORD.replace("LOSS", 1);
  const { results, agent } = await runTexts(domain, domain, Array(6).fill(ford("(:goal-reward 9)")));
  expect(results.map(({ stopped }) => stopped)).toEqual(Array(6).fill("achieved"));
  expect(agent.knowledge.repairs).toEqual([]);
});

test("repair keeps a domain's rewards, bare atoms and problem as they were written", () => {
  const world = `${FORD.replace("LOSS", 1)}\n${ford("(:goal-reward 9)")}`;
  const cwd = folderWith({ "world.pddl": world, "draft.pddl": world.replace("(and over (decrease", "(and (decrease") });
  const { status, stderr } = midca(
    ["repair", "draft.pddl", "--world", "world.pddl", "world.pddl", "--save-model", "out.pddl"],
    { cwd },
  );
  expect(status, stderr).toBe(0);
  expect(read(cwd, "out.pddl")).toContain(":precondition (not over)");
  expect(read(cwd, "out.pddl")).toContain("(:goal-reward 9)");
  const { domain, problem } = task(read(cwd, "out.pddl"), read(cwd, "out.pddl"));
  expect(validatePlan(domain, problem, ["(bridge)"])).toEqual({ valid: true, cost: 3, metric: 6 });
});

test("the time limit holds for the search for a policy", () => {
  const flags = ["--optimal", "--time-limit", "0.05"];
  expect(
    midca(["plan", ...flags, "domain.pddl", "problem.pddl"], report("time-limit-ignored-under-chance")),
  ).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("the time limit of 0.05 s"),
  });
});
