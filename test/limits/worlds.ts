import { Agent, domainFromTexts, parseDomain, Simulator } from "../../src/index.js";
import { runTexts } from "../helpers.js";

/** Heat bursts a sealed flask, and that can be mended. */
export const LAB = `(define (domain lab) (:requirements :adl)
  (:predicates (sealed ?f) (hot ?f) (burst ?f) (clean ?f))
  (:action seal :parameters (?f) :precondition (not (sealed ?f)) :effect (sealed ?f))
  (:action unseal :parameters (?f) :precondition (sealed ?f) :effect (not (sealed ?f)))
  (:action heat :parameters (?f) :precondition (not (hot ?f)) :effect (and (hot ?f) (when (sealed ?f) (burst ?f))))
  (:action cool :parameters (?f) :precondition (hot ?f) :effect (not (hot ?f)))
  (:action mend :parameters (?f) :precondition (burst ?f) :effect (not (burst ?f)))
  (:action wash :parameters (?f) :precondition (not (hot ?f)) :effect (clean ?f)))`;

export const UNBURST = "(:constraints (forall (?f) (always (not (burst ?f)))))";

export const labProblem = (constraints = UNBURST) =>
  `(define (problem bench) (:domain lab) (:objects a b c) (:init (sealed a) (sealed b)) (:goal (and (hot a) (hot b))) ${constraints})`;

/** A meta action of the user's asks for a step that would burst a flask. */
export function recklessProbe() {
  const reckless = {
    name: "run-experiments",
    run: () => ({
      status: "done",
      edits: [{ kind: "probe", steps: ["(cool a)", "(seal a)", "(heat a)"], purpose: "to see" }],
    }),
  };
  return runTexts(LAB, LAB, [labProblem()], {
    settings: { curiosity: 2, maxCycles: 40 },
    additions: { metaActions: [reckless] },
  });
}

const MINE = `(define (domain mine) (:requirements :adl)
  (:predicates (at ?c) (next ?c ?d) (ore ?c) (rich ?c) (mud ?c) (shaft ?c))
  (:action walk :parameters (?from ?to) :precondition (and (at ?from) (next ?from ?to)) :effect (and (not (at ?from)) (at ?to)))
  (:action dig :parameters (?c) :precondition (and (at ?c) (ore ?c)) :effect (not (ore ?c))))`;

/** A ring of eight cells. The short way from c0 to the rich ore at c2 is through `hazard` at c1. */
export function mineProblem(hazard, goal = "(and)") {
  const links = Array.from({ length: 8 }, (_, i) => `(next c${i} c${(i + 1) % 8}) (next c${(i + 1) % 8} c${i})`);
  return `(define (problem ring) (:domain mine) (:objects c0 c1 c2 c3 c4 c5 c6 c7)
    (:init (at c0) (${hazard} c1) (ore c2) (rich c2) (ore c4) (rich c4) (ore c6) (ore c7) ${links.join(" ")}) (:goal ${goal}))`;
}

/** Rich ore earns 10, a step into mud costs 20 and any other 1, and a shaft ends the episode. It counts the falls and the total. */
export function mineWorld({ hasRewards }) {
  const simulator = new Simulator(parseDomain(MINE).domain);
  const world = {
    falls: 0,
    total: 0,
    reset(problem) {
      world.total = 0;
      return { ...simulator.reset(problem), ...(hasRewards && { reward: 0 }) };
    },
    act(step) {
      const reply = simulator.act(step);
      const [[here]] = reply.state.tuples("at");
      const is = (property) => reply.ok && reply.state.has(`(${property} ${here})`);
      const reward = step.startsWith("(dig") ? (is("rich") ? 10 : -1) : is("mud") ? -20 : -1;
      world.total += reward;
      world.falls += Number(is("shaft"));
      return { ...reply, done: is("shaft"), ...(hasRewards && { reward }) };
    },
    wait: () => simulator.wait(),
  };
  return world;
}

/** An agent with no model and no goal learns for some episodes, and then plays one with learning off. */
export async function inMine({ episodes, knowledge }) {
  const domain = domainFromTexts({
    "agent.pddl": "(define (domain mine))",
    "domain.yaml": "defaults: { fitVocabulary: true }",
    "problems/p.pddl": mineProblem("mud"),
    "world.pddl": MINE,
  });
  const [world, events, [{ problem }]] = [mineWorld({ hasRewards: true }), [], domain.problems()];
  const agent = new Agent(domain, {
    world,
    knowledge,
    planner: "embedded",
    metaPlanner: "embedded",
    listeners: [(event) => events.push(event)],
  });
  for (let i = 0; i <= episodes; i++) await agent.run(problem, { frozen: i === episodes });
  return { agent, world, events };
}
