import { spawnSync } from "node:child_process";
import { cpSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent, and, atom, loadDomain, not, parseDomain, printProblem, Random, Simulator } from "../../src/index.js";
import { locateFastDownward } from "../../src/node/fast-downward/locate.js";
import { BELIEVED, EIGHT, FOUR, kills, randomGarden, TWO_EAST } from "../gardens.js";
import { folderWith, GARDEN, midca, needsFastDownward, ROOT, read, runAgent, runTexts } from "../helpers.js";

const killsOf = (text) => kills(parseDomain(text).domain);

test("the series teaches the true spray at the cost of at most eight natives, and ends with a refusal", async () => {
  const { agent, events, results } = await runAgent("plant-protection");
  expect(kills(agent.knowledge.model)).toEqual(killsOf(EIGHT));
  const perceptions = events.filter(({ action }) => action === "perceive");
  expect(
    perceptions.flatMap(({ world }) => world?.deleted ?? []).filter((fact) => fact.includes("native")).length,
  ).toBeLessThanOrEqual(8);
  expect(results.at(-1)).toMatchObject({
    name: "figure-3",
    achieved: 2,
    stopped: "rejected",
    rejected: [{ goal: "(not (invasive-at pos3-2))", reason: expect.stringContaining("(native-at pos3-3)") }],
  });
  expect(agent.state.world.has("(native-at pos3-3)")).toBe(true);
});

