// Seeds one flaw at a time in the methods of HDDL domains, and repairs it:
//   node bench/method-repair.mjs FOLDER [--count N] [--actions N] [--only TEXT] [--seed N] DOMAIN...
// FOLDER is laid out as for hierarchies.mjs. Of a domain's problems, by name, the agent gets the first, the third and so on.
// A flaw counts if one of those then has no plan. It is restored if the saved file gives each of the others a plan that
// works in the true domain, meets its goal, and has each task bring about what the true methods all do.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { parseDomain, parseDraft, parseProblem, printDomain, Random, repair, Simulator } from "../dist/index.js";
import { cpuSeconds, internal } from "./common.mjs";
import { textOf } from "./suite.mjs";

const { methodFlawsOf } = await internal("experiments/studies/method-flaws");
const { TaskMeanings } = await internal("method-repair/task-meanings");
const { MethodTrial } = await internal("method-repair/trials");
const { wilson } = await internal("support/odds");
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: "string", default: "1000" },
    actions: { type: "string", default: "2000" },
    only: { type: "string", default: "" },
    seed: { type: "string", default: "1" },
  },
});
const [folder, ...names] = positionals;
/** The agent's own limit on the search for one problem. */
const ITEMS = 400_000;

async function solvesAll(truth, { hierarchy }, problems, meanings) {
  for (const problem of problems) {
    const { answer } = await new MethodTrial(truth, problem, meanings).run(hierarchy.methods, ITEMS);
    if (answer.outcome !== "plan") return false;
  }
  return true;
}

const rows = [];
for (const name of names) {
  const text = textOf(join(folder, name, "domain.hddl"));
  const { domain: truth } = parseDomain(text);
  const problems = readdirSync(join(folder, name))
    .filter((file) => file.endsWith(".hddl") && file !== "domain.hddl")
    .sort()
    .map((file) => parseProblem(textOf(join(folder, name, file)), truth).problem);
  const [seen, unseen] = [0, 1].map((rest) => problems.filter((_, i) => i % 2 === rest));
  const meanings = new TaskMeanings(truth, problems);
  const repaired = (draft) =>
    repair({
      draft: parseDraft(draft),
      world: new Simulator(truth),
      problems: seen.map((problem) => ({ problem })),
      actions: Number(values.actions),
    });
  console.log(`${name}: the sound file comes back ${(await repaired(text)).model === text ? "unchanged" : "CHANGED"}`);
  const random = new Random(name, values.seed);
  for (const flaw of random.shuffle(methodFlawsOf(truth, random))) {
    const isWanted = rows.filter((row) => row.name === name && row.kind === flaw.kind).length < values.count;
    if (!isWanted || !flaw.text.includes(values.only) || (await solvesAll(truth, flaw.domain, seen))) continue;
    const started = cpuSeconds();
    const { model, methods = [], failures, confidence } = await repaired(printDomain(flaw.domain));
    const seconds = cpuSeconds() - started;
    const isRestored = await solvesAll(truth, parseDomain(model).domain, unseen, meanings);
    rows.push({
      name,
      kind: flaw.kind,
      isRestored,
      isEdited: methods.length > 0,
      isOwnedUp: failures.length > 0,
      seconds,
    });
    const changes = methods.map(({ method, change }) => `${method}: ${change}`).join(". ");
    console.log(
      `  ${isRestored ? "restored" : "MISSED  "} ${flaw.kind} ${flaw.text} (${seconds.toFixed(1)} s, confidence ${confidence}) ${changes}`,
    );
  }
}

function summary(own) {
  const restored = own.filter(({ isRestored }) => isRestored).length;
  const { low, high } = wilson(restored, own.length);
  return {
    flaws: own.length,
    restored,
    interval: `${Math.round(100 * low)} to ${Math.round(100 * high)}%`,
    "missed, and said so": own.filter((row) => !row.isRestored && row.isOwnedUp).length,
    "mean CPU s": Number((own.reduce((total, { seconds }) => total + seconds, 0) / own.length).toFixed(1)),
  };
}

const groups = ["name", "kind"].flatMap((key) =>
  [...new Set(rows.map((row) => row[key]))].map((value) => [key, value]),
);
console.table({
  ...Object.fromEntries(groups.map(([key, value]) => [value, summary(rows.filter((row) => row[key] === value))])),
  all: summary(rows),
});
