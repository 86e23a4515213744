import { join } from "node:path";
import { expect, test } from "vitest";
import { runStream } from "../../scripts/plan-stream.mjs";
import * as api from "../../src/index.js";
import { BLOCKS, towers } from "../fixtures.js";
import { folderWith, needsFastDownward, runAgent, runTexts } from "../helpers.js";

const decisions = ({ of }) => of("arbitration").map(({ solver }) => solver);

test("a stored plan is reused despite new names and irrelevant blocks, and never where it does not fit", async () => {
  const run = await runTexts(BLOCKS, BLOCKS, [towers("abc", "cba"), towers("pq zxy", "yxz"), towers("abcd", "cba")], {
    planner: "fast-slow",
  });
  expect(decisions(run)).toEqual(["embedded", "case-based", "embedded"]);
  expect(run.results).toMatchObject(Array(3).fill({ stopped: "achieved", failedActions: 0 }));
  const [decision] = run.of("arbitration");
  expect(run.events.find(({ action }) => action === "plan").causes).toContain(decision.id);
});

test("stored plans and the model of self outlast the agent in its memory", async () => {
  const first = await runTexts(BLOCKS, BLOCKS, [towers("abc", "cba")], { planner: "fast-slow" });
  const file = join(folderWith(), "memory.json");
  api.saveKnowledge(first.agent.knowledge, file);
  const knowledge = api.loadKnowledge(file, first.domain.model);
  expect(
    decisions(await runTexts(BLOCKS, BLOCKS, [towers("xyz", "zyx")], { planner: "fast-slow", knowledge })),
  ).toEqual(["case-based"]);
});

test("a plan that a repair has made harmful is not reused", async () => {
  const run = await runAgent("plant-protection", [], { planner: "fast-slow" });
  // The season ends with its first garden again, where the first plan killed a native.
  expect(run.results.at(-1)).toMatchObject({ achieved: 2, rejected: [{ goal: "(not (invasive-at pos3-2))" }] });
  expect(run.agent.state.world.has("(native-at pos3-3)")).toBe(true);
});

test("the meta level switches to stored plans when search gives up, and back when none fits", async () => {
  let calls = 0;
  const prepare = (domain, setting) => (request) => {
    if (!request.quick) calls++;
    return calls === 2
      ? { outcome: "gave-up", reason: "tired" }
      : api.embeddedPlanner().prepare(domain, setting)(request);
  };
  const problems = [towers("abc", "cba"), towers("xyz", "zyx"), towers("a b", "ab")];
  const run = await runTexts(BLOCKS, BLOCKS, problems, {
    planner: { name: "tiring", prepare },
    fallbacks: ["case-based"],
  });
  expect(run.of("method-change").map(({ to }) => to)).toEqual(["case-based", "tiring"]);
  expect(run.results.map(({ stopped }) => stopped)).toEqual(Array(3).fill("achieved"));
});

test("Fast Downward can be the slow solver", async (context) => {
  needsFastDownward(context);
  const run = await runTexts(BLOCKS, BLOCKS, [towers("abc", "cba"), towers("xyz", "zyx")], {
    planner: "fast-slow",
    slowPlanner: "fast-downward",
  });
  expect(decisions(run)).toEqual([expect.stringContaining("fast-downward"), "case-based"]);
});

test("on 500 problems of 25 shapes, slow calls fall by over 70% and no plan is invalid, across a repair", async () => {
  const { slowCalls, plans, invalid, achieved, repairs } = await runStream(api, "fast-slow", 500);
  // After hundreds of successes, one refused step does not yet show that the world has changed.
  expect(achieved).toBeGreaterThanOrEqual(499);
  expect({ invalid, last: repairs.at(-1) }).toEqual({
    invalid: 0,
    last: expect.stringContaining("add precondition (wiped ?x)"),
  });
  expect(slowCalls).toBeLessThan(0.3 * plans);
});
