// The embedded planner beside Fast Downward's lama-first: node bench/planners.mjs FOLDER [SECONDS]
// FOLDER has a folder for each domain, holding domain.pddl and its problems, as aibasel/downward-benchmarks does.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { embeddedPlanner, parseDomain, parseProblem, requestFor, validatePlan } from "../dist/index.js";
import { fastDownward, geometricMean, MIDCA, median, timed } from "./common.mjs";

const [folder, limit = "10"] = process.argv.slice(2);
if (!folder) throw new Error("give a folder of tasks");
const driver = await fastDownward();
const scratch = mkdtempSync(join(tmpdir(), "midca-bench-"));

/** From the text of the files to a plan, with a new planner, so that no grounding is reused. */
async function inProcess(files) {
  const start = performance.now();
  const { domain } = parseDomain(readFileSync(files[0], "utf8"));
  const { problem } = parseProblem(readFileSync(files[1], "utf8"), domain);
  const result = await embeddedPlanner().prepare(domain, problem)({ ...requestFor(problem), seconds: Number(limit) });
  const seconds = (performance.now() - start) / 1000;
  if (result.outcome === "plan" && !validatePlan(domain, problem, result.steps).valid)
    throw new Error(`wrong plan for ${files[1]}`);
  return { seconds, cost: result.cost };
}

const rows = [];
for (const name of readdirSync(folder).filter((each) => existsSync(join(folder, each, "domain.pddl")))) {
  for (const problem of readdirSync(join(folder, name)).filter(
    (each) => each.endsWith(".pddl") && each !== "domain.pddl",
  )) {
    const files = ["domain.pddl", problem].map((each) => resolve(folder, name, each));
    const outside = () =>
      timed(driver[0], [...driver.slice(1), "--overall-time-limit", `${limit}s`, "--alias", "lama-first", ...files], {
        cwd: scratch,
      });
    const whole = () => timed(process.execPath, [MIDCA, "plan", "--time-limit", limit, ...files]);
    // Short runs are noisy, so each is the median of three.
    const steady = (run, first = run()) => ({
      ...first,
      seconds: first.seconds > 2 ? first.seconds : median([first.seconds, run().seconds, run().seconds]),
    });
    const [call, ours, theirs] = [await inProcess(files), steady(whole), steady(outside)];
    const theirCost = theirs.status === 0 ? Number(theirs.stdout.match(/Plan cost: (\d+)/)[1]) : undefined;
    rows.push({
      task: `${name}/${problem}`,
      call: call.seconds,
      process: ours.seconds,
      fastDownward: theirs.seconds,
      cost: call.cost,
      theirCost,
    });
  }
}
rmSync(scratch, { recursive: true });

console.table(
  rows.map((row) =>
    Object.fromEntries(
      Object.entries(row).map(([key, value]) => [key, typeof value === "number" ? Number(value.toFixed(3)) : value]),
    ),
  ),
);
const easy = rows.filter((row) => row.theirCost !== undefined && row.fastDownward < 1);
const both = rows.filter((row) => row.cost > 0 && row.theirCost > 0);
console.log(
  `solved: embedded ${rows.filter((row) => row.cost !== undefined).length}, Fast Downward ${rows.filter((row) => row.theirCost !== undefined).length}, of ${rows.length}`,
);
console.log(`on the ${easy.length} tasks that Fast Downward solves in under a second (geometric means):`);
console.log(
  `  in-process call: ${geometricMean(easy.map((row) => row.fastDownward / row.call)).toFixed(1)} times as fast`,
);
console.log(
  `  whole process: ${geometricMean(easy.map((row) => row.fastDownward / row.process)).toFixed(2)} times as fast; slower on ${easy.filter((row) => row.process > row.fastDownward).length}`,
);
console.log(`plan cost: ${geometricMean(both.map((row) => row.cost / row.theirCost)).toFixed(2)} of Fast Downward's`);
