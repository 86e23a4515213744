import { appendFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { timeLeft } from "../../src/cli/progress.js";
import { readTrace, runExperiment } from "../../src/index.js";
import { firstDifference } from "../../src/node/trace-queries.js";
import { BLOCKS, towers } from "../fixtures.js";
import { copyOf, folderWith, midca, needsProgram, ROOT, read } from "../helpers.js";
import { dice, rowsIn } from "./results.js";

const run = (cwd, file, options = {}) => runExperiment(join(cwd, file), { out: join(cwd, "out"), jobs: 1, ...options });
const GARDEN = "domain: plant-protection\nagents: [standard]\ntrials: 2\nmeasures: [percent]\nfigures: []\n";

test.each([
  [
    `${GARDEN}parameters: { plants: [10, 20] }`,
    /e.yaml:6:\d+: "plants" is not a known parameter of plant-protection; there are: size, goals, ratio/,
  ],
  [`${GARDEN}series: { goal: [1, 2] }`, /did you mean "goals"/],
  [
    "study: repair\ndomain: blocksworld\nmeasures: [solved]\nparameters: { flaw: missing-add, size: 3 }",
    /there are: flaw, flaws/,
  ],
  [
    `study: ${ROOT}/domains/constrained-grid/study.ts\nmeasures: [reward]\nparameters: { prand: 1 }`,
    /did you mean "p_rand"/,
  ],
  [`${GARDEN.replace("standard", "informed")}independentTrials: true`, /informed carries what it learns/],
  [`${GARDEN}contrast: ratio`, /"ratio" is not a known name under parameters/],
])("a setting that would mislead is refused: %#", async (yaml, message) => {
  await expect(run(folderWith({ "e.yaml": yaml }), "e.yaml")).rejects.toThrow(message);
});

test("a parameter that nothing read gets a warning, where none are declared and where it came too late", async () => {
  const files = dice();
  const cwd = folderWith({
    ...files,
    "dice.yaml": files["dice.yaml"].replace("sides:", "colour: [red, blue], sides:"),
    "e.yaml": `${GARDEN}parameters: { goals: 3 }\nseries: { drift: [0, 1] }`,
  });
  expect((await run(cwd, "dice.yaml")).warnings).toEqual(['nothing read the parameter "colour", so it had no effect']);
  expect(read(cwd, "out/report.html")).toMatch(/role="alert">Warning: nothing read the parameter/);
  const { warnings } = await run(cwd, "e.yaml", { out: join(cwd, "garden") });
  expect(warnings).toEqual([expect.stringMatching(/"drift".*under parameters, not series/)]);
});

test("conditions share their draws, whether or not a default is spelled out", async () => {
  const cwd = folderWith({ "a.yaml": GARDEN, "b.yaml": `${GARDEN}parameters: { goals: 10, drift: [0, 1] }` });
  const gardens = async (name) => {
    await run(cwd, `${name}.yaml`, { out: join(cwd, name) });
    return rowsIn(join(cwd, name)).map(({ natives }) => natives);
  };
  const plain = await gardens("a");
  expect(plain[0]).not.toBe(plain[1]);
  expect(await gardens("b")).toEqual([...plain, ...plain]);
});

test.each(["dice-1", "dice-2"])("the stored folder %s is resumed, and gathered, with its own seeding", async (name) => {
  const sample = join(ROOT, "test/samples/experiment-dice");
  const cwd = copyOf(sample);
  for (const file of ["runs/3.json", "trials.csv"]) rmSync(join(cwd, name, file));
  await run(cwd, name, { out: join(cwd, name) });
  expect(read(cwd, name, "trials.csv")).toBe(read(sample, name, "trials.csv"));
  await run(cwd, "dice.yaml", { merge: [join(cwd, name)] });
  expect(JSON.parse(read(cwd, "out/experiment.json")).version).toBe(Number(name.at(-1)));
  await expect(run(cwd, "dice.yaml", { merge: [join(cwd, "dice-1"), join(cwd, "dice-2")] })).rejects.toThrow(
    /do not mix/,
  );
});

test("no run is added to another release's, if those come out differently now", async () => {
  const cwd = copyOf(join(ROOT, "test/samples/experiment-dice"));
  rmSync(join(cwd, "dice-1/runs/3.json"));
  writeFileSync(join(cwd, "dice-1/runs/0.json"), read(cwd, "dice-1/runs/0.json").replace('"roll":', '"roll":1'));
  await expect(run(cwd, "dice.yaml", { out: join(cwd, "dice-1") })).rejects.toThrow(/come out differently now/);
});

test("results of release 0.1.0 in a built-in domain still open", async () => {
  const cwd = copyOf(join(ROOT, "test/samples/experiment-1-garden"));
  const stored = read(cwd, "trials.csv");
  expect((await run(cwd, ".", { out: cwd })).trials).toBe(4);
  expect(read(cwd, "trials.csv")).toBe(stored);
});

const READERS = {
  "e.yaml": "domain: d\nagents: [mine]\ntrials: 1\nseeds: 2\nmeasures: [percent]\nfigures: []\n",
  "d/agent.pddl": BLOCKS,
  "d/problems/p.pddl": towers("ab", "ba"),
  "d/domain.yaml": "agents: { mine: { model: models/mine.pddl } }",
  "d/models/mine.pddl": BLOCKS,
  "d/domain.ts": `import { readFileSync } from "node:fs";
    import { bonus } from "../lib/bonus.mjs";
    import { folder } from "../lib/place.js";
    export default { score: () => ({ extra: bonus + readFileSync(folder + "/data.txt", "utf8").length }) };`,
  "lib/bonus.mjs": 'export { bonus } from "./deep.mjs";',
  "lib/deep.mjs": "export const bonus = 1;",
  "lib/place.ts": "export const folder: string = __dirname;",
  "lib/data.txt": "abc",
  "lib/notes.txt": "",
};

test("every file that a run read counts, and no other", async () => {
  const cwd = folderWith(READERS);
  await run(cwd, "e.yaml", { jobs: 2 });
  for (const file of ["d/models/mine.pddl", "lib/deep.mjs", "lib/place.ts", "lib/data.txt"]) {
    appendFileSync(join(cwd, file), "\n");
    await expect(run(cwd, "e.yaml")).rejects.toThrow(`${file} was changed`);
    writeFileSync(join(cwd, file), READERS[file]);
  }
  appendFileSync(join(cwd, "lib/notes.txt"), "\n");
  const moved = copyOf(cwd);
  expect((await run(moved, "e.yaml")).failed).toBe(0);
});

test("the script of a world's command counts too, and a trial's trace can be had from inside the results", (context) => {
  needsProgram(context, "python3");
  const cwd = copyOf(join(ROOT, "examples/outside-world"));
  const files = { "d/agent.pddl": read(cwd, "model.pddl"), "d/problems/p.pddl": read(cwd, "problem.pddl") };
  const domain = join(folderWith(files), "d");
  writeFileSync(
    join(cwd, "e.yaml"),
    `domain: ${domain}\nagents: [standard]\ntrials: 1\nmeasures: [percent]\nfigures: []`,
  );
  const args = ["experiment", "e.yaml", "--world-command", "python3 world.py", "--out", "out"];
  expect(midca(args, { cwd }).status).toBe(0);
  expect(midca(["trace", "trial", ".", "1", "--out", "t.jsonl"], { cwd: join(cwd, "out") }).status).toBe(0);
  expect(existsSync(join(cwd, "out/t.jsonl"))).toBe(true);
  appendFileSync(join(cwd, "world.py"), "# edited\n");
  expect(midca(args, { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("before world.py was changed"),
  });
});

test("of two experiments started together on one folder, one is refused", async () => {
  const cwd = folderWith(dice());
  const outcomes = await Promise.allSettled([3, 4].map((trials) => run(cwd, "dice.yaml", { trials })));
  const [won, lost] = ["fulfilled", "rejected"].map((wanted) => outcomes.find(({ status }) => status === wanted));
  expect(lost.reason.message).toMatch(/another configuration \(it differs in: trials\)/);
  expect(rowsIn(join(cwd, "out"))).toHaveLength(won.value.trials);
});

test.each([
  [{ trials: 2 }, /one seed are not independent/],
  [{ seeds: 3 }, /taken for repeats/],
])("repeating what has no randomness makes no evidence: %j", async (options, reason) => {
  const set = { cycles: [20], mortar: [0, 4] };
  const { comparisons, findings } = await runExperiment("mortar", { out: folderWith(), jobs: 1, set, ...options });
  expect(comparisons[0]).toMatchObject({ mean: expect.toSatisfy((gain) => gain > 0), p: null, low: null });
  expect(findings[1]).toMatch(reason);
});

test("a learner's trace marks its earlier trials, and a diff compares the same garden", async () => {
  const cwd = folderWith({ "e.yaml": GARDEN.replace("[standard]", "[standard, metacognitive]") });
  await run(cwd, "e.yaml", { trials: 6 });
  const files = ["6", "12"].map((id) => {
    midca(["trace", "trial", "out", id, "--out", id], { cwd });
    return join(cwd, id);
  });
  const starts = [...readTrace(files[1])].flatMap(({ event }) => (event.type === "episode" ? event : []));
  expect(starts[0]).toMatchObject({ problem: "earlier trial 7", earlier: true });
  expect(starts.at(-1).earlier).toBeUndefined();
  // A learner that has ended there is at its last step.
  const [ours, theirs = [...readTrace(files[1])].at(-1)] = firstDifference(files, "actions");
  expect(theirs.event.id).toBeGreaterThan(starts.at(-1).id);
  expect(theirs.before.world.equals(ours.before.world)).toBe(true);
});

test("the time left is told only once there is a pace", () => {
  expect([timeLeft(0, 9, 500), timeLeft(1, 9, 500), timeLeft(1, 900, 500)]).toEqual([
    "",
    ", about 5 s left",
    ", about 8 min left",
  ]);
});
