import { expect, test } from "vitest";
import { Agent, loadDomain, parseDomain, repair, State } from "../../src/index.js";
import { folderWith } from "../helpers.js";
import { FILES } from "./helpers.js";

const WAYS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
const KINDS = { "#": "wall", ".": "grass", t: "tree", x: "far" };
const ROOM = ["#######", "#.....#", "#.t...#", "#.....#", "#....x#", "#######"];
const SPAN = [-2, -1, 0, 1, 2];

const chop = (room) => void (room.ahead === "tree" && room.values["(wood)"]++);

/** One room, whose far corner and steps each test chooses. A step or `onFar` may return a reward. */
class Room {
  constructor({ steps = { chop }, onFar, facts = [], tick } = {}) {
    Object.assign(this, { steps, onFar, first: facts, tick, requests: 0 });
  }

  reset() {
    this.map = ROOM.map((row) => [...row].map((each) => KINDS[each]));
    Object.assign(this, { at: [1, 1], facing: [0, 1], time: 0, running: [], done: false });
    Object.assign(this, { values: { "(wood)": 0 }, facts: new Set(this.first) });
    return { ...this.reply(0), actions: Object.keys({ ...WAYS, ...this.steps }).map((step) => `(${step})`) };
  }

  get next() {
    return [this.at[0] + this.facing[0], this.at[1] + this.facing[1]];
  }

  get ahead() {
    return this.map[this.next[1]]?.[this.next[0]];
  }

  act(text) {
    const step = text.slice(1, -1);
    let reward = this.steps[step]?.(this);
    this.facing = WAYS[step] ?? this.facing;
    const { ahead } = this;
    if (step in WAYS && ["grass", "far"].includes(ahead)) {
      this.at = this.next;
      if (ahead === "far") reward = this.onFar?.(this);
    }
    [this.time, this.requests] = [this.time + 1, this.requests + 1];
    this.tick?.(this);
    return this.reply(reward ?? 0);
  }

  wait() {
    return this.act("()");
  }

  reply(reward) {
    const { at, facing, running } = this;
    const cells = SPAN.map((y) => SPAN.map((x) => this.map[at[1] + y]?.[at[0] + x] ?? "wall"));
    const view = { at, facing, corner: [at[0] - 2, at[1] - 2], cells };
    const done = this.done || (this.time >= 100 && running.length === 0);
    return { state: State.of([...this.facts]), values: { ...this.values }, view, reward, running, done };
  }
}

async function learned(world, options) {
  const domain = await loadDomain(folderWith({ ...FILES, "world.pddl": FILES["agent.pddl"] }), { world: () => world });
  const [{ problem }] = domain.problems();
  const report = await repair({ world, problems: [{ problem }], actions: 600, ...options });
  const agent = new Agent(domain, { world, knowledge: report.knowledge, metaPlanner: "embedded" });
  const live = async (goal) => {
    await agent.begin(problem, { frozen: true });
    if (goal) agent.addGoal(goal);
    let result = null;
    while (!result) result = await agent.step();
    return result;
  };
  return { report, live, agent, problem };
}

test.each([
  ["(>= (wood) 2)", 2],
  ["(= (wood) 3)", 3],
  ["(<= 3 (wood))", 3],
  ["(> (wood) 0.25)", 1],
  ["(not (< (wood) 2))", 2],
])("it meets the goal %s, and then stops", async (goal, wood) => {
  const room = new Room();
  const { actions } = await (await learned(room)).live(goal);
  expect([room.values["(wood)"], actions < 10]).toEqual([wood, true]);
});