test("the command tells the whole story, in order", () => {
  const { stdout, status } = midca(["run", "plant-protection", "--meta-planner", "embedded"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /discrepancy.*native-at pos3-3.*failed expectation.*Meta-XP.*poor-action-model.*meta goal +\(learned spray.*meta plan +\(perform-learning spray.*by embedded.*FOIL clause.*adj_north\(\?to, \?pos\).*\+ +\(forall.*N native.*goal rejected/s,
  );
});

test("real Fast Downward plans with the saved model, and finds the harmful goal unsolvable", (context) => {
  needsFastDownward(context);
  const cwd = folderWith();
  midca(["run", "plant-protection", "--save-model", "out.pddl"], { cwd });
  expect(killsOf(read(cwd, "out.pddl"))).toEqual(killsOf(EIGHT));
  const [python, driver] = locateFastDownward();
  const statusOn = (name) =>
    spawnSync(
      python,
      [driver, "--alias", "lama-first", "out.pddl", join(GARDEN, `problems/${name}.pddl`)].filter(Boolean),
      { cwd },
    ).status;
  expect([statusOn("second-gardener"), statusOn("figure-3")]).toEqual([0, 11]);
});

test("the standard agent kills the native and learns nothing", () => {
  const cwd = folderWith();
  const { stdout } = midca(["run", "plant-protection", "--agent", "standard", "--json", "--save-model", "out.pddl"], {
    cwd,
  });
  const { problems, repairs } = JSON.parse(stdout);
  expect(repairs).toEqual([]);
  expect(problems.at(-1)).toMatchObject({ goals: 3, achieved: 2, rejected: [], stopped: "lost" });
  expect(read(cwd, "out.pddl")).toBe(BELIEVED);
});

test("the informed agent loses nothing, and the all-or-nothing one does nothing where a goal is harmful", async () => {
  expect((await runAgent("plant-protection", ["figure-3"], { kind: "informed" })).results[0]).toMatchObject({
    achieved: 2,
    stopped: "rejected",
  });
  expect((await runAgent("plant-protection", [], { kind: "all-or-nothing" })).results.at(-1)).toMatchObject({
    achieved: 1,
    actions: 0,
  });
});

test.each([
  ["eight neighbours", EIGHT],
  ["four neighbours", FOUR],
  ["two cells to the east", TWO_EAST],
])("with every name changed, a blast of %s is learned", async (_, truth) => {
  const names = [
    ...new Set(BELIEVED.match(/adj_\w+/g)),
    "native-at",
    "invasive-at",
    "agent-at",
    "spot-spray",
    "sprayable",
    "spray",
    "move",
    "mapgrid",
    "pos",
  ];
  const disguise = (text) => names.reduce((each, name, i) => each.replaceAll(name, `z${20 - i}q`), text);
  const reveal = (text) => text.replace(/z(\d+)q/g, (_all, i) => names[20 - i]);
  for (const seed of [1, 2, 3]) {
    const random = new Random(seed);
    const problems = Array.from({ length: 25 }, () => disguise(printProblem(randomGarden(random))));
    const { agent } = await runTexts(disguise(BELIEVED), disguise(truth), problems);
    expect(killsOf(reveal(agent.knowledge.modelText()))).toEqual(killsOf(truth));
  }
});

test.each([
  ["four neighbours", FOUR],
  ["two cells to the east", TWO_EAST],
])("the series alone teaches a blast of %s", async (_, truth) => {
  const { agent } = await runAgent("plant-protection", [], { world: new Simulator(parseDomain(truth).domain) });
  expect(kills(agent.knowledge.model)).toEqual(killsOf(truth));
});

test("gardens in which no plant ever survives a spray do not teach that it kills everything", async () => {
  const domain = await loadDomain("plant-protection");
  const agent = new Agent(domain, { metaPlanner: "embedded" });
  const [{ problem }] = domain.problems(["figure-3"]);
  const bare = problem.init.filter(
    ({ predicate, args }) => !/native|invasive/.test(predicate) && (predicate !== "sprayable" || args[0] === "pos4-4"),
  );
  for (const cell of ["3-3", "3-4", "3-5", "4-3", "4-5", "5-3", "5-4", "5-5"]) {
    const [native, weed] = [atom("native-at", `pos${cell}`), atom("invasive-at", "pos4-4")];
    await agent.run({ ...problem, init: [...bare, native, weed], goal: and([native, not(weed)]) });
  }
  expect(kills(agent.knowledge.model)).toEqual(killsOf(EIGHT));
});

test("when the second gardener's spray explains a dead native, no expectation fails and he is warned", async () => {
  const { agent, events, of } = await runAgent("plant-protection", ["second-gardener"]);
  expect(agent.state.world.has("(native-at pos6-6)")).toBe(false);
  expect(events.find(({ action, changes }) => action === "explain" && changes).changes[0].value).toEqual([
    { event: "(spot-spray neighbour pos6-6)", seen: true, accountsFor: ["(native-at pos6-6)"] },
  ]);
  expect(of("expectation-failure")).toEqual([]);
  expect(agent.knowledge.modelText()).toBe(BELIEVED);
  expect(agent.state.world.has("(warned neighbour)")).toBe(true);
});

test("without the Meta-XP's file the failure goes unexplained and nothing is learned", () => {
  const copy = folderWith();
  for (const part of ["dist", "domains", "meta-xps", "package.json"])
    cpSync(join(ROOT, part), join(copy, part), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
  rmSync(join(copy, "meta-xps/poor-action-model.yaml"));
  const { stdout } = spawnSync(process.execPath, [join(copy, "dist/cli/main.js"), "run", "plant-protection"], {
    encoding: "utf8",
  });
  expect(stdout).toMatch(/unexplained failure +discrepancy-is-explained/);
  expect(stdout).toContain("0 repairs");
});

test("real Fast Downward makes the meta plan, with the same outcome as the embedded planner", async (context) => {
  needsFastDownward(context);
  const [outside, inside] = [
    await runAgent("plant-protection", [], { metaPlanner: "auto" }),
    await runAgent("plant-protection"),
  ];
  expect(outside.of("meta-plan")[0]).toMatchObject({
    planner: "fast-downward (stone soup)",
    reused: false,
    steps: [expect.stringMatching(/^\(perform-learning spray s\d+\)$/)],
  });
  const anonymous = ({ events }) => events.slice(1).map((event) => ({ ...event, planner: undefined }));
  expect(anonymous(outside)).toEqual(anonymous(inside));
});
