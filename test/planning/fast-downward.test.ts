import { chmodSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { requestFor } from "../../src/index.js";
import { NODE_HOST } from "../../src/node/host.js";
import { choosePlanner } from "../../src/planning/choose.js";
import { BLOCKS, PIGEONS, pigeons, towers } from "../fixtures.js";
import {
  descendants,
  folderWith,
  isRunning,
  midca,
  needsFastDownward,
  ROOT,
  read,
  start,
  task,
  until,
} from "../helpers.js";

const PLAN = ["plan", "d.pddl", "p.pddl", "--planner", "fast-downward"];

test.for([
  ["a time-out", ["--time-limit", "5"], () => {}, { status: 3 }],
  ["Ctrl-C", [], (child) => child.kill("SIGINT"), { signal: "SIGINT" }],
  ["a crash of its driver", [], (_, [driver]) => process.kill(driver.pid, "SIGKILL"), { status: 4 }],
])("%s leaves no process and no temporary file", async ([, options, interfere, ending], context) => {
  needsFastDownward(context);
  const [cwd, scratch] = [folderWith({ "d.pddl": PIGEONS, "p.pddl": pigeons(20) }), folderWith()];
  const { child, ended } = start([...PLAN, ...options], { cwd, env: { TMPDIR: scratch } });
  await until(() => descendants(child.pid).some(({ name }) => name.endsWith("downward")));
  const started = descendants(child.pid);
  expect(readdirSync(scratch)).toHaveLength(1);
  interfere(child, started);
  expect(await ended).toMatchObject(ending);
  await until(() => !started.some(({ pid }) => isRunning(pid)));
  expect(readdirSync(scratch)).toEqual([]);
});

test("Ctrl-C in an experiment ends the planners of its worker threads too, and leaves its record readable", async (context) => {
  needsFastDownward(context);
  const cwd = folderWith({
    "agent.pddl": PIGEONS,
    "problems/1.pddl": pigeons(2).replace("(housed p2)", ""),
    "problems/2.pddl": pigeons(20),
    "e.yaml": "{domain: ., planner: fast-downward, trials: 2, measures: [percent]}",
  });
  const scratch = folderWith();
  const { child, ended } = start(["experiment", "e.yaml", "--jobs", "2", "--out", "out"], {
    cwd,
    env: { TMPDIR: scratch },
  });
  await until(() => descendants(child.pid).filter(({ name }) => name.endsWith("downward")).length === 2);
  const started = descendants(child.pid);
  child.kill("SIGINT");
  expect((await ended).signal).toBe("SIGINT");
  await until(() => !started.some(({ pid }) => isRunning(pid)));
  expect([readdirSync(scratch), JSON.parse(read(cwd, "out/experiment.json")).version]).toEqual([[], 2]);
});

test("the default planner hands over a task on which it gives up, where Fast Downward is installed", async (context) => {
  needsFastDownward(context);
  const { domain, problem } = task(BLOCKS, towers("abcd", "dcba"));
  const ask = () =>
    choosePlanner("auto", NODE_HOST).prepare(domain, problem)({ ...requestFor(problem), expansions: 1 });
  expect((await ask()).outcome).toBe("plan");
  vi.stubEnv("MIDCA_FAST_DOWNWARD", "none");
  expect((await ask()).outcome).toBe("gave-up");
});

test("an install is found through the variable or the PATH, and a missing one says how to get it", () => {
  const cwd = folderWith({
    "d.pddl": BLOCKS,
    "p.pddl": towers("ab", "ab"),
    "bin/fast-downward": '#!/bin/sh\necho found > "$MARK"\nexit 11\n',
  });
  chmodSync(join(cwd, "bin/fast-downward"), 0o755);
  const bare = { XDG_CACHE_HOME: cwd, PATH: "", MIDCA_FAST_DOWNWARD: "" };
  expect(midca(PLAN, { cwd, env: bare })).toMatchObject({
    status: 4,
    stderr: expect.stringContaining("midca setup fast-downward"),
  });
  for (const [name, value] of [
    ["PATH", "bin"],
    ["MIDCA_FAST_DOWNWARD", "bin/fast-downward"],
  ]) {
    expect(midca(PLAN, { cwd, env: { ...bare, [name]: join(cwd, value), MARK: join(cwd, name) } }).status).toBe(1);
    expect(read(cwd, name)).toBe("found\n");
  }
});

test("setup without Python says so, and leaves nothing behind", () => {
  const cache = folderWith();
  const { status, stderr } = midca(["setup", "fast-downward"], {
    env: { XDG_CACHE_HOME: cache, PATH: "", MIDCA_FAST_DOWNWARD: "" },
  });
  expect([status, stderr]).toEqual([4, expect.stringContaining("needs Python")]);
  expect(existsSync(join(cache, "midca-ts/fast-downward"))).toBe(false);
});

const roads = (far, near) => ({
  "d.pddl": `(define (domain d) (:requirements :action-costs) (:predicates (at ?x) (road ?x ?y)) (:functions (total-cost) (toll ?x ?y))
    (:action go :parameters (?x ?y) :precondition (and (at ?x) (road ?x ?y))
      :effect (and (not (at ?x)) (at ?y) (increase (total-cost) (toll ?x ?y)) (increase (total-cost) 0.1))))`,
  "p.pddl": `(define (problem p) (:domain d) (:objects a b c) (:init (at a) (road a b) (road b c) (road a c)
    (= (toll a c) ${far}) (= (toll a b) ${near}) (= (toll b c) ${near})) (:goal (at c)) (:metric minimize (total-cost)))`,
});

test("fractional costs are scaled, so the cheapest plan is found, or it says why not", (context) => {
  needsFastDownward(context);
  const plan = (files, ...flags) => midca([...PLAN, ...flags], { cwd: folderWith(files) });
  expect(plan(roads(1.36, 0.625), "--optimal").stdout).toBe("(go a b)\n(go b c)\n; cost = 1.45\n");
  expect(plan(roads(1.34, 0.625), "--optimal").stdout).toBe("(go a c)\n; cost = 1.44\n");
  expect(plan(roads(9000, 1 / 3)).status).toBe(0);
  expect(plan(roads(9000, 1 / 3), "--optimal")).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("whole costs"),
  });
});

