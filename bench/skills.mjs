// What skills save on a stream of 100 growing problems: node bench/skills.mjs [--streams N] [--first SEED] [DOMAIN...]
// One agent always searches, and one has the planner fast-slow. The time is all that their Plan phases take, practice included.
import { parseArgs } from "node:util";
import { Agent, domainFromTexts, parseProblem, Random } from "../dist/index.js";
import { cpuSeconds, internal } from "./common.mjs";
import { GROWING, growingProblem } from "./growing-problems.mjs";

const { estimate, mean } = await internal("experiments/output/statistics");
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { streams: { type: "string", default: "5" }, first: { type: "string", default: "1" } },
});
const [LENGTH, SCORED] = [100, 20];
const sizeOf = (n) => 3 + Math.floor(0.6 * n);

/** The seconds of the Plan phase and the steps of its plan. The plan is not carried out. */
async function planFor(agent, problem) {
  await agent.begin(problem);
  let result;
  while (!result && agent.phase !== "plan") result = await agent.step();
  const started = cpuSeconds();
  while (!result && agent.phase === "plan") result = await agent.step();
  return { seconds: cpuSeconds() - started, steps: agent.state.plan?.steps.length ?? 0 };
}

async function stream(name, seed) {
  const domain = domainFromTexts({ "agent.pddl": GROWING[name].pddl });
  const [searching, skilled] = ["embedded", "fast-slow"].map(
    (planner) => new Agent(domain, { planner, kind: "standard", seed }),
  );
  const random = new Random(name, seed);
  const rows = [];
  for (let n = 0; n < LENGTH; n++) {
    const { problem } = parseProblem(growingProblem(name, sizeOf(n), random), domain.model.domain);
    const ours = await planFor(skilled, problem);
    if (n >= LENGTH - SCORED) rows.push([ours, await planFor(searching, problem)]);
  }
  const means = (key) => [0, 1].map((side) => mean(rows.map((row) => row[side][key])));
  const [[ours, theirs], [long, short]] = [means("seconds"), means("steps")];
  return { ours, theirs, speedUp: theirs / ours, length: long / short };
}

/** The geometric mean, with its 95% interval over the streams. */
function ratio(values, digits) {
  const { mean, low, high } = estimate(values.map(Math.log));
  const [middle, from, to] = [mean, low, high].map((each) => Math.exp(each).toFixed(digits));
  return `${middle} (${from} to ${to})`;
}

const table = {};
for (const name of positionals.length > 0 ? positionals : Object.keys(GROWING)) {
  const runs = [];
  for (let i = 0; i < values.streams; i++) runs.push(await stream(name, Number(values.first) + i));
  const column = (key) => runs.map((run) => run[key]);
  table[name] = {
    "search, CPU ms": Number((1000 * mean(column("theirs"))).toFixed(1)),
    "fast-slow, CPU ms": Number((1000 * mean(column("ours"))).toFixed(1)),
    "times as fast": ratio(column("speedUp"), 1),
    "plan length": ratio(column("length"), 2),
  };
}
console.table(table);
