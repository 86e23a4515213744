// Runs the tests on any clone: it installs and builds first, and sets up the outside planners where it can.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";

const run = (command, ...args) =>
  spawnSync(command, args, { stdio: "inherit", shell: process.platform === "win32" }).status ?? 1;

const flags = process.argv.slice(2);
if (!flags.includes("--no-build")) {
  const built = existsSync("node_modules/vitest")
    ? run("node", "scripts/build.mjs")
    : run("npm", "ci", "--no-audit", "--no-fund");
  if (built !== 0) process.exit(built);
}
await Promise.all(
  ["fast-downward", "enhsp"].map(async (name) => {
    const [status] = await once(
      spawn(process.execPath, ["dist/cli/main.js", "setup", name], { stdio: "inherit" }),
      "close",
    );
    if (status !== 0) console.error(`The tests that need ${name} will be skipped.`);
  }),
);
process.exit(run("node", "node_modules/vitest/vitest.mjs", "run", ...flags.filter((flag) => flag !== "--no-build")));
