import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { domainFromTexts as inBrowser } from "../../src/browser.js";
import { Agent, domainFromTexts, loadDomain, readTrace } from "../../src/index.js";
import { hasPackages } from "../../src/node/world-packages.js";
import { copyOf, folderWith, isRunning, midca, needs, needsProgram, ROOT, read } from "../helpers.js";
import { corridor, edit, resetsIn } from "./corridor.js";

const env = { MIDCA_FAST_DOWNWARD: "none" };

test("the outside starter works at once with doctor, run and repair", (context) => {
  needsProgram(context, "python3");
  const folder = join(folderWith(), "mine");
  expect(midca(["new", "--outside", folder]).stdout).toContain("midca doctor");
  expect(midca(["doctor", folder])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^No fault found/) });
  expect(midca(["run", folder], { env }).stdout).toMatch(/add precondition \(lit \?room\).*found: 100/s);
  const { status, stdout, stderr } = midca(["repair", folder], { env });
  expect([status, stdout]).toEqual([
    0,
    read(folder, "agent.pddl").replace("(at ?room) (parcel-in ?room)", "$& (lit ?room)"),
  ]);
  expect(stderr).not.toContain("Goals not met");
});

test("each episode gives the world a new seed, drawn from the agent's unless one is given", async (context) => {
  const cwd = corridor(context);
  const domain = await loadDomain(cwd);
  const [{ problem }] = domain.problems();
  for (const seed of [1, 1, 2]) {
    const agent = new Agent(domain, { kind: "no-learning", seed });
    for (const options of [{}, {}, { seed: 77, parameters: { rooms: 3 } }]) await agent.run(problem, options);
    await agent.close();
  }
  const resets = resetsIn(cwd);
  const seeds = resets.map(({ seed }) => seed);
  expect(seeds.slice(3, 6)).toEqual(seeds.slice(0, 3));
  expect(new Set(seeds).size).toBe(5);
  expect(resets[2]).toMatchObject({ seed: 77, parameters: { rooms: 3 } });
});

test("run --set reaches the world, and a fork starts that world again as it was", (context) => {
  const cwd = corridor(context);
  const run = midca(["run", ".", "--set", "rooms=7", "--seed", "2", "--trace", "t.jsonl"], { cwd, env });
  expect([run.status, run.stderr]).toEqual([0, ""]);
  const fork = ["trace", "fork", "t.jsonl", "--at", "1", "--agent", "random", "--out", "f.jsonl", "--json"];
  // A trace alone is no leave to run a command.
  expect(midca(fork, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("--domain FOLDER") });
  const { parting, cutShort, forked } = JSON.parse(midca([...fork, "--domain", "."], { cwd, env }).stdout);
  expect([parting, cutShort, forked[0].stopped]).toEqual([expect.anything(), undefined, "world-done"]);
  expect([...readTrace(join(cwd, "f.jsonl"))].at(-1).event.type).toBe("episode-end");
  const [first, ...others] = resetsIn(cwd).map(({ seed, parameters }) => ({ seed, parameters }));
  expect([first.parameters, others]).toEqual([{ rooms: 7 }, [first]]);
});

test("--world-timeout goes before the timeout of domain.yaml", (context) => {
  const cwd = corridor(context, "import time; time.sleep(600)");
  edit(cwd, "domain.yaml", "  packages", "  timeout: 0.1\n  packages");
  expect(midca(["run", "."], { cwd }).stderr).toContain("no reply within 0.1 s");
  expect(midca(["run", ".", "--world-timeout", "0.2"], { cwd }).stderr).toContain("no reply within 0.2 s");
});

test("chat takes goals about objects that only the world has named", (context) => {
  const cwd = corridor(context);
  edit(cwd, "world.py", 'goals=[("carrying",)],', "");
  edit(cwd, "domain.yaml", /$/, "phrases: { light up ?room: (lit ?room) }\n");
  const command = ["--world-command", "python3 world.py"];
  const { status, stdout } = midca(["chat", ".", ...command], { cwd, env, input: "light up 4\n" });
  expect([status, stdout]).toEqual([0, expect.stringContaining("(lit room4) holds")]);
  expect(resetsIn(cwd).map(({ pid }) => isRunning(pid))).toEqual([false]);
});

test("chat ends a world whose first reply it cannot use", (context) => {
  const cwd = corridor(context);
  edit(cwd, "world.py", '("carrying",)],', '"(and"],');
  expect(midca(["chat", "."], { cwd, env, input: "", timeout: 60_000 })).toMatchObject({
    status: 4,
    stderr: expect.stringContaining("the world asked for the goal (and"),
  });
});

test("a world whose packages are missing says how to install them", async (context) => {
  const cwd = corridor(context);
  edit(cwd, "domain.yaml", "[]", "[gymnasium==1.4.0]");
  vi.stubEnv("XDG_CACHE_HOME", folderWith());
  for (const args of [
    ["doctor", "."],
    ["experiment", "experiment.yaml", "--out", "out"],
  ])
    expect(midca(args, { cwd })).toMatchObject({
      status: 4,
      stderr: expect.stringContaining("needs gymnasium==1.4.0; install that with: midca setup "),
    });
  expect(resetsIn(cwd)).toEqual([]);
  writeFileSync(join(cwd, "domain.yaml"), "world: { command: x, packages: [--index-url=elsewhere] }");
  await expect(loadDomain(cwd)).rejects.toThrow(/domain.yaml:1:\d+: .*expected a package of PyPI/);
});

test("the manual's glue leads to a model of the lake, whose goal is met after a fall", (context) => {
  needs(context, hasPackages(["gymnasium==1.4.0"]), "Gymnasium (midca setup frozen-lake)");
  const [page, cwd] = [read(ROOT, "docs/environments.md"), copyOf(join(ROOT, "python/starter"))];
  writeFileSync(join(cwd, "world.py"), page.match(/```python\n(.*?)```/s)[1]);
  writeFileSync(join(cwd, "domain.yaml"), page.match(/```yaml\n(.*?)```/s)[1]);
  writeFileSync(join(cwd, "agent.pddl"), page.match(/echo "(.*)" > mine/)[1]);
  const { stdout, stderr } = midca(["repair", "."], { cwd, env });
  expect(stdout).toContain("(not (hole ?from))");
  expect(stderr).not.toContain("Goals not met");
});

test.for([domainFromTexts, inBrowser])("a domain from texts runs no command", (fromTexts) => {
  const texts = { "agent.pddl": "(define (domain d))", "domain.yaml": "world: { command: echo }" };
  expect(() => fromTexts(texts)).toThrow("only a domain folder on disk may run one");
});
