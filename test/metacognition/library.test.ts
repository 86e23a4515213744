import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadDomain } from "../../src/index.js";
import { edit } from "../fixtures.js";
import { copyOf, GARDEN, ROOT, read, runAgent } from "../helpers.js";

const PATTERN = read(ROOT, "meta-xps/poor-action-model.yaml");

function gardenWith(files) {
  const folder = copyOf(GARDEN);
  mkdirSync(join(folder, "meta-xps"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, "meta-xps", name), text);
  return folder;
}

test("a user's Meta-XP of higher priority goes first, and its goal gets a longer plan", async () => {
  const careful = edit(
    edit(PATTERN, "name: poor-action-model", "name: careful\npriority: 1"),
    "achieve: [(learned",
    "achieve: [(verified",
  );
  const { of } = await runAgent(gardenWith({ "careful.yaml": careful }), ["figure-3"]);
  expect(of("meta-explanation")[0].metaXp).toBe("careful");
  expect(of("meta-step").map(({ step }) => step.split(" ")[0])).toEqual(["(perform-learning", "(verify-repair"]);
  expect(of("meta-outcome")[0].outcome).toBe("achieved");
});

test("a Meta-XP whose asserted node is false is not accepted, and the trace says which", async () => {
  const { of, agent } = await runAgent(
    gardenWith({ "mine.yaml": edit(PATTERN, "(not (other-agent-nearby))", "(probing)") }),
    ["figure-3"],
  );
  expect(of("unexplained-failure")[0].reason).toContain("poor-action-model needs that no other agent was nearby");
  expect(agent.knowledge.repairs).toEqual([]);
});

test("a user's expectation is checked", async () => {
  const expectations =
    "version: 1\nexpectations:\n  - {name: nothing-lost, before: (achieved ?g), action: evaluate, after: (not (lost ?g))}";
  const { of } = await runAgent(gardenWith({ "expectations.yaml": expectations }), ["figure-3"]);
  expect(of("expectation-failure").at(-1)).toMatchObject({
    expectation: "nothing-lost",
    bindings: { "?g": "(native-at pos3-3)" },
  });
});

test.each([
  ["(executed ?op)", "(executd ?op)", /mine\.yaml:12:12: unknown predicate "executd"; did you mean "executed"/],
  ["[(outdated ?op)]", "[(outdated ?o)]", /mine\.yaml:19:13: no node binds \?o/],
  ["causes: [no-known-cause]", "causes: [no-cause]", /mine\.yaml:25:14: "no-cause" is not a known node/],
  ["removes: incomplete-knowledge", "removes: discrepancy", /is not a known XP-asserted node/],
  ["expectation: discrepancy-is-explained\n", "", /"expectation" is missing/],
])("a mistake in a Meta-XP is placed: %s", async (from, to, message) => {
  await expect(loadDomain(gardenWith({ "mine.yaml": edit(PATTERN, from, to) }))).rejects.toThrow(message);
});
