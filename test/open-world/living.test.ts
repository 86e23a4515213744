import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent, State, stepsOf } from "../../src/index.js";
import { folderWith, midca } from "../helpers.js";
import { GeneratedWorld } from "./generated.js";
import { lifeIn, trained, wilds } from "./helpers.js";

/** The trained agent in a world that goes on for long, with a goal that keeps it there. */
async function lingering(options) {
  const own = await trained(1);
  const world = new GeneratedWorld(1, { length: 700, ...options });
  return { ...own, world, settings: { persistent: true } };
}

test("on new maps it makes each reward a goal, looks for what it has not seen, and stops when it has them all", async () => {
  const own = await trained(1);
  const legs = new Set();
  for (const seed of [11, 12, 13]) {
    const { result } = await lifeIn(own, { seed, each: ({ state }) => legs.add(state.plan?.leg) });
    expect(result).toMatchObject({ stopped: "achieved", alsoMet: own.world.rules.length, probes: 0 });
  }
  expect(legs).toContain(`look for ${own.world.rock}`);
});

test("it restores what drains before that runs out, and dies of it without such goals", async () => {
  const { settings, ...own } = await lingering({ hasHunter: false });
  let least = Number.POSITIVE_INFINITY;
  const each = () => {
    least = Math.min(least, own.world.values[own.world.need]);
  };
  expect((await lifeIn(own, { settings, each })).of("death")).toEqual([]);
  expect([own.world.time, least > 0]).toEqual([700, true]);
  const [death] = (await lifeIn(own, { settings: { ...settings, never: ["(north)"] }, kind: "no-survival" })).of(
    "death",
  );
  expect(death?.value).toBe(`(${own.world.life})`);
});

test("it drops a plan for a hunter at its side, and takes up its goal again", async () => {
  const own = await lingering({ hasHunter: false });
  const { world } = own;
  let interrupted = null;
  const each = ({ state: { plan, goals }, phase }) => {
    if (interrupted || phase !== "act" || plan.steps.slice(plan.done, plan.done + 3).join() !== "(east),(east),(east)")
      return;
    world.hunters.push({ at: [world.at[0] + 1, world.at[1] + 1], blows: 0, until: Number.POSITIVE_INFINITY });
    interrupted = goals[0];
  };
  const { events } = await lifeIn(own, { each, settings: { maxCycles: 150 } });
  const intentions = [...stepsOf(events)].filter(({ event }) => event.action === "intend" && event.changes);
  const at = intentions.findIndex(({ after }) => after.goals[0] === `(not (near ${world.hunter}))`);
  expect(intentions[at]).toMatchObject({
    before: { goals: [interrupted], plan: expect.anything() },
    after: { plan: null },
  });
  expect([intentions[at + 1].after.goals, world.hunters]).toEqual([[interrupted], []]);
});

test("when it is badly hurt, it walls itself in until it has mended", async () => {
  const { settings, ...own } = await lingering({ hasHunter: false, length: 600 });
  const { world } = own;
  const inside = [];
  const each = ({ state }) => {
    if (world.time === 300) Object.assign(world.values, { [world.life]: 3, [world.need]: 12 });
    if (state.world.has("(sheltered)")) inside.push(world.values[world.life]);
  };
  await lifeIn(own, { settings, each });
  expect(inside[0]).toBeLessThan(7);
  expect(inside.at(-1)).toBeGreaterThan(9);
});

