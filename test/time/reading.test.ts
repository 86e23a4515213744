import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseDomain, parseDraft, printDomain, printProblem, validateTimedPlan } from "../../src/index.js";
import { parseTimedPlan } from "../../src/pddl/read-plan.js";
import { edit } from "../fixtures.js";
import { folderWith, midca, task } from "../helpers.js";
import { KILN, pots } from "./tasks.js";

const WINDOW = "(at 5 (market)) (at 9.5 (not (market)))";

test("a domain and a problem with time read back as they were printed", () => {
  const first = task(KILN, pots(`${WINDOW} (at 3 (= (wood) 7))`));
  expect(task(printDomain(first.domain), printProblem(first.problem))).toEqual(first);
  expect(printDomain(first.domain)).toContain("(over all (hot))");
  expect(first.problem.timed.map(({ time }) => time)).toEqual([3, 5, 9.5]);
});

test.each([
  ["(at start (decrease (wood) 1))", "(decrease (wood) (* #t 0.1))", /continuous/],
  ["(:durative-action burn", "(:process glow :parameters () :effect (and)) (:durative-action burn", /PDDL\+/],
  ["(over all (hot))", "(hot)", /at start.*over all.*at end/s],
  ["(at end (fired ?p))", "(over all (fired ?p))", /not over all/],
  [":duration (= ?duration 1)", "", /:duration/],
])("with %s as %s, the error has its place and cause", (from, to, cause) => {
  const parse = () => parseDomain(edit(KILN, from, to), "kiln.pddl");
  expect(parse).toThrow(cause);
  expect(parse).toThrow(/kiln\.pddl:\d+:\d+/);
});

test("a draft may leave out times, a duration, and the right keyword", () => {
  const draft = edit(
    edit(KILN, ":duration (= ?duration 1)", ""),
    ":condition (and (at start (raw ?p)) (over all (hot)))",
    ":precondition (and (raw ?p) (over all (hot)))",
  );
  expect(parseDraft(draft).domain.operators).toEqual(parseDomain(KILN).domain.operators);
});

const PLAN = "0: (burn) [10]\n0.001: (fire jug) [6]\n6.002: (sell jug) [1]";

test.each([
  [
    "LPG",
    "; Version LPG-td-1.4\n; MakeSpan 10.00\n\n0.0000:   (BURN) [10.0000]\n0.0010:   (FIRE JUG) [6.0000])\n6.0020:   (SELL JUG) [1.0000]\n",
  ],
  [
    "LPG's screen",
    "Searching ('.' = every 50 search steps):\n solution found: \nPlan computed:\n   Time: (ACTION) [action Duration; action Cost]\n 0.0000: (BURN) [D:10.00; C:1.00]\n 0.0010: (FIRE JUG) [D:6.00; C:1.00]\n 6.0020: (SELL JUG) [D:1.00; C:1.00]\n\nSolution number: 1\n     Plan file:       plan_1.SOL\n",
  ],
  [
    "POPF",
    "Constructing lookup tables: [10%] [100%]\nb (2.000 | 10.000)b (1.000 | 10.000);;;; Solution Found\n; States evaluated: 5\n0.000: (burn)  [10.000]\n0.001: (fire jug)  [6.000]\n6.002: (sell jug)  [1.000]\n",
  ],
  [
    "OPTIC",
    "; Plan found with metric 11.000\n0.000: (burn)  [10.000]\n4.000: (fire jug)  [6.000]\n10.001: (sell jug)  [1.000]\n\n * All goal deadlines now no later than 11.000\n\n; Plan found with metric 10.000\n0.000: (burn)  [10.000]\n0.001: (fire jug)  [6.000]\n6.002: (sell jug)  [1.000]\n",
  ],
  [
    "TFD",
    "0.00000000: (burn ) [10.00000000]\r\n6.00200000: (sell jug) [1.00000000]\r\n0.00100000: (fire jug) [6.00000000]\r\n",
  ],
])("a plan as %s writes it is read", (_, text) => {
  expect(parseTimedPlan({ text }, () => {})).toEqual(parseTimedPlan({ text: PLAN }));
});

const reportOnOperator = (text, init = WINDOW) => {
  const { domain, problem } = task(KILN, pots(init, "(sold jug)"));
  return validateTimedPlan(domain, problem, parseTimedPlan({ text }));
};

test.each([
  ["as it is", PLAN, 10],
  ["with an over all condition that begins with the step", edit(PLAN, "0.001:", "0:"), 10],
  ["with a rounded duration", edit(PLAN, "[1]", "[1.004]"), 10],
])("a plan is valid %s", (_, text, makespan) => {
  expect(reportOnOperator(text)).toMatchObject({ valid: true, makespan });
});

test.each([
  ["0: (burn) [10]\n5: (fire jug) [6]", { step: 2, time: 10 }, /over all condition.*\(hot\)/],
  [edit(PLAN, "6.002", "5"), { step: 3, time: 5 }, /at start condition.*\(fired jug\)/],
  [edit(PLAN, "6.002", "6.001"), { step: 3, time: 6.001 }, /\(fired jug\)/],
  [edit(PLAN, "6.002", "9"), { step: 3, time: 10 }, /at end condition.*\(market\)/],
  [edit(PLAN, "6.002", "8.5"), { step: 3, time: 9.5 }, /same time.*\(market\)/],
  [edit(PLAN, "[6]", "[5]"), { step: 2, time: 0.001 }, /duration is 5, but must be 6/],
  [edit(PLAN, " [6]", ""), { step: 2 }, /no duration/],
  ["0: (burn) [10]\n0: (burn) [10]", { time: 0 }, /interfere/],
  ["0: (burn) [10]", { time: 10 }, /\(sold jug\)/],
])("the fault of %j has its step, time and cause", (text, place, cause) => {
  expect(reportOnOperator(text)).toMatchObject({ valid: false, ...place, reason: expect.stringMatching(cause) });
});

test("plan prints what validate reads, and validate names the time of a fault", () => {
  const cwd = folderWith({ "d.pddl": KILN, "p.pddl": pots(WINDOW), "late.plan": edit(PLAN, "6.002", "9") });
  writeFileSync(join(cwd, "found.plan"), midca(["plan", "d.pddl", "p.pddl"], { cwd }).stdout);
  expect(midca(["validate", "d.pddl", "p.pddl", "found.plan"], { cwd }).stdout).toMatch(
    /^valid: 5 steps, makespan 10\n/,
  );
  expect(midca(["validate", "d.pddl", "p.pddl", "late.plan"], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^invalid at time 10.000: step 3, \(sell jug\): its at end condition/),
  });
});
