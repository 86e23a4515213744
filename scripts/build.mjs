import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, rmSync } from "node:fs";

const run = (script, ...args) =>
  execFileSync(process.execPath, [`node_modules/${script}`, ...args], { stdio: "inherit" });

rmSync("dist", { recursive: true, force: true });
run("peggy/bin/peggy.js", "--format", "es", "--dts", "src/pddl/grammar.peggy");
run("typescript/bin/tsc");
copyFileSync("src/pddl/grammar.js", "dist/pddl/grammar.js");
chmodSync("dist/cli/main.js", 0o755);
