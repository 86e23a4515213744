import { Agent, loadDomain, repair } from "../../src/index.js";
import { printNeed } from "../../src/open-world/local-state.js";
import { folderWith } from "../helpers.js";
import { GeneratedWorld } from "./generated.js";

export const FILES = {
  "agent.pddl": "(define (domain wilds))",
  "problems/life.pddl": "(define (problem life) (:domain wilds) (:init) (:goal (and)))",
  "domain.yaml": `version: 1
agents:
  no-processes: { without: [unknown-process] }
  no-survival: { without: [survival-goals] }
`,
};

/** A domain whose world is the generated one with this seed. */
export async function wilds(seed, options) {
  const world = new GeneratedWorld(seed, options);
  const domain = await loadDomain(folderWith({ ...FILES, "world.pddl": FILES["agent.pddl"] }), { world: () => world });
  return { world, domain, problem: domain.problems()[0].problem };
}

const lessons = new Map();

/** What an agent has learned in that world, once for all tests. A test that goes on learning must not use it. */
export async function trained(seed) {
  const own = await wilds(seed);
  if (!lessons.has(seed)) {
    const models = [];
    const listeners = [(event) => event.type === "refit" && event.rules.length > 0 && models.push(event.model)];
    const report = await repair({
      world: own.world,
      problems: [{ problem: own.problem }],
      actions: 6000,
      seed,
      listeners,
    });
    lessons.set(seed, { report, knowledge: report.knowledge, models });
  }
  return { ...own, ...lessons.get(seed) };
}

/** One life, with its trace. `each` is called before every phase. */
export async function lifeIn(
  { domain, world, problem, knowledge },
  { frozen = Boolean(knowledge), seed = 5, each, ...options } = {},
) {
  const events = [];
  const agent = new Agent(domain, {
    world,
    knowledge,
    metaPlanner: "embedded",
    listeners: [(event) => events.push(event)],
    ...options,
  });
  await agent.begin(problem, { frozen, seed });
  let result = null;
  while (!result) {
    each?.(agent);
    result = await agent.step();
  }
  return { agent, events, result, of: (type) => events.filter((event) => event.type === type) };
}

export function learnedForm({ step, facing, needs, shifts, cell, adds }) {
  return { step, facing, needs: needs.map(printNeed).sort(), shifts, leaves: cell?.name, adds };
}
