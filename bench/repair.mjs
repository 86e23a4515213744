// Online repair of flawed models, beside the same models unrepaired: node bench/repair.mjs SUITE [WORLD...]
// It starts from the models in each domain's flawed folder. See suite.mjs for the layout.
import { join } from "node:path";
import { Agent, loadDomain } from "../dist/index.js";
import { domainsIn, filesIn, judgeFor } from "./suite.mjs";
import { unkind } from "./unkind.mjs";

const [suite, ...chosen] = process.argv.slice(2);

const WORLDS = {
  unrepaired: {},
  reliable: {},
  refusing: { refuse: 0.02 },
  slipping: { slip: 0.3 },
  misreporting: { flip: 0.02 },
  hiding: { hide: 0.2 },
  "all-three": { slip: 0.3, flip: 0.02, hide: 0.2 },
};

const rows = Object.fromEntries(
  (chosen.length > 0 ? chosen : Object.keys(WORLDS)).map((name) => [
    name,
    { models: 0, restored: 0, exact: 0, actions: 0, failed: 0, soundKept: 0 },
  ]),
);
for (const name of domainsIn(suite)) {
  const world = join(suite, name, "domain.pddl");
  const judge = await judgeFor(join(suite, name));
  for (const model of [...filesIn(suite, name, "flawed"), world]) {
    for (const [kind, row] of Object.entries(rows)) {
      const domain = await loadDomain({ model, world }, { world: unkind(WORLDS[kind]) });
      const agent = new Agent(domain, { planner: "embedded", metaPlanner: "embedded" });
      for (const { problem } of kind === "unrepaired" ? [] : domain.problems(filesIn(suite, name, "train"))) {
        const { actions, failedActions } = await agent.run(problem);
        if (model === world) continue;
        row.actions += actions;
        row.failed += failedActions;
      }
      const { restored, exact } = await judge(agent.knowledge.modelText());
      if (model === world) row.soundKept += Number(exact);
      else {
        row.models++;
        row.restored += Number(restored);
        row.exact += Number(exact);
      }
    }
  }
}
console.table(rows);
