// The embedded planner beside LPG, on durative actions: node bench/planners-in-time.mjs FOLDER [--seconds N] [--keep OUT]
// FOLDER has a folder for each domain, holding domain.pddl and its problems. LPG's program comes from `pip install up-lpg`.
// With --keep, the plans of both are saved, for bench/validators_in_time.py.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { parseDomain, parseProblem, validateTimedPlan } from "../dist/index.js";
import { geometricMean, internal, MIDCA, timed } from "./common.mjs";
import { textOf } from "./suite.mjs";

const { parseTimedPlan } = await internal("pddl/read-plan");
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "10" }, keep: { type: "string" } },
});
const [folder] = positionals;
if (!folder) throw new Error("give a folder of tasks");
const found = timed("python3", ["-c", "import importlib.util as u; print(u.find_spec('up_lpg').origin)"]);
if (found.status !== 0) throw new Error("first run: pip install up-lpg");
const LPG = resolve(found.stdout.trim(), "../lpg");

/** The last plan that LPG writes, when it is asked for so many, each better than the one before. */
function lpg([domain, problem], plans) {
  const cwd = mkdtempSync(join(tmpdir(), "midca-bench-"));
  const options = ["-o", domain, "-f", problem, "-n", String(plans), "-seed", "1", "-out", "plan"];
  timed(LPG, options, { cwd, timeout: 1000 * values.seconds, killSignal: "SIGKILL", stdio: "ignore" });
  const written = readdirSync(cwd)
    .filter((file) => file.endsWith(".SOL"))
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((file) => textOf(join(cwd, file)))
    .filter((text) => /^[\d.]+:/m.test(text));
  rmSync(cwd, { recursive: true });
  return written;
}

function compare(name, problemFile) {
  const files = ["domain.pddl", problemFile].map((each) => resolve(folder, name, each));
  const { domain } = parseDomain(textOf(files[0]));
  const { problem } = parseProblem(textOf(files[1]), domain);
  const makespanOf = (text, author) => {
    if (text === undefined) return undefined;
    if (values.keep) {
      mkdirSync(join(values.keep, name), { recursive: true });
      writeFileSync(join(values.keep, name, problemFile.replace(/pddl$/, `${author}.plan`)), text);
    }
    const { valid, makespan, reason } = validateTimedPlan(domain, problem, parseTimedPlan({ text }));
    if (!valid) console.log(`the plan of ${author} for ${name}/${problemFile} is not valid: ${reason}`);
    return makespan && Number(makespan.toFixed(2));
  };
  const { status, stdout } = timed(process.execPath, [MIDCA, "plan", "--time-limit", values.seconds, ...files]);
  const theirs = lpg(files, 1000);
  return {
    task: `${name}/${problemFile}`,
    ours: makespanOf(status === 0 ? stdout : undefined, "midca"),
    first: makespanOf(theirs[0], "lpg-first"),
    best: makespanOf(theirs.at(-1), "lpg-best"),
  };
}

const rows = readdirSync(folder)
  .filter((name) => existsSync(join(folder, name, "domain.pddl")))
  .flatMap((name) =>
    readdirSync(join(folder, name))
      .filter((file) => file.endsWith(".pddl") && file !== "domain.pddl")
      .map((file) => compare(name, file)),
  );
console.log("The makespan of our plan, of LPG's first, and of the best that LPG finds in the same time.");
console.table(rows);
const solved = (side) => rows.filter((row) => row[side] !== undefined);
console.log(`solved: embedded ${solved("ours").length}, LPG ${solved("first").length}, of ${rows.length}`);
for (const side of ["first", "best"]) {
  const ratios = solved(side).flatMap((row) => (row.ours ? row.ours / row[side] : []));
  console.log(`makespan: ${geometricMean(ratios).toFixed(2)} of LPG's ${side} (geometric mean of ${ratios.length})`);
}
