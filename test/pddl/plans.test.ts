import { expect, test } from "vitest";
import { parsePlan } from "../../src/pddl/read-plan.js";
import { folderWith, midca } from "../helpers.js";

const OPTIC = `Number of literals: 4
Initial heuristic = 2.000, admissible cost estimate 0.000
b (1.000 | 0.000)(G)
; Plan found with metric 0.002
0.000: (rest)  [0.001]
0.001: (rest)  [0.001]
0.002: (go a b)  [0.001]

 * All goal deadlines now no later than 0.002

Resorting to best-first search
(G)
; Plan found with metric 0.001
0.000: (go a b)  [0.001]
0.001: (rest)  [0.001]

 * All goal deadlines now no later than 0.001

Resorting to best-first search
Running WA* with W = 5.000, not restarting with goal states
b (1.000 | 0.000)
(G)
`;

test.each([
  [
    "FF",
    "ff: parsing domain file\ndomain 'D' defined\n\nff: found legal plan as follows\n\nstep    0: GO A B\n        1: REST\n        2: REACH-GOAL\n     \n\ntime spent:    0.00 seconds instantiating (2 easy)\n",
  ],
  ["Metric-FF", "step    0: GO A B\n        1: REST\nplan cost: 2.000000\n"],
  ["LPG's file", "; Version LPG-td-1.4\n\n0:   (GO A B) [1]\n1:   (REST) [1]\n"],
  [
    "LPG",
    "Plan computed:\n   Time: (ACTION) [action Duration; action Cost]\n 0.0000: (GO A B) [D:1.00; C:1.00]\n 1.0000: (REST) [D:1.00; C:1.00]\n\nSolution number: 1\n",
  ],
  ["ENHSP", "Problem Solved\n\nFound Plan:\n0.0: (go a b)\n1.0: (rest)\n\nPlan-Length:2\nPlanning Time (msec): 9\n"],
  [
    "Fast Downward",
    "[t=0.01s, 10 KB] Solution found!\n[t=0.01s, 10 KB] Actual search time: 0.0s\ngo a b (1)\nrest  (1)\n[t=0.01s, 10 KB] Plan length: 2 step(s).\n",
  ],
  ["Madagascar", "STEP 0.9: go(a,b)\r\nSTEP 0.10: rest()\r\n"],
  ["a temporal planner", "10.5: (rest) [0.001]\n9: (go a b) [0.001]"],
  ["a person", "2. (go a b)\n1: (rest)"],
  [
    "an older ENHSP",
    "Starting Validation\n(Pddl2.1 semantics) Plan is valid:true\nProblem Solved\n0.0: (go a b )\n1.0: (rest )\n\nPlan-Length:2\n",
  ],
  ["ENHSP, where it waits", "Found Plan:\n0: (go a b)\n0: -----waiting---- [5.0]\n5.0: (rest)\n"],
  [
    "Fast Downward, with fractional costs",
    "Solution found!\ngo a b (0.5)\nrest (1e-05)\nPlan length: 2 step(s).\nSolution found.\nRemove intermediate file output.sas\nsearch exit code: 0\n",
  ],
  [
    "an anytime search of Fast Downward",
    "Solution found!\nrest (1)\ngo a b (9)\nPlan cost: 10\nSolution found!\ngo a b (1)\nrest (1)\n",
  ],
  ["OPTIC", OPTIC],
  [
    "TFD",
    "Found new plan:\n0.01: (rest) [1.0]\nSolution with original makespan 1.01 found.\nRescheduled Plan:\n0.01: (go a b) [1.0]\n1.02: (rest) [1.0]\nSearch time: 0 seconds\n",
  ],
  [
    "Madagascar, with its log",
    "Parser: 2 ground actions\nPLAN FOUND: 2 steps\nSTEP 0: go(a,b)\nSTEP 1: rest()\n2 actions in the plan.\n",
  ],
  [
    "unified-planning",
    "status: SOLVED_SATISFICING\nengine: Pyperplan\nplan: SequentialPlan:\n    go(a, b)\n    rest\n",
  ],
  ["unified-planning, with times", "TimeTriggeredPlan:\n    1.5: rest [2.0]\n    1e-05: go(a, b) [1.0]\n"],
  ["a script that lists unified-planning's steps", "go(a, b)\nrest()\n"],
  ["a person who adds a planner's comment", "(go a b)\n(rest)\n; Plan found with metric 2\n"],
])("a plan is read as %s prints it", (_, text) => {
  expect(parsePlan({ file: "plan", text })).toEqual(["(go a b)", "(rest)"]);
  expect(parsePlan({ file: "plan", text: text.replace(/\r?\n/g, "\r\n") })).toEqual(["(go a b)", "(rest)"]);
});