test("why tells what a death came of, and what the agent was after", async () => {
  const { settings, ...own } = await lingering({ hasHunter: false });
  const each = () =>
    Object.assign(
      own.world.values,
      { [own.world.need]: 0 },
      { [own.world.life]: Math.min(2, own.world.values[own.world.life]) },
    );
  const { events } = await lifeIn(own, { settings, each, kind: "no-survival" });
  const file = join(folderWith(), "life.jsonl");
  writeFileSync(file, events.map((event) => `${JSON.stringify(event)}\n`).join(""));
  const { stdout } = midca(["trace", "why", file, "death"]);
  expect(stdout).toMatch(new RegExp(`^death: \\(${own.world.life}\\) ran out.* while \\(${own.world.need}\\) is 0`));
  expect(midca(["trace", "why-not", file])).toMatchObject({ status: 2, stderr: expect.stringContaining("open world") });
  expect(stdout).not.toContain("does nothing for");
  expect(stdout).toMatch(/because of the plan.*\n.*commits to \(.*\n.*since /);
});

test("a user's goal takes the place of the rewards", async () => {
  const own = await trained(1);
  const drill = Object.keys(own.world.rules[9].gives)[0];
  const agent = new Agent(own.domain, { world: own.world, knowledge: own.knowledge });
  await agent.begin(own.problem, { frozen: true, seed: 3 });
  agent.addGoal(`(and (>= (${drill}) 2) (facing ${own.world.spring}))`);
  while (agent.snapshot.working.alsoMet === 0) await agent.step();
  expect([own.world.values[drill], agent.state.world.has(`(facing ${own.world.spring})`)]).toEqual([2, true]);
  expect(own.world.earned).not.toContain(own.world.rules[10].prize);
});

test("a forbidden step is never taken, though a memory has a rule for it", async () => {
  const own = await trained(1);
  const never = [`(${own.world.rules[5].step})`];
  await lifeIn(own, { settings: { never, maxCycles: 150 } });
  expect([own.world.taken.size > 4, own.world.taken.has(never[0])]).toEqual([true, false]);
  await expect(lifeIn(own, { settings: { never: ["(fly)"] } })).rejects.toThrow(
    "the forbidden step (fly) is none of the world's",
  );
});

test("it plans across tens of thousands of remembered cells", async () => {
  const own = await trained(1);
  const { ground, steps, rules, values } = { ...own.world, values: {} };
  const [tree] = rules[0].facing;
  const stock = Object.keys(rules[0].gives)[0];
  const side = 161;
  let [at, facing] = [
    [80, 80],
    [0, 1],
  ];
  const reply = (isWhole) => {
    const [reach, corner] = isWhole ? [side, [0, 0]] : [3, [at[0] - 1, at[1] - 1]];
    const cells = Array.from({ length: reach }, (_, j) =>
      Array.from({ length: reach }, (_, i) => (corner[0] + i === 150 && corner[1] + j === 5 ? tree : ground)),
    );
    return { state: State.of([]), values: { [`(${stock})`]: values[stock] ?? 0 }, view: { at, facing, corner, cells } };
  };
  const act = (step) => {
    facing = { "(north)": [0, -1], "(east)": [1, 0], "(south)": [0, 1], "(west)": [-1, 0] }[step] ?? facing;
    const next = [at[0] + facing[0], at[1] + facing[1]];
    if (next.join() !== "150,5") at = step === `(${rules[0].step})` ? at : next;
    else if (step === `(${rules[0].step})`) values[stock] = 1;
    return reply(false);
  };
  const world = {
    reset: () => ({ ...reply(true), actions: steps.map((step) => `(${step})`) }),
    act,
    wait: () => reply(false),
  };
  const agent = new Agent(own.domain, { world, knowledge: own.knowledge, settings: { without: ["survival-goals"] } });
  await agent.begin(own.problem, { frozen: true });
  agent.addGoal(`(>= (${stock}) 1)`);
  let result = null;
  while (!result) result = await agent.step();
  expect(result).toMatchObject({ stopped: "achieved", alsoMet: 1 });
  expect(result.actions).toBeLessThanOrEqual(70 + 75 + 1);
});

test.each([
  [{ facing: [1, 1] }, '"view.facing" (it must lead to one of the four cells beside the agent'],
  [{ at: [500, 500] }, "it must have the agent's cell and the eight around it"],
  [{ cells: [["a", "b"], ["c"]] }, "its rows must all be as long"],
  [{ cells: [["a b c"]] }, 'found "a b c" where a ground, or a ground and a thing'],
])("a view with %j is refused", async (wrong, message) => {
  const own = await wilds(1);
  const reply = own.world.reply.bind(own.world);
  own.world.reply = (reward) => ({ ...reply(reward), view: { ...reply(reward).view, ...wrong } });
  await expect(lifeIn(own)).rejects.toThrow(message);
});

test("what an open world cannot do is refused, and not passed over", async () => {
  const own = await wilds(1);
  await expect(lifeIn(own, { settings: { budget: 5 } })).rejects.toThrow("an open world cannot be used with a budget");
  own.world.steps = ["go ?to - place"];
  await expect(lifeIn(own)).rejects.toThrow("without parameters, unlike (go ?to - place)");
  own.world.steps = ["north"];
  own.world.act = () => ({ state: State.of([]) });
  await expect(lifeIn(own)).rejects.toThrow('had a "view", so every reply needs one');
});
