import { join } from "node:path";
import { Agent, domainFromTexts, loadDomain, Random } from "../../src/index.js";
import { ROOT, read } from "../helpers.js";

export const HOUSE = join(ROOT, "test/uncertainty/house");
export const BLOCKS = read(ROOT, "domains/blocksworld/agent.pddl");
const TOWERS = [1, 2, 3, 4, 5].map((n) => read(ROOT, `domains/blocksworld/problems/towers-${n}.pddl`));

export async function work(domain, problems, options = {}) {
  const events = [];
  const listeners = [(event) => events.push(event), ...(options.listeners ?? [])];
  const agent = new Agent(domain, { planner: "embedded", metaPlanner: "embedded", ...options, listeners });
  const results = [];
  for (const problem of problems) results.push(await agent.run(problem));
  const of = (type) => events.filter((event) => event.type === type);
  const verdicts = of("weighing").flatMap(({ verdict }) => verdict ?? []);
  return { domain, agent, knowledge: agent.knowledge, events, results, of, verdicts };
}

export function inBlocks(model, world, options, rounds = 1) {
  const problems = Object.fromEntries(TOWERS.map((text, i) => [`problems/${i}.pddl`, text]));
  const domain = domainFromTexts({ "agent.pddl": model, "world.pddl": BLOCKS, ...problems }, { world });
  const series = domain.problems().map(({ problem }) => problem);
  return work(domain, Array.from({ length: rounds }, () => series).flat(), options);
}

export async function inGardens(parameters, count, { seed = 1, ...options } = {}) {
  const domain = await loadDomain("plant-protection");
  const random = new Random(seed, "gardens");
  const problems = Array.from({ length: count }, () => domain.generate({ goals: 12, ratio: "60:40" }, random));
  const world = domain.createWorld({ seed, parameters });
  return { problems, ...(await work(domain, problems, { seed, world, ...options })) };
}
