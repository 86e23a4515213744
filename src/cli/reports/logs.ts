import { checkLog } from "../../logic/logs/check-log.js";
import type { LogStart } from "../../logic/logs/log-checker.js";
import type { Log } from "../../logic/logs/log-reader.js";
import { parseDomain } from "../../pddl/read-domain.js";
import { parseProblem } from "../../pddl/read-problem.js";
import type { Domain } from "../../pddl/syntax.js";
import type { Source } from "../../support/errors.js";
import { paced, type Work } from "../../support/work.js";
import type { ImpossibleCall, ValidateLogReport } from "./formats.js";
import { reporting } from "./report.js";

const MOST_LISTED = 1000;

/** A model for logs, and how their episodes start. */
export interface LogTask {
  readonly domain: () => Source;
  readonly problem?: () => Source;
  /** Whether every fact is false at first. */
  readonly fromStart?: boolean;
}

export function readLogTask(task: LogTask): { domain: Domain; start?: LogStart } {
  const [model, problem] = [task.domain(), task.problem?.()];
  const { domain } = parseDomain(model.text, model.file);
  if (problem) return { domain, start: parseProblem(problem.text, domain, problem.file).problem };
  return { domain, start: task.fromStart ? { init: [] } : undefined };
}

/** @param tell Is told of every call that cannot work, as it is found. */
export function validateLogReport(
  task: LogTask,
  logs: readonly Log[],
  tell?: (call: ImpossibleCall) => void,
): Promise<ValidateLogReport> {
  return reporting<ValidateLogReport>("midca-validate-log", async (found) => {
    const { domain, start } = readLogTask(task);
    const counts = Object.assign(found, { calls: 0, impossible: 0, unforeseen: 0, first: [] as ImpossibleCall[] });
    function* check(log: Log): Work<void> {
      for (const { call, objection: reason } of checkLog(domain, log, start)) {
        const failed = call.error !== undefined;
        if (++counts.calls % MOST_LISTED === 0) yield;
        counts.unforeseen += Number(failed && reason === undefined);
        if (reason === undefined) continue;
        const impossible = { file: log.name, line: call.line, name: call.name, reason, failed };
        if (++counts.impossible <= MOST_LISTED) counts.first.push(impossible);
        tell?.(impossible);
      }
    }
    for (const log of logs) await paced(check(log));
    return counts.impossible > 0 ? "invalid" : "valid";
  });
}
