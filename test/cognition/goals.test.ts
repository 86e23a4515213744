import { expect, test } from "vitest";
import { Agent, loadDomain } from "../../src/index.js";
import { corridor } from "../fixtures.js";
import { folderWith, midca, runAgent } from "../helpers.js";

const run = (files, options) => runAgent(folderWith(files), [], options);
const steps = ({ of }) => of("world").flatMap(({ step }) => step ?? []);
const operations = ({ of }) => of("goal-operation").map(({ operation, goal }) => `${operation} ${goal}`);

test("the domain's priorities order a problem's goals", async () => {
  const result = await run(
    corridor("(lit r1) (dusty r0) (in r3)", "priorities: [{goal: (in ?r), priority: 1}]", "(dusty r0)"),
  );
  expect(steps(result).slice(0, 3)).toEqual(["(go r0 r1)", "(go r1 r2)", "(go r2 r3)"]);
  expect(result.results[0].achieved).toBe(3);
});

test("within a budget it takes the goals with the most benefit for their cost, and suspends the rest", async () => {
  const goals = "(lit r0) (lit r1) (lit r4)";
  const plain = await run(corridor(goals), { settings: { budget: 5 } });
  expect(operations(plain)).toEqual(["suspend (lit r4)"]);
  expect(plain.results[0]).toMatchObject({ achieved: 2, actions: 3, stopped: "suspended" });
  expect(plain.of("meta-step")).toEqual([]);

  const domain = await loadDomain(folderWith(corridor("(lit r0) (lit r1)")));
  const agent = new Agent(domain, { metaPlanner: "embedded", settings: { budget: 5 } });
  await agent.begin(domain.problems()[0].problem);
  agent.addGoal("(lit r4)", { benefit: 50 });
  while (!(await agent.step()));
  expect([agent.state.world.tuples("lit"), agent.stop().actions]).toEqual([[["r4"]], 5]);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9])("a budget of %i is never overspent", async (budget) => {
  const { results } = await run(corridor("(lit r0) (lit r2) (lit r3) (lit r4)"), { settings: { budget } });
  expect(results[0].actions).toBeLessThanOrEqual(budget);
  expect(results[0].achieved).toBe([1, 4, 6, 8].filter((cost) => cost <= budget).length);
});

test("a goal suspended for want of a resource is resumed when more arrives", async () => {
  const yaml = `resources: {matches: {unit: (dusty ?r), spentOn: (lit ?r)}}
script: [{problem: p, cycle: 1, step: (dust r3)}]`;
  const result = await run(corridor("(lit r0) (lit r1)", yaml, "(dusty r0)"));
  expect(operations(result)).toEqual(["suspend (lit r1)", "resume (lit r1)"]);
  expect(result.results[0].stopped).toBe("achieved");
});

test("a monitor drops a goal whose reason has gone, with its plan", async () => {
  const yaml = `goals: [{when: (dusty ?r), goal: (lit ?r), while: (dusty ?r)}]
script: [{problem: p, cycle: 2, step: (settle r4)}]`;
  const result = await run(corridor("", yaml, "(dusty r4)"));
  expect(result.of("goal-operation")).toMatchObject([
    { operation: "drop", goal: "(lit r4)", reason: expect.stringContaining("(dusty r4)") },
  ]);
  expect(steps(result)).toHaveLength(2);
});

test("a user suspends, resumes and drops goals from the console", () => {
  const input = "cycle\nsuspend (lit r1)\nsuspend (lit r9)\nsuspend (lit r2)\n";
  const { stdout, stderr } = midca(
    ["run", folderWith(corridor("(lit r1) (lit r3) (lit r4)")), "--step", "--meta-planner", "embedded"],
    {
      input: `${input}drop (lit r4)\ncycle\nresume (LIT r1)\nrun\n`,
    },
  );
  expect(stdout).toMatch(
    /goal suspended +\(lit r1\)[\s\S]*goal dropped +\(lit r4\)[\s\S]*goal resumed[\s\S]*2 of 3 goals/,
  );
  expect(stderr).toMatch(/unknown object "r9"[\s\S]*\(lit r2\) is not on the agenda/);
});