test.each([
  ["FF", "ff: parsing domain file\n ... done.\n\nff: goal can be simplified to TRUE. The empty plan solves it\n\n"],
  ["FF, after a search", "ff: found legal plan as follows\n\nstep \n\ntime spent:    0.00 seconds total time\n"],
  ["ENHSP", "Problem Solved\n\nFound Plan:\n\nPlan-Length:0\n"],
  ["unified-planning", "SequentialPlan:\n"],
])("an empty plan is read as %s prints it", (_, text) => {
  expect(parsePlan({ file: "plan", text })).toEqual([]);
});

test.each([
  ["prose among steps", "0: GO A B\n\nthen (rest)", 3],
  ["a cost that is no number", "Solution found!\ngo a b (1)\nrest (one)\nPlan length: 2 step(s).", 3],
  ["a step without its cost", "Solution found!\ngo a b (1)\nRest Here\nPlan length: 2 step(s).", 3],
  ["a step after a gap", "Solution found!\ngo a b (1)\n\ngo b a\n", 4],
  ["a damaged line between steps", "Solution found!\ngo a b (1)\ngo: b, a\nrest (1)\n", 3],
  ["a step that is cut off", "Found Plan:\n0.0: (go a b)\n1.0: (go b", 3],
  ["words after a step", "Found Plan:\n(go a b)\n(rest) twice\n", 3],
  ["a call that is cut off", "SequentialPlan:\n    go(a, b)\n    go(b, a\n", 3],
  ["a first step with a bullet", "Found Plan:\n* (go a b)\n(rest)\n", 2],
  ["a last step with an odd number", "Found Plan:\n(go a b)\nStep 2) (rest)\n", 3],
  ["a last call with a bullet", "SequentialPlan:\n    go(a, b)\n  - go(b, a)\n", 3],
  ["a step that is not opened", "Found Plan:\n(go a b)\n\ngo b a)\n", 4],
  ["a last step with commas", "Solution found!\ngo a b (1)\ngo b, a\nPlan length: 2 step(s).", 3],
  ["a log with no plan", "ff: goal can be simplified to FALSE. No plan will solve it\n", 1],
])("%s is an error at its line", (_, text, line) => {
  expect(() => parsePlan({ file: "plan", text })).toThrow(new RegExp(`^plan:${line}:`));
});

test("validate with two files names both that it may lack", () => {
  const cwd = folderWith({
    "d.pddl": "(define (domain d))",
    "p.pddl": "(define (problem p) (:domain d) (:goal (and)))",
  });
  expect(midca(["validate", "d.pddl", "p.pddl"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("both a problem and a plan"),
  });
});

test("validate says where it has skipped an earlier plan", () => {
  const cwd = folderWith({
    "both.pddl": `(define (domain d) (:predicates (at ?x)) (:action go :parameters (?x ?y) :effect (at ?y)) (:action rest))
      (define (problem p) (:domain d) (:objects a b) (:goal (at b)))`,
    "plan.txt": OPTIC,
  });
  expect(midca(["validate", "both.pddl", "plan.txt"], { cwd })).toMatchObject({
    status: 0,
    stdout: "valid: 2 steps, cost 2\n",
    stderr: expect.stringMatching(/^plan.txt:\d+:1: warning: .*several plans/),
  });
});
