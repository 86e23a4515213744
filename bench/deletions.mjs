// Deletes each literal, effect and disjunction of each built-in PDDL domain in turn, and sees whether it comes back:
//   node bench/deletions.mjs [--run] [--only TEXT] [DOMAIN...]
// A deletion counts if a sampled reachable state shows it. With --run it counts if the agent met such a state.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import {
  Agent,
  domainFromTexts,
  loadDomain,
  parseDomain,
  parseDraft,
  printDomain,
  repair,
  Simulator,
} from "../dist/index.js";
import { cpuSeconds, internal } from "./common.mjs";
import { filesIn, textOf } from "./suite.mjs";

const { examinerFor } = await internal("experiments/studies/examiner");
const { printFormula } = await internal("pddl/print");

const HOME = fileURLToPath(new URL("../domains", import.meta.url));
const NOTHING = { kind: "and", parts: [] };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { run: { type: "boolean" }, only: { type: "string", default: "" } },
});

/** Each way to take one part out of a formula or an effect, with the part. */
function* without(node) {
  if (node.parts) {
    for (const [i, part] of node.parts.entries()) {
      yield [part, { ...node, parts: node.parts.toSpliced(i, 1) }];
      for (const [gone, rest] of without(part)) yield [gone, { ...node, parts: node.parts.with(i, rest) }];
    }
  } else if (node.kind !== "not")
    for (const key of ["condition", "body", "effect"].filter((each) => node[each]))
      for (const [gone, rest] of withoutAny(node[key], key === "condition")) yield [gone, { ...node, [key]: rest }];
}

/** The same, where a formula that is no conjunction may go whole. */
function* withoutAny(node, mayGo = true) {
  if (mayGo && node.kind !== "and") yield [node, NOTHING];
  yield* without(node);
}

const rows = {};
for (const name of positionals.length > 0 ? positionals : readdirSync(HOME)) {
  const file = ["world.pddl", "agent.pddl"].map((each) => join(HOME, name, each)).find(existsSync);
  const domain = file && (await loadDomain(name));
  if (!domain || domain.isOutside) continue;
  const events = domain.told.events.map(({ operator }) => operator);
  const whole = parseDomain(textOf(file)).domain;
  const truth = { ...whole, operators: whole.operators.filter((each) => !events.includes(each.name)) };
  const shelf = filesIn(HOME, name, "problems").map((each, i) => [`problems/${i}.pddl`, textOf(each)]);
  const sound = { "world.pddl": printDomain(truth), ...Object.fromEntries(shelf) };
  const problems = domainFromTexts({ ...sound, "agent.pddl": sound["world.pddl"] }).problems();
  const isExact = await examinerFor(
    truth,
    problems.map(({ problem }) => problem),
  );
  const [row, start] = [{ deletions: 0, shown: 0, restored: 0 }, cpuSeconds()];
  for (const [i, operator] of truth.operators.entries())
    for (const part of ["precondition", "effect"])
      for (const [gone, rest] of withoutAny(operator[part])) {
        const title = `${name}: ${operator.name} without the ${part} ${printFormula(gone)}`;
        if (!title.includes(values.only)) continue;
        const draft = printDomain({ ...truth, operators: truth.operators.with(i, { ...operator, [part]: rest }) });
        row.deletions++;
        if (isExact(parseDomain(draft).domain)) continue;
        let text;
        if (values.run) {
          const agent = new Agent(domainFromTexts({ ...sound, "agent.pddl": draft }), {
            planner: "embedded",
            metaPlanner: "embedded",
          });
          for (const { problem } of problems) await agent.run(problem);
          const isMet = agent.knowledge.evidence
            .of()
            .some(({ occurrences }) => occurrences.some((each) => each.surprising));
          if (!isMet) continue;
          text = agent.knowledge.modelText();
        } else text = (await repair({ draft: parseDraft(draft), world: new Simulator(truth), problems })).model;
        const isRestored = isExact(parseDomain(text).domain);
        row.shown++;
        row.restored += Number(isRestored);
        if (!isRestored) console.log(values.only ? `${title}\n${text}` : title);
      }
  rows[name] = { ...row, "CPU seconds": Math.round(cpuSeconds() - start) };
}
console.table(rows);
