// `midca learn` from empty operators, and its cost as experience grows: node bench/learning.mjs [SUITE]
// SUITE has a folder for each domain with domain.pddl, train/NAME.pddl and train/NAME.traj, and test/*.pddl.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  and,
  embeddedPlanner,
  learn,
  parseDomain,
  parseProblem,
  printDomain,
  requestFor,
  Simulator,
  validatePlan,
} from "../dist/index.js";
import { cpuSeconds } from "./common.mjs";

const emptied = (domain) =>
  parseDomain(
    printDomain({
      ...domain,
      operators: domain.operators.map((operator) => ({ ...operator, precondition: and([]), effect: and([]) })),
    }),
  );
const filesIn = (folder, ending) =>
  existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => name.endsWith(ending))
        .map((name) => join(folder, name))
    : [];

/** An operator's literals, marked as precondition, add or delete. */
function literalsOf({ name, precondition, effect }) {
  const parts = (node) => (node.kind === "and" ? node.parts.flatMap(parts) : [JSON.stringify(node)]);
  return [
    ...parts(precondition).map((each) => `${name} needs ${each}`),
    ...parts(effect).map((each) => `${name} does ${each}`),
  ];
}

const [suite] = process.argv.slice(2);
const rows = [];
for (const name of suite ? readdirSync(suite) : []) {
  const trajectories = filesIn(join(suite, name, "train"), ".traj");
  if (trajectories.length === 0) continue;
  const truth = parseDomain(readFileSync(join(suite, name, "domain.pddl"), "utf8")).domain;
  const { model } = learn(
    emptied(truth),
    trajectories.map((trajectory) => ({ trajectory, problem: trajectory.replace(/traj$/, "pddl") })),
  );
  const [real, learned] = [truth, model].map(({ operators }) => operators.flatMap(literalsOf));
  const right = learned.filter((each) => real.includes(each)).length;
  const row = {
    domain: name,
    tests: 0,
    solved: 0,
    invalid: 0,
    precision: right / learned.length,
    positivePrecision:
      right / learned.filter((each) => !each.includes('needs {"kind":"not"') || real.includes(each)).length,
    recall: right / real.length,
  };
  for (const file of filesIn(join(suite, name, "test"), ".pddl")) {
    const { problem } = parseProblem(readFileSync(file, "utf8"), truth);
    const result = await embeddedPlanner().prepare(model, problem)({ ...requestFor(problem), seconds: 30 });
    row.tests++;
    if (result.outcome === "plan") row[validatePlan(truth, problem, result.steps).valid ? "solved" : "invalid"]++;
  }
  rows.push(row);
}
if (rows.length > 0) {
  console.table(rows);
  const total = (key) => rows.reduce((sum, row) => sum + row[key], 0);
  console.log(
    `solved ${total("solved")} of ${total("tests")}, ${total("invalid")} invalid; mean precision ${(total("precision") / rows.length).toFixed(3)} (${(total("positivePrecision") / rows.length).toFixed(3)} without the negative preconditions), recall ${(total("recall") / rows.length).toFixed(3)}`,
  );
}

// Cost against experience: sprays at random in random gardens, from which all eight directions must be learned.
const garden = (file) => new URL(`../domains/plant-protection/${file}`, import.meta.url);
const [given, truth] = ["agent.pddl", "world.pddl"].map((file) => parseDomain(readFileSync(garden(file), "utf8")));
const { problem } = parseProblem(readFileSync(garden("problems/figure-3.pddl"), "utf8"), truth.domain);
const scratch = mkdtempSync(join(tmpdir(), "midca-bench-"));
const ground = problem.init.filter(({ predicate }) => !predicate.endsWith("-at"));
let x = 1;
const cell = () => {
  x = (48271 * x) % 2147483647;
  return `pos${2 + (x % 6)}-${2 + (Math.floor(x / 6) % 6)}`;
};
const world = new Simulator(truth.domain);
const runs = Array.from({ length: 1000 }, (_, i) => {
  const here = cell();
  const plants = Array.from({ length: 10 }, (_plant, k) => ({
    predicate: k < 6 ? "native-at" : "invasive-at",
    args: [cell()],
  }));
  const states = [
    world.reset({ ...problem, init: [...ground, ...plants, { predicate: "agent-at", args: [here] }] }),
    world.act(`(spray ${here})`),
  ];
  const [before, after] = states.map(({ state }) => `(:state ${state.facts().join(" ")})`);
  writeFileSync(join(scratch, `${i}.traj`), `(:trajectory ${before} (:action (spray ${here})) ${after})`);
  return { problem: garden("problems/figure-3.pddl").pathname, trajectory: join(scratch, `${i}.traj`) };
});
learn(given, runs.slice(0, 100));
for (const count of [100, 1000]) {
  const start = cpuSeconds();
  const { repairs } = learn(given, runs.slice(0, count));
  console.log(
    `${count} sprays: ${(cpuSeconds() - start).toFixed(2)} CPU s, ${repairs[0].edits.length} effects learned`,
  );
}
rmSync(scratch, { recursive: true });
