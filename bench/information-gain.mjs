// From empty operators and one problem, beside AMLGym's information-gain agent: node bench/information-gain.mjs SUITE PYTHON [DOMAIN...]
// PYTHON needs: pip install information-gain-aml==0.3.1
import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseDomain, parseOpenProblem, repair, Simulator } from "../dist/index.js";
import { domainsIn, filesIn, judgeFor, textOf } from "./suite.mjs";

const [suite, python, ...names] = process.argv.slice(2);
const SCRIPT = fileURLToPath(new URL("information_gain_run.py", import.meta.url));
const [ACTIONS, SECONDS] = [2000, 30];

const rows = {};
for (const name of names.length > 0 ? names : domainsIn(suite)) {
  const folder = resolve(suite, name);
  // Its agent takes only one problem, so both get the same one: the last of the first three.
  const [[blank], world, file] = [
    filesIn(folder, "blank"),
    join(folder, "domain.pddl"),
    filesIn(folder, "train").slice(0, 3).at(-1),
  ];
  const judge = await judgeFor(folder);
  const verdictOn = async (text) => ((await judge(text).catch(() => ({}))).restored ? "restored" : "not restored");
  const { status, stdout, stderr, error } = spawnSync(python, [SCRIPT, blank, world, file, ACTIONS, SECONDS], {
    encoding: "utf8",
    timeout: 1500 * SECONDS,
    maxBuffer: 2 ** 30,
  });
  const theirs = status === 0 ? JSON.parse(stdout.trim().split("\n").at(-1)) : undefined;
  const ours = await repair({
    draft: parseDomain(textOf(blank)),
    world: new Simulator(parseDomain(textOf(world)).domain),
    problems: [{ problem: parseOpenProblem(textOf(file)) }],
    actions: ACTIONS,
    timeLimit: SECONDS,
  });
  rows[name] = {
    theirs: theirs
      ? await verdictOn(theirs.domain)
      : error
        ? "out of time"
        : stderr.trim().split("\n").at(-1).slice(0, 40),
    "their actions": theirs?.actions ?? "",
    ours: await verdictOn(ours.model),
    "our actions": ours.actions,
  };
}
console.table(rows);
