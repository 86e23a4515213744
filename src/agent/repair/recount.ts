import type { Knowledge } from "../../cognition/knowledge.js";
import { and, type Problem } from "../../pddl/syntax.js";
import { stillWorld } from "../../worlds/still-world.js";
import { Agent } from "../agent.js";
import type { AgentDomain } from "../domain.js";

/** Has a domain's agent go over evidence that it did not gather itself. It takes no step, and its meta level makes every edit. */
export async function goOver(knowledge: Knowledge, domain: AgentDomain): Promise<void> {
  const { name } = knowledge.model;
  const problem: Problem = { name: "recordings", domain: name, objects: [], init: [], goal: and([]) };
  knowledge.askForRecount();
  const agent = new Agent(domain, {
    knowledge,
    world: stillWorld(),
    name: domain.told.team[0],
    planner: "embedded",
    metaPlanner: "embedded",
    settings: { metacognition: true, fitVocabulary: false, persistent: false, curiosity: 0 },
  });
  await agent.run(problem);
}
