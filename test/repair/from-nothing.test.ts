import { expect, test } from "vitest";
import { Agent, domainFromTexts, parseDomain, Random, Simulator, State } from "../../src/index.js";
import { hopesFor } from "../../src/learning/explorers/hopes.js";
import { runTexts } from "../helpers.js";
import { expectTrue, repairTexts } from "./helpers.js";

test("an operator that needs a count to be raised first is found", async () => {
  const craft = `(define (domain craft) (:requirements :numeric-fluents :negative-preconditions)
    (:predicates (table) (home)) (:functions (wood))
    (:action go-home :parameters () :precondition (not (home)) :effect (home))
    (:action go-out :parameters () :precondition (home) :effect (not (home)))
    (:action chop :parameters () :precondition (not (home)) :effect (increase (wood) 1))
    (:action build :parameters () :precondition (and (home) (>= (wood) 2)) :effect (and (table) (decrease (wood) 2))))`;
  const problems = ["(define (problem p) (:domain craft) (:init (= (wood) 0)) (:goal (table)))"];
  expectTrue((await repairTexts(undefined, craft, problems)).model, craft, problems);
});

/** Nine parameters of nine types, with twelve objects each. The precondition is a random tree of facts, and few steps meet it. */
function wideWorld(seed) {
  const random = new Random(seed);
  const places = [...Array(9).keys()];
  const links = places.slice(1).map((i) => [i, random.int(i)]);
  const objects = places.map((i) => [...Array(12).keys()].map((k) => `o${i}-${k}`));
  const facts = links.flatMap(([i, j]) =>
    random.shuffle(objects[j]).map((other, k) => `(link${i} ${objects[i][k]} ${other})`),
  );
  const domain = `(define (domain wide) (:requirements :typing) (:types ${places.map((i) => `t${i}`).join(" ")})
    (:predicates (done ?x - t0) ${links.map(([i, j]) => `(link${i} ?x - t${i} ?y - t${j})`).join(" ")})
    (:action act :parameters (${places.map((i) => `?p${i} - t${i}`).join(" ")})
      :precondition (and ${links.map(([i, j]) => `(link${i} ?p${i} ?p${j})`).join(" ")}) :effect (done ?p0)))`;
  const problem = `(define (problem p) (:domain wide) (:objects ${objects.map((own, i) => `${own.join(" ")} - t${i}`).join(" ")})
    (:init ${facts.join(" ")}) (:goal (done o0-0)))`;
  return { domain, problem };
}

test.each([1, 2, 3])("of five billion steps, one of the twelve that work is soon found (world %i)", async (seed) => {
  const { domain, problem } = wideWorld(seed);
  const { of } = await repairTexts(undefined, domain, [problem], { actions: 10 });
  expect(of("world").some(({ ok }) => ok)).toBe(true);
});

test("a switch is learned, though neither of its two effects pays alone", async () => {
  const lamps = `(define (domain lamps) (:requirements :adl) (:predicates (lit ?l) (dark ?l) (wired ?l))
    (:action press :parameters (?l) :precondition (wired ?l)
      :effect (and (when (lit ?l) (and (not (lit ?l)) (dark ?l))) (when (dark ?l) (and (not (dark ?l)) (lit ?l))))))`;
  const problems = [
    "(define (problem p) (:domain lamps) (:objects a b c) (:init (dark a) (dark b) (dark c) (wired a) (wired b)) (:goal (lit a)))",
  ];
  const { model, unexplained } = await repairTexts(undefined, lamps, problems);
  expect(unexplained).toEqual([]);
  expectTrue(model, lamps, problems);
});

test("an operator that never works is left empty, and the budget is not spent on making up its precondition", async () => {
  const stuck = `(define (domain stuck) (:predicates (p ?x) (q ?x) (r ?x))
    (:action a :parameters (?x) :precondition (p ?x) :effect (q ?x)) (:action b :parameters (?x) :precondition (r ?x) :effect (p ?x)))`;
  const { operators, of } = await repairTexts(undefined, stuck, [
    "(define (problem p) (:domain stuck) (:objects x y) (:init (p x)) (:goal (q x)))",
  ]);
  expect(operators.find(({ name }) => name === "b")).toMatchObject({ taken: 0, literals: [] });
  expect(of("repair").filter(({ repair }) => repair.operator === "b")).toEqual([]);
});

