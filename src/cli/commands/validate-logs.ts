import { once } from "node:events";
import { createInterface } from "node:readline";
import type { LoggedCall } from "../../logic/logs/call.js";
import { LogChecker } from "../../logic/logs/log-checker.js";
import { LogReader } from "../../logic/logs/log-reader.js";
import { logFile } from "../../node/log-file.js";
import { readSource } from "../../node/read-file.js";
import { InputError, printable } from "../../support/errors.js";
import { EXIT_STATUS } from "../../support/exit-status.js";
import { plural } from "../../support/prose.js";
import type { ImpossibleCall } from "../reports/formats.js";
import { type LogTask, readLogTask, validateLogReport } from "../reports/logs.js";
import { printReport } from "../reports/report.js";

interface ValidateLogFlags {
  readonly log: readonly string[];
  readonly fromStart?: boolean;
  readonly memory?: string;
  readonly json?: boolean;
}

/** One answer for each line, so that a program can ask before it calls. It then makes no call that cannot work, unless it says so. */
async function answerEach(task: LogTask, json: boolean | undefined): Promise<void> {
  const { domain, start } = readLogTask(task);
  const reader = new LogReader("standard input");
  let [checker, episode, line] = [new LogChecker(domain, start), 0, 0];
  const checkerFor = (call: LoggedCall): LogChecker => {
    if (call.episode !== episode) [checker, episode] = [new LogChecker(domain, start), call.episode];
    return checker;
  };
  const reasonsAgainst = (text: string): string[] =>
    reader.read(text).flatMap(({ call, isAsked, isDone }) => {
      const objection = checkerFor(call).objectionTo(call);
      if (isDone && (call.isAnswered || objection === undefined)) checker.take(call);
      return isAsked ? (objection ?? []) : [];
    });
  for await (const text of createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })) {
    line++;
    let answer: { line: number; outcome: "valid" | "invalid" | "bad-input"; reasons: string[] };
    try {
      const reasons = reasonsAgainst(text);
      answer = { line, outcome: reasons.length > 0 ? "invalid" : "valid", reasons };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      answer = { line, outcome: "bad-input", reasons: [error.message] };
    }
    const { outcome, reasons } = answer;
    if (outcome === "bad-input") process.exitCode = EXIT_STATUS.badInput;
    else if (outcome === "invalid") process.exitCode ||= EXIT_STATUS.no;
    const said = json
      ? JSON.stringify(answer)
      : printable([outcome, ...(reasons.length > 0 ? [reasons.join("; ")] : [])].join(": "));
    if (!process.stdout.write(`${said}\n`)) await once(process.stdout, "drain");
  }
}

export async function validateLogs(
  files: readonly (string | undefined)[],
  { log, fromStart, memory, json }: ValidateLogFlags,
): Promise<void> {
  const [model = "", problem, plan] = files;
  if (plan !== undefined)
    throw new InputError(`${plan}: with --log, give only a domain, and a problem if the start is known`);
  if (memory !== undefined) throw new InputError("--memory does not go with --log; save the model, and name that");
  if (problem !== undefined && fromStart)
    throw new InputError(`${problem} says how the logs start, so leave out --from-start`);
  const task = {
    domain: () => readSource(model),
    problem: problem === undefined ? undefined : () => readSource(problem),
    fromStart,
  };
  if (log.includes("-")) {
    if (log.length > 1) throw new InputError("--log takes either files, or - for standard input");
    return answerEach(task, json);
  }
  const tell = ({ file, line, reason, failed }: ImpossibleCall): void =>
    console.log(printable(`${file}:${line}: ${reason}${failed ? " (and it failed)" : ""}`));
  const report = await validateLogReport(
    task,
    log.map((file) => logFile(file, false)),
    json ? undefined : tell,
  );
  const { outcome, calls = 0, impossible, unforeseen } = report;
  const more = unforeseen ? `; ${unforeseen} failed that the model allows` : "";
  printReport(
    report,
    report.errors.length > 0 ? [] : [`${outcome}: ${impossible} of ${plural(calls, "call")} cannot work${more}`],
    json,
  );
}
