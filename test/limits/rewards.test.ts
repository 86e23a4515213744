import { join } from "node:path";
import { expect, test } from "vitest";
import { loadKnowledge, parseOpenProblem, repair, saveKnowledge } from "../../src/index.js";
import { folderWith } from "../helpers.js";
import { inMine, mineProblem, mineWorld } from "./worlds.js";

/** Six steps round the mud, and two of rich ore. */
const BEST_TOTAL = 20 - 6;

test("with no goal, it learns what earns reward and what costs it, and forms its goals from that", async () => {
  const { world, events } = await inMine({ episodes: 3 });
  expect(world.total).toBe(BEST_TOTAL);
  const last = events.slice(events.findLastIndex(({ type }) => type === "episode"));
  const grounds = last.find(({ type }) => type === "sign");
  expect(grounds).toMatchObject({ of: "gain", change: "(and (not (ore ?x1)) (rich ?x1))", reward: 10 });
  expect(last.find(({ action }) => action === "insert-goals").causes).toContain(grounds.id);
  expect(events.findLast(({ of }) => of === "cost")).toMatchObject({ change: "(and (at ?x1) (mud ?x1))", reward: -20 });
});

test("a memory keeps what was learned from rewards", async () => {
  const [{ agent }, file] = [await inMine({ episodes: 3 }), join(folderWith(), "memory.json")];
  saveKnowledge(agent.knowledge, file);
  const { world } = await inMine({ episodes: 0, knowledge: loadKnowledge(file, agent.knowledge.given) });
  expect(world.total).toBe(BEST_TOTAL);
});

test("a dead end that an experiment runs into is learned, reported and kept away from", async () => {
  const world = mineWorld({ hasRewards: false });
  const { deadEnds, problems } = await repair({
    world,
    problems: [{ problem: parseOpenProblem(mineProblem("shaft", "(not (ore c2))")) }],
  });
  expect(deadEnds).toEqual(["(always (not (exists (?x1) (and (at ?x1) (shaft ?x1)))))"]);
  expect(problems[0].solved).toBe(true);
  expect(world.falls).toBe(1);
});
