import { join } from "node:path";
import { expect, test } from "vitest";
import {
  Agent,
  domainFromTexts,
  loadKnowledge,
  parseDomain,
  parseOpenProblem,
  repair,
  Simulator,
  saveKnowledge,
} from "../../src/index.js";
import { folderWith } from "../helpers.js";
import { inMine, mineProblem, mineWorld } from "./worlds.js";

/** Six steps round the mud, and two of rich ore. */
const BEST_TOTAL = 20 - 6;

test("with no goal, it learns what earns reward and what costs it, and forms its goals from that", async () => {
  const { world, events } = await inMine({ episodes: 3 });
  expect(world.total).toBe(BEST_TOTAL);
  const last = events.slice(events.findLastIndex(({ type }) => type === "episode"));
  const grounds = last.find(({ type }) => type === "sign");
  expect(grounds).toMatchObject({ of: "gain", change: "(and (not (ore ?x1)) (rich ?x1))", reward: 10 });
  expect(last.find(({ action }) => action === "insert-goals").causes).toContain(grounds.id);
  expect(events.findLast(({ of }) => of === "cost")).toMatchObject({ change: "(and (at ?x1) (mud ?x1))", reward: -20 });
});

test("a memory keeps what was learned from rewards", async () => {
  const [{ agent }, file] = [await inMine({ episodes: 3 }), join(folderWith(), "memory.json")];
  saveKnowledge(agent.knowledge, file);
  const { world } = await inMine({ episodes: 0, knowledge: loadKnowledge(file, agent.knowledge.given) });
  expect(world.total).toBe(BEST_TOTAL);
});

test("a dead end that an experiment runs into is learned, reported and kept away from", async () => {
  const world = mineWorld({ hasRewards: false });
  const { deadEnds, problems } = await repair({
    world,
    problems: [{ problem: parseOpenProblem(mineProblem("shaft", "(not (ore c2))")) }],
  });
  expect(deadEnds).toEqual(["(always (not (exists (?x1) (and (at ?x1) (shaft ?x1)))))"]);
  expect(problems[0].solved).toBe(true);
  expect(world.falls).toBe(1);
});

test("a dead end that has come again and again is still tested where its objects are unlike those so far", async () => {
  const text = `(define (domain kiln) (:requirements :negative-preconditions) (:predicates (dry ?x) (fired ?x) (sold ?x))
    (:action air :parameters (?x) :precondition (not (dry ?x)) :effect (dry ?x))
    (:action fire :parameters (?x) :precondition (not (fired ?x)) :effect (fired ?x))
    (:action sell :parameters (?x) :precondition (fired ?x) :effect (sold ?x)))`;
  const domain = domainFromTexts({
    "agent.pddl": text,
    "problems/p.pddl": "(define (problem p) (:domain kiln) (:objects a b) (:goal (sold a)))",
  });
  const simulator = new Simulator(parseDomain(text).domain);
  const act = (step) => {
    const reply = simulator.act(step);
    return { ...reply, done: reply.state.tuples("fired").some(([pot]) => !reply.state.has(`(dry ${pot})`)) };
  };
  const world = { reset: (problem) => simulator.reset(problem), wait: () => simulator.wait(), act };
  const agent = new Agent(domain, {
    world,
    planner: "embedded",
    metaPlanner: "embedded",
    settings: { probeBudget: 0 },
  });
  const achieved = [];
  for (let i = 0; i < 6; i++) achieved.push((await agent.run(domain.problems()[0].problem)).achieved);
  expect(achieved).toEqual([0, 0, 0, 1, 1, 1]);
});

test("a dead end is not walked into again for goals that cannot all be met", async () => {
  const text = `(define (domain kiln) (:predicates (fired ?x) (sold ?x) (famous))
    (:action fire :parameters (?x) :effect (fired ?x)) (:action sell :parameters (?x) :precondition (fired ?x) :effect (sold ?x)))`;
  const domain = domainFromTexts({
    "agent.pddl": text,
    "problems/p.pddl": "(define (problem p) (:domain kiln) (:objects a) (:goal (and (sold a) (famous))))",
  });
  const simulator = new Simulator(parseDomain(text).domain);
  const world = {
    reset: (problem) => simulator.reset(problem),
    wait: () => simulator.wait(),
    act: (step) => ({ ...simulator.act(step), done: true }),
  };
  const agent = new Agent(domain, {
    world,
    planner: "embedded",
    metaPlanner: "embedded",
    settings: { probeBudget: 0 },
  });
  const actions = [];
  for (let i = 0; i < 2; i++) actions.push((await agent.run(domain.problems()[0].problem)).actions);
  expect(actions).toEqual([1, 0]);
});
