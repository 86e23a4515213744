import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assess, generatedWorld, learn, parseDomain, parseDraft, printDomain, repair } from "../../src/index.js";
import { edit } from "../fixtures.js";
import { copyOf, folderWith, MIDCA, midca, needsProgram, ROOT, read, start, until } from "../helpers.js";

const CASES = join(ROOT, "test/confidence/cases");
const DRAFT = ["repair", "draft.pddl", "--world", "world.pddl", "round.pddl"];
const inDraft = (...more) => midca([...DRAFT, ...more], { cwd: join(ROOT, "examples/draft") });

const LAMPS = `(define (domain d) (:requirements :strips :typing :negative-preconditions) (:types lamp)
  (:predicates (on ?l - lamp) (wired ?l - lamp))
  (:action light :parameters (?l - lamp) :precondition (and (wired ?l) (not (on ?l))) :effect (on ?l)))`;
const lampsWith = (init) =>
  `(define (problem p) (:domain d) (:objects a b - lamp) (:init ${init}) (:goal (and (on a) (on b))))`;

test("the first line says that a model can be used only once the agent is sure", () => {
  const [whole, brief] = [inDraft(), inDraft("--actions", "8", "--json")];
  expect(whole.stderr).toMatch(/^The model can be used.*confidence 9\d%\)\..*\n\nReading/m);
  expect(whole.stderr).toContain("Stopped: sure enough.");
  expect(JSON.parse(brief.stdout)).toMatchObject({ stopped: "budget", advice: expect.stringMatching(/^Do not rely/) });
});

test("a problem with no working plan gives exit status 1, and the model all the same", () => {
  const cwd = folderWith({ "world.pddl": LAMPS, "p.pddl": lampsWith("(wired a)") });
  const { status, stdout, stderr } = midca(["repair", "world.pddl", "--world", "world.pddl", "p.pddl"], { cwd });
  expect([status, stdout]).toEqual([1, LAMPS]);
  expect(stderr).toMatch(/^Do not rely on this model: it has no working plan for p.pddl/m);
  expect(stderr).toContain("Stopped: found no further experiment; 1 of 1 problem is still unsolved.");
});

test("recorded steps that nothing accounts for give exit status 1", () => {
  const step = (lamp, after) =>
    `(operator: (light ${lamp}))${after ? "" : " (:transition_status (failure))"} (:state (wired a) (wired b) (wired c) ${after})`;
  const run = `((:init (wired a) (wired b) (wired c)) ${step("b", "")} ${step("b", "")} ${step("c", "")} ${step("a", "(on a)")})`;
  const cwd = folderWith({ "model.pddl": LAMPS, "run.traj": run });
  const { status, stdout, stderr } = midca(["learn", "model.pddl", "run.traj"], { cwd });
  expect([status, stdout]).toEqual([1, LAMPS]);
  expect(stderr).toMatch(/^Do not rely on this model: it gets 3 steps wrong/);
  const { confidence, fit } = assess(learn(parseDomain(LAMPS), [{ trajectory: join(cwd, "run.traj") }]));
  expect(confidence).toBeLessThan(0.02);
  expect(fit).toEqual({ steps: 4, wrong: 3 });
});

test("on random worlds, the models that it is sure of are exact, and it is surer of those than of the rest", async () => {
  const runs = [];
  for (let seed = 1; seed <= 6; seed++)
    for (const actions of [4, 2000]) {
      const generated = generatedWorld("inside", seed);
      const { model, confidence } = await repair({
        draft: parseDraft(printDomain(generated.draft)),
        world: generated.createWorld(),
        problems: generated.problems.map((problem) => ({ problem })),
        actions,
      });
      runs.push({ confidence, isExact: generated.compare(parseDomain(model).domain).isExact });
    }
  const [sure, wrong] = [runs.filter(({ confidence }) => confidence >= 0.9), runs.filter(({ isExact }) => !isExact)];
  expect(sure.length).toBeGreaterThan(3);
  expect(wrong.length).toBeGreaterThan(3);
  expect(Math.max(...wrong.map(({ confidence }) => confidence))).toBeLessThan(0.7);
});