test("under a partial view, it looks for a thing that it does not know to exist", async () => {
  const cave = `(define (domain cave) (:requirements :typing) (:types cell torch)
    (:predicates (at ?c - cell) (next ?c ?d - cell) (lies ?t - torch ?c - cell) (lit))
    (:action walk :parameters (?from ?to - cell) :precondition (and (at ?from) (next ?from ?to)) :effect (and (not (at ?from)) (at ?to)))
    (:action light :parameters (?t - torch ?c - cell) :precondition (and (at ?c) (lies ?t ?c)) :effect (lit)))`;
  const cells = ["c0", "c1", "c2", "c3", "c4", "c5"];
  const links = cells.slice(1).map((cell, i) => `(next ${cell} ${cells[i]}) (next ${cells[i]} ${cell})`);
  const domain = domainFromTexts({
    "agent.pddl": cave,
    "problems/p.pddl": `(define (problem p) (:domain cave) (:objects ${cells.join(" ")} - cell) (:init (at c2) ${links.join(" ")}) (:goal (lit)))`,
  });
  const [simulator, [{ problem }]] = [new Simulator(parseDomain(cave).domain), domain.problems()];
  const shown = ({ state, ok }) => {
    const [[here]] = state.tuples("at");
    const found = here === "c5";
    return {
      ok,
      state: found ? state : state.with([], ["(lies t c5)"]),
      visible: found ? [here, "t"] : [here],
      complete: ["(at ?)", "(next ? ?)"],
      objects: found ? { t: "torch" } : undefined,
    };
  };
  const whole = {
    ...problem,
    objects: [...problem.objects, { name: "t", types: ["torch"] }],
    init: State.of(problem.init).with(["(lies t c5)"]).atoms(),
  };
  const world = {
    reset: () => shown(simulator.reset(whole)),
    act: (step) => shown(simulator.act(step)),
    wait: () => shown(simulator.wait()),
  };
  const agent = new Agent(domain, { world, kind: "no-learning", planner: "embedded" });
  expect(await agent.run(problem)).toMatchObject({ achieved: 1, failedActions: 0 });
});

test("with no plan, a refused step is worth another try in other circumstances", async () => {
  const vault = `(define (domain vault) (:requirements :adl) (:types cell door)
    (:predicates (at ?c - cell) (next ?c ?d - cell) (in ?d - door ?c - cell) (wooden ?d - door) (locked ?d - door) (open ?d - door) (switch ?c - cell) (power))
    (:action walk :parameters (?from ?to - cell) :precondition (and (at ?from) (next ?from ?to)) :effect (and (not (at ?from)) (at ?to)))
    (:action press :parameters (?c - cell) :precondition (and (at ?c) (switch ?c)) :effect (power))
    (:action push :parameters (?d - door ?c - cell)
      :precondition (and (at ?c) (in ?d ?c) (wooden ?d) (or (not (locked ?d)) (power))) :effect (open ?d)))`;
  const cells = Array.from({ length: 3 }, (_, i) => `c${i}`);
  const links = cells.slice(1).map((cell, i) => `(next ${cell} ${cells[i]}) (next ${cells[i]} ${cell})`);
  const problemFor = (
    goal,
    init = "",
  ) => `(define (problem p) (:domain vault) (:objects ${cells.join(" ")} - cell near far safe - door)
    (:init ${init} (at c0) (switch c2) (in near c0) (in far c2) (in safe c0) (wooden near) (wooden far) (wooden safe) (locked safe) ${links.join(" ")})
    (:goal ${goal}))`;
  const draft = vault.replace("(or (not (locked ?d)) (power))", "");
  const problems = [problemFor("(open near)"), problemFor("(open far)", "(power)"), problemFor("(open safe)")];
  const { agent } = await runTexts(draft, vault, problems, { settings: { probeBudget: 0 } });
  const { model, prior, evidence } = agent.knowledge;
  const hopes = hopesFor(model.operators[2], prior.domain.operators[2], model, evidence);
  expect(hopes.map(({ purpose }) => purpose)).toContainEqual(expect.stringContaining("(and (wooden ?d) (power))"));
});
