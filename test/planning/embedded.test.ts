import { expect, test, vi } from "vitest";
import { embeddedPlanner, requestFor, validatePlan } from "../../src/index.js";
import * as grounder from "../../src/logic/grounding/ground.js";
import { BLOCKS, PIGEONS, pigeons, towers } from "../fixtures.js";
import { folderWith, midca, task } from "../helpers.js";

function solve(domainText, problemText, options = {}, planner = embeddedPlanner()) {
  const { domain, problem } = task(domainText, problemText);
  return planner.prepare(domain, problem)({ ...requestFor(problem), ...options });
}

test("a task is unsolvable only once every state has been seen", async () => {
  expect(await solve(PIGEONS, pigeons(4))).toEqual({ outcome: "unsolvable" });
  expect(await solve(PIGEONS, pigeons(4), { expansions: 10 })).toEqual({
    outcome: "gave-up",
    reason: expect.stringContaining("10 expansions"),
  });
});

test.each([false, true])("time and memory limits end a search (optimal: %s)", async (optimal) => {
  expect((await solve(PIGEONS, pigeons(20), { optimal, seconds: 0.1 })).reason).toContain("time limit");
  expect((await solve(PIGEONS, pigeons(20), { optimal, megabytes: 0.5 })).reason).toContain("memory limit");
});

test("an abort reaches a running search", async () => {
  await expect(solve(PIGEONS, pigeons(20), { signal: AbortSignal.timeout(50) })).rejects.toThrow("timeout");
});

test("no step of a plan can be left out", async () => {
  const text = towers("abcd efgh ij", "jhfdb igeca");
  const { steps } = await solve(BLOCKS, text);
  const { domain, problem } = task(BLOCKS, text);
  expect(validatePlan(domain, problem, steps).valid).toBe(true);
  for (let i = 0; i < steps.length; i++) {
    for (const count of [1, 2]) expect(validatePlan(domain, problem, steps.toSpliced(i, count)).valid).toBe(false);
  }
});

test("problems that share objects and static facts share a grounding", async () => {
  const ground = vi.spyOn(grounder, "ground");
  const planner = embeddedPlanner();
  const { domain } = task(BLOCKS, towers("a", "a"));
  for (const [from, to] of [
    ["abc", "cba"],
    ["a b c", "bca"],
    ["ab c", "acb"],
    ["abcd", "dcba"],
  ]) {
    const { problem } = task(BLOCKS, towers(from, to));
    const { steps } = await planner.prepare(domain, problem)(requestFor(problem));
    expect(validatePlan(domain, problem, steps).valid).toBe(true);
  }
  expect(ground).toHaveBeenCalledTimes(2);
});

const wide = (precondition) => {
  const names = Array.from({ length: 300 }, (_, i) => `o${i}`);
  return folderWith({
    "d.pddl": `(define (domain wide) (:predicates (at ?a) (next ?a ?b))
      (:action leap :parameters (?a ?b ?c ?d ?e) :precondition (and (at ?a) ${precondition}) :effect (at ?e)))`,
    "p.pddl": `(define (problem far) (:domain wide) (:objects ${names.join(" ")})
      (:init (at o0) ${names
        .slice(1)
        .map((name, i) => `(next o${i} ${name})`)
        .join(" ")}) (:goal (at o296)))`,
  });
};

test("grounding joins, and so copes with 300 objects in five parameters", () => {
  const cwd = wide("(next ?d ?e) (next ?b ?c) (next ?c ?d) (next ?a ?b)");
  expect(midca(["plan", "d.pddl", "p.pddl"], { cwd }).stdout).toContain("; cost = 74");
});

test("too many ground actions are refused", () => {
  expect(midca(["plan", "d.pddl", "p.pddl"], { cwd: wide("") })).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("limit of 1,000,000 actions, at action leap"),
  });
});

test("validate names the first step that fails and the condition that is false", () => {
  const cwd = folderWith({
    "d.pddl": BLOCKS,
    "p.pddl": towers("ab", "ba"),
    "bad.txt": "(unstack b a)\n(lift a)",
    "short.txt": "(unstack b a)",
  });
  expect(midca(["validate", "d.pddl", "p.pddl", "bad.txt"], { cwd })).toMatchObject({
    status: 1,
    stdout: "invalid: step 2, (lift a): (free) is false\n",
  });
  expect(midca(["validate", "d.pddl", "p.pddl", "short.txt"], { cwd }).stdout).toBe(
    "invalid: the goal is not met: (on a b) is false\n",
  );
});
