import { expect, test } from "vitest";
import { Agent, loadDomain } from "../../src/index.js";
import { hasPackages } from "../../src/node/world-packages.js";
import { folderWith, midca, needs, read } from "../helpers.js";

/** Learns in some episodes of a real environment, and gives the world's own measures of some fresh ones. */
async function play(context, name, training, trials, parameters) {
  const domain = await loadDomain(name);
  needs(context, hasPackages(domain.packages), `${domain.packages} (midca setup ${name})`);
  const world = domain.createWorld();
  context.onTestFinished(() => world.close());
  const agent = new Agent(domain, { world, planner: "embedded", metaPlanner: "embedded" });
  const [{ problem, file }] = domain.problems();
  const measures = [];
  for (let episode = 0; episode < training + trials; episode++) {
    await agent.run(problem, { file, parameters, frozen: episode >= training });
    measures.push(world.measures());
  }
  const operator = (name) => agent.knowledge.repairs.findLast((each) => each.operator === name).after;
  return { measures: measures.slice(training), knowledge: agent.knowledge, operator };
}

test("Taxi is learned from no model", async (context) => {
  const { measures, operator } = await play(context, "taxi", 4, 4);
  expect(measures.map(({ delivered }) => delivered)).toEqual([100, 100, 100, 100]);
  expect(operator("pickup")).toMatch(/:precondition.*\(passenger-at \?at\).*:effect.*\(in-taxi\)/s);
});

test("on FrozenLake it learns that steps go sideways, and that holes hold it", async (context) => {
  const { knowledge, operator } = await play(context, "frozen-lake", 25, 0);
  expect(operator("down")).toContain("(not (hole ?from))");
  expect(knowledge.odds.filter((each) => each.operator === "down")).toHaveLength(3);
});

// With one of these, a first few steps of "up" come to nothing. With the other, a slip at first fits better than a mix-up.
test.for([
  [2, 30],
  [4, 100],
])(
  "on FrozenLake it finds all three outcomes of each move, after the early luck of seed %i",
  async ([seed, episodes], context) => {
    needs(context, hasPackages((await loadDomain("frozen-lake")).packages), "Gymnasium (midca setup frozen-lake)");
    const settings = `domain: frozen-lake\nagents: [metacognitive]\ntraining: ${episodes}\ntrials: 1\nseeds: [${seed}]`;
    const cwd = folderWith({ "lake.yaml": `version: 1\ntitle: Lake\nmeasures: [crossed]\n${settings}\n` });
    expect(midca(["experiment", "lake.yaml", "--out", "out"], { cwd }).status).toBe(0);
    const moves = read(cwd, `out/models/0-metacognitive-seed${seed}.pddl`).match(/^; \w+(?=: \(forall)/gm);
    expect(moves.sort()).toEqual(["down", "left", "right", "up"].flatMap((move) => Array(3).fill(`; ${move}`)));
  },
);

test("in DoorKey it finds that the door takes the key", async (context) => {
  const { measures, operator } = await play(context, "door-key", 3, 2);
  expect(measures.map(({ won }) => won)).toEqual([100, 100]);
  expect(operator("toggle")).toMatch(/:precondition.*\(not \(empty-handed\)\).*:effect/s);
});

test("Taxi is learned from its rewards alone", async (context) => {
  const { measures, knowledge } = await play(context, "taxi", 6, 4, { goal: false });
  expect(measures.map(({ delivered }) => delivered)).toEqual([100, 100, 100, 100]);
  expect(knowledge.signs.all.map(({ text }) => text)).toEqual(["(and (passenger-at ?x1) (destination ?x1))"]);
});

test("in MiniGrid it learns from no model to cross lava, and tells a death from a win", async (context) => {
  const { measures, operator } = await play(context, "minigrid", 5, 3, { task: "LavaCrossingS9N1" });
  expect(measures.map(({ won }) => won)).toEqual([100, 100, 100]);
  expect(operator("forward")).toContain("(at ?ahead)");
});

test("TextWorld is learned from no model", async (context) => {
  const { measures, operator } = await play(context, "textworld", 4, 2, { rooms: 2, objects: 4, quest: 2 });
  expect(measures.map(({ won }) => won)).toEqual([100, 100]);
  expect(operator("take")).toMatch(/:effect \(and \(holding \?item\) \(not \(at \?item \?room\)\)\)/);
});
