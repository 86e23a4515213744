import { learnFromLogs, tellMisses } from "../../learning/logs/learn-logs.js";
import { loadDomainFile } from "../../node/load-pddl.js";
import { logFile } from "../../node/log-file.js";
import { claimOutputs } from "../../node/outputs.js";
import { writeAtomically } from "../../node/write-file.js";
import { InputError, printable } from "../../support/errors.js";
import { plural } from "../../support/prose.js";
import { tellInvented } from "../../trace/uncertainty-sentences.js";

interface LogFlags {
  readonly log: readonly string[];
  readonly trace?: readonly string[];
  readonly report?: string;
  readonly json?: boolean;
}

export async function learnLogs(
  model: string | undefined,
  others: readonly string[],
  { log, trace = [], report: page, json }: LogFlags,
): Promise<void> {
  if (others.length + trace.length > 0)
    throw new InputError(
      `${[...others, ...trace][0]}: logs have no states, so they cannot be learned from together with trajectories or traces`,
    );
  if (log.includes("-"))
    throw new InputError("learn reads each log several times; save standard input to a file first");
  const given = model === undefined ? undefined : loadDomainFile(model);
  claimOutputs([{ flag: "--report", file: page, holds: "a report" }], log);
  const report = await learnFromLogs(
    log.map((file) => logFile(file)),
    { model: given },
  );
  if (json) console.log(JSON.stringify({ format: "midca-learn-log", version: 1, ...report }, null, 2));
  else {
    const lines = [
      report.advice,
      ...report.inventions.map((each) => `invented ${tellInvented(each)}`),
      ...report.refusedValues.map((each) => `never works: ${each}`),
      ...report.removed.map((each) => `removed from ${each}, which the logs refute`),
      ...report.unexplained.map((each) => `unexplained: ${tellMisses(each)}`),
      `It gets ${report.fit.wrong} of ${plural(report.fit.steps, "call")} wrong.`,
    ];
    for (const line of lines) console.error(printable(line));
    process.stdout.write(report.model);
  }
  if (page) writeAtomically(page, (await import("../../viewer/log-page.js")).logPage(report, log));
}
