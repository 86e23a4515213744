import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseDomain, readTrace, runExperiment } from "../../src/index.js";
import { EIGHT, kills } from "../gardens.js";
import { copyOf, folderWith, MIDCA, midca, ROOT, read, start, until } from "../helpers.js";
import { dice, resultsIn, rowsIn } from "./results.js";

const DICE = ["experiment", "dice.yaml", "--out", "out"];

test("plant protection gives the same bytes on any number of workers, and any trial's trace afterwards", () => {
  const cwd = folderWith();
  for (const jobs of ["1", "3"])
    expect(
      midca(
        [
          "experiment",
          "plant-protection",
          "--trials",
          "6",
          "--set",
          "goals=2,6,8,9,10,11,12",
          "--jobs",
          jobs,
          "--out",
          jobs,
        ],
        { cwd },
      ).status,
    ).toBe(0);
  const results = resultsIn(join(cwd, "1"));
  expect(resultsIn(join(cwd, "3"))).toEqual(results);
  expect(Object.keys(results)).toEqual(
    expect.arrayContaining(["box-plots.svg", "goals-achieved.svg", "learning-curve.svg"]),
  );
  expect(kills(parseDomain(results["models/1-metacognitive-75_25-garden-seed1.pddl"]).domain)).toEqual(
    kills(parseDomain(EIGHT).domain),
  );

  const rows = rowsIn(join(cwd, "1"));
  const [standard, learner] = ["standard", "metacognitive"].map((name) =>
    rows.filter(({ agent, ratio }) => agent === name && ratio === "75:25"),
  );
  expect(learner.map(({ natives, invasives }) => [natives, invasives])).toEqual(
    standard.map(({ natives, invasives }) => [natives, invasives]),
  );
  expect(
    [2, 6, 10].map((goals) => learner.find((row) => row.goals === String(goals)).natives.split(" ").length),
  ).toEqual([2, 4, 8]);
  for (const row of learner.slice(-12)) expect([row.natives_lost, row.percent]).toEqual(["0", row.percent_optimum]);

  const report = read(cwd, "1/report.html");
  expect(report).toMatch(/<svg.*meta level&#39;s share.*midca trace trial \. \d+ --out/s);
  expect(report).not.toMatch(/src=|href="\w+:/);
  const last = learner.at(-1);
  expect(midca(["trace", "trial", "1", last.id, "--out", "t.jsonl"], { cwd }).status).toBe(0);
  const steps = [...readTrace(join(cwd, "t.jsonl"))];
  expect(steps.at(-1).event.result).toMatchObject({ achieved: Number(last.achieved), actions: Number(last.actions) });
  expect(
    steps
      .at(-1)
      .after.world.tuples("native-at")
      .map(([cell]) => cell.slice(3))
      .sort(),
  ).toEqual(last.natives.split(" ").sort());
  expect(
    steps[steps.findLast(({ event }) => event.type === "goal-rejected" && event.learned).event.causes[0]].event.type,
  ).toBe("repair");
});

test("the repair study restores models with metacognition, and none without", async () => {
  const out = folderWith();
  const { means } = await runExperiment("repair", { out, trials: 3, jobs: 1 });
  const restored = (agent) =>
    means.filter((each) => each.agent === agent).map(({ measures }) => measures.restored.mean);
  expect(restored("no-learning")).toEqual([0, 0, 0, 0, 0, 0]);
  expect(restored("metacognitive").reduce((a, b) => a + b)).toBeGreaterThan(4);
});

test("a user's study is summarised with a paired test over its seeds", () => {
  const cwd = folderWith(dice());
  expect(midca([...DICE, "--seeds", "5"], { cwd }).status).toBe(0);
  const { unit, comparisons, configuration } = JSON.parse(read(cwd, "out/summary.json"));
  expect([unit, configuration.seeds]).toEqual(["seed", [1, 2, 3, 4, 5]]);
  expect(comparisons[1]).toMatchObject({
    agent: "b",
    baseline: "a",
    parameters: { sides: 20 },
    n: 5,
    mean: expect.closeTo(1.5, 0),
    p: expect.closeTo(0, 3),
  });
});

test("a trial that throws is recorded, the rest go on, and its text stays text", () => {
  const cwd = folderWith(dice('if (trial === 3) throw new Error("=1+1, <script>alert(1)</script>");'));
  expect(midca(DICE, { cwd })).toMatchObject({ status: 0, stderr: expect.stringContaining("8 of 80 trials failed") });
  expect(rowsIn(join(cwd, "out")).slice(2, 4)).toMatchObject([
    { status: "failed", error: `"'=1+1, <script>alert(1)</script>"` },
    { status: "ok" },
  ]);
  expect(read(cwd, "out/report.html")).not.toContain("<script>alert");
});

test("after kill -9 the same command resumes, and repeats no finished run", async () => {
  const stall =
    'fs.appendFileSync("log", "x"); if (sides === 20 && fs.existsSync("stall")) await new Promise((resolve) => setTimeout(resolve, 600_000));';
  const cwd = folderWith({ ...dice(stall), stall: "" });
  const { child, ended } = start([...DICE, "--jobs", "2"], { cwd });
  await until(
    () =>
      existsSync(join(cwd, "out/runs")) &&
      readdirSync(join(cwd, "out/runs")).filter((name) => name.endsWith("json")).length === 4,
  );
  child.kill("SIGKILL");
  await ended;
  for (const name of ["stall", "log"]) rmSync(join(cwd, name));
  midca(DICE, { cwd });
  // Four runs of ten trials, and the one that is tried first.
  expect(read(cwd, "log")).toHaveLength(41);
  midca([...DICE.slice(0, -1), "fresh"], { cwd });
  expect(resultsIn(join(cwd, "out"))).toEqual(resultsIn(join(cwd, "fresh")));
});

test("a write that fails for lack of room leaves no torn file, and the same command resumes", () => {
  const cwd = folderWith(dice('if (sides === 20) return { roll: 1, padding: "x".repeat(20_000) };'));
  const cramped = spawnSync(
    "bash",
    ["-c", 'trap "" XFSZ; ulimit -f 100; exec "$@"', "bash", process.execPath, MIDCA, ...DICE, "--jobs", "1"],
    { cwd, encoding: "utf8" },
  );
  expect([cramped.status, cramped.stderr]).toEqual([4, expect.stringContaining("4.json: cannot write")]);
  expect(readdirSync(join(cwd, "out/runs"))).toEqual(["0.json", "1.json", "2.json", "3.json"]);
  expect(midca(DICE, { cwd }).status).toBe(0);
  expect(rowsIn(join(cwd, "out"))).toHaveLength(80);
});

test("results of another configuration, or of an edited study, are not mixed in", () => {
  const cwd = folderWith(dice());
  midca(DICE, { cwd });
  const before = resultsIn(join(cwd, "out"));
  expect(midca([...DICE, "--trials", "11"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("differs in: trials"),
  });
  writeFileSync(join(cwd, "dice.ts"), dice("// edited")["dice.ts"]);
  expect(midca(DICE, { cwd }).stderr).toContain("differs in: source files");
  expect(resultsIn(join(cwd, "out"))).toEqual(before);
});

test("shards merge into what one run gives, and not before all are done", () => {
  const cwd = folderWith(dice());
  midca([...DICE.slice(0, -1), "whole"], { cwd });
  midca([...DICE, "--shard", "1/3"], { cwd });
  midca([...DICE.slice(0, -1), "elsewhere", "--shard", "2/3"], { cwd });
  expect(midca([...DICE, "--merge", "elsewhere"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("2 of 8 runs are not finished"),
  });
  midca([...DICE, "--shard", "3/3"], { cwd });
  midca([...DICE, "--merge"], { cwd });
  expect(resultsIn(join(cwd, "out"))).toEqual(resultsIn(join(cwd, "whole")));
});

test("results of format version 1 open whole", async () => {
  const sample = join(ROOT, "test/samples/experiment-1");
  const cwd = copyOf(sample);
  rmSync(join(cwd, "out/trials.csv"));
  await runExperiment(join(cwd, "tiny.yaml"), { out: join(cwd, "out"), merge: [] });
  expect(read(cwd, "out/trials.csv")).toBe(read(sample, "out/trials.csv"));
});

test.each([
  ["trails: 5", /e\.yaml:3:1: unknown setting "trails"; did you mean "trials"/],
  ["trials: many", /e\.yaml:3:9: trials/],
  ["agents: [standard, metacog]", /e\.yaml:3:20: .*no agent "metacog"/],
  ["series:\n  goals: { from: 5, to: 1 }", /e\.yaml:4:10: series.goals/],
  ["figures:\n  - { name: f, x: goals, y: pecent }", /e\.yaml:4:29: .*did you mean "percent"/],
  ["parameters: { seed: 1 }", /e\.yaml:3:21: .*taken/],
  ["trials: 99999999", /limit of 2,000,000 trials/],
])("a mistake in the file is placed before anything runs: %j", async (line, message) => {
  const cwd = folderWith({ "e.yaml": `domain: plant-protection\nmeasures: [percent]\n${line}\n` });
  await expect(runExperiment(join(cwd, "e.yaml"), { out: join(cwd, "out") })).rejects.toThrow(message);
  expect(existsSync(join(cwd, "out"))).toBe(false);
});
