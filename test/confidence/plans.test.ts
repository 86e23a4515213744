import { expect, test } from "vitest";
import { folderWith, midca, runTexts } from "../helpers.js";

const TRAVEL = `(define (domain d) (:requirements :strips :typing) (:types place)
  (:predicates (at ?p - place) (road ?a ?b - place) (rail ?a ?b - place))
  (:action walk :parameters (?a ?b - place) :precondition (and (at ?a) (road ?a ?b)) :effect (and (not (at ?a)) (at ?b)))
  (:action ride :parameters (?a ?b - place) :precondition (and (at ?a) (rail ?a ?b)) :effect (and (not (at ?a)) (at ?b))))`;
const trip = (more, goal) =>
  `(define (problem p) (:domain d) (:objects a b c d - place) (:init (at a) (road a b) (road b c) (road c d) ${more}) (:goal (at ${goal})))`;

test("with a memory, plan and validate mark the steps that rest on something untested", () => {
  const cwd = folderWith({ "d.pddl": TRAVEL, "walk.pddl": trip("", "d"), "ride.pddl": trip("(rail b d)", "d") });
  midca(["run", "--model", "d.pddl", "--world", "d.pddl", "walk.pddl", "--memory", "m.json"], { cwd });
  const planned = (problem, ...more) =>
    midca(["plan", "d.pddl", problem, "--memory", "m.json", ...more], { cwd }).stdout;
  expect(planned("walk.pddl")).toContain("Every step rests on what has been tested");
  const text = planned("ride.pddl", "--optimal");
  expect(text).toContain("(walk a b)\n(ride b d) ; untested: ride has never been seen to work\n");
  const plan = `${folderWith({ "plan.txt": text })}/plan.txt`;
  const { stdout } = midca(["validate", "d.pddl", "ride.pddl", plan, "--memory", "m.json", "--json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ outcome: "valid", untested: [{ step: 2, action: "(ride b d)" }] });
});

test.each([
  ["prefers a tested way that is a little longer", "c", {}, ["(walk a b)", "(walk b c)"]],
  ["takes an untested way that is far shorter", "d", {}, ["(ride a d)"]],
  ["keeps to the cheapest plan if it is told to", "c", { optimal: true }, ["(ride a c)"]],
])("the agent %s", async (_, goal, settings, steps) => {
  const { of } = await runTexts(TRAVEL, TRAVEL, [trip("", "b"), trip(`(rail a ${goal})`, goal)], { settings });
  expect(of("world").flatMap(({ step }) => step ?? [])).toEqual(["(walk a b)", ...steps]);
});
