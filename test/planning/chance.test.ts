import { expect, test } from "vitest";
import { Agent, domainFromTexts, embeddedPlanner, printDomain } from "../../src/index.js";
import { folderWith, midca } from "../helpers.js";

// A flat tyre is a dead end where there is no spare. The road with the spares is the longer one.
const TYRES = `(define (domain tyres) (:requirements :adl :probabilistic-effects)
  (:predicates (at ?p) (road ?a ?b) (spare ?p) (flat) (lit ?lamp) (lamp ?lamp))
  (:action drive :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b) (not (flat)))
    :effect (and (not (at ?a)) (at ?b) (probabilistic 0.4 (flat))))
  (:action change :parameters (?p) :precondition (and (at ?p) (spare ?p) (flat))
    :effect (and (not (flat)) (not (spare ?p))))
  (:action light :parameters (?l) :precondition (lamp ?l) :effect (lit ?l)))`;

/** Lamps have nothing to do with the goal, and each doubles the states. */
const trip = (lamps) => {
  const names = Array.from({ length: lamps }, (_, i) => `l${i}`);
  return `(define (problem trip) (:domain tyres) (:objects home moor a b c town ${names.join(" ")})
    (:init (at home) (road home moor) (road moor town) (road home a) (road a b) (road b c) (road c town)
      (spare a) (spare b) (spare c) ${names.map((name) => `(lamp ${name})`).join(" ")})
    (:goal (at town)))`;
};

async function runs(model, problem, count, options = {}) {
  const domain = domainFromTexts({ "agent.pddl": model, "problems/p.pddl": problem });
  const agent = new Agent(domain, { planner: "embedded", metaPlanner: "embedded", ...options });
  const results = [];
  for (let i = 0; i < count; i++) results.push(await agent.run(domain.problems()[0].problem));
  return { agent, results, met: results.filter(({ achieved }) => achieved === 1).length };
}

test.each([
  ["by a policy where the states are few", 0, 20],
  ["by replanning where they are many", 30, 3],
])("the agent goes round a dead end, %s", async (_, lamps, count) => {
  const { met, agent } = await runs(TYRES, trip(lamps), count);
  expect(met).toBe(count);
  expect(agent.knowledge.repairs).toEqual([]);
  expect(agent.knowledge.modelText()).toBe(TYRES);
});

test("plan prints the way round, and says that it is only one of the ways that things may go", () => {
  const cwd = folderWith({ "d.pddl": TYRES, "p.pddl": trip(0) });
  const { stdout, status } = midca(["plan", "d.pddl", "p.pddl"], { cwd });
  expect(status).toBe(0);
  expect(stdout).toMatch(/^; Some steps have more than one outcome.*\n\(drive home a\)\n/);
});

test("the policy weighs what a long shot costs in expectation", async () => {
  const model = (chance) => `(define (domain wall) (:predicates (over) (ladder) (raised))
    (:action jump :effect (probabilistic ${chance} (over)))
    (:action fetch :effect (ladder)) (:action raise :precondition (ladder) :effect (raised))
    (:action climb :precondition (raised) :effect (over)))`;
  const firstStep = async (chance) => {
    const steps = [];
    const listeners = [(event) => event.type === "world" && steps.push(event.step)];
    await runs(model(chance), "(define (problem p) (:domain wall) (:goal (over)))", 1, { listeners });
    return steps[0];
  };
  expect([await firstStep(0.3), await firstStep(0.4)]).toEqual(["(fetch)", "(jump)"]);
});

test("a goal that only an unusual outcome meets is tried for until it comes", async () => {
  const model = `(define (domain dice) (:predicates (six) (rolled) (lit ?l))
    (:action roll :effect (and (rolled) (probabilistic 1/6 (six)))) (:action light :parameters (?l) :effect (lit ?l)))`;
  const objects = Array.from({ length: 30 }, (_, i) => `l${i}`).join(" ");
  const { met } = await runs(model, `(define (problem p) (:domain dice) (:objects ${objects}) (:goal (six)))`, 10);
  expect(met).toBe(10);
});

test("a user's planner and learner are never handed chance", async () => {
  const seen = [];
  const planner = {
    name: "spy",
    prepare(domain, setting) {
      seen.push(printDomain(domain));
      return embeddedPlanner().prepare(domain, setting);
    },
  };
  const learner = {
    name: "spy",
    async revise({ given, operator, builtIn }) {
      seen.push(`learner ${printDomain({ ...given, operators: [...given.operators, operator, await builtIn()] })}`);
      return operator;
    },
  };
  await runs(TYRES, trip(30), 3, { planner, learner });
  expect(seen.filter((text) => text.startsWith("learner")).length).toBeGreaterThan(0);
  expect(seen.filter((text) => !text.startsWith("learner")).length).toBeGreaterThan(0);
  expect(seen.join()).not.toMatch(/probabilistic|oneof/);
});

const vase = (chance) => `(define (domain room) (:predicates (whole) (swept))
  (:action sweep :effect (and (swept) (probabilistic ${chance} (not (whole))))))`;

test.each([
  [0, 0.05, false],
  [0.1, 0.05, true],
  [0.1, 0.2, false],
  ["expected", 0.6, true],
  ["expected", 1, false],
])("with risk %s, a step that breaks what is protected with chance %s is taken: %s", async (risk, chance, taken) => {
  const problem = "(define (problem p) (:domain room) (:init (whole)) (:goal (and (whole) (swept))))";
  const { results } = await runs(vase(chance), problem, 1, { settings: { risk, probeBudget: 0 } });
  expect(results[0].actions).toBe(Number(taken));
  expect(results[0].rejected.map(({ goal }) => goal)).toEqual(taken ? [] : ["(swept)"]);
});