// Each number is the cycle in which it is noticed, if it is. The plan is: light r0, then go to r4. After its second step, nature does something.
test.each([
  ["(dust r2)", "an irrelevant fact", { state: 3, immediate: 0, informed: 0, regression: 0 }],
  ["(snuff r0)", "an earlier step's effect that a goal needs", { state: 3, immediate: 0, informed: 3, regression: 3 }],
  ["(slam r2)", "the next step's precondition", { state: 3, immediate: 3, informed: 0, regression: 3 }],
  ["(slam r4)", "a later step's precondition", { state: 3, immediate: 0, informed: 0, regression: 3 }],
])("which expectations notice %s, %s", async (step, _, expected) => {
  const noticed = {};
  for (const expectations of Object.keys(expected)) {
    const files = corridor("(lit r0) (in r4)", `script: [{problem: p, cycle: 2, step: ${step}}]`);
    const { of, agent } = await run(files, { settings: { expectations, maxCycles: 2 } });
    const explained = of("mental").find(({ action, changes }) => action === "explain" && changes);
    noticed[expectations] = explained?.cycle ?? 0;
    // What goes unnoticed is not put down to the agent's own step.
    expect(agent.knowledge.evidence.episodes.flat().filter(({ surprising }) => surprising)).toEqual([]);
  }
  expect(noticed).toEqual(expected);
});

test.each([
  ["generalisations: {lit: dusty, dusty: lit}", /domain\.yaml:2:\d+: "dusty" would be a special case of itself/],
  ["generalisations: {lit: next}", /must take the same arguments/],
  ["resources: {oil: {unit: (lit ?self)}}", /so it needs a "team"/],
  ["team: [r0]", /"r0" is not a known typed constant/],
  ["agents: {x: {without: [short-resorce]}}", /did you mean "short-resource"/],
  ["agents: {x: {planner: embeded}}", /did you mean "embedded"/],
  ["priorities: [{goal: (and (lit ?r) (in ?r))}]", /expected one atom/],
])("a mistake about goals is placed: %s", async (yaml, message) => {
  await expect(loadDomain(folderWith(corridor("", yaml)))).rejects.toThrow(message);
});

test("goals in conflict do not let a plan past the budget", async () => {
  const { results } = await run(corridor("(in r1) (in r0) (lit r4)"), { kind: "no-learning", settings: { budget: 2 } });
  expect(results[0].actions).toBeLessThanOrEqual(2);
});

async function begun(files, options = {}) {
  const domain = await loadDomain(folderWith(files));
  const agent = new Agent(domain, { metaPlanner: "embedded", ...options });
  await agent.begin(domain.problems()[0].problem, { persistent: true });
  const cycles = async (count) => {
    for (let i = 0; i < 6 * count; i++) await agent.step();
    return Object.fromEntries(agent.state.agenda.map(({ formula, status, obstacle }) => [formula, obstacle ?? status]));
  };
  return { agent, cycles };
}

test("a request that clashes with a goal starts no exploring, and is met once that goal is dropped", async () => {
  const { agent, cycles } = await begun(corridor("(in r0)"));
  agent.addGoal("(in r2)");
  expect(await cycles(3)).toEqual({ "(in r0)": "achieved", "(in r2)": "conflict" });
  agent.operate({ operation: "drop", goal: "(in r0)", reason: "no longer wanted" });
  expect([await cycles(4), agent.stop()]).toMatchObject([{}, { alsoMet: 1, probes: 0 }]);
});

test("a goal can be dropped as soon as it is asked for, and a pattern does not raise a dropped one again", async () => {
  const { agent, cycles } = await begun(corridor("", "goals: [{when: (dusty ?r), goal: (lit ?r)}]", "(dusty r4)"));
  await cycles(1);
  agent.addGoal("(lit r3)");
  for (const goal of ["(lit r3)", "(lit r4)"]) agent.operate({ operation: "drop", goal, reason: "no" });
  expect(await cycles(2)).toEqual({});
  expect(() => agent.addGoal("(lit r3)", { priority: "1" })).toThrow("must be a number");
  await expect(begun(corridor(""), { settings: { maxCycle: 1 } })).rejects.toThrow("maxCycle");
});

test("a resource that the agent can fetch more of suspends nothing", async () => {
  const result = await run(corridor("(lit r1) (lit r2)", "resources: {lamps: {unit: (lit ?r), spentOn: (lit ?r)}}"));
  expect([operations(result), result.results[0].achieved]).toEqual([[], 2]);
});

test("a foreseen shortage that no one can make up changes the goal", async () => {
  const result = await run(
    corridor("(dusty r1)", "resources: {dust: {unit: (shut ?r), spentOn: (dusty ?r)}}\ngeneralisations: {dusty: lit}"),
  );
  expect(operations(result)).toEqual(["suspend (dusty r1)", "change (dusty r1)"]);
  expect(result.results[0]).toMatchObject({ stopped: "changed", changed: [{ to: "(lit r1)" }] });
});
