import { type Diagnostic, formatDiagnostic, InputError, MidcaError } from "../../support/errors.js";
import { EXIT_STATUS } from "../../support/exit-status.js";
import type { BaseReport, Complaint, FailedOutcome } from "./formats.js";

const STATUS_BY_OUTCOME: Readonly<Record<string, number>> = {
  unsolvable: EXIT_STATUS.no,
  invalid: EXIT_STATUS.no,
  "bad-input": EXIT_STATUS.badInput,
  limit: EXIT_STATUS.limit,
  failed: EXIT_STATUS.external,
};

/** What a piece of work has found so far. It stays in the report if the work then fails. */
export type ReportSoFar<R extends BaseReport> = { -readonly [K in Exclude<keyof R, keyof BaseReport>]?: R[K] } & {
  readonly warnings: Complaint[];
};

export function complaintOf({ file, line, column, message, excerpt }: Diagnostic): Complaint {
  return { file, line, column, message, excerpt };
}

export function hasFailed(outcome: string): outcome is FailedOutcome {
  return STATUS_BY_OUTCOME[outcome] > EXIT_STATUS.no;
}

export function failedReport(format: string, error: MidcaError): BaseReport<never> {
  const diagnostics = error instanceof InputError ? error.diagnostics : [];
  return {
    format,
    version: 1,
    outcome:
      error.exitStatus === EXIT_STATUS.badInput
        ? "bad-input"
        : error.exitStatus === EXIT_STATUS.limit
          ? "limit"
          : "failed",
    errors: diagnostics.length > 0 ? diagnostics.map(complaintOf) : [{ message: error.message }],
    warnings: [],
  };
}

/** Does some work, and makes a report of its outcome, or of any error that a user can cause. */
export async function reporting<R extends BaseReport>(
  format: string,
  work: (found: ReportSoFar<R>) => R["outcome"] | Promise<R["outcome"]>,
): Promise<R> {
  const found = { warnings: [] as Complaint[] } as ReportSoFar<R>;
  try {
    return { format, version: 1, outcome: await work(found), errors: [], ...found } as BaseReport as R;
  } catch (error) {
    if (!(error instanceof MidcaError)) throw error;
    return { ...failedReport(format, error), ...found } as BaseReport as R;
  }
}

export function tellComplaint(complaint: Complaint, severity: Diagnostic["severity"]): string {
  return complaint.line === undefined ? complaint.message : formatDiagnostic({ ...complaint, severity } as Diagnostic);
}

/** Prints a report as JSON, or as these lines and its errors, and sets the exit status. */
export function printReport(report: BaseReport, lines: readonly string[], json: boolean | undefined): void {
  process.exitCode = STATUS_BY_OUTCOME[report.outcome] ?? EXIT_STATUS.done;
  for (const line of json ? [JSON.stringify(report, null, 2)] : lines) console.log(line);
  if (!json) for (const error of report.errors) console.error(tellComplaint(error, "error"));
}