/** A world that lights its lamps, and after so many steps stops answering. */
const STALLING = `import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
let [steps, on] = [0, new Set()];
for await (const line of createInterface({ input: process.stdin })) {
  const { type, action, parameters } = JSON.parse(line);
  if (parameters) writeFileSync("parameters.json", JSON.stringify(parameters));
  if (type === "reset") on = new Set();
  if (type === "act" && ++steps > 3) {
    writeFileSync("stalled", "");
    continue;
  }
  const ok = type === "act" && on.size < on.add(action.slice(7, -1)).size;
  console.log(JSON.stringify({ ...(type === "act" && { ok }), facts: ["(wired a)", "(wired b)", ...[...on].map((each) => \`(on \${each})\`)] }));
}`;
const stalling = () =>
  folderWith({
    "draft.pddl": edit(LAMPS, ":effect (on ?l)", ":effect (and)"),
    "p.pddl": lampsWith("(wired a) (wired b)"),
    "world.mjs": STALLING,
  });
const STALL = ["repair", "draft.pddl", "--world-command", "node world.mjs", "p.pddl", "--report", "report.html"];

test("at its time limit a repair writes what it has, though the world has yet to answer", () => {
  const cwd = stalling();
  const { status, stdout } = midca([...STALL, "--time-limit", "3", "--set", "size=2", "--json"], { cwd });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    stopped: "time",
    actions: 3,
    model: expect.stringMatching(/:effect.*\(on \?l\)/),
  });
  expect(JSON.parse(read(cwd, "parameters.json"))).toEqual({ size: 2 });
});

test("at Ctrl-C a repair writes its model and its report", async () => {
  const cwd = stalling();
  const { child, ended } = start([...STALL, "--save-model", "model.pddl"], { cwd });
  await until(() => existsSync(join(cwd, "stalled")));
  child.kill("SIGINT");
  expect((await ended).signal).toBe("SIGINT");
  expect(read(cwd, "model.pddl")).toMatch(/:effect.*\(on \?l\)/);
  expect(read(cwd, "report.html")).toContain("Stopped: it was interrupted");
});

test("a repair names the limit on memory that it reached", (context) => {
  if (process.platform !== "linux") context.skip("only Linux tells a process its limits");
  const command = `ulimit -v 1500000; "$0" "$1" repair wide.pddl --world wide.pddl wp.pddl --json`;
  const options = { cwd: join(CASES, "limit-not-named"), encoding: "utf8" };
  const { status, stdout } = spawnSync("sh", ["-c", command, process.execPath, MIDCA], options);
  expect(JSON.parse(stdout)).toMatchObject({
    stopped: "memory",
    reason: expect.stringMatching(/limit (of \d+ MB|on memory)/),
  });
  expect(status).toBe(3);
});

test("a goal that was never in sight is unknown: in the text, the JSON and an experiment's rows", (context) => {
  needsProgram(context, "python3");
  const cwd = copyOf(join(CASES, "scored-on-belief"));
  const args = ["run", "--model", "world.pddl", "--world-command", "python3 w.py", "p.pddl"];
  expect(midca(args, { cwd }).stdout).toContain("2 of 3 goals achieved (1 unknown)");
  expect(JSON.parse(midca([...args, "--json"], { cwd }).stdout).problems).toMatchObject([
    { goals: 3, achieved: 2, unknown: 1, stopped: "unknown" },
  ]);
  const folder = folderWith({
    "lamps/agent.pddl": read(cwd, "world.pddl"),
    "lamps/w.py": read(cwd, "w.py"),
    "lamps/domain.yaml": "world: { command: python3 w.py }",
    "lamps/problems/a.pddl": read(cwd, "p.pddl"),
    "lamps/problems/b.pddl": edit(read(cwd, "p.pddl"), "(and (on a) (on b) (on c))", "(and)"),
    "lamps.yaml": "domain: lamps\nagents: [standard]\ntrials: 2\nmeasures: [achieved]",
  });
  expect(midca(["experiment", "lamps.yaml", "--out", "out", "--jobs", "1"], { cwd: folder }).status).toBe(0);
  const [head, ...rows] = readFileSync(join(folder, "out/trials.csv"), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const column = (name) => rows.map((row) => row[head.indexOf(name)]);
  expect([column("achieved"), column("unknown"), column("percent")[1]]).toEqual([["2", "0"], ["1", "0"], ""]);
});
