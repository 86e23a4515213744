import { checkReport } from "../reports/pddl.js";
import { printReport, tellComplaint } from "../reports/report.js";
import { taskFiles } from "../task-files.js";

export async function check(
  domainFile: string,
  problemFile: string | undefined,
  { json }: { readonly json?: boolean },
): Promise<void> {
  const files = taskFiles(domainFile, problemFile);
  const report = await checkReport(files.domain, problemFile === undefined ? undefined : files.problem);
  const { domain, problem, warnings } = report;
  if (!json) for (const warning of warnings) console.error(tellComplaint(warning, "warning"));
  const lines = [
    domain &&
      `domain ${domain.name}: ${domain.predicates} predicates, ${domain.actions} actions, ${domain.tasks === undefined ? "" : `${domain.tasks} tasks, ${domain.methods} methods, `}no errors`,
    problem && `problem ${problem.name}: ${problem.objects} objects, ${problem.facts} facts, no errors`,
  ].filter((line) => line !== undefined);
  printReport(report, lines, json);
}
