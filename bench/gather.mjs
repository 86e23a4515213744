// Lays out public data as the other benchmarks take it: node bench/gather.mjs SOURCE FOLDER OUT [DOMAIN...]
// SOURCE is amlgym, proc2pddl, classical, numeric or temporal, and FOLDER is a copy of it. docs/benchmarks.md says where to get each.
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { and, embeddedPlanner, parseDomain, parseProblem, printDomain, Random, requestFor } from "../dist/index.js";
import { internal } from "./common.mjs";
import { filesIn, judgeFor, textOf } from "./suite.mjs";

const { FLAW_KINDS, flawsOf } = await internal("experiments/studies/flaws");
const [source, from, out, ...chosen] = process.argv.slice(2);

const AMLGYM = "blocksworld childsnack depots ferry goldminer rovers satellite sokoban spanner transport".split(" ");
const PROC2PDDL = "114061278 114741230 114928286 114986868 115237120".split(" ");
const PROMPTS =
  "gpt3.5_desc gpt4_desc gpt4_desc_ZPD gpt4_whole gpt4o_3shot_desc_ZPD gpt4o_desc gpt4o_desc_CoT gpt4o_desc_ZPD".split(
    " ",
  );
const CLASSICAL = {
  blocks: "probBLOCKS-4-0 probBLOCKS-5-0 probBLOCKS-6-2 probBLOCKS-9-0 probBLOCKS-11-1",
  depot: "p01 p03 p06 p10 p15",
  driverlog: "p01 p03 p06 p10 p14",
  "elevators-opt08-strips": "p01 p04 p08 p14 p20",
  gripper: "prob01 prob03 prob06 prob10 prob14",
  logistics00: "probLOGISTICS-4-0 probLOGISTICS-4-2 probLOGISTICS-6-1 probLOGISTICS-8-0 probLOGISTICS-11-0",
  "miconic-fulladl": "f1-0 f4-0 f8-2 f14-2 f20-2",
  "psr-middle": "p01-s17-n2-l2-f30 p06-s37-n3-l3-f30 p13-s53-n4-l3-f30 p23-s76-n5-l5-f10 p33-s100-n7-l3-f10",
  rovers: "p01 p05 p11 p19 p27",
  storage: "p01 p04 p08 p14 p20",
};
const NUMERIC =
  "counters delivery drone expedition farmland fo-counters hydropower pathwaysmetric tpp zenotravel".split(" ");
const TEMPORAL = {
  "crew-planning": "ipc-2008/domains/crew-planning-temporal-satisficing-strips",
  "depots-time-simple": "ipc-2002/domains/depots-time-simple-automatic",
  "driverlog-time": "ipc-2002/domains/driverlog-time-automatic",
  elevator: "ipc-2008/domains/elevator-temporal-satisficing-numeric-fluents",
  "match-cellar": "ipc-2011/domains/match-cellar-temporal-satisficing",
  "peg-solitaire": "ipc-2008/domains/peg-solitaire-temporal-satisficing-strips",
  "rovers-time": "ipc-2002/domains/rovers-time-automatic",
  "zenotravel-time": "ipc-2002/domains/zenotravel-time-automatic",
};
/** How many flaws of a kind are tried, to find one that does harm. */
const TRIES = 8;

function put(path, text) {
  mkdirSync(dirname(join(out, path)), { recursive: true });
  writeFileSync(join(out, path), text);
}

/** A competition's domain, with some of its problems from wherever in its folder they lie. */
function tasks(name, problems, place = name) {
  const files = readdirSync(join(from, place), { recursive: true });
  for (const wanted of ["domain", ...problems.split(" ")].map((each) => `${each}.pddl`)) {
    const found = files.find((file) => basename(file) === wanted);
    if (!found) throw new Error(`${join(from, place)} has no ${wanted}`);
    cpSync(join(from, place, found), join(out, name, wanted));
  }
}

