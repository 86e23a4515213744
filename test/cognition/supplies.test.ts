import { expect, test } from "vitest";
import { domainFromTexts, embeddedPlanner } from "../../src/index.js";
import { edit } from "../fixtures.js";
import { folderWith, runAgent } from "../helpers.js";
import { watering } from "../watering.js";

const ALL = "(soaked a) (soaked b) (soaked c)";
const WATER = "resources: {water: {fluent: (can ?self), spentOn: (soaked ?b)}}\n";
const UNFORESEEN = "resources: {water: {fluent: (can ?self)}}\n";
const ALONE = { settings: { without: ["too-much-to-do"] } };

async function run(files, options = ALONE) {
  const { of, results, agent } = await runAgent(folderWith(files), [], options);
  return {
    of,
    result: results[0],
    world: agent.state.world,
    agenda: agent.state.agenda,
    operations: of("goal-operation").map(({ operation, goal, to }) => [operation, goal, to].filter(Boolean).join(" ")),
  };
}

test("it keeps the goals that take least of a supply for their benefit, and suspends the rest before Plan fails", async () => {
  const { operations, of, result, world } = await run(watering(ALL, WATER));
  expect(operations).toEqual(["suspend (soaked a)"]);
  expect(of("goal-operation")[0].reason).toBe(
    "there is too little water for it besides the goals that are worth more: (can ann) is 4",
  );
  expect([result.achieved, result.stopped, world.value("(can ann)"), of("no-plan")]).toEqual([2, "suspended", 0.5, []]);
});

test("what the other goals need is set aside first", async () => {
  const { operations, result } = await run(watering("(soaked b) (soaked c) (>= (moisture a) 4)", WATER));
  expect([operations, result.achieved]).toEqual([["suspend (soaked b)"], 2]);
});

test("goals that compare a fluent compete by the benefit that the domain gives them", async () => {
  const yaml = "resources: {water: {fluent: (can ?self), spentOn: (moisture ?b)}}\n";
  const goals = "(>= (moisture a) 6) (>= (moisture b) 4)";
  expect((await run(watering(goals, yaml))).operations).toEqual(["suspend (>= (moisture a) 6)"]);
  const files = watering(goals, `${yaml}priorities: [{goal: (moisture rose), benefit: 2}]`);
  files["agent.pddl"] = edit(files["agent.pddl"], "- gardener)\n", "- gardener rose - bed)\n");
  files["problems/p.pddl"] = files["problems/p.pddl"].replace(":objects a", ":objects").replaceAll(" a)", " rose)");
  expect((await run(files)).operations).toEqual(["suspend (>= (moisture b) 4)"]);
});

test("a suspended goal is resumed when the supply has grown", async () => {
  const { operations, result } = await run(watering(ALL, `${WATER}script: [{problem: p, cycle: 1, step: (rain)}]`));
  expect([operations, result.stopped]).toEqual([["suspend (soaked a)", "resume (soaked a)"], "achieved"]);
});

test("a supply that the agent can top up suspends nothing", async () => {
  const files = watering(ALL, WATER);
  files["domain.yaml"] = edit(files["domain.yaml"], "events: {rain: {}}", "");
  expect(await run(files)).toMatchObject({ operations: [], result: { stopped: "achieved" } });
});

test("a goal that fails for another reason is not put down to the supply, and costs the others nothing", async () => {
  const { operations, agenda } = await run(watering(`(soaked d) ${ALL}`, WATER), { kind: "no-learning" });
  expect(operations).toEqual(["suspend (soaked a)"]);
  expect(agenda.map(({ status, obstacle }) => obstacle ?? status)).toEqual([
    "model",
    "resource",
    "achieved",
    "achieved",
  ]);
});

test("a goal that does not fit is delegated to a colleague who has enough, and to no other", async () => {
  const { operations, result, world } = await run(watering(ALL, WATER), {});
  expect(operations).toEqual(["suspend (soaked a)", "delegate (soaked a) bo"]);
  expect([result.stopped, world.value("(can bo)")]).toEqual(["achieved", 0]);

  const files = watering(ALL, WATER);
  files["problems/p.pddl"] = edit(files["problems/p.pddl"], "(can bo) 3", "(can bo) 2.9");
  expect((await run(files, {})).operations).toEqual(["suspend (soaked a)"]);
});

