// Our validator beside unified-planning's, on plans with times and mutations of them:
//   node bench/validators-in-time.mjs FOLDER PLANS [MUTATIONS]
// PLANS is what planners-in-time.mjs has saved with --keep. It needs `pip install unified-planning`.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseDomain, parseProblem, printDomain, printProblem, Random, validateTimedPlan } from "../dist/index.js";
import { internal, timed } from "./common.mjs";
import { textOf } from "./suite.mjs";

const { parseTimedPlan, printTimedStep } = await internal("pddl/read-plan");
const [folder, kept, mutations = "500"] = process.argv.slice(2);
const random = new Random("mutations");
const at = (step, start) => ({ ...step, start: Number(Math.max(0, start).toFixed(4)) });

/** Each takes one step and another of the plan, and gives what replaces the first. */
const MUTATIONS = {
  dropped: () => [],
  repeated: (step) => [step, at(step, step.start + step.duration * 2 * random.float())],
  shifted: (step) => [at(step, step.start + step.duration * (2 * random.float() - 1))],
  nudged: (step) => [at(step, step.start + random.pick([-0.002, -0.001, 0.001, 0.002]))],
  aligned: (step, other) => [at(step, other.start + random.pick([0, other.duration]))],
  stretched: (step) => [{ ...step, duration: step.duration + random.pick([1, 0.1]) }],
  replaced: (step, other) => [at(other, step.start)],
};

/** It compares durations exactly, and planners round them, so its domain allows as much as we do. */
function lenient(domain) {
  const boundsOf = ({ expression }) => [
    { comparator: ">=", expression: { kind: "-", parts: [expression, 0.005] } },
    { comparator: "<=", expression: { kind: "+", parts: [expression, 0.005] } },
  ];
  const operators = domain.operators.map((each) => ({ ...each, duration: each.duration?.flatMap(boundsOf) }));
  // Nor does it read "either", which these domains have only in the declarations of predicates.
  return printDomain({ ...domain, operators }).replace(/\(either [^)]*\)/g, "object");
}

const { readsDuration } = await internal("logic/time/durations");
const plans = readdirSync(kept, { recursive: true })
  .filter((file) => file.endsWith(".midca.plan"))
  .map((file) => {
    const files = [join(folder, file, "../domain.pddl"), join(folder, file.replace("midca.plan", "pddl"))];
    const { domain } = parseDomain(textOf(files[0]));
    const { problem } = parseProblem(textOf(files[1]), domain);
    return { files, domain, problem, kind: "as found", steps: parseTimedPlan({ text: textOf(join(kept, file)) }) };
  })
  // It cannot read ?duration in an effect.
  .filter(({ domain }) => !domain.operators.some(readsDuration));
const mutated = Array.from({ length: mutations }, () => {
  const [plan, kind] = [random.pick(plans), random.pick(Object.keys(MUTATIONS))];
  const i = random.int(plan.steps.length);
  const near = plan.steps[Math.max(0, Math.min(plan.steps.length - 1, i - 3 + random.int(7)))];
  return { ...plan, kind, steps: plan.steps.toSpliced(i, 1, ...MUTATIONS[kind](plan.steps[i], near)) };
});
const cases = [...plans, ...mutated];
const input = cases
  .map(({ domain, problem, steps }) =>
    JSON.stringify([
      lenient(domain),
      printProblem({ ...problem, metric: undefined }),
      steps.map(printTimedStep).join("\n"),
    ]),
  )
  .join("\n");
const peer = timed("python3", [fileURLToPath(new URL("validator_run.py", import.meta.url))], { input });
if (peer.status !== 0) throw new Error(peer.stderr);

const rows = {};
for (const [i, line] of peer.stdout.trim().split("\n").entries()) {
  const [{ files, domain, problem, kind, steps }, theirs] = [cases[i], JSON.parse(line)];
  const ours = validateTimedPlan(domain, problem, steps);
  const outcome =
    ours.valid === theirs.valid
      ? `both ${ours.valid ? "valid" : "invalid"}`
      : `only ${ours.valid ? "we" : "they"} accept`;
  if (ours.valid !== theirs.valid) console.log(`${files[1]}, ${kind}: ${outcome}: ${ours.reason ?? theirs.reason}`);
  for (const key of [kind, "all"]) rows[key] = { ...rows[key], [outcome]: (rows[key]?.[outcome] ?? 0) + 1 };
}
console.table(rows);
