import { Agent, domainFromTexts, Random } from "../src/index.js";
import { BLOCKS, DITHER, edit, towers } from "./fixtures.js";
import { randomAdl } from "./random-adl.js";

const ERRANDS = {
  "agent.pddl": `(define (domain errands) (:requirements :adl) (:types letter stamp person) (:constants ann bo - person)
    (:predicates (has ?p - person ?s - stamp) (couriered ?l - letter) (sent ?l - letter) (sunny))
    (:action courier :parameters (?p - person ?l - letter ?s - stamp) :precondition (has ?p ?s)
      :effect (and (couriered ?l) (sent ?l) (not (has ?p ?s))))
    (:action walk :parameters (?p - person ?l - letter) :precondition (not (sent ?l)) :effect (sent ?l)))`,
  "problems/p.pddl": `(define (problem p) (:domain errands) (:objects k l m - letter s t - stamp)
    (:init (has ann s) (has bo t)) (:goal (and (sunny) (couriered k) (couriered l) (couriered m))))`,
};

const WATCHFUL = {
  words: { "(waiting ?n)": { count: "(pending ?goal)" } },
  expectations: [
    { name: "few-wait", before: "(and)", action: "intend", after: "(not (exists (?n) (and (waiting ?n) (> ?n 1))))" },
    { name: "no-return", before: "(times-here ?n)", action: "evaluate", after: "(< ?n 2)" },
    { name: "cheap", before: "(and)", action: "plan", after: "(not (exists (?n) (and (plan-cost ?n) (> ?n 1))))" },
  ],
  opportunities: [
    { name: "rest", action: "plan", when: "(idle)" },
    { name: "belief", action: "perceive", when: "(believes ?fact)" },
    { name: "choice", action: "plan", when: "(decisions ?speed ?n)" },
  ],
};

function textsFor(seed, random) {
  if (seed % 5 === 0) return DITHER;
  if (seed % 5 === 1) {
    const spentOn = random.pick(["", ", spentOn: (couriered ?l)"]);
    const yaml = `team: [ann, bo]\nresources: {stamps: {unit: (has ?self ?s)${spentOn}}}\ngeneralisations: {couriered: sent}`;
    return { ...ERRANDS, "domain.yaml": yaml };
  }
  if (seed % 5 === 2) {
    const flaw = random.pick([
      ["(clear ?y) (not (clear ?x))", "(not (clear ?x))"],
      ["(and (held ?x) (clear ?y))", "(clear ?y)"],
      ["(not (down ?x)) ", ""],
    ]);
    return { "world.pddl": BLOCKS, "agent.pddl": edit(BLOCKS, ...flaw), "problems/p.pddl": towers("ab c d", "dcba") };
  }
  const { domain: truth, problem } = randomAdl(seed);
  const flawed = truth
    .replace(/:effect \(and/, ":effect (and (flag)")
    .replace(/:precondition \(or/, ":precondition (and");
  return { "world.pddl": truth, "agent.pddl": flawed, "problems/p.pddl": problem };
}

/** Two episodes of an agent with a wrong model, rival goals or a colleague, whose user interferes now and then. */
export async function randomRun(seed, { listen = () => {}, ...options } = {}) {
  const random = new Random(seed);
  const domain = domainFromTexts(textsFor(seed, random), WATCHFUL);
  const events = [];
  let agent = null;
  agent = new Agent(domain, {
    seed,
    planner: random.pick(["embedded", "fast-slow", "case-based"]),
    metaPlanner: "embedded",
    settings: { probeBudget: 6, maxCycles: 40, expectations: random.pick(["state", "state", "informed"]) },
    // As a file would have it.
    listeners: [(event) => events.push(JSON.parse(JSON.stringify(event))), (event) => listen(event, agent)],
    ...options,
  });
  const [{ problem }] = domain.problems();
  for (let episode = 0; episode < 2; episode++) {
    await agent.begin(problem);
    while (!(await agent.step())) {
      const [goal] = agent.state.agenda;
      const [fact] = agent.state.world.facts().slice(-1);
      const draw = random.int(150);
      if (draw === 0 && goal) agent.operate({ operation: "suspend", goal: goal.formula, reason: "a whim" });
      if (draw === 1 && fact) agent.addGoal(`(not ${fact})`, { priority: 1 });
      if (draw === 2 && fact) agent.intervene(fact, false);
      if (draw === 3 && episode === 0) break;
    }
  }
  return { domain, events, agent };
}
