import { expect, test } from "vitest";
import { parseDomain, printDomain, printProblem, validatePlan } from "../../src/index.js";
import { examineDecomposition } from "../../src/logic/hierarchy/validate-decomposition.js";
import { parseDecomposition } from "../../src/pddl/decomposition.js";
import { edit } from "../fixtures.js";
import { folderWith, midca, task } from "../helpers.js";
import { PLAN, POST, round } from "./tasks.js";

const UNORDERED = ":subtasks (and (x (deliver box c)) (y (deliver tin c)))";

test.each([UNORDERED, ":parameters (?h - house) :tasks (deliver box ?h) :constraints (not (= ?h a))"])(
  "a domain and a problem with %s read back as they were printed",
  (network) => {
    const first = task(POST, round(network));
    expect(task(printDomain(first.domain), printProblem(first.problem))).toEqual(first);
    expect(first.domain.hierarchy.methods[0].subtasks.map(({ predicate }) => predicate).join()).toBe(
      "reach,take,reach,leave",
    );
  },
);

test.each([
  ["(t1 (reach ?from))", "(t1 (raech ?from))", '8:46: unknown task "raech"; did you mean "reach"?'],
  ["(t1 (reach ?from))", "(t1 (reach ?from ?to))", '8:45: "reach" takes 1 argument'],
  ["(t1 (reach ?from))", "(t1 (reach ?where))", '8:52: unknown variable "?where"'],
  ["(t1 (reach ?from))", "(t2 (reach ?from))", '8:42: two subtasks have the label "t2"'],
  ["(< t3 t4)", "(< t3 t5)", '9:46: no subtask has the label "t5"'],
  ["(< t3 t4)", "(> t4 t3)", "9:40: expected an order"],
  ["(< t3 t4)", "(< t3 t1)", "9:20: this ordering has a cycle"],
  [":task (reach ?h)", ":task (walk ?h ?h)", '"walk" is an action'],
  [":task (reach ?h)", "", '10:3: the method "stay" does not say which :task'],
  [":ordered-subtasks", ":ordered-subtask", 'did you mean ":ordered-subtasks"?'],
  [":method via", ":method stay", '11:3: the method "stay" is defined twice'],
  [":task reach", ":task walk", '"walk" is both a task and an action'],
])("%s written as %s is an error at its place", (right, wrong, message) => {
  expect(() => parseDomain(edit(POST, right, wrong))).toThrow(message);
});

function reportOnOperator(text, { domain: domainText = POST, problem: problemText = round() } = {}) {
  const { domain, problem } = task(domainText, problemText);
  return examineDecomposition(domain, problem, parseDecomposition({ file: "p.plan", text })).validation;
}

test.each([
  ["as it is", PLAN],
  ["inside a log, in capitals, with CRLF", `Found (1)\n${PLAN.toUpperCase()}\nTime: 3 s`.replaceAll("\n", "\r\n")],
  ["with its subtasks in another order", edit(PLAN, "fetch 5 0 6 3", "fetch 0 5 6 3")],
  ["with a wrapper", edit(PLAN, "root 4", "root 9\n9 __top -> __top_method 4")],
])("a plan is valid %s", (_, text) => {
  expect(reportOnOperator(text)).toEqual({ valid: true, cost: 4 });
});

test.each([
  ["1 walk a b", "1 walk a c", { step: 2 }, "(road a c) is false"],
  ["fetch 5", "fetc 5", { task: "4" }, 'no such method; did you mean "fetch"?'],
  ["reach a -> stay", "reach a -> fetch", { task: "5" }, "that method does (deliver ?p ?to)"],
  ["5 reach a", "5 reach b", { task: "4" }, "subtask 2 should be (take box b), and is action 0 (take box a)"],
  ["via 8 1\n8 reach a -> stay", "via 1", { task: "7" }, "there should be 2 subtasks, and the plan gives 1"],
  ["via 8 1", "via 5 1", { task: "5" }, "is a subtask twice"],
  ["root 4", "root 4\n9 reach a -> stay", { task: "9" }, "serves none"],
])("%j written as %j is a fault that names its place", (right, wrong, place, reason) => {
  expect(reportOnOperator(edit(PLAN, right, wrong))).toEqual({
    valid: false,
    ...place,
    reason: expect.stringContaining(reason),
  });
});

test("a method's precondition counts just before its first subtask, even one with no steps", () => {
  expect(
    reportOnOperator(PLAN, {
      domain: edit(POST, ":precondition (at ?h)", ":precondition (not (exists (?p - parcel) (has ?p)))"),
    }),
  ).toMatchObject({
    task: "8",
    reason: expect.stringMatching(/by stay: its precondition .* is false after step 1/),
  });
});

test("steps may interleave where tasks are unordered, and nowhere else", () => {
  const both = edit(
    edit(PLAN, "1 walk", "10 take tin a\n1 walk"),
    "root 4",
    "11 leave tin c\nroot 4 12\n12 deliver tin c -> fetch 13 10 14 11\n13 reach a -> stay\n14 reach c -> stay",
  );
  expect(reportOnOperator(both, { problem: round(UNORDERED) }).valid).toBe(true);
  expect(reportOnOperator(both, { problem: round(`${UNORDERED} :ordering (< x y)`) })).toMatchObject({
    task: "root",
    reason: expect.stringContaining("task 4 (deliver box c) must be over before task 12 (deliver tin c) begins"),
  });
});

test.each([
  ["(walk a b)", 'p.plan:1:1: a plan for tasks starts with a line "==>"'],
  [edit(PLAN, "root 4\n", ""), 'p.plan:1:1: this plan has no line "root"'],
  [edit(PLAN, "via 7 2", "via 17 2"), "p.plan:9:18: no line has the id 17"],
  [edit(PLAN, "1 walk a b", "walk a b"), "p.plan:3:1: expected"],
  [edit(PLAN, "1 walk a b", "0 walk a b"), "p.plan:3:1: two lines have the id 0"],
])("a plan that cannot be read is an error at its place", (text, message) => {
  expect(() => reportOnOperator(text)).toThrow(message);
});

test("check, plan and validate take HDDL", () => {
  const cwd = folderWith({ "d.hddl": POST, "p.hddl": round(), "bad.plan": edit(PLAN, "5 reach a", "5 reach b") });
  const run = (command, ...more) => midca([command, "d.hddl", "p.hddl", ...more], { cwd });
  expect(run("check").stdout).toContain("3 actions, 2 tasks, 3 methods, no errors");
  expect(run("plan").stdout).toBe(`${PLAN}\n; cost = 4\n`);
  expect(run("validate", "bad.plan")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^invalid: task 4 \(deliver box c\), by fetch: subtask 2/),
  });
});

test("what would pass over the tasks refuses them", () => {
  const { domain, problem } = task(POST, round());
  expect(() => validatePlan(domain, problem, [])).toThrow("HDDL");
});
