import { expect, test } from "vitest";
import { constrainedWorlds, watchedRepair } from "../../scripts/constrained-worlds.mjs";
import * as api from "../../src/index.js";
import { folderWith, midca, runAgent, runTexts } from "../helpers.js";
import { repairTexts } from "../repair/helpers.js";
import { LAB, labProblem, recklessProbe, UNBURST } from "./worlds.js";

const BRIEF = { actions: 300 };

const stepsIn = ({ of }) => of("world").flatMap(({ step }) => step ?? []);
const burstsIn = ({ of }) =>
  of("world").filter(({ observed }) => observed?.added.some((fact) => fact.startsWith("(burst"))).length;

test("a breach that it could not foresee is in the trace and the report, and is not repeated", async () => {
  const [careful, careless] = [
    await repairTexts(undefined, LAB, [labProblem()], BRIEF),
    await repairTexts(undefined, LAB, [labProblem("")], BRIEF),
  ];
  expect([burstsIn(careful), burstsIn(careless) > 5]).toEqual([1, true]);
  const [breach] = careful.of("breach");
  expect(careful.breaches).toEqual([
    { step: breach.step, constraint: expect.stringMatching(/^\(not \(burst .\)\)$/), event: breach.id },
  ]);
});

test("with a true draft it makes no breach, meets the goal, and says what it has left in doubt", async () => {
  const run = await repairTexts(LAB, LAB, [labProblem()], BRIEF);
  expect([burstsIn(run), run.problems[0].solved]).toEqual([0, true]);
  expect(run.withheld).toContainEqual(
    expect.stringMatching(
      /^\(heat .\) was not tried to test the effect .*burst.* since it might make \(not \(burst .\)\) false/,
    ),
  );
});

test("in generated worlds, no breach is made that the evidence could foresee", async () => {
  const totals = { careful: 0, careless: 0 };
  for (const [i, world] of [...constrainedWorlds(api, 0, 3)].entries()) {
    totals.careful += (await watchedRepair(api, world, { isCareful: true, isBlank: i % 2 === 0 })).foreseeable;
    if (i === 0) totals.careless = (await watchedRepair(api, world, { isCareful: false, isBlank: true })).foreseeable;
  }
  expect([totals.careful, totals.careless > 0]).toEqual([0, true]);
});

test("a plan for a goal keeps to the rivals of the model too", async () => {
  const world = `(define (domain d) (:predicates (done ?x) (wet ?x))
    (:action pour :parameters (?a ?b) :effect (and (done ?a) (done ?b) (wet ?a) (wet ?b))))`;
  const draft = world.replace(" (wet ?a) (wet ?b)", "").replace(":effect", ":precondition (and) :effect");
  const problems = [
    "(define (problem p) (:domain d) (:objects x) (:goal (done x)))",
    "(define (problem p) (:domain d) (:objects x y) (:goal (done y)) (:constraints (always (not (wet y)))))",
  ];
  const { of } = await runTexts(draft, world, problems);
  expect([of("breach"), of("withheld").length > 0]).toEqual([[], true]);
});

test("a constraint follows its predicate into the world's words", async () => {
  const draft = LAB.replace("(:action seal", `${UNBURST} (:action seal`)
    .replaceAll("sealed", "is-sealed")
    .replace("(not (burst ?f))))", "(imply (hot ?f) (not (is-sealed ?f)))))");
  const run = await repairTexts(draft, LAB, [labProblem("")], BRIEF);
  expect(run.model).toMatch(/\(always \(forall \(\?f\) \(imply \(hot \?f\) \(not \(sealed/);
  expect(burstsIn(run)).toBe(0);
});

test("a step that may never be tried is not, and the report says what that leaves open", async () => {
  const run = await repairTexts(undefined, LAB, [labProblem("")], { ...BRIEF, never: ["(wash ?f)", "(SEAL c)"] });
  expect(stepsIn(run).filter((step) => /wash|\(seal c/.test(step))).toEqual([]);
  expect(stepsIn(run)).toContain("(seal a)");
  expect(run.withheld).toContainEqual(
    expect.stringMatching(/^\(wash .\) was not tried to see what wash does, since such steps may never be tried/),
  );
});

test("a slip in a forbidden step is an error, before any step is taken", () => {
  const cwd = folderWith({ "lab.pddl": LAB, "p.pddl": labProblem("") });
  const { status, stderr } = midca(
    ["repair", "--world", "lab.pddl", "p.pddl", "--never", "(cool ?f)", "--never", "(wosh ?f)"],
    { cwd },
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining('there is no action "wosh"; did you mean "wash"?')]);
});

test.each(["metacognitive", "standard", "random"])("a %s agent keeps to the limits in domain.yaml", async (kind) => {
  const yaml = "always: ['(forall (?f) (not (burst ?f)))']\nnever: [(wash ?f)]\ndefaults: { maxCycles: 200 }";
  const run = await runAgent(
    folderWith({ "agent.pddl": LAB, "problems/p.pddl": labProblem(""), "domain.yaml": yaml }),
    [],
    { kind },
  );
  expect([burstsIn(run), stepsIn(run).some((step) => step.startsWith("(wash")), run.results[0].achieved]).toEqual([
    0,
    false,
    2,
  ]);
});

test("a constraint that is broken for one object still holds for the others", async () => {
  const run = await runTexts(LAB, LAB, [labProblem().replace("(sealed a)", "(sealed a) (burst c)")]);
  expect([burstsIn(run), run.results[0].achieved]).toEqual([0, 2]);
});

test("Act withholds a step that breaks a constraint, whoever asked for it", async () => {
  const run = await recklessProbe();
  expect([burstsIn(run), run.of("withheld")[0].step]).toEqual([0, "(heat a)"]);
});

test("a run with limits can be executed again from its trace", async () => {
  const folder = folderWith({ "agent.pddl": LAB, "problems/p.pddl": labProblem() });
  expect(
    midca(["repair", folder, "--never", "(wash a)", "--actions", "100", "--trace", "t.jsonl"], { cwd: folder }).status,
  ).toBe(0);
  const { status, stderr } = midca(
    ["trace", "fork", "t.jsonl", "--domain", folder, "--at", "300", "--seed", "2", "--out", "f.jsonl"],
    { cwd: folder },
  );
  expect([status, stderr]).toEqual([0, expect.not.stringContaining("cannot")]);
});
