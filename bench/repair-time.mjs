// The CPU time of repair on some sets of models, beside another built copy of this package, such as an earlier release:
//   node bench/repair-time.mjs --beside FOLDER SUITE:SET...
// The two take turns on each model, in one process, so that both meet the same load. See suite.mjs for the layout.
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import * as ours from "../dist/index.js";
import { cpuSeconds } from "./common.mjs";
import { domainsIn, filesIn, textOf } from "./suite.mjs";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { beside: { type: "string" } } });
if (!values.beside) throw new Error("give the folder of another build, with --beside");
const builds = { ours, beside: await import(pathToFileURL(join(resolve(values.beside), "dist/index.js"))) };

const rows = {};
for (const each of positionals) {
  const [suite, set] = [each.slice(0, each.lastIndexOf(":")), each.split(":").at(-1)];
  const row = { models: 0, ours: 0, beside: 0 };
  for (const name of domainsIn(suite))
    for (const model of filesIn(suite, name, set)) {
      row.models++;
      for (const [key, { repair, parseDraft, parseDomain, parseOpenProblem, Simulator }] of Object.entries(builds)) {
        const start = cpuSeconds();
        await repair({
          draft: parseDraft(textOf(model)),
          world: new Simulator(parseDomain(textOf(join(suite, name, "domain.pddl"))).domain),
          problems: filesIn(suite, name, "train").map((file) => ({ problem: parseOpenProblem(textOf(file)) })),
        });
        row[key] += cpuSeconds() - start;
      }
    }
  rows[each] = {
    models: row.models,
    "CPU seconds": Math.round(row.ours),
    beside: Math.round(row.beside),
    ratio: Number((row.ours / row.beside).toFixed(2)),
  };
}
console.table(rows);
