import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, test } from "vitest";
import { folderWith, needs, needsProgram, ROOT, read } from "./helpers.js";

const env = { ...process.env, MIDCA_FAST_DOWNWARD: "none", NODE_EXTRA_CA_CERTS: process.env.INSTALL_CA_CERTS };
const run = async (cwd, command, ...args) => (await promisify(execFile)(command, args, { cwd, env })).stdout;

/** The project as a clone would have it, with any changes that are not yet committed. */
function snapshot() {
  const folder = folderWith({}, "midca-repository-");
  const files = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: ROOT,
    encoding: "utf8",
  }).split("\0");
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  return folder;
}

/** What npm makes of a git URL too, after it has fetched the build's tools. Borrowing those saves half a minute. */
async function tarball() {
  const folder = snapshot();
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  return join(folder, (await run(folder, "npm", "pack", "--silent")).trim());
}

const PROGRAM = `import { Agent, type EpisodeResult, loadDomain } from "midca-ts";
const domain = await loadDomain("plant-protection");
const result: EpisodeResult = await new Agent(domain).run(domain.problems()[0].problem);
console.log(result.name);`;

test("everything works after installing a tarball into an empty folder", { timeout: 400_000 }, async (context) => {
  needsProgram(context, "git");
  needsProgram(context, "python3");
  needs(context, existsSync(join(ROOT, ".git")), "a git clone");
  const cwd = folderWith({ "package.json": "{}" });
  await run(cwd, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", await tarball());
  const midca = (...args) => run(cwd, join(cwd, "node_modules/.bin/midca"), ...args);

  expect((await midca("--version")).trim()).toBe(JSON.parse(read(ROOT, "package.json")).version);
  expect(await midca("list")).toMatch(/nbeacons[\s\S]*sleep-coach[\s\S]*poor-action-model/);
  await midca("new", "mine");
  expect(await midca("run", "mine", "--trace", "t.jsonl")).toMatch(/Meta-XP[\s\S]*add precondition/);
  await midca("view", "t.jsonl", "--out", "t.html");
  expect(read(cwd, "t.html")).toContain("Landmarks");
  expect(
    await midca("experiment", "arsonist", "--seeds", "1", "--set", "p=0.5", "--jobs", "2", "--out", "out"),
  ).toContain("puts-out-fires");
  expect(await midca("repair", "mine", "--actions", "40")).toContain("(:action pick-up");
  await midca("playground", "mine", "--out", "p.html");
  expect(read(cwd, "p.html")).toContain("Break a model");

  await midca("new", "outside", "--outside");
  expect(await midca("run", "outside")).toMatch(/[1-9]\d* actions/);

  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: join(cwd, "node_modules/.bin/midca"), args: ["mcp"], cwd }));
  const checked = await client
    .callTool({ name: "check", arguments: { domain: read(cwd, "mine/agent.pddl") } })
    .finally(() => client.close());
  expect(checked.structuredContent.outcome).toBe("ok");

  writeFileSync(join(cwd, "program.mts"), PROGRAM);
  await run(
    cwd,
    process.execPath,
    join(ROOT, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--skipDefaultLibCheck",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    "program.mts",
  );
  expect(await run(cwd, process.execPath, "program.mjs")).toBe("figure-3\n");
});
