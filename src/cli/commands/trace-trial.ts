import { join, resolve } from "node:path";
import { traceOfTrial } from "../../experiments/trial-trace.js";
import { lineOf } from "../../node/line-file.js";
import { claimOutputs } from "../../node/outputs.js";
import { writeAtomically } from "../../node/write-file.js";

export async function traceTrial(folder: string, id: number, { out }: { readonly out: string }): Promise<void> {
  const file = resolve(out);
  claimOutputs([{ flag: "--out", file: out, holds: "a trace" }], [join(folder, "trials.csv")]);
  const events = await traceOfTrial(folder, id);
  writeAtomically(file, events.map(lineOf).join(""));
  console.log(`${out}: ${events.length} events`);
}
