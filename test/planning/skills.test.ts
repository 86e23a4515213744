import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GROWING, growingProblem } from "../../bench/growing-problems.mjs";
import * as midca from "../../src/index.js";
import { edit } from "../fixtures.js";
import { folderWith, ROOT, read } from "../helpers.js";

const { Agent, domainFromTexts, loadKnowledge, parseProblem, Random, saveKnowledge, validatePlan } = midca;

/** An agent with skills, and a function that has it plan one problem. Every plan is checked against its model. */
function learner(pddl, options = {}) {
  const domain = domainFromTexts({ "agent.pddl": pddl });
  const events = [];
  const listeners = [(event) => events.push(event)];
  const agent = new Agent(domain, { planner: "fast-slow", kind: "standard", listeners, ...options });
  async function plan(text) {
    const { problem } = parseProblem(text, domain.model.domain);
    const from = events.length;
    await agent.begin(problem);
    let result = null;
    while (!result && agent.phase !== "act") result = await agent.step();
    const steps = agent.state.plan?.steps;
    if (steps) expect(validatePlan(domain.model.domain, problem, steps)).toMatchObject({ valid: true });
    const told = (type) => events.slice(from).find((event) => event.type === type);
    return { steps, solver: told("arbitration")?.solver, proposal: told("arbitration")?.proposal, ...told("skills") };
  }
  return { domain, agent, plan };
}

async function trained(name, sizes, options) {
  const own = learner(GROWING[name].pddl, options);
  const random = new Random(name, "skills");
  const rows = [];
  for (const size of sizes) rows.push(await own.plan(growingProblem(name, size, random)));
  return { ...own, rows, next: (size) => growingProblem(name, size, random) };
}

const growing = (count) => Array.from({ length: count }, (_, i) => 3 + i);

test.each(["blocks", "gripper", "logistics", "lift", "visit-all"])(
  "in %s, skills come to plan most problems, validly and about as well as search",
  async (name) => {
    const { rows, plan, next } = await trained(name, growing(28));
    expect(rows.slice(-10).filter(({ solver }) => solver === "skills").length).toBeGreaterThan(6);
    const searcher = learner(GROWING[name].pddl, { planner: "embedded" });
    const lengths = [0, 0];
    for (const text of [next(20), next(20), next(20)])
      for (const [i, each] of [plan, searcher.plan].entries()) lengths[i] += (await each(text)).steps.length;
    expect(lengths[0] / lengths[1]).toBeLessThan(1.3);
  },
);

test("a chain that was learned on a short walk serves for a long one", async () => {
  const { plan } = learner(GROWING["visit-all"].pddl);
  const corridor = (length) => {
    const cells = Array.from({ length }, (_, i) => `c${i}`);
    const roads = cells.slice(1).map((cell, i) => `(road c${i} ${cell}) (road ${cell} c${i})`);
    return `(define (problem p) (:domain visit-all) (:objects ${cells.join(" ")} - cell) (:init (at c0) ${roads.join(" ")}) (:goal (visited ${cells.at(-1)})))`;
  };
  expect((await plan(corridor(5))).learned).toContain("for (at ?x1), where (road ?x2 ?x1): first achieve (at ?x2)");
  await plan(corridor(6));
  expect(await plan(corridor(200))).toMatchObject({ solver: "skills", steps: { length: 199 } });
});

test("the arbiter checks skills against search once the goals have doubled", async () => {
  const { rows } = await trained("ferry", [5, 5, 6, 6, 7, 40, 41]);
  expect(rows.slice(-3).map(({ solver, proposal }) => [solver, proposal])).toEqual([
    ["skills", "a plan by skills"],
    ["embedded", "a plan by skills"],
    ["skills", "a plan by skills"],
  ]);
});

test("skills whose plans are far longer than search's are not played, and are dropped", async () => {
  const lamps = `(define (domain lamps) (:requirements :adl) (:predicates (lit ?x) (wired) (fused ?x))
    (:action light :parameters (?x) :precondition (fused ?x) :effect (lit ?x))
    (:action flood :parameters () :precondition (wired) :effect (forall (?x) (lit ?x)))
    (:action wire :parameters () :effect (wired)))`;
  const problem = (count) => {
    const names = Array.from({ length: count }, (_, i) => `l${i}`);
    const all = (word) => names.map((each) => `(${word} ${each})`).join(" ");
    return `(define (problem p) (:domain lamps) (:objects ${names.join(" ")}) (:init ${all("fused")}) (:goal (and ${all("lit")})))`;
  };
  const shortest = {
    name: "shortest",
    prepare:
      (...setting) =>
      (request) =>
        midca.embeddedPlanner().prepare(...setting)({ ...request, optimal: true }),
  };
  const { plan } = learner(lamps, { slowPlanner: shortest });
  const rows = [];
  for (let count = 16; count < 34; count++) rows.push(await plan(problem(count)));
  expect(rows[1].proposal).toBe("a plan by skills");
  expect(rows.map(({ steps }) => steps.length)).toEqual(Array(18).fill(2));
  expect(rows.flatMap(({ dropped = [] }) => dropped)).toEqual(rows[0].learned);
});

test("skills are kept in the memory, and never take a step that an edited model forbids", async () => {
  const { agent, domain, next } = await trained("ferry", [5, 6, 5, 6, 7]);
  const file = join(folderWith(), "memory.json");
  saveKnowledge(agent.knowledge, file);
  const same = learner(GROWING.ferry.pddl, { knowledge: loadKnowledge(file, domain.model) });
  expect((await same.plan(next(8))).proposal).toBe("a plan by skills");
  const stricter = edit(
    GROWING.ferry.pddl,
    "(and (aboard ?c) (ferry-at ?p))",
    "(and (aboard ?c) (ferry-at ?p) (empty))",
  ).replace("(:action sail", "(:action clear-deck :parameters () :effect (empty)) (:action sail");
  const edited = learner(stricter, { knowledge: loadKnowledge(file, midca.parseDomain(stricter)) });
  expect(await edited.plan(next(9))).toMatchObject({
    proposal: undefined,
    steps: expect.arrayContaining(["(clear-deck)"]),
  });
});

test("the sample of a memory with skills opens whole, and a damaged skill is named", () => {
  const [sample, file] = [join(ROOT, "test/samples/memory-2-skills.json"), join(folderWith(), "memory.json")];
  const model = midca.parseDomain(read(ROOT, "domains/blocksworld/agent.pddl"));
  saveKnowledge(loadKnowledge(sample, model), file);
  expect(JSON.parse(read(file))).toMatchObject(JSON.parse(read(sample)));
  const memory = JSON.parse(read(sample));
  memory.skills.kept[0].skill.parameters = [];
  writeFileSync(file, JSON.stringify(memory));
  expect(() => loadKnowledge(file, model)).toThrow(/skills\.kept.*not among its parameters/);
});

test("skills keep to a constraint", async () => {
  const { plan } = await trained("visit-all", [4, 5, 6, 7]);
  const square = `(define (problem p) (:domain visit-all) (:objects a b c d e - cell)
    (:init (at a) (road a b) (road b c) (road a d) (road d e) (road e c)) (:goal (visited c)) (:constraints (always (not (at b)))))`;
  expect((await plan(square)).steps).toEqual(["(move a d)", "(move d e)", "(move e c)"]);
});
