// From empty operators and three problems, beside OLAM: node bench/olam.mjs SUITE PYTHON DOMAIN...
// PYTHON needs: pip install --no-deps olam==1.0.3, then pip install unified-planning==1.3.0 up-fast-downward==0.5.2 clingo==5.8.0 gymnasium
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseDomain, parseOpenProblem, repair, Simulator } from "../dist/index.js";
import { timed } from "./common.mjs";
import { filesIn, judgeFor, textOf } from "./suite.mjs";

const [suite, python, ...names] = process.argv.slice(2);
const SCRIPT = fileURLToPath(new URL("olam_run.py", import.meta.url));
const SEEDS = [1, 2, 3, 4, 5];

const rows = {};
for (const name of names) {
  const folder = resolve(suite, name);
  const [[blank], world, train] = [
    filesIn(folder, "blank"),
    join(folder, "domain.pddl"),
    filesIn(folder, "train").slice(0, 3),
  ];
  const judge = await judgeFor(folder);
  const cwd = mkdtempSync(join(tmpdir(), "midca-bench-"));
  const { status, stdout, stderr, seconds } = timed(python, [SCRIPT, blank, world, ...train], { cwd });
  rmSync(cwd, { recursive: true });
  if (status !== 0) throw new Error(stderr);
  const theirs = JSON.parse(stdout.trim().split("\n").at(-1));
  const restores = async (actions, seed) => {
    const { model } = await repair({
      draft: parseDomain(textOf(blank)),
      world: new Simulator(parseDomain(textOf(world)).domain),
      problems: train.map((file) => ({ problem: parseOpenProblem(textOf(file)) })),
      actions,
      seed,
    });
    return (await judge(model)).restored;
  };
  const started = performance.now();
  let restored = 0;
  for (const seed of SEEDS) restored += Number(await restores(theirs.actions, seed));
  const ours = (performance.now() - started) / 1000 / SEEDS.length;
  // The least budget from which on every budget up to OLAM's suffices.
  let fewest = theirs.actions + 1;
  while (fewest > 1 && (await restores(fewest - 1, SEEDS[0]))) fewest--;
  rows[name] = {
    "OLAM's actions": theirs.actions,
    "its model is restored": (await judge(theirs.domain)).restored,
    "its seconds": Number(seconds.toFixed(1)),
    "seeds restored with as many": `${restored} of ${SEEDS.length}`,
    "our seconds": Number(ours.toFixed(1)),
    "our fewest": fewest > theirs.actions ? "more" : fewest,
  };
}
console.table(rows);