test("an optimal search has a heuristic: it solves a task with a billion states that cost less than the plan", (context) => {
  needsFastDownward(context);
  const lamps = Array.from({ length: 30 }, (_, i) => `l${i}`);
  const cwd = folderWith({
    "d.pddl": "(define (domain d) (:predicates (lit ?l)) (:action light :parameters (?l) :effect (lit ?l)))",
    "p.pddl": `(define (problem p) (:domain d) (:objects ${lamps.join(" ")}) (:goal (and ${lamps.map((each) => `(lit ${each})`).join(" ")})))`,
  });
  expect(midca([...PLAN, "--optimal", "--memory-limit", "300"], { cwd }).stdout).toContain("; cost = 30");
});

test("costs beyond its 32 bits give the cheapest plan or a plain reason, and so does too little memory", (context) => {
  needsFastDownward(context);
  const large = join(ROOT, "test/reports/fast-downward-large-cost");
  const tolls = { "d.pddl": read(large, "domain.pddl"), "p.pddl": read(large, "problem.pddl") };
  const plan = (files, ...flags) => midca([...PLAN, ...flags], { cwd: folderWith(files) });
  expect(plan(tolls, "--optimal").stdout).toBe("(lane)\n(path)\n; cost = 2\n");
  expect(plan(roads(3000000001, 1500000000)).status).toBe(0);
  const tooLarge = { status: 3, stderr: expect.stringContaining("32-bit") };
  expect(plan(roads(3000000001, 1500000000), "--optimal")).toMatchObject(tooLarge);
  const towns = Array.from({ length: 80 }, (_, i) => `t${i}`);
  const legs = towns.slice(1).map((town, i) => `(road t${i} ${town}) (= (toll t${i} ${town}) ${900000 + i})`);
  const long = `(define (problem p) (:domain d) (:objects ${towns.join(" ")}) (:init (at t0) ${legs.join(" ")})
    (:goal (at t79)) (:metric minimize (total-cost)))`;
  expect(plan({ ...roads(), "p.pddl": long }, "--optimal")).toMatchObject(tooLarge);
  expect(plan({ ...roads(), "p.pddl": long.replace("(at t79)", "(and (at t78) (at t79))") }, "--optimal").status).toBe(
    1,
  );
  const stops = Array.from({ length: 300 }, (_, i) => `t${i}`);
  const dear = stops.slice(1).map((town, i) => `(road t${i} ${town}) (= (toll t${i} ${town}) ${9000000 + i})`);
  const overflowing = `(define (problem p) (:domain d) (:objects ${stops.join(" ")}) (:init (at t0) ${dear.join(" ")})
    (:goal (at t299)) (:metric minimize (total-cost)))`;
  expect(plan({ ...roads(), "p.pddl": overflowing }, "--optimal", "--time-limit", "30")).toMatchObject(tooLarge);
  expect(plan(tolls, "--memory-limit", "10")).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("limit of 10 MB"),
  });
});
