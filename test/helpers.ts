import { spawn, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, TestRunner } from "vitest";
import { Agent, loadDomain, parseDomain, parseProblem, Random } from "../src/index.js";
import { Dynamics } from "../src/logic/dynamics.js";
import { startOf } from "../src/logic/start.js";
import { Universe } from "../src/logic/universe.js";
import { locateEnhsp } from "../src/node/enhsp/locate.js";
import { locateFastDownward } from "../src/node/fast-downward/locate.js";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const MIDCA = join(ROOT, "dist/cli/main.js");
export const GARDEN = join(ROOT, "domains/plant-protection");

export const read = (...path) => readFileSync(join(...path), "utf8");

/** A folder with these files, removed when the test ends. Its name has a space and an accent on purpose. */
export function folderWith(files = {}, prefix = "midca tést ") {
  const folder = mkdtempSync(join(tmpdir(), prefix));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export function copyOf(source) {
  const folder = folderWith();
  cpSync(source, folder, { recursive: true });
  return folder;
}

export function midca(args, options = {}) {
  const env = { ...process.env, ...options.env };
  return spawnSync(process.execPath, [MIDCA, ...args], { encoding: "utf8", maxBuffer: 2 ** 28, ...options, env });
}

/** Starts the command, for tests that interrupt it. */
export function start(args, options = {}) {
  const child = spawn(process.execPath, [MIDCA, ...args], {
    stdio: "ignore",
    ...options,
    env: { ...process.env, ...options.env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  return {
    child,
    ended: new Promise((resolve) => child.once("close", (status, signal) => resolve({ status, signal }))),
  };
}

export async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 20));
}

function ps(...args) {
  const { error, stdout } = spawnSync("ps", args, { encoding: "utf8" });
  // Without it, every process would seem to have ended.
  needs(TestRunner.getCurrentTest().context, !error, "ps");
  return stdout.trim();
}

export function descendants(root) {
  const rows = ps("-A", "-o", "pid=,ppid=,comm=")
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  const below = (parent) => rows.filter((row) => row[1] === parent).flatMap((row) => [row, ...below(row[0])]);
  return below(String(root)).map(([pid, , name]) => ({ pid: Number(pid), name }));
}

export function isRunning(pid) {
  const state = ps("-o", "stat=", "-p", String(pid));
  return state !== "" && !state.startsWith("Z");
}

/** A missing program skips the test on a user's machine, and fails it in CI. */
export function needs(context, found, what) {
  if (found) return;
  if (process.env.CI === "true") throw new Error(`${what} is missing`);
  context.skip(`${what} is missing`);
}

export const needsFastDownward = (context) =>
  needs(context, locateFastDownward(), "Fast Downward (midca setup fast-downward)");
export const needsEnhsp = (context) => needs(context, locateEnhsp(), "ENHSP or Java (midca setup enhsp)");
export const needsProgram = (context, name) => needs(context, !spawnSync(name, ["--version"]).error, name);

export function task(domainText, problemText) {
  const { domain } = parseDomain(domainText);
  return { domain, problem: parseProblem(problemText, domain).problem };
}

/** Runs an agent with embedded planners through some problems, and keeps its trace. */
export async function runAgent(from, names = [], { additions, ...options } = {}) {
  const domain = await loadDomain(from, additions);
  const events = [];
  const agent = new Agent(domain, {
    planner: "embedded",
    metaPlanner: "embedded",
    listeners: [(event) => events.push(event)],
    ...options,
  });
  const results = [];
  for (const { problem, file } of domain.problems(names)) results.push(await agent.run(problem, { file }));
  return { domain, agent, events, results, of: (type) => events.filter((event) => event.type === type) };
}

export function runTexts(model, world, problems, options) {
  const files = Object.fromEntries(problems.map((text, i) => [`problems/p${i}.pddl`, text]));
  return runAgent(folderWith({ "agent.pddl": model, "world.pddl": world, ...files }), [], options);
}

/** The first step on which two models differ, along random walks in the true one. */
export function disagreement(truth, learned, problem, walks = 10, length = 25) {
  const [real, believed] = [truth, learned].map(
    (domain) => new Dynamics(domain, new Universe(domain, problem.objects)),
  );
  const random = new Random(7);
  for (let walk = 0; walk < walks; walk++) {
    let state = startOf(problem, truth);
    for (let i = 0; i < length; i++) {
      const steps = real.applicable(state);
      for (const step of [...steps, ...believed.applicable(state)]) {
        const [a, b] = [real.next(state, step), believed.next(state, step)];
        if (!a || !b || !a.equals(b)) return step.text;
      }
      if (steps.length > 0) state = real.next(state, random.pick(steps));
    }
  }
}
