import { expect, test } from "vitest";
import { Agent, loadDomain, Random } from "../../src/index.js";
import { folderWith, midca } from "../helpers.js";

async function trial(domain, kind, parameters, seed = 1) {
  const world = domain.createWorld({ seed, parameters });
  const events = [];
  const agent = new Agent(domain, {
    kind,
    seed,
    world,
    planner: "embedded",
    metaPlanner: "embedded",
    listeners: [(event) => events.push(event)],
  });
  const problem = domain.generate?.(parameters, new Random(seed)) ?? domain.problems()[0].problem;
  await agent.run(problem);
  return {
    ...world.measures?.(),
    ...domain.score?.({ problem, parameters, events, final: agent.state.world }),
    events,
  };
}

test("arsonist: with no fire ten towers score 35, and with much, an arrest is worth more than putting fires out", async () => {
  const domain = await loadDomain("arsonist");
  expect(await trial(domain, "both", { p: 0 })).toMatchObject({ towers: 10, score: 35 });
  for (const seed of [1, 2, 3]) {
    const scores = [];
    for (const kind of ["no-new-goals", "puts-out-fires", "arrests", "both"])
      scores.push((await trial(domain, kind, { p: 0.5 }, seed)).score);
    expect(scores[0]).toBeLessThan(scores[1]);
    expect(scores[1]).toBeLessThan(Math.min(scores[2], scores[3]));
  }
});

test.each([0, 1, 2, 3, 4, 5, 6])(
  "mortar: with %i units for two towers, goal change uses every unit and wins if they are short",
  async (mortar) => {
    const domain = await loadDomain("mortar");
    const changing = await trial(domain, "goal-change", { mortar, cycles: 20 });
    expect(changing).toMatchObject({ towers: 2, mortared: mortar, score: 8 + mortar });
    expect((await trial(domain, "no-change", { mortar, cycles: 20 })).score).toBe(7 * Math.floor(mortar / 3));
  },
);

test("nbeacons: the general learner finds each wind, and a stuck rover says why", async () => {
  const result = await trial(await loadDomain("nbeacons"), "curious", { cycles: 160 }, 2);
  // The first wind lasts for four moves here, which show how far it carries but not yet where it stops.
  expect(result.events.some(({ repair }) => repair?.after.includes("(east-4 ?from ?t)"))).toBe(true);
  expect(result.wind4_map).toBeGreaterThan(90);
  expect(result.events.filter(({ type, repair }) => type === "repair" && repair.worldChanged).length).toBeGreaterThan(
    0,
  );
  expect(JSON.stringify(result.events)).toContain('"event":"(sink)","seen":false');
});

test("midca list names every domain, experiment and Meta-XP", () => {
  const { stdout, status } = midca(["list"]);
  expect(status).toBe(0);
  for (const line of [
    /^nbeacons: A wind/m,
    /agents: .*puts-out-fires/,
    /^herbicide +Herbicide/m,
    /^wrong-method +goal-gets-a-plan/m,
  ])
    expect(stdout).toMatch(line);
});

test("midca new never writes over anything", () => {
  const { status, stderr } = midca(["new", folderWith({ "agent.pddl": "mine" })]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("not an empty folder")]);
});

test("garden-robot: one spray teaches it both amounts, and a robot that does not learn is stranded", async () => {
  const domain = await loadDomain("garden-robot");
  for (const seed of [1, 2]) {
    const learner = await trial(domain, "metacognitive", { weeds: 6, tank: 7 }, seed);
    expect(learner).toMatchObject({ weeds_removed: 100, stranded: 0 });
    expect(learner.events.flatMap(({ repair }) => repair?.after ?? [])).toEqual([
      expect.stringContaining("(decrease (tank) 2) (decrease (charge) 3)"),
    ]);
    expect(await trial(domain, "no-learning", { weeds: 6, tank: 7 }, seed)).toMatchObject({ stranded: 100 });
  }
});
