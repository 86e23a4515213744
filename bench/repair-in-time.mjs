// Seeds one flaw at a time in durative domains, and repairs it by acting:
//   node bench/repair-in-time.mjs FOLDER [--count N] [--only TEXT] [--variation SHARE] [--sound SEEDS] DOMAIN...
// FOLDER is laid out as for planners-in-time.mjs. The agent gets a domain's two smallest problems. A flaw counts if it
// shows in random walks there, and the result is judged on walks in its three smallest.
import { statSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { parseDomain, parseDraft, parseProblem, printDomain, Random, repair, Simulator } from "../dist/index.js";
import { cpuSeconds, internal } from "./common.mjs";
import { filesIn, textOf } from "./suite.mjs";

const { departureOf, timedFlawsOf } = await internal("experiments/studies/timed-flaws");
const { differences } = await internal("learning/posterior/differences");
const haveSameText = (a, b) => a.operators.every((each, i) => differences(each, b.operators[i]).length === 0);
const { wilson } = await internal("support/odds");
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: "string", default: "8" },
    only: { type: "string" },
    seed: { type: "string", default: "1" },
    variation: { type: "string", default: "0" },
    sound: { type: "string" },
  },
});
const [folder, ...names] = positionals;

/** So many of each kind that show. */
function draftsOf(name, truth, problems) {
  if (values.sound)
    return Array.from({ length: values.sound }, (_, i) => ({
      kind: "sound",
      text: `seed ${i + 1}`,
      model: truth,
      seed: i + 1,
    }));
  const chosen = [];
  for (const flaw of new Random(name, values.seed).shuffle(timedFlawsOf(truth))) {
    const isWanted = values.only
      ? flaw.text.includes(values.only)
      : chosen.filter(({ kind }) => kind === flaw.kind).length < values.count;
    if (isWanted && departureOf(truth, flaw.model, problems)) chosen.push(flaw);
  }
  return chosen;
}

const rows = {};
for (const name of names) {
  const truth = parseDomain(textOf(join(folder, name, "domain.pddl"))).domain;
  const problems = filesIn(folder, name)
    .filter((file) => file.endsWith(".pddl") && !file.endsWith("domain.pddl"))
    .sort((a, b) => statSync(a).size - statSync(b).size)
    .slice(0, 3)
    .map((file) => parseProblem(textOf(file), truth).problem);
  for (const { kind, text, model, seed = 1 } of draftsOf(name, truth, problems.slice(0, 2))) {
    const start = cpuSeconds();
    const report = await repair({
      draft: parseDraft(printDomain(model)),
      world: new Simulator(truth, { seed, timing: { variation: Number(values.variation) } }),
      problems: problems.slice(0, 2).map((problem) => ({ problem })),
      seed,
    });
    const seconds = cpuSeconds() - start;
    const result = parseDomain(report.model).domain;
    const [isSame, departure] = [haveSameText(truth, result), departureOf(truth, result, problems)];
    const verdict = isSame ? "the same text" : departure ? `WRONG at ${departure}` : "exact";
    console.log(
      `${name} ${text}: ${verdict}; confidence ${report.confidence}, ${report.actions} actions, ${seconds.toFixed(1)} s`,
    );
    if (values.only)
      console.log(
        report.model,
        report.advice,
        report.reason,
        report.knowledge.repairs.map((each) => `${each.operator}: ${each.change}`),
      );
    for (const key of [name, kind, "all"]) {
      rows[key] ??= { drafts: 0, exact: 0, "same text": 0, "sure and wrong": 0, confidence: 0, actions: 0, seconds: 0 };
      const counts = [
        1,
        !departure,
        isSame,
        Boolean(departure) && report.confidence >= 0.9,
        report.confidence,
        report.actions,
        seconds,
      ];
      for (const [i, column] of Object.keys(rows[key]).entries()) rows[key][column] += Number(counts[i]);
    }
  }
}
for (const row of Object.values(rows)) {
  const { low, high } = wilson(row.exact, row.drafts);
  for (const column of ["confidence", "actions", "seconds"])
    row[column] = Number((row[column] / row.drafts).toFixed(2));
  row["exact, 95%"] = `${(100 * low).toFixed(0)} to ${(100 * high).toFixed(0)}`;
}
console.table(rows);