test.each([
  ["foreseen", WATER],
  ["diagnosed", UNFORESEEN],
])("a %s shortage changes the fewest goals", async (how, yaml) => {
  const { result, of } = await run(watering(ALL, `${yaml}generalisations: {soaked: damp}`));
  expect(result).toMatchObject({ stopped: "changed" });
  expect(result.changed).toEqual([{ goal: "(soaked a)", to: "(damp a)" }]);
  expect(of("diagnosis")[0]?.resources).toEqual(how === "foreseen" ? undefined : ["water"]);
});

test.each([
  ["(>= (moisture a) 12)", "(>= (moisture a) 7)"],
  ["(< 12 (moisture a))", "(< 7 (moisture a))"],
])("%s is changed to the nearest bound that can be afforded", async (goal, to) => {
  const { result } = await run(watering(goal, `${UNFORESEEN}settleFor: {moisture: [2, 20, 7, 10]}`));
  expect(result).toMatchObject({ stopped: "changed", changed: [{ goal, to }] });
});

test("a shortage is found where the supply is the condition of an effect, and when the search only gave up", async () => {
  const files = watering("(soaked a) (soaked b)", UNFORESEEN);
  files["agent.pddl"] = edit(
    edit(files["agent.pddl"], " (>= (can ?g) (thirst ?b)))", ")"),
    "(and (soaked ?b)",
    "(and (when (>= (can ?g) (thirst ?b)) (soaked ?b))",
  );
  const unsure = (result) => (result.outcome === "unsolvable" ? { ...result, outcome: "gave-up" } : result);
  const prepare = (...task) => {
    const ask = embeddedPlanner().prepare(...task);
    return async (request) => unsure(await ask(request));
  };
  const planner = { name: "unsure", prepare };
  const { agenda, of } = await run(files, { planner, fallbacks: [] });
  expect(of("diagnosis")[0].resources).toEqual(["water"]);
  expect(agenda[1].reason).toMatch(/^there may be too little water for it.*: \(can ann\) is /);
});

test("a pattern raises a numeric goal, and a numeric monitor drops it", async () => {
  const yaml = `goals: [{when: (and (= ?self ann) (> (thirst ?b) 2)), goal: (>= (moisture ?b) 8), while: (> (can ?self) 3)}]`;
  const { of, world } = await run(watering("", yaml));
  expect(of("goal-operation")).toMatchObject([
    {
      operation: "drop",
      goal: "(>= (moisture a) 8)",
      reason: expect.stringContaining("(> (can ann) 3) no longer holds"),
    },
  ]);
  expect(world.value("(moisture a)")).toBe(2);
});

test("a world may ask for a numeric goal", async () => {
  const { result, world } = await run(
    watering("(soaked c)", 'script: [{problem: p, cycle: 1, goal: "(> (moisture c) 2)"}]'),
  );
  expect([result.alsoMet, world.value("(moisture c)")]).toEqual([1, 3]);
});

test.each([
  ["resources: {w: {}}", /domain\.yaml:3:16: a resource must have exactly one of "unit" and "fluent"/],
  ["resources: {w: {unit: (damp ?b), fluent: (can ?g)}}", /exactly one of/],
  ["resources: {w: {fluent: (cann ?g)}}", /:3:25: "cann" is not a known function.*did you mean "can"/],
  ["resources: {w: {fluent: (can)}}", /:3:25: "can" takes 1 argument, not 0/],
  ["resources: {w: {fluent: (can cy)}}", /unknown object "cy"/],
  ["resources: {w: {fluent: (damp ?b)}}", /"damp" is a predicate, so it goes under "unit"/],
  ["resources: {w: {unit: (can ?g)}}", /"can" is a function, so it goes under "fluent"/],
  ['resources: {w: {fluent: "(> (can ?g) 0)"}}', /expected one fluent/],
  ['priorities: [{goal: "(> (moisture ?b) 2)"}]', /without the comparison: \(moisture \?b\)/],
  ["settleFor: {moistur: [1]}", /did you mean "moisture"/],
  ["settleFor: {moisture: [some]}", /:3:24: .*expected number/],
])("a mistake about a supply is placed: %s", (yaml, message) => {
  expect(() => domainFromTexts(watering("", yaml))).toThrow(message);
});
