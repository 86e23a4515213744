import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { ProcessWorld, parseOpenProblem } from "../../src/index.js";
import { examine } from "../../src/node/doctor/examine.js";
import { WorldFindings } from "../../src/node/doctor/findings.js";
import { shellQuote } from "../../src/node/shell.js";
import { folderWith, midca, needsProgram, ROOT } from "../helpers.js";

const PROBLEM = "(define (problem p) (:domain oven) (:init) (:goal (and)))";
const oven = (fault) =>
  ["env", `PYTHONPATH=${join(ROOT, "python")}`, "python3", join(ROOT, "test/time/oven.py"), fault]
    .map(shellQuote)
    .join(" ");

beforeEach((context) => needsProgram(context, "python3"));

test.for([
  ["sound", []],
  ["backwards", [/clock went back/]],
  ["twice", [/\(bake\) has failed, though that has ended already/]],
  ["endless", [/still running after 30/]],
  ["stubborn", [/still running after it was cancelled/]],
])("doctor says what is wrong with a world that is %s", async ([fault, expected]) => {
  const findings = new WorldFindings();
  await examine(
    { world: new ProcessWorld(oven(fault)), findings },
    { problems: [{ problem: parseOpenProblem(PROBLEM) }], timeout: 30 },
  );
  expect([...findings.of("fault"), ...findings.of("advice")].map(({ what }) => what)).toEqual(
    expected.map((each) => expect.stringMatching(each)),
  );
});

test.for([
  [
    "durative",
    "(:durative-action bake :parameters () :duration (= ?duration 5) :condition (at start (not (baked))) :effect (at end (baked)))",
    "(= ?duration 30)",
  ],
  ["plain", "(:action bake :parameters () :precondition (not (baked)) :effect (and))", ":effect (and (baked))"],
])("a %s draft is repaired in a Python world with a clock", ([, action, mended]) => {
  const cwd = folderWith({ "d.pddl": `(define (domain oven) (:predicates (baked)) ${action})`, "p.pddl": PROBLEM });
  const { stdout, stderr } = midca(["repair", "d.pddl", "p.pddl", "--world-command", oven("sound")], { cwd });
  expect(stdout.replace(/\s+/g, " "), stderr).toContain(mended);
});
