// `midca learn` from recordings, and its cost as experience grows:
//   node bench/learning.mjs [SUITE] [--observed SHARE] [--noise RATE] [--seed N]... [--from START] [--no-problems]
// SUITE has a folder for each domain with domain.pddl, train/NAME.pddl and test/*.pddl. Where train/NAME.traj is
// missing, a plan is recorded. START is `empty`, `sound`, or a folder of models in each domain's, such as `flawed`.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import {
  and,
  embeddedPlanner,
  learn,
  parseDomain,
  parseProblem,
  printDomain,
  Random,
  requestFor,
  Simulator,
  validatePlan,
} from "../dist/index.js";
import { cpuSeconds } from "./common.mjs";

/** A damaged recording lists false atoms too, so domains with more than this many are left out. */
const MAX_ATOMS = 5000;

const {
  values: options,
  positionals: [suite],
} = parseArgs({
  allowPositionals: true,
  options: {
    observed: { type: "string", default: "1" },
    noise: { type: "string", default: "0" },
    seed: { type: "string", multiple: true, default: ["0"] },
    from: { type: "string", default: "empty" },
    "no-problems": { type: "boolean" },
  },
});
const [observed, noise] = [options.observed, options.noise].map(Number);
if (!(observed > 0 && observed <= 1 && noise >= 0 && noise < 0.5))
  throw new Error("--observed must be above 0 and at most 1, and --noise from 0 to under 0.5");
const isDamaged = observed < 1 || noise > 0;
const scratch = mkdtempSync(join(tmpdir(), "midca-bench-"));
const read = (file) => readFileSync(file, "utf8");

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

const plan = (model, problem) => embeddedPlanner().prepare(model, problem)({ ...requestFor(problem), seconds: 30 });

async function recordingOf(truth, problem, file) {
  if (existsSync(file)) return read(file);
  const world = new Simulator(truth);
  const stateOf = ({ state }) => `(:state ${state.facts().join(" ")})`;
  const start = stateOf(world.reset(problem));
  const { steps } = await plan(truth, problem);
  return `(:trajectory ${start} ${steps.map((step) => `(:action ${step}) ${stateOf(world.act(step))}`).join(" ")})`;
}

function atomsOf({ types, constants, predicates, axioms }, { objects }) {
  const isA = (type, wanted) =>
    wanted.includes(type) ||
    wanted.includes("object") ||
    types.some(
      ({ name, types: parents }) => name === type && parents.some((parent) => parent !== type && isA(parent, wanted)),
    );
  const members = (wanted) => [...constants, ...objects].filter((each) => each.types.some((type) => isA(type, wanted)));
  return predicates
    .filter(({ name }) => !axioms.some((axiom) => axiom.name === name))
    .flatMap(({ name, parameters }) =>
      parameters
        .reduce(
          (texts, each) => texts.flatMap((text) => members(each.types).map((object) => `${text} ${object.name}`)),
          [name],
        )
        .map((text) => `(${text})`),
    );
}

/** Rewrites a trajectory as an observation, which loses some literals and gets others wrong. */
function damaged(text, atoms, random) {
  return text.replace(":trajectory", "observation").replace(/\(:state((?:\s*\([^()]*\))*)\s*\)/g, (_, facts) => {
    const truths = new Set(facts.replace(/\s+\)/g, ")").match(/\([^()]*\)/g));
    const literals = atoms
      .filter(() => random.float() < observed)
      .map((atom) => (truths.has(atom) !== random.float() < noise ? atom : `(not ${atom})`));
    return `(:state ${literals.join(" ")})`;
  });
}

function written(recordings, textOf) {
  return recordings.map((recording, i) => {
    const trajectory = join(scratch, `${i}.traj`);
    writeFileSync(trajectory, textOf(recording));
    return { trajectory, problem: options["no-problems"] ? undefined : recording.file };
  });
}

async function examine(folder, truth, model) {
  const [real, learned] = [truth, model].map(({ operators }) => operators.flatMap(literalsOf));
  const right = learned.filter((each) => real.includes(each)).length;
  const positive = learned.filter((each) => !each.includes('needs {"kind":"not"') || real.includes(each));
  const row = { tests: 0, solved: 0, invalid: 0 };
  for (const file of filesIn(join(folder, "test"), ".pddl")) {
    const { problem } = parseProblem(read(file), truth);
    const result = await plan(model, problem);
    row.tests++;
    if (result.outcome === "plan") row[validatePlan(truth, problem, result.steps).valid ? "solved" : "invalid"]++;
  }
  return {
    ...row,
    precision: right / learned.length,
    positivePrecision: right / positive.length,
    recall: right / real.length,
  };
}

/** A row for each model to start from and each seed. */
async function* study(folder) {
  const sound = parseDomain(read(join(folder, "domain.pddl")));
  const truth = sound.domain;
  const recordings = [];
  for (const file of filesIn(join(folder, "train"), ".pddl")) {
    const { problem } = parseProblem(read(file), truth);
    const text = await recordingOf(truth, problem, file.replace(/pddl$/, "traj"));
    recordings.push({ file, text, atoms: isDamaged ? atomsOf(truth, problem) : [] });
  }
  if (recordings.some(({ atoms }) => atoms.length > MAX_ATOMS)) return;
  const starts =
    { empty: [emptied(truth)], sound: [sound] }[options.from] ??
    filesIn(join(folder, options.from), ".pddl").map((file) => parseDomain(read(file)));
  const textOf = ({ operators }) => operators.flatMap(literalsOf).sort().join();
  const examined = new Map();
  for (const start of starts) {
    const clean = textOf(
      learn(
        start,
        written(recordings, ({ text }) => text),
      ).model,
    );
    for (const seed of options.seed) {
      const random = new Random(seed);
      const runs = written(recordings, ({ text, atoms }) => (isDamaged ? damaged(text, atoms, random) : text));
      const before = cpuSeconds();
      const { model } = learn(start, runs);
      const seconds = cpuSeconds() - before;
      if (!examined.has(textOf(model))) examined.set(textOf(model), await examine(folder, truth, model));
      const row = examined.get(textOf(model));
      yield {
        models: 1,
        restored: Number(row.solved === row.tests),
        asFromClean: Number(textOf(model) === clean),
        ...row,
        seconds,
      };
    }
  }
}

/** Counts are added up, and the rest averaged. */
function summary(rows) {
  const isMean = (key) => /precision|recall|seconds/i.test(key);
  return Object.fromEntries(
    Object.keys(rows[0]).map((key) => {
      const total = rows.reduce((sum, row) => sum + row[key], 0);
      return [key, isMean(key) ? Number((total / rows.length).toFixed(3)) : total];
    }),
  );
}

const [table, all] = [{}, []];
for (const name of suite ? readdirSync(suite) : []) {
  if (!existsSync(join(suite, name, "train"))) continue;
  const rows = [];
  for await (const row of study(join(suite, name))) rows.push(row);
  if (rows.length > 0) table[name] = summary(rows);
  all.push(...rows);
}
if (all.length > 0) console.table({ ...table, all: summary(all) });

/** Cost against experience: sprays at random in random gardens, from which all eight directions must be learned. */
function measureCost() {
  const garden = (file) => new URL(`../domains/plant-protection/${file}`, import.meta.url);
  const [given, truth] = ["agent.pddl", "world.pddl"].map((file) => parseDomain(readFileSync(garden(file), "utf8")));
  const { problem } = parseProblem(readFileSync(garden("problems/figure-3.pddl"), "utf8"), truth.domain);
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
}

if (!suite) measureCost();
rmSync(scratch, { recursive: true });
