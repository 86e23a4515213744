import type { TrialParameters } from "../../agent/domain.js";
import { estimate } from "../../experiments/output/statistics.js";
import type { Row } from "../../experiments/runs.js";
import { streamOf } from "../../experiments/runs.js";
import { importStudy } from "../../experiments/study.js";
import { claimOutputs } from "../../node/outputs.js";
import { TraceWriter } from "../../node/trace-writer.js";
import { InputError, unknownName } from "../../support/errors.js";
import { turnTaker } from "../../support/turns.js";
import type { TraceEvent } from "../../trace/events.js";
import type { Picture } from "../../trace/picture.js";
import { refusePddlArguments } from "../no-pddl.js";
import { refuseUnknownParameters } from "../parameters.js";
import { columns, drawWithLegend } from "../terminal.js";

/** The trials are averaged in this many consecutive groups, a row each. */
const STRETCHES = 10;
const ONLY_FOR_PDDL = [
  "worldCommand",
  "planner",
  "slowPlanner",
  "expectations",
  "budget",
  "curiosity",
  "risk",
  "maxCycles",
  "saveModel",
  "memory",
  "step",
];

interface StudyFlags {
  readonly agent?: string;
  readonly seed: number;
  readonly trace?: string;
  readonly set?: TrialParameters;
  readonly json?: boolean;
}

/** One run of a domain that has no PDDL: the means of its measures as it goes, and its last picture. */
export async function runStudy(file: string, problems: readonly string[], options: StudyFlags): Promise<void> {
  refusePddlArguments("this domain", problems, options, ONLY_FOR_PDDL);
  const study = await importStudy(file);
  if (!study.demo) throw new InputError(`${file}: this study has no demo; run it with midca experiment`);
  const { agents, trials, description } = study.demo;
  const parameters = { ...study.demo.parameters, ...options.set };
  refuseUnknownParameters(file, study.knownParameters, options.set);
  const { agent = agents[0], seed } = options;
  if (!agents.includes(agent)) throw unknownName(file, "agent", agent, agents);
  claimOutputs([{ flag: "--trace", file: options.trace, holds: "a trace" }]);
  const writer = options.trace ? new TraceWriter(options.trace) : undefined;
  let picture: Picture | undefined;
  const watch = (event: TraceEvent): void => {
    if (event.type === "trajectory") picture = event.picture ?? picture;
  };
  const run = await study.start({ agent, parameters, seed, listeners: writer ? [writer.write, watch] : [watch] });
  const rows: Row[] = [];
  const takeTurns = turnTaker();
  for (let trial = 1; trial <= trials; trial++) {
    const row = await run.trial({ ...parameters, trial }, streamOf(seed, 0, trial));
    if (row) rows.push(row);
    await takeTurns();
  }
  writer?.close();
  if (options.json) return console.log(JSON.stringify({ format: "midca-run", version: 1, trials: rows }, null, 2));
  const measures = Object.keys(rows[0] ?? {}).filter((name) => typeof rows[0][name] !== "string");
  const length = Math.ceil(rows.length / STRETCHES);
  const table = [["trials", ...measures]];
  for (let from = 0; from < rows.length; from += length) {
    const stretch = rows.slice(from, from + length);
    table.push([
      `${from + 1}-${from + stretch.length}`,
      ...measures.map((name) => estimate(stretch.map((row) => Number(row[name]))).mean.toFixed(2)),
    ]);
  }
  console.log(`${description}\n${agent}, seed ${seed}\n\n${columns(table)}`);
  if (picture) console.log(`\n${drawWithLegend(picture)}`);
}
