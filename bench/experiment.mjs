// The 8,000 episodes of plant-protection, beside one Fast Downward call for each: node bench/experiment.mjs
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadDomain, printProblem } from "../dist/index.js";
import { fastDownward, MIDCA, usage } from "./common.mjs";

const cwd = mkdtempSync(join(tmpdir(), "midca-bench-"));

const domain = await loadDomain("plant-protection");
const model = fileURLToPath(new URL("../domains/plant-protection/agent.pddl", import.meta.url));
const driver = await fastDownward();
let calls = 0;
for (let goals = 1; goals <= 20; goals++) {
  writeFileSync(
    join(cwd, "p.pddl"),
    printProblem(
      domain.generate({ goals }, { shuffle: (cells) => cells.map((_, i) => cells[(7 * i + goals) % cells.length]) }),
    ),
  );
  calls += usage(cwd, ...driver, "--alias", "lama-first", model, "p.pddl")[0];
}
const baseline = (8000 * calls) / 20;
console.log(`Fast Downward: ${(calls / 20).toFixed(2)} CPU s a garden, so ${baseline.toFixed(0)} for 8,000`);
for (const jobs of ["1", "2"]) {
  const [seconds, megabytes] = usage(
    cwd,
    process.execPath,
    MIDCA,
    "experiment",
    "plant-protection",
    "--out",
    jobs,
    "--jobs",
    jobs,
  );
  console.log(
    `--jobs ${jobs}: ${seconds.toFixed(1)} CPU s, ${(baseline / seconds).toFixed(0)} times less; ${megabytes.toFixed(0)} MB at the peak`,
  );
}
rmSync(cwd, { recursive: true });
