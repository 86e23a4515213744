// The embedded planner beside Fast Downward, or on numeric tasks beside ENHSP: node bench/planners.mjs FOLDER [SECONDS]
// FOLDER has a folder for each domain, holding domain.pddl and its problems, as aibasel/downward-benchmarks does.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { embeddedPlanner, parseDomain, parseProblem, requestFor, validatePlan } from "../dist/index.js";
import { enhsp, fastDownward, geometricMean, internal, MIDCA, median, timed } from "./common.mjs";

const [folder, limit = "10"] = process.argv.slice(2);
if (!folder) throw new Error("give a folder of tasks");
const [{ isNumeric }, { parsePlan }] = [await internal("pddl/numeric"), await internal("pddl/read-plan")];
const scratch = mkdtempSync(join(tmpdir(), "midca-bench-"));
const planFile = join(scratch, "sas_plan");

// Each peer reads the files as they are, and leaves its plan in `planFile`.
const CLASSICAL = {
  name: "Fast Downward",
  locate: fastDownward,
  measure: "cost",
  run([python, ...driver], files) {
    const options = ["--overall-time-limit", `${limit}s`, "--alias", "lama-first"];
    return timed(python, [...driver, ...options, ...files], { cwd: scratch });
  },
};
const NUMERIC = {
  name: "ENHSP",
  locate: enhsp,
  // A metric may be negative, and a ratio of such costs means nothing.
  measure: "length",
  run([java, ...jar], [domain, problem]) {
    let seconds = 0;
    // The first search prunes, so the second gets the time that it leaves.
    for (const search of ["sat-hmrph", "sat-hmrp"]) {
      const timeout = Math.ceil(1000 * (limit - seconds));
      if (timeout <= 0 || existsSync(planFile)) break;
      const options = ["-o", domain, "-f", problem, "-planner", search, "-sp", planFile];
      seconds += timed(java, [...jar, ...options], { cwd: scratch, timeout, killSignal: "SIGKILL" }).seconds;
    }
    return { seconds };
  },
};

function load(files) {
  const { domain } = parseDomain(readFileSync(files[0], "utf8"));
  return { domain, problem: parseProblem(readFileSync(files[1], "utf8"), domain).problem };
}

/** From the text of the files to a plan, with a new planner, so that no grounding is reused. */
async function inProcess(files) {
  const start = performance.now();
  const { domain, problem } = load(files);
  const request = { ...requestFor(problem), seconds: Number(limit) };
  const { steps } = await embeddedPlanner().prepare(domain, problem)(request);
  return { seconds: (performance.now() - start) / 1000, steps, domain, problem };
}

/** Short runs are noisy, so each is the median of three. */
function steadySeconds(run) {
  const first = run().seconds;
  return first > 2 ? first : median([first, run().seconds, run().seconds]);
}

async function compare(task, files) {
  const { seconds, steps, domain, problem } = await inProcess(files);
  const peer = isNumeric(domain, problem) ? NUMERIC : CLASSICAL;
  peer.command ??= await peer.locate();
  const sizeOf = (plan, author) => {
    const { valid, cost } = validatePlan(domain, problem, plan);
    if (valid) return peer.measure === "cost" ? cost : plan.length;
    if (!author) throw new Error(`wrong plan for ${task}`);
    console.log(`${author}'s plan for ${task} is not valid`);
  };
  const row = {
    task,
    call: seconds,
    process: steadySeconds(() => timed(process.execPath, [MIDCA, "plan", "--time-limit", limit, ...files])),
    peer: steadySeconds(() => {
      rmSync(planFile, { force: true });
      return peer.run(peer.command, files);
    }),
    ours: steps && sizeOf(steps),
    theirs: existsSync(planFile)
      ? sizeOf(parsePlan({ file: planFile, text: readFileSync(planFile, "utf8") }), peer.name)
      : undefined,
  };
  return { peer, row };
}

function report({ name, measure }, rows) {
  const rounded = ([key, value]) => [key, typeof value === "number" ? Number(value.toFixed(3)) : value];
  console.log(`Seconds for our call, our whole process and ${name}; then the ${measure} of each plan.`);
  console.table(rows.map((row) => Object.fromEntries(Object.entries(row).map(rounded))));
  const solved = (side) => rows.filter((row) => row[side] !== undefined);
  const easy = solved("theirs").filter((row) => row.peer < 1);
  const both = rows.filter((row) => row.ours > 0 && row.theirs > 0);
  const lead = (side) => geometricMean(easy.map((row) => row.peer / row[side]));
  const slower = easy.filter((row) => row.process > row.peer).length;
  console.log(`solved: embedded ${solved("ours").length}, ${name} ${solved("theirs").length}, of ${rows.length}`);
  console.log(`on the ${easy.length} tasks that ${name} solves in under a second (geometric means):`);
  console.log(`  in-process call: ${lead("call").toFixed(1)} times as fast`);
  console.log(`  whole process: ${lead("process").toFixed(2)} times as fast; slower on ${slower}`);
  console.log(`plan ${measure}: ${geometricMean(both.map((row) => row.ours / row.theirs)).toFixed(2)} of ${name}'s`);
}

const results = [];
for (const name of readdirSync(folder).filter((each) => existsSync(join(folder, each, "domain.pddl")))) {
  const problems = readdirSync(join(folder, name)).filter((each) => each.endsWith(".pddl") && each !== "domain.pddl");
  for (const problem of problems) {
    const files = ["domain.pddl", problem].map((each) => resolve(folder, name, each));
    results.push(await compare(`${name}/${problem}`, files));
  }
}
rmSync(scratch, { recursive: true });
for (const peer of new Set(results.map((each) => each.peer))) {
  const rows = results.filter((each) => each.peer === peer).map(({ row }) => row);
  report(peer, rows);
}
