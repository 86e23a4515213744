import { loadDomainFile, loadProblemFile } from "../../node/load-pddl.js";
import { formatDiagnostic } from "../../support/errors.js";

export function check(domainFile: string, problemFile: string | undefined): void {
  const { domain, warnings } = loadDomainFile(domainFile);
  for (const warning of warnings) console.error(formatDiagnostic(warning));
  console.log(
    `domain ${domain.name}: ${domain.predicates.length} predicates, ${domain.operators.length} actions, no errors`,
  );
  if (problemFile === undefined) return;
  const { problem, warnings: more } = loadProblemFile(problemFile, domain);
  for (const warning of more) console.error(formatDiagnostic(warning));
  console.log(`problem ${problem.name}: ${problem.objects.length} objects, ${problem.init.length} facts, no errors`);
}
