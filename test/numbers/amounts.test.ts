import { expect, test } from "vitest";
import { Knowledge, parseDomain, parseProblem, Random } from "../../src/index.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { startOf } from "../../src/logic/start.js";
import { Universe } from "../../src/logic/universe.js";
import { printFormula } from "../../src/pddl/print.js";

const pumpFile = (effect) =>
  parseDomain(`(define (domain pumps) (:requirements :adl :numeric-fluents) (:types tank)
    (:predicates (leaky ?t - tank) (joined ?a ?b - tank))
    (:functions (level ?t - tank) (size ?t - tank) (flow) (head ?t - tank))
    (:action pump :parameters (?t - tank) :effect (and ${effect})))`);

/** What is learned from a draft's effect, after so many steps in random states. */
function learned(draft, truth, steps = 12) {
  const [world, random] = [pumpFile(truth).domain, new Random(7, truth)];
  const number = () => (4 + Math.floor(random.float() * 90)) / 2;
  const knowledge = new Knowledge(pumpFile(draft));
  const { evidence } = knowledge;
  for (let i = 0; i < steps; i++) {
    const tanks = [..."abc"].map(
      (t) => `(= (level ${t}) ${number()}) (= (size ${t}) ${number()}) (= (head ${t}) ${number()})`,
    );
    const { problem } = parseProblem(
      `(define (problem p) (:domain pumps) (:objects a b c - tank)
        (:init (leaky a) (joined a b) (joined b c) (joined b a) (= (flow) ${number()}) ${tanks.join(" ")}) (:goal (and)))`,
      world,
    );
    const [universe, before] = [new Universe(world, problem.objects), startOf(problem, world)];
    const dynamics = new Dynamics(world, universe);
    const step = dynamics.applicable(before)[i % 3];
    evidence.add({ step, universe, before, after: dynamics.next(before, step), surprising: false });
  }
  knowledge.preview();
  return printFormula(knowledge.model.operators[0].effect);
}

test.each([
  "(increase (level ?t) 3)",
  "(decrease (level ?t) 0.25)",
  "(assign (level ?t) 0)",
  "(assign (level ?t) -7)",
  "(assign (level ?t) (size ?t))",
  "(increase (level ?t) (flow))",
  "(decrease (level ?t) (* 1.5 (flow)))",
  "(decrease (level ?t) (/ (flow) 3))",
  "(increase (level ?t) (* (head ?t) (flow)))",
  "(increase (level ?t) (* 0.1 (* (head ?t) (flow))))",
  "(increase (level ?t) (/ (flow) (size ?t)))",
  "(increase (level ?t) (- (head ?t) 2))",
  "(increase (level ?t) (+ (* 2 (size ?t)) (* 0.5 (flow))))",
  "(decrease (level ?t) (+ (+ (size ?t) (* 3 (flow))) 4))",
  "(scale-up (level ?t) 1.05)",
  "(scale-down (level ?t) 3)",
  "(when (leaky ?t) (decrease (level ?t) 2))",
  "(forall (?t2 - tank) (increase (level ?t2) 1))",
  "(forall (?t2 - tank) (when (joined ?t ?t2) (increase (level ?t2) (flow))))",
])("%s is learned as it was written", (effect) => {
  expect(learned("", effect)).toBe(`(and ${effect})`);
});

test.each([
  ["(increase (level ?t) (* 2 (flow)))", "(increase (level ?t) (flow))"],
  ["(increase (level ?t) (flow))", "(decrease (level ?t) (flow))"],
  ["(increase (head ?t) 1)", "(increase (level ?t) 1)"],
  ["(increase (level ?t) 1) (increase (flow) 1)", "(increase (level ?t) 1)"],
  ["(when (leaky ?t) (increase (level ?t) 1))", "(increase (level ?t) 1)"],
  [
    "(forall (?u - tank) (when (joined ?t ?u) (increase (level ?u) 1)))",
    "(forall (?u - tank) (when (joined ?t ?u) (increase (level ?u) (head ?u))))",
  ],
  [
    "(increase (level ?t) 3)",
    "(when (not (leaky ?t)) (increase (level ?t) 3)) (when (leaky ?t) (increase (level ?t) 1))",
  ],
  [
    "(increase (level ?t) 5)",
    "(when (<= (+ (level ?t) 5) (size ?t)) (increase (level ?t) 5)) (when (> (+ (level ?t) 5) (size ?t)) (assign (level ?t) (size ?t)))",
  ],
])("%s becomes %s", (draft, truth) => {
  expect(learned(draft, truth)).toBe(`(and ${truth})`);
});

test("a sound update keeps its author's form", () => {
  const written = "(assign (level ?t) (+ (level ?t) (* (flow) 2)))";
  expect(learned(written, "(increase (level ?t) (* 2 (flow)))")).toBe(`(and ${written})`);
});
