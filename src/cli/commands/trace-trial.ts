import { join, resolve } from "node:path";
import { traceOfTrial } from "../../experiments/trial-trace.js";
import { lineOf } from "../../node/line-file.js";
import { claimOutputs } from "../../node/outputs.js";
import { folderAt } from "../../node/read-file.js";
import { writeAtomically } from "../../node/write-file.js";

export async function traceTrial(folder: string, id: number, { out }: { readonly out: string }): Promise<void> {
  const file = resolve(out);
  const results = folderAt(folder)
    .list("runs")
    .map((name) => join(folder, "runs", name));
  claimOutputs([{ flag: "--out", file: out, holds: "a trace" }], [join(folder, "trials.csv"), ...results]);
  const events = await traceOfTrial(folder, id);
  writeAtomically(file, events.map(lineOf).join(""));
  console.log(`${out}: ${events.length} events`);
}
