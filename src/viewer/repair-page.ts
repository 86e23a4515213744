import { diffArrays } from "diff";
import type { LiteralReport, OperatorReport, RepairReport } from "../agent/repair/report.js";
import { grounds, limitsIn, summaryOf } from "../agent/repair/sentences.js";
import { SURE, tellResidual } from "../confidence/assessment.js";
import type { Residual } from "../learning/posterior/residuals.js";
import type { Source } from "../support/errors.js";
import { escapeHtml as text } from "../support/html.js";
import { plural } from "../support/prose.js";
import { tellEvent, tellOdds } from "../trace/uncertainty-sentences.js";
import type { Theme } from "./themes.js";

const STYLE = `
:root { color-scheme: light dark; --faint: light-dark(#59636e, #a0a8b3); --line: light-dark(#d8dee4, #3a4048);
  --added: light-dark(#e3f6e6, #15351f); --removed: light-dark(#fde9e7, #42201f); --open: light-dark(#8a5a00, #e6b450); }
:root[data-theme="light"] { color-scheme: light; } :root[data-theme="dark"] { color-scheme: dark; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; } h2 { margin-top: 2rem; } h3 { margin: 1.5rem 0 0; font: 600 1rem ui-monospace, monospace; }
h3 + p { margin: 0 0 .4rem; } .faint { color: var(--faint); } .untested, .ambiguous { color: var(--open); font-weight: 600; }
.advice { font-weight: 600; padding: .6rem .8rem; border-radius: 4px; } .unsure { background: light-dark(#fff4d6, #3d3012); }
code, pre { font: 13px/1.5 ui-monospace, monospace; } td, h3, p { overflow-wrap: anywhere; }
table { border-collapse: collapse; width: 100%; table-layout: fixed; }
th, td { text-align: left; vertical-align: top; padding: .2rem .5rem; border-bottom: 1px solid var(--line); }
th { font-weight: 600; color: var(--faint); } .added { background: var(--added); } .removed { background: var(--removed); }
pre { border: 1px solid var(--line); padding: .5rem 0; overflow-x: auto; tab-size: 4; }
@media (width < 640px) { table, tbody, tr { display: block; } th { display: none; } td { display: inline-block; border: 0; }
  tr { border-bottom: 1px solid var(--line); } }
pre span { display: block; padding: 0 .5rem; min-width: fit-content; }`;

function table(columns: Readonly<Record<string, string>>, rows: readonly string[]): string {
  const heads = Object.entries(columns).map(([title, width]) => `<th style="width: ${width}">${title}</th>`);
  return `<table><tr>${heads.join("")}</tr>\n${rows.join("\n")}</table>`;
}

function section(title: string, items: readonly unknown[], body: string): string {
  return items.length > 0 ? `<h2>${title}</h2>\n${body}` : "";
}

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

export interface RepairPageOptions {
  /** The default is the system's. */
  readonly theme?: Theme;
  /** What to call the repair's trace, if the reader has it. Only then does the page cite its events. */
  readonly trace?: string;
}

/** A repair's report, as one page that needs nothing else. */
export function repairPage(report: RepairReport, draft: Source, { theme, trace }: RepairPageOptions = {}): string {
  const { corrections, misfits, operators, problems, alternatives, model } = report;
  const pairs = (rows: readonly (readonly string[])[]): string[] =>
    rows.map((cells) => `<tr>${cells.map((cell) => `<td>${text(cell)}</td>`).join("")}</tr>`);
  const outcome = (solved: boolean | undefined): string =>
    solved === undefined ? "not tried" : solved ? "met" : "not met";
  return `<!doctype html>
<html lang="en"${theme ? ` data-theme="${theme}"` : ""}><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Repair of ${text(draft.file)}</title><style>${STYLE}</style></head>
<body><h1>Repair of ${text(draft.file)}</h1>
<p class="advice ${report.failures.length > 0 ? "removed" : report.confidence >= SURE ? "added" : "unsure"}">${text(report.advice)}</p>
<p>${text(summaryOf(report))} It gets ${report.fit.wrong} of ${plural(report.fit.steps, "step")} wrong.</p>
${section("Reading", corrections, table({ place: "17%", correction: "auto" }, pairs(corrections.map(({ line, column, message }) => [`line ${line}, column ${column}`, message]))))}
${section("Vocabulary", misfits, table({ misfit: "57%", remedy: "auto" }, pairs(misfits.map((each) => [each.text, each.remedy]))))}
${residuals("Unexplained", report.unexplained)}
${residuals("Steps that are not the model's fault", report.excused)}
<h2>Operators</h2>
<p class="faint">A literal is confirmed if some step turned on it and its likely rivals are refuted, and ambiguous if a rival fits too.${trace === undefined ? "" : ` A number after # is the id of an event in ${text(trace)}: search for it in the viewer.`}</p>
${operators.map((each) => operatorPart(each, trace !== undefined)).join("\n")}
${limitsIn(report)
  .map(([title, lines]) => section(title, lines, lines.map((line) => `<p>${text(line)}</p>`).join("")))
  .join("")}
${section("Events", report.events ?? [], (report.events ?? []).map((each) => `<p>${text(tellEvent(each))}.</p>`).join(""))}
${section("Equally small repairs that also fit", alternatives, `<ul>${alternatives.map((edits) => `<li><code>${text(edits.join("; "))}</code></li>`).join("")}</ul>`)}
${section("Problems", problems, table({ problem: "57%", goal: "auto" }, pairs(problems.map(({ name, file, solved, reason }) => [file ?? name, [outcome(solved), reason].filter(Boolean).join(": ")]))))}
<h2>The model, beside the draft</h2>
<pre>${difference(draft.text, model)}</pre>
</body></html>
`;
}
