import { diffArrays } from "diff";
import type { LiteralReport, OperatorReport, RepairReport } from "../agent/repair/report.js";
import { findingsIn, grounds, summaryOf } from "../agent/repair/sentences.js";
import { SURE, tellResidual } from "../confidence/assessment.js";
import type { Residual } from "../learning/posterior/residuals.js";
import type { Source } from "../support/errors.js";
import { escapeHtml as text } from "../support/html.js";
import { plural } from "../support/prose.js";
import { tellEvent, tellOdds } from "../trace/uncertainty-sentences.js";
import { reportPage, rowsOf, section, table } from "./report-page.js";
import type { Theme } from "./themes.js";

function residuals(title: string, items: readonly Residual[] = []): string {
  return section(title, items, items.map((each) => `<p>${text(tellResidual(each))}.</p>`).join(""));
}

function operatorPart(operator: OperatorReport, isTraced: boolean): string {
  const { name, parameters, draftParameters, taken, refused, literals } = operator;
  const row = (literal: LiteralReport): string =>
    `<tr class="${literal.change ?? "kept"}"><td>${literal.change ?? "kept"} ${literal.part}</td><td><code>${text(literal.text)}</code></td>` +
    `<td class="${literal.status}">${literal.status}</td><td class="faint">${text(grounds(literal, operator, isTraced))}</td></tr>`;
  const was = draftParameters === undefined ? "" : `The draft had <code>(${text(draftParameters)})</code>. `;
  return `<h3>${text(`${name} (${parameters})`)}</h3>
<p class="faint">${was}${plural(taken, "different step")} taken, ${refused} refused.</p>
${literals.length > 0 ? table({ change: "17%", literal: "30%", status: "10%", why: "auto" }, literals.map(row)) : ""}
${(operator.odds ?? []).map((each) => `<p>Odds: ${text(tellOdds(each))}.</p>`).join("")}`;
}

/** Every difference counts, since a correction may be one parenthesis. */
function difference(draft: string, model: string): string {
  const [before, after] = [draft, model].map((each) => each.trimEnd().split(/\r\n?|\n/));
  return diffArrays(before, after)
    .flatMap(({ added, removed, value }) => {
      const [kind, mark] = added ? ["added", "+"] : removed ? ["removed", "-"] : ["kept", " "];
      return value.map((line) => `<span class="${kind}">${mark} ${text(line)}</span>`);
    })
    .join("");
}

interface RepairPageOptions {
  /** The default is the system's. */
  readonly theme?: Theme;
  /** What to call the repair's trace, if the reader has it. Only then does the page cite its events. */
  readonly trace?: string;
}

/** A repair's report, as one page that needs nothing else. */
export function repairPage(report: RepairReport, draft: Source, { theme, trace }: RepairPageOptions = {}): string {
  const { corrections, misfits, operators, problems, alternatives, model } = report;
  const outcome = (solved: boolean | undefined): string =>
    solved === undefined ? "not tried" : solved ? "met" : "not met";
  const body = `<p class="advice ${report.failures.length > 0 ? "removed" : report.confidence >= SURE ? "added" : "unsure"}">${text(report.advice)}</p>
<p>${text(summaryOf(report))} It gets ${report.fit.wrong} of ${plural(report.fit.steps, "step")} wrong.</p>
${section("Reading", corrections, table({ place: "17%", correction: "auto" }, rowsOf(corrections.map(({ line, column, message }) => [`line ${line}, column ${column}`, message]))))}
${section("Vocabulary", misfits, table({ misfit: "57%", remedy: "auto" }, rowsOf(misfits.map((each) => [each.text, each.remedy]))))}
${residuals("Unexplained", report.unexplained)}
${residuals("Steps that are not the model's fault", report.excused)}
<h2>Operators</h2>
<p class="faint">A literal is confirmed if some step turned on it and its likely rivals are refuted, and ambiguous if a rival fits too.${trace === undefined ? "" : ` A number after # is the id of an event in ${text(trace)}: search for it in the viewer.`}</p>
${operators.map((each) => operatorPart(each, trace !== undefined)).join("\n")}
${findingsIn(report)
  .map(([title, lines]) => section(title, lines, lines.map((line) => `<p>${text(line)}</p>`).join("")))
  .join("")}
${section("Events", report.events ?? [], (report.events ?? []).map((each) => `<p>${text(tellEvent(each))}.</p>`).join(""))}
${section("Equally small repairs that also fit", alternatives, `<ul>${alternatives.map((edits) => `<li><code>${text(edits.join("; "))}</code></li>`).join("")}</ul>`)}
${section("Problems", problems, table({ problem: "57%", goal: "auto" }, rowsOf(problems.map(({ name, file, solved, reason }) => [file ?? name, [outcome(solved), reason].filter(Boolean).join(": ")]))))}
<h2>The model, beside the draft</h2>
<pre>${difference(draft.text, model)}</pre>`;
  return reportPage(`Repair of ${draft.file}`, body, theme);
}
