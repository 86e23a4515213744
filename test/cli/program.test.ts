import { join } from "node:path";
import { expect, test } from "vitest";
import { program } from "../../src/cli/program.js";
import { folderWith, midca, needsFastDownward, ROOT, read } from "../helpers.js";

const commandsOf = (parent, prefix = "") =>
  parent.commands.flatMap((command) => [
    [prefix + command.name(), command],
    ...commandsOf(command, `${command.name()} `),
  ]);

test("the reference has every command and every flag", () => {
  const rows = read(ROOT, "docs/reference.md").split("\n");
  for (const [name, command] of commandsOf(program()).filter(([, { commands }]) => commands.length === 0)) {
    const row = rows.find((line) => line.match(/^\| `([a-z -]*[a-z])/)?.[1] === name);
    expect(row, name).toBeDefined();
    expect([...row.matchAll(/--[a-z-]+/g)].map(([flag]) => flag).sort(), name).toEqual(
      command.options.map(({ long }) => long).sort(),
    );
  }
});

test("--version and --help load no library but three small ones", () => {
  const cwd = folderWith({
    "spy.mjs":
      "export function resolve(name, context, next) { if (/^[@a-z][^:]*$/.test(name) && !/^(commander|fastest-levenshtein|signal-exit)$/.test(name)) throw new Error(name); return next(name, context); }",
  });
  const env = { NODE_OPTIONS: "--no-warnings --experimental-loader ./spy.mjs" };
  for (const flag of ["--version", "--help"])
    expect(midca([flag], { cwd, env })).toMatchObject({ status: 0, stderr: "" });
  expect(midca(["list"], { cwd, env }).status).not.toBe(0);
});

test("doctor names what is missing or broken, with the command that fixes it", () => {
  const bare = midca(["doctor"], { env: { PATH: "", MIDCA_FAST_DOWNWARD: "", XDG_CACHE_HOME: folderWith() } });
  expect(bare.status).toBe(0);
  expect(bare.stdout).toMatch(
    /midca-ts +found[\s\S]*Python +missing.*apt install.*\nFast Downward +missing.*midca setup fast-downward/,
  );
  expect(midca(["doctor"], { env: { MIDCA_FAST_DOWNWARD: join(ROOT, "README.md") } })).toMatchObject({
    status: 4,
    stdout: expect.stringMatching(/Fast Downward +broken[\s\S]*unset MIDCA_FAST_DOWNWARD/),
  });
});

test("doctor has Fast Downward solve a task", (context) => {
  needsFastDownward(context);
  expect(midca(["doctor"]).stdout).toMatch(/Fast Downward +found/);
});

test.runIf(process.platform === "linux")("a folder that cannot be made is an error at once", () => {
  expect(midca(["run", "blocksworld", "--trace", "/proc/none/t.jsonl"], { timeout: 60_000 })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cannot write"),
  });
});
