import { chmodSync, existsSync, linkSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  Knowledge,
  loadDomain,
  loadKnowledge,
  readTrace,
  saveKnowledge,
  superviseAgent,
  TraceWriter,
} from "../../src/index.js";
import { copyOf, folderWith, midca, ROOT, read, start, until } from "../helpers.js";

const env = { MIDCA_FAST_DOWNWARD: "none" };
const TRACE = read(ROOT, "test/samples/trace-1.jsonl");

function workplace() {
  const cwd = copyOf(join(ROOT, "starter"));
  writeFileSync(join(cwd, "p.pddl"), read(cwd, "problems", readdirSync(join(cwd, "problems"))[0]));
  writeFileSync(join(cwd, "t.jsonl"), TRACE);
  writeFileSync(join(cwd, "rules.txt"), "what a world reads");
  writeFileSync(join(cwd, "grids.json"), '[{"goal": 40, "constrainedCells": [], "constrainedActions": []}]');
  symlinkSync("world.pddl", join(cwd, "soft"));
  linkSync(join(cwd, "world.pddl"), join(cwd, "hard"));
  symlinkSync(".", join(cwd, "here"));
  return cwd;
}

const contentsOf = (cwd) =>
  readdirSync(cwd, { withFileTypes: true }).map((entry) => [entry.name, entry.isFile() && read(cwd, entry.name)]);

test.each([
  ["run --model agent.pddl --world world.pddl p.pddl --trace agent.pddl", "which is an input"],
  ["run --model agent.pddl --world world.pddl p.pddl --save-model p.pddl", "which is an input"],
  ["run . --save-model agent.pddl", "which is an input"],
  ["run --model agent.pddl --world world.pddl p.pddl --save-model here/agent.pddl", "which is an input"],
  ["run constrained-grid --set grids=grids.json --trace grids.json", "is an input"],
  ["run . --save-model soft", "which is an input"],
  ["run . --save-model hard", "which is an input"],
  ["run . --world-command cat<rules.txt --trace rules.txt", "which is an input"],
  ["run plant-protection --trace p.pddl", "would replace a PDDL problem with a trace"],
  ["run constrained-grid --trace domain.yaml", "would replace YAML with a trace"],
  ["run . --trace new/x --memory here/new/x", "--trace and --memory name the same file"],
  ["run . --trace t.jsonl --agent nosuch", "nosuch"],
  ["run . --trace t.jsonl --planner nosuch", "nosuch"],
  ["repair . --save-model agent.pddl", "which is an input"],
  ["repair . --report x --save-model x", "name the same file"],
  ["view t.jsonl --out t.jsonl", "would replace"],
  ["playground --out agent.pddl", "would replace a PDDL domain"],
  ["trace export t.jsonl --out here/t.jsonl", "which is an input"],
  ["trace trial . 1 --out p.pddl", "would replace a PDDL problem"],
  ["chat . --memory x --knowledge x", "name the same file"],
  ["chat . --trace t.jsonl --agent nosuch", "nosuch"],
])("midca %s is refused, and nothing is written", (command, cause) => {
  const cwd = workplace();
  const before = contentsOf(cwd);
  const { status, stderr } = midca(command.split(" "), { cwd, env, input: "" });
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(contentsOf(cwd)).toEqual(before);
});

test("a world that fails at once leaves the older trace, also where there is a memory", () => {
  const cwd = workplace();
  midca(["run", ".", "--memory", "kept.json"], { cwd, env });
  for (const flags of [[], ["--memory", "kept.json"]])
    expect(midca(["run", ".", "--trace", "t.jsonl", "--world-command", "exit 1", ...flags], { cwd, env }).status).toBe(
      4,
    );
  expect(read(cwd, "t.jsonl")).toBe(TRACE);
});

test("an output replaces an older one of its kind, and keeps its mode", () => {
  const cwd = workplace();
  const given = read(cwd, "agent.pddl");
  writeFileSync(join(cwd, "old.pddl"), given, { mode: 0o640 });
  expect(midca(["run", ".", "--trace", "t.jsonl", "--save-model", "old.pddl"], { cwd, env }).status).toBe(0);
  expect(read(cwd, "t.jsonl").match(/"type":"header"/g)).toHaveLength(1);
  expect(read(cwd, "t.jsonl")).not.toContain(TRACE);
  expect(read(cwd, "old.pddl")).not.toBe(given);
  expect(statSync(join(cwd, "old.pddl")).mode & 0o777).toBe(0o640);
});

test("the library's writers replace no input, but may update a memory or their own trace", async () => {
  const cwd = workplace();
  const at = (name) => join(cwd, name);
  const { model } = await loadDomain(cwd);
  const before = contentsOf(cwd);
  readTrace(at("t.jsonl"));
  expect(() => new TraceWriter(at("here/t.jsonl"))).toThrow("is an input");
  expect(() => new TraceWriter(at("p.pddl"))).toThrow("would replace a PDDL problem with a trace");
  expect(() => saveKnowledge(new Knowledge(model), at("agent.pddl"))).toThrow("a PDDL domain with a memory");
  expect(contentsOf(cwd)).toEqual(before);

  new TraceWriter(at("own.jsonl")).close();
  readTrace(at("own.jsonl"));
  expect(() => new TraceWriter(at("own.jsonl")).close()).not.toThrow();
  saveKnowledge(new Knowledge(model), at("m.json"));
  writeFileSync(at("copy.json"), read(cwd, "m.json"));
  expect(() => saveKnowledge(loadKnowledge(at("copy.json"), model), at("copy.json"))).not.toThrow();
});

test("a replaced memory keeps its mode, and a conversation starts private", async () => {
  const cwd = folderWith({ "m.json": "" });
  const domain = await loadDomain("blocksworld");
  chmodSync(join(cwd, "m.json"), 0o600);
  saveKnowledge(new Knowledge(domain.model), join(cwd, "m.json"));
  await (await superviseAgent(domain, { problems: ["towers-1"], memory: join(cwd, "c.jsonl") })).close();
  expect(readdirSync(cwd).map((name) => [name, statSync(join(cwd, name)).mode & 0o777])).toEqual([
    ["c.jsonl", 0o600],
    ["m.json", 0o600],
  ]);
});

test.each([
  ["run . --step --memory m", "run . --memory m"],
  ["chat . --memory m", "chat . --memory here/m"],
  ["chat . --knowledge m", "repair . --memory m"],
])("while midca %s goes on, midca %s is refused, but not after kill -9", async (first, second) => {
  const options = { cwd: workplace(), env };
  const { child, ended } = start(first.split(" "), { ...options, stdio: ["pipe", "ignore", "ignore"] });
  await until(() => existsSync(join(options.cwd, "m.lock")) && read(options.cwd, "m.lock"));
  const refused = midca(second.split(" "), { ...options, input: "" });
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining(`in use by process ${child.pid}`)]);
  child.kill("SIGKILL");
  await ended;
  expect(midca(second.split(" "), { ...options, input: "" }).status).toBe(0);
  expect(readdirSync(options.cwd).filter((name) => name.startsWith("m"))).toEqual(["m"]);
});

test("a lock of another machine is not taken, and the message says how to clear it", () => {
  const cwd = folderWith({ "m.lock": `99999999 not-${hostname()}\n` });
  expect(midca(["run", "blocksworld", "--memory", "m"], { cwd }).stderr).toMatch(/on not-.*remove .*m\.lock/);
});