/** For each kind of flaw, the first seeded one with which some test problem gets no valid plan. */
async function addFlaws(name, domain) {
  const judge = await judgeFor(join(out, name));
  for (const kind of FLAW_KINDS) {
    for (const flawed of new Random(`${name} ${kind}`)
      .shuffle(flawsOf(kind, domain, domain.operators))
      .slice(0, TRIES)) {
      const text = printDomain({
        ...domain,
        operators: domain.operators.map((each) => (each.name === flawed.name ? flawed : each)),
      });
      if ((await judge(text)).restored) continue;
      put(`${name}/flawed/${kind}.pddl`, text);
      break;
    }
  }
}

async function amlgym(name) {
  const read = (path) => textOf(join(from, "amlgym/benchmarks", path));
  const { domain, source } = parseDomain(read(`domains/${name}.pddl`));
  put(`${name}/domain.pddl`, source.text);
  for (const n of [0, 1, 2, 3, 4, 5]) {
    put(`${name}/train/p${n}.pddl`, read(`problems/learning/${name}/${n}_${name}_prob.pddl`));
    put(`${name}/train/p${n}.traj`, read(`trajectories/learning/${name}/${n}_${name}_traj`));
  }
  for (const n of [1, 3, 5]) put(`${name}/test/p${n}.pddl`, read(`problems/solving/${name}/${n}_${name}_prob.pddl`));
  const operators = domain.operators.map((each) => ({ ...each, precondition: and([]), effect: and([]) }));
  put(`${name}/blank/blank.pddl`, printDomain({ ...domain, operators }));
  await addFlaws(name, domain);
}

/** Some of its problems do not fit their own domain, or have no plan. */
async function isSolvable(domain, file) {
  try {
    const { problem } = parseProblem(textOf(file), domain);
    return (
      (await embeddedPlanner().prepare(domain, problem)({ ...requestFor(problem), seconds: 10 })).outcome === "plan"
    );
  } catch (error) {
    if (error.name !== "InputError") throw error;
    return false;
  }
}

async function proc2pddl(name) {
  const own = join(from, "pddl_evaluation/true", name);
  const { domain, source } = parseDomain(textOf(join(own, "domain.pddl")));
  put(`${name}/domain.pddl`, source.text);
  for (const file of filesIn(own, "problems"))
    for (const use of (await isSolvable(domain, file)) ? ["train", "test"] : [])
      put(`${name}/${use}/${basename(file)}`, textOf(file));
  // The language models were given a domain's header, and wrote its actions.
  for (const prompt of PROMPTS) {
    const actions = join(from, "pddl_evaluation/pred", prompt, `${name}.txt`);
    if (existsSync(actions))
      put(`${name}/drafts/${prompt}.pddl`, textOf(join(own, "domain_header.pddl")) + textOf(actions));
  }
}

const SOURCES = {
  amlgym: [AMLGYM, amlgym],
  proc2pddl: [PROC2PDDL, proc2pddl],
  classical: [Object.keys(CLASSICAL), (name) => tasks(name, CLASSICAL[name])],
  numeric: [NUMERIC, (name) => tasks(name, "pfile1 pfile2 pfile4 pfile7 pfile11")],
  temporal: [
    Object.keys(TEMPORAL),
    (name) => tasks(name, "instance-1 instance-5 instance-10 instance-15", TEMPORAL[name]),
  ],
};

if (!Object.hasOwn(SOURCES, source) || !out)
  throw new Error(`give one of ${Object.keys(SOURCES).join(", ")}, its folder, and a new folder`);
if (existsSync(out)) throw new Error(`${out} exists already`);
const [usual, gather] = SOURCES[source];
for (const name of chosen.length > 0 ? chosen : usual) await gather(name);
console.log(
  `${out}: ${readdirSync(out, { recursive: true }).filter((file) => file.endsWith(".pddl")).length} PDDL files`,
);
