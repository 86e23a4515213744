// Runs the tests on any clone: it installs and builds first, and sets up Fast Downward where Python allows.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const run = (command, ...args) =>
  spawnSync(command, args, { stdio: "inherit", shell: process.platform === "win32" }).status ?? 1;

const built = existsSync("node_modules/vitest")
  ? run("node", "scripts/build.mjs")
  : run("npm", "ci", "--no-audit", "--no-fund");
if (built !== 0) process.exit(built);
if (run("node", "dist/cli/main.js", "setup", "fast-downward") !== 0)
  console.error("The tests that need Fast Downward will be skipped.");
process.exit(run("node", "node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)));
