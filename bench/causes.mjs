// What choosing among causes is worth, in generated worlds with flaws, chance, noise, events and change mixed:
//   node bench/causes.mjs [--first SEED] [--count N] [--rounds N]
// Each agent works through the same world's problems, with the same luck. They differ only in their Meta-XPs.
import { parseArgs } from "node:util";
import { Agent, domainFromTexts, parseDomain, printDomain, printProblem, State } from "../dist/index.js";
import { internal } from "./common.mjs";

const { generatedWorld } = await internal("experiments/random-worlds/families");
const { Dynamics } = await internal("logic/dynamics");
const { Universe } = await internal("logic/universe");
const { conjuncts } = await internal("pddl/formulas");

const number = (value) => ({ type: "string", default: String(value) });
const { values } = parseArgs({ options: { first: number(0), count: number(200), rounds: number(5) } });

const OPERATOR = ["preconditions", "effects", "amounts"];
const OF_FEATURE = {
  chance: ["chance"],
  noise: ["wrong-reading"],
  events: ["outside"],
  change: ["change", ...OPERATOR],
};

/** Whether each agent keeps the Meta-XPs that name a proposer. */
const AGENTS = {
  "chooses the cause": () => true,
  "always blames the operator": (proposer) => OPERATOR.includes(proposer),
  "never blames it": (proposer) => !OPERATOR.includes(proposer),
  "is told the causes": (proposer, { features, flaws }) =>
    [...features.flatMap((each) => OF_FEATURE[each] ?? []), ...(flaws.length > 0 ? OPERATOR : [])].includes(proposer),
};

async function trial(generated, keeps, seed) {
  const texts = generated.problems.map((problem, i) => [`problems/${i}.pddl`, printProblem(problem)]);
  const domain = domainFromTexts({ "agent.pddl": printDomain(generated.draft), ...Object.fromEntries(texts) });
  const without = [...domain.library.metaXps.values()]
    .filter(({ data }) => data.proposer && ![data.proposer].flat().some((each) => keeps(each, generated)))
    .map(({ data }) => data.name);
  const world = generated.createWorld();
  let [goals, met, harm, falseEdits, holding] = [0, 0, 0, 0, () => []];
  // The source and the build each have a class of their own for states.
  const passed = (reply) => ({ ...reply, state: State.of(reply.state.toJSON()) });
  const watched = {
    reset: (problem) => passed(world.reset(problem)),
    wait: () => passed(world.wait()),
    act(step) {
      const [before, reply] = [holding(), world.act(step)];
      harm += before.filter((goal) => !holding().includes(goal)).length;
      return passed(reply);
    },
  };
  const agent = new Agent(domain, {
    seed,
    world: watched,
    planner: "embedded",
    metaPlanner: "embedded",
    settings: { without, maxCycles: 60 },
  });
  for (let round = 0; round < Number(values.rounds); round++)
    for (const [i, { problem }] of domain.problems().entries()) {
      const { domain: truth } = generated.truth;
      const [dynamics, parts] = [
        new Dynamics(truth, new Universe(truth, problem.objects)),
        conjuncts(generated.problems[i].goal),
      ];
      holding = () => parts.filter((goal) => dynamics.holds(goal, world.truth()));
      await agent.run(problem);
      goals += parts.length;
      met += holding().length;
    }
  let wrong = generated.compare(generated.draft).wrong;
  const first = wrong;
  for (const { model } of agent.knowledge.versions) {
    const now = generated.compare(parseDomain(printDomain(model)).domain).wrong;
    falseEdits += Number(now > wrong);
    wrong = now;
  }
  const last = generated.compare(agent.knowledge.model);
  return {
    "goals met, %": (100 * met) / goals,
    "met goals undone": harm,
    "false edits": falseEdits,
    "exact, %": 100 * Number(last.isExact),
    "worse than the draft, %": 100 * Number(last.wrong > first),
  };
}

function withInterval(samples) {
  const mean = samples.reduce((a, b) => a + b) / samples.length;
  const variance = samples.reduce((total, each) => total + (each - mean) ** 2, 0) / (samples.length - 1);
  return `${mean.toFixed(2)} ± ${(1.96 * Math.sqrt(variance / samples.length)).toFixed(2)}`;
}

const rows = Object.fromEntries(Object.keys(AGENTS).map((name) => [name, []]));
for (let seed = Number(values.first); seed < Number(values.first) + Number(values.count); seed++) {
  const generated = generatedWorld("mixed", seed);
  for (const [name, keeps] of Object.entries(AGENTS)) rows[name].push(await trial(generated, keeps, seed));
}
const [[, full], ...others] = Object.entries(rows);
const table = (entries, pick) =>
  Object.fromEntries(
    entries.map(([name, own]) => [
      name,
      Object.fromEntries(Object.keys(own[0]).map((key) => [key, withInterval(own.map((row, i) => pick(row, key, i)))])),
    ]),
  );
console.log("Means for a world, with 95% intervals");
console.table(table(Object.entries(rows), (row, key) => row[key]));
console.log("The agent that chooses, less each other one, world by world");
console.table(table(others, (row, key, i) => full[i][key] - row[key]));
