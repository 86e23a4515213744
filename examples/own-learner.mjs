// Replaces the built-in learner by one that only reports what it would learn from, and compares the two gardeners.
import { Agent, loadDomain } from "midca-ts";

const onlooker = {
  name: "onlooker",
  revise({ operator, experiences }) {
    const { step, before, after } = experiences.at(-1);
    console.log(`  ${step.text} deleted ${before.changeTo(after).deleted.join(" ")}`);
    return operator;
  },
};

const domain = await loadDomain("plant-protection");
for (const [name, learner] of Object.entries({ FOIL: undefined, onlooker })) {
  const agent = new Agent(domain, { learner, metaPlanner: "embedded" });
  let result;
  for (const { problem } of domain.problems()) result = await agent.run(problem);
  console.log(`${name}: in the last garden, ${result.reason}`);
}