test.each([
  ["(>= (wod) 3)", /has \(wod\), but the world's values are \(wood\)/],
  ["(or (near tree) (near far))", /cannot be pursued in an open world/],
  ["(not (facing tree))", /cannot be pursued in an open world/],
])("the goal %s is refused", async (goal, why) => {
  await expect((await learned(new Room())).live(goal)).rejects.toThrow(why);
});

test("ground that ends a life with a reward is a goal, and no danger", async () => {
  const onFar = (room) => {
    room.done = true;
    room.facts.add("(won)");
    return 1;
  };
  const room = new Room({ onFar });
  const { report, live } = await learned(room);
  expect(report.model).toMatch(
    /the way is winning at far.*walk-onto\s+:precondition \(facing far\)\s+:effect \(won\)/s,
  );
  expect([(await live()).actions < 10, [...room.facts]]).toEqual([true, ["(won)"]]);
});

test("what comes of walking onto a kind is a rule, and no change with time", async () => {
  const room = new Room({ steps: {}, onFar: ({ values }) => void values["(wood)"]++ });
  const { report, live } = await learned(room);
  expect(report.model).not.toContain("rises by");
  expect(report.fit.wrong).toBe(0);
  await live("(>= (wood) 3)");
  expect(room.values["(wood)"]).toBe(3);
});

test("a reward for each rise of a stock is pursued for the whole life", async () => {
  const room = new Room({ steps: { chop: (own) => chop(own) ?? Number(own.ahead === "tree") } });
  await (await learned(room)).live();
  expect(room.values["(wood)"]).toBeGreaterThan(90);
});

test("a step that only makes a fact false is foreseen", async () => {
  const steps = { douse: ({ facts }) => void facts.delete("(lit)"), light: ({ facts }) => void facts.add("(lit)") };
  const { report } = await learned(new Room({ steps, facts: ["(lit)"] }));
  expect([report.model.includes(":effect (not (lit))"), report.fit.wrong]).toEqual([true, 0]);
});

test("a step that runs for a while changes the ground ahead", async () => {
  const fell = (room) =>
    void (room.ahead === "tree" && Object.assign(room, { running: ["(fell)"], ends: room.time + 3 }));
  const tick = (room) => {
    if (room.running.length === 0 || room.time < room.ends) return;
    chop(room);
    [room.map[room.next[1]][room.next[0]], room.running] = ["grass", []];
  };
  const { report } = await learned(new Room({ steps: { fell }, tick }));
  expect([report.model.includes("(not (facing tree)) (facing grass)"), report.fit.wrong]).toEqual([true, 0]);
});

test("a step of chance is not given a need that its first successes shared by accident", async () => {
  let tries = 0;
  // It works at its 7th and 8th try at the tree, just when the room is dark, and from the 20th at every tenth.
  const use = (room) => {
    if (room.ahead === "wall") room.facts.add("(knocked)");
    if (room.ahead === "far") room.facts.add("(waved)");
    if (room.ahead !== "tree") return;
    tries++;
    if ([7, 8].includes(tries) || (tries > 10 && tries % 10 === 0)) room.facts.add(chop(room) ?? "(cut)");
  };
  const tick = (room) => {
    const isDark = [6, 7].includes(tries) || (tries === 8 && room.values["(light)"] === 0 && !room.lingers);
    room.lingers = tries === 8;
    room.values["(light)"] = Number(!isDark && !(room.time % 50 === 25 && room.ahead !== "tree"));
  };
  const { report } = await learned(new Room({ steps: { use }, tick }), { actions: 1500 });
  expect(report.model).toMatch(/:precondition \(facing tree\)\s+:effect \(probabilistic/);
});

test("no two rules have one name", async () => {
  const use = (room) => (room.ahead === "wall" ? void room.facts.add("(knocked)") : chop(room));
  const ring = ({ facts }) => void facts.add("(rung)");
  const { report } = await learned(new Room({ steps: { use, "use-tree": ring } }));
  expect(parseDomain(report.model).domain.operators).toHaveLength(3);
});

test("a literal that rests on one try is not confirmed", async () => {
  const { report } = await learned(new Room({ steps: { ring: ({ facts }) => void facts.add("(rung)") } }), {
    actions: 60,
  });
  expect(report.operators).toMatchObject([{ taken: 1, literals: [{ text: "(rung)", status: "ambiguous" }] }]);
});

test("a step that never ends is an error that names it", async () => {
  const nap = (room) => void Object.assign(room, { running: ["(nap)"] });
  await expect(learned(new Room({ steps: { nap } }))).rejects.toThrow(/\(nap\) is still running after 500 requests/);
});

test("a map that grows too large ends the life, and not the repair", async () => {
  const tick = (room) => void (room.time === 50 && Object.assign(room, { at: [5000, 1] }));
  expect((await learned(new Room({ tick }))).report).toMatchObject({ stopped: "budget", actions: 600 });
});

test("a world that is over at once is not said to have spent the budget", async () => {
  const room = new Room();
  const world = {
    act: (step) => room.act(step),
    wait: () => room.wait(),
    reset: () => ({ ...room.reset(), done: true }),
  };
  expect((await learned(world)).report).toMatchObject({ stopped: "no-experiment", actions: 0 });
});

test("what was learned of an open world is refused in a world with no view", async () => {
  const room = new Room();
  const { knowledge } = (await learned(room)).report;
  const blind = (reply) => ({ ...reply, view: undefined });
  const world = {
    act: (step) => blind(room.act(step)),
    wait: () => blind(room.wait()),
    reset: () => blind(room.reset()),
  };
  await expect(learned(world, { knowledge })).rejects.toThrow(/of an open world, but .* no "view"/);
});
