// Repair on small random worlds, each compared with the truth in every reachable state:
//   node bench/random-worlds.mjs [--first SEED] [--count N] [--beside FOLDER] [--misses] [FAMILY...]
//   node bench/random-worlds.mjs --show SEED FAMILY
// FOLDER is another built copy of this package, such as an earlier release, which then gets the same worlds.
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import * as ours from "../dist/index.js";
import { cpuSeconds, internal } from "./common.mjs";

const { FAMILIES, generatedWorld } = await internal("experiments/random-worlds/families");
const FAMILY_NAMES = Object.keys(FAMILIES);
const { wilson } = await internal("support/odds");

const COUNTS = { inside: 500, sound: 100, outside: 200, hidden: 200, mixed: 200 };
const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { first: { ...text, default: "0" }, count: text, beside: text, show: text, misses: { type: "boolean" } },
});
const families = positionals.length > 0 ? positionals : FAMILY_NAMES;
const stranger = families.find((family) => !FAMILY_NAMES.includes(family));
if (stranger) throw new Error(`"${stranger}" is none of the families: ${FAMILY_NAMES.join(", ")}`);

const builds = { ours };
if (values.beside) builds.beside = await import(pathToFileURL(join(resolve(values.beside), "dist/index.js")));

/** Each build has a class of its own for states. */
function worldFor({ State }, world) {
  const own = (request) => (argument) => {
    const reply = world[request](argument);
    return { ...reply, state: State.of(reply.state.toJSON()) };
  };
  return { reset: own("reset"), act: own("act"), wait: own("wait") };
}

async function repaired(build, generated) {
  const start = cpuSeconds();
  const report = await build.repair({
    draft: build.parseDraft(ours.printDomain(generated.draft)),
    world: worldFor(build, generated.createWorld()),
    problems: generated.problems.map((problem) => ({ problem })),
  });
  const seconds = cpuSeconds() - start;
  return { ...report, seconds, ...generated.compare(ours.parseDomain(report.model).domain) };
}

function tell({ wrong, steps, example }) {
  return `${wrong} of ${steps} steps wrong${example ? `, such as ${example.step.text} in ${example.state.toJSON().join(" ")}` : ""}`;
}

function share(hits, count) {
  const { low, high } = wilson(hits, count);
  const percent = (value) => (100 * value).toFixed(1);
  return `${hits}, ${percent(hits / count)}% (${percent(low)} to ${percent(high)})`;
}

if (values.show) {
  const generated = generatedWorld(families[0], Number(values.show));
  const result = await repaired(ours, generated);
  console.log(`; The truth, with ${generated.features.join(", ")}\n${ours.printDomain(generated.truth.domain)}`);
  console.log(generated.truth.problems.map(ours.printProblem).join(""));
  console.log(`; The draft: ${tell(generated.compare(generated.draft))}\n${ours.printDomain(generated.draft)}`);
  console.log(`; After ${result.actions} actions: ${tell(result)}\n${result.model}`);
} else {
  const rows = {};
  for (const family of families) {
    const count = Number(values.count ?? COUNTS[family]);
    const results = Object.fromEntries(Object.keys(builds).map((name) => [name, []]));
    for (let seed = Number(values.first); seed < Number(values.first) + count; seed++) {
      const generated = generatedWorld(family, seed);
      const before = generated.compare(generated.draft).wrong;
      for (const [name, build] of Object.entries(builds)) {
        const { isExact, wrong, actions, seconds } = await repaired(build, generated);
        results[name].push({ isExact, isWorse: wrong > before, actions, seconds });
        const flaws = generated.flaws.map(({ kind }) => kind);
        if (values.misses && name === "ours" && (family === "outside" ? wrong > before : !isExact))
          console.log(
            `${family} ${seed}: ${before} wrong before, ${wrong} after; ${[...generated.features, ...flaws].join(" ")}`,
          );
      }
    }
    for (const [name, all] of Object.entries(results)) {
      const total = (key) => all.reduce((sum, each) => sum + Number(each[key]), 0);
      rows[values.beside ? `${family}, ${name}` : family] = {
        worlds: count,
        exact: share(total("isExact"), count),
        "worse than the draft": share(total("isWorse"), count),
        "mean actions": Math.round(total("actions") / count),
        "CPU seconds": Math.round(total("seconds")),
      };
    }
  }
  console.table(rows);
}
