import { chmodSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { loadDomain, superviseAgent, TraceWriter } from "../../src/index.js";
import { copyOf, folderWith, midca, ROOT, start, until } from "../helpers.js";

const env = { MIDCA_FAST_DOWNWARD: "none" };
const modeOf = (...path) => (statSync(join(...path)).mode & 0o777).toString(8);

beforeEach(() => {
  const usual = process.umask(0o022);
  onTestFinished(() => void process.umask(usual));
});

function run(command, cwd, options) {
  const { status, stderr } = midca(command.split(" "), { cwd, env, ...options });
  expect(status, stderr).toBe(0);
}

test("a chat's trace is private, and so is all that is made from it, also in place of an open file", () => {
  const cwd = copyOf(join(ROOT, "starter"));
  for (const name of ["t.jsonl", "page.html"]) writeFileSync(join(cwd, name), "");
  run("chat . --trace t.jsonl", cwd, { input: "status\n" });
  run("view t.jsonl --out page.html", cwd);
  run("trace export t.jsonl --out t.csv", cwd);
  expect(["t.jsonl", "page.html", "t.csv"].map((name) => modeOf(cwd, name))).toEqual(["600", "600", "600"]);
});

test("it is private before anything is said", async () => {
  const cwd = copyOf(join(ROOT, "starter"));
  const world = `${JSON.stringify(process.execPath)} -e "process.stdin.resume()"`;
  const { child, ended } = start(["chat", ".", "--trace", "t.jsonl", "--world-command", world], { cwd, env });
  await until(() => readdirSync(cwd).includes("t.jsonl"));
  expect(modeOf(cwd, "t.jsonl")).toBe("600");
  child.kill("SIGINT");
  await ended;
});

test("a program's own TraceWriter makes a chat's trace private too", async () => {
  const file = join(folderWith(), "t.jsonl");
  const writer = new TraceWriter(file);
  const options = { problems: ["towers-1"], listeners: [writer.write] };
  await (await superviseAgent(await loadDomain("blocksworld"), options)).close();
  writer.close();
  expect(modeOf(file)).toBe("600");
});

test.each(["600", "640", "644"])("what is made from a model of mode %s has that mode", (mode) => {
  const cwd = copyOf(join(ROOT, "starter"));
  chmodSync(join(cwd, "agent.pddl"), mode);
  run("run . --trace t.jsonl --save-model out.pddl --memory m.json", cwd);
  chmodSync(join(cwd, "agent.pddl"), "644");
  run("trace fork t.jsonl --at 5 --domain . --out f.jsonl", cwd);
  for (const name of ["t.jsonl", "out.pddl", "m.json", "f.jsonl"]) expect(modeOf(cwd, name), name).toBe(mode);
});

test("an experiment's results are as private as the data that its code read, or the runs that it resumes", () => {
  const cwd = folderWith({
    "e.yaml": "version: 1\nstudy: ./s.mjs\nagents: [a]\ntrials: 1\nseeds: 2\nmeasures: [pay]\nfigures: []",
    "s.mjs": `import { readFileSync } from "node:fs";
      export default { start: () => ({ trial: () => ({ pay: Number(readFileSync("pay.txt", "utf8")) }) }) };`,
  });
  writeFileSync(join(cwd, "pay.txt"), "7", { mode: 0o600 });
  const modes = () => ["runs/0.json", "trials.csv", "report.html"].map((name) => modeOf(cwd, "out", name));
  run("experiment e.yaml --out out --jobs 2", cwd);
  expect(modes()).toEqual(["600", "600", "600"]);
  for (const name of ["pay.txt", "out/trials.csv", "out/report.html"]) chmodSync(join(cwd, name), "644");
  run("experiment out --out out", cwd);
  expect(modes()).toEqual(["600", "600", "600"]);
});

test("a private module leaves no copy in a cache", () => {
  const cwd = copyOf(join(ROOT, "starter"));
  writeFileSync(join(cwd, "domain.ts"), "const secret: number = 1; export default {};", { mode: 0o600 });
  mkdirSync(join(cwd, "tmp"));
  run("run .", cwd, { env: { ...env, TMPDIR: join(cwd, "tmp") } });
  expect(readdirSync(join(cwd, "tmp"), { recursive: true })).toEqual([]);
});
