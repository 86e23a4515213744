import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { domainFromTexts } from "../../src/index.js";
import { BLOCKS, edit, towers } from "../fixtures.js";
import { folderWith, GARDEN, midca, ROOT, read, runAgent } from "../helpers.js";

const GARDEN_FILES = Object.fromEntries(
  ["agent.pddl", "world.pddl", "problems/figure-3.pddl"].map((path) => [path, read(GARDEN, path)]),
);
GARDEN_FILES["domain.yaml"] = "events: {spot-spray: {}}";

/** The garden, with the paper's Meta-XP changed. */
function withFigure2(change) {
  const metaXp = parse(read(ROOT, "meta-xps/poor-action-model.yaml"));
  change(metaXp.nodes, metaXp);
  return { ...GARDEN_FILES, "meta-xps/mine.yaml": stringify(metaXp) };
}

function whyRepair(files) {
  const cwd = folderWith(files);
  midca(["run", ".", "--meta-planner", "embedded", "--trace", "t.jsonl"], { cwd });
  return midca(["trace", "why", "t.jsonl", "repair"], { cwd }).stdout;
}

const block = (nodes) => Object.assign(nodes["no-known-cause"], { holds: "(probing)" });

test("why tells the causal path from the blamed node to what is explained", () => {
  expect(whyRepair(GARDEN_FILES)).toContain(
    "the model of spray is incomplete, so spray did what the model does not foresee, so no known cause fits, so Interpret found no explanation",
  );
});

test("blocking that path stops the repair, and a way round it lets the repair through", async () => {
  const { agent, of } = await runAgent(folderWith(withFigure2(block)));
  expect(agent.knowledge.repairs).toEqual([]);
  expect(of("unexplained-failure")[0].reason).toContain("poor-action-model needs that no known cause fits");
  const detour = withFigure2((nodes) => {
    block(nodes);
    nodes["unforeseen-outcome"].causes.push("baffled");
    nodes.baffled = { role: "internal", text: "the agent is baffled", causes: ["no-explanation"] };
    // It feeds only the blocked path, so it need not hold.
    nodes["no-other-agent"].holds = "(probing)";
  });
  expect(whyRepair(detour)).toMatch(/does not foresee, so the agent is baffled, so Interpret found no explanation/);
});

test("no sentence has a variable that a node did not bind", async () => {
  const { of } = await runAgent(folderWith(withFigure2(block)));
  expect(of("unexplained-failure")[0].reason).toContain('wrong-amount needs that its node "off-value" holds');
  for (const { reason } of of("unexplained-failure")) expect(reason).not.toMatch(/\?\w/);
  const careless = withFigure2((nodes) => Object.assign(nodes["incomplete-knowledge"], { text: "?op lacks ?pièce" }));
  expect(whyRepair(careless)).toContain("spray lacks something, so");
});

test.each([
  [
    "an edge of the path is cut",
    (nodes) => nodes["unforeseen-outcome"].causes.pop(),
    'no chain of causes leads from "incomplete-knowledge"',
  ],
  [
    "the graph is made cyclic",
    (nodes) => nodes["no-known-cause"].causes.push("unforeseen-outcome"),
    "would be a cause of itself",
  ],
  ["a node is cut loose", (nodes) => nodes["no-other-agent"].causes.pop(), '"no-other-agent" causes nothing'],
])("the Meta-XP is refused when %s", (_, change, message) => {
  expect(() => domainFromTexts(withFigure2(change))).toThrow(message);
});

test.each([
  ["action-executed", "has no plan for it that undoes this: spray was executed"],
  ["no-other-agent", "no meta operator can undo this: no other agent was nearby"],
])("blaming %s instead gives no repair, since no meta plan undoes it", async (node, reason) => {
  const { agent, of } = await runAgent(
    folderWith(withFigure2((_, { goal }) => Object.assign(goal, { removes: node }))),
  );
  expect(agent.knowledge.repairs).toEqual([]);
  expect(of("meta-outcome")[0]).toMatchObject({ outcome: "failed", reason: expect.stringContaining(reason) });
});

test("the blamed node alone is enough of a goal", async () => {
  const { agent, of } = await runAgent(
    folderWith(withFigure2((_, { goal }) => Object.assign(goal, { achieve: undefined }))),
  );
  expect([of("meta-goal")[0].goal, agent.knowledge.repairs.length]).toEqual([
    "(or (not (mispredicts spray)) (not (outdated spray)))",
    1,
  ]);
});

const RELEASED = join(ROOT, "test/samples/meta-xps-1");
const VERSION_1 = Object.fromEntries(readdirSync(RELEASED).map((name) => [`meta-xps/${name}`, read(RELEASED, name)]));

test.each([
  ["all of version 1's files", VERSION_1],
  ["its meta domain alone", { "meta-xps/meta-domain.pddl": VERSION_1["meta-xps/meta-domain.pddl"] }],
])("a domain with a copy of %s works as it did", async (_, files) => {
  const flawed = edit(
    edit(BLOCKS, "(clear ?y) (not (clear ?x))", "(not (clear ?x))"),
    "(and (held ?x) (clear ?y))",
    "(clear ?y)",
  );
  const blocks = { "agent.pddl": flawed, "world.pddl": BLOCKS, "problems/p.pddl": towers("abc", "cba") };
  for (const domain of [GARDEN_FILES, blocks]) {
    const [old, current] = await Promise.all([files, {}].map((more) => runAgent(folderWith({ ...domain, ...more }))));
    expect(old.agent.knowledge.repairs.length).toBeGreaterThan(0);
    expect([old.results, old.agent.knowledge.modelText()]).toEqual([
      current.results,
      current.agent.knowledge.modelText(),
    ]);
  }
});

test("in version 1 a graph may be cyclic, and every node must hold", async () => {
  const asVersion1 = (change) =>
    folderWith(withFigure2((_, metaXp) => change(Object.assign(metaXp, { version: 1 }).nodes)));
  const cyclic = await runAgent(asVersion1((nodes) => nodes["no-known-cause"].causes.push("unforeseen-outcome")));
  const guarded = await runAgent(
    asVersion1((nodes) => Object.assign(nodes, { aside: { role: "internal", text: "it probes", holds: "(probing)" } })),
  );
  expect([cyclic, guarded].map(({ agent }) => agent.knowledge.repairs.length)).toEqual([1, 0]);
});
