import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, midca, ROOT } from "../helpers.js";

const CASES = join(ROOT, "test/confidence/cases");
const inCase = (name, args) => midca(args, { cwd: join(CASES, name) });
const repairOf = (name) =>
  JSON.parse(inCase(name, ["repair", "draft.pddl", "--world", "world.pddl", "p.pddl", "--json"]).stdout);
const literalOf = ({ operators }, text) =>
  operators.flatMap(({ literals }) => literals).find((each) => each.text === text);

test("an effect on one of two parameters that were always one object is ambiguous", () => {
  const report = repairOf("same-object");
  expect(literalOf(report, "(marked ?a)")).toMatchObject({
    status: "ambiguous",
    rivals: ["(marked ?b)"],
    test: "?a and ?b are different objects",
  });
  expect(literalOf(report, "(link ?a ?b)").status).toBe("confirmed");
  expect(report.confidence).toBeLessThan(0.9);
  expect(report.advice).toContain("where ?a and ?b are different objects");
});

test.each([
  ["(or (road ?a ?b) (bridge ?a ?b))", "", "ambiguous"],
  ["(road ?a ?b)", "(bridge x z)", "confirmed"],
])("where the world needs %s and has the bridges [%s], a learned (road ?a ?b) is %s", (need, bridges, status) => {
  const domain = (condition) => `(define (domain d) (:requirements :adl)
    (:predicates (at ?a) (road ?a ?b) (bridge ?a ?b))
    (:action go :parameters (?a ?b) :precondition (and (at ?a) ${condition}) :effect (and (not (at ?a)) (at ?b))))`;
  const cwd = folderWith({
    "draft.pddl": domain(""),
    "world.pddl": domain(need),
    "p.pddl": `(define (problem p) (:domain d) (:objects x y z w)
      (:init (at x) (road x y) (road y z) (road z w) (road w x) ${bridges}) (:goal (at w)))`,
  });
  const { stdout } = midca(["repair", "draft.pddl", "--world", "world.pddl", "p.pddl", "--json"], { cwd });
  const literal = literalOf(JSON.parse(stdout), "(road ?a ?b)");
  expect([literal.status, literal.rivals]).toEqual([status, bridges ? undefined : [need]]);
});

test("a bound that the evidence leaves loose keeps the draft's number, and has its interval", () => {
  const report = repairOf("loose-threshold");
  expect(literalOf(report, "(<= (w ?c) 90)")).toMatchObject({
    status: "ambiguous",
    interval: { quantity: "(w ?c)", worked: 7, refused: 100 },
  });
  expect(report.stopped).toBe("no-experiment");
  const { stderr } = inCase("loose-threshold", ["repair", "draft.pddl", "--world", "world.pddl", "p.pddl"]);
  expect(stderr).toContain("the evidence puts the bound anywhere from 7 to under 100");
});

test("a bound of the agent's own is at the safe end", () => {
  const draft = `(define (domain d) (:requirements :typing :numeric-fluents :negative-preconditions) (:types crate)
    (:predicates (loaded ?c - crate)) (:functions (w ?c - crate))
    (:action load :parameters (?c - crate) :precondition (and (not (loaded ?c)) (<= (w ?c) 500)) :effect (loaded ?c)))`;
  const problem = `(define (problem p) (:domain d) (:objects a b c d e - crate)
    (:init (= (w a) 2) (= (w b) 7) (= (w c) 100) (= (w d) 130) (= (w e) 260)) (:goal (and (loaded a) (loaded b))))`;
  const cwd = folderWith({ "draft.pddl": draft, "p.pddl": problem });
  const world = join(CASES, "loose-threshold/world.pddl");
  expect(midca(["repair", "draft.pddl", "--world", world, "p.pddl"], { cwd }).stdout).toContain("(<= (w ?c) 7)");
});

test("a log with refusals gets the conditions that they call for, and no bound on the values seen", () => {
  const logs = ["6", "9", "15", "17", "18"].map((each) => `log${each}.traj`);
  const { stdout, status } = inCase("needless-bounds", ["learn", "tools.pddl", ...logs, "--json"]);
  const { operators, fit } = JSON.parse(stdout);
  const needs = operators.find(({ name }) => name === "cancel").literals.filter(({ part }) => part === "precondition");
  expect(needs.map(({ text }) => text)).toEqual([
    "(pending ?o)",
    expect.stringMatching(/exists.*owner \?o.*logged-in/),
  ]);
  expect([status, fit.wrong]).toEqual([0, 0]);
});

test("a log of successes alone gets a cautious comparison, marked untested", () => {
  const { stdout, stderr } = inCase("missing-comparison", ["learn", "domain.pddl", "problem.pddl", "run.traj"]);
  expect(stderr).toContain("precondition (>= (height) (ledge)) is untested");
  const model = join(folderWith({ "learned.pddl": stdout }), "learned.pddl");
  const { steps } = JSON.parse(inCase("missing-comparison", ["plan", model, "problem.pddl", "--json"]).stdout);
  expect(steps).toEqual(["(climb)", "(climb)", "(climb)", "(reach)"]);
});
