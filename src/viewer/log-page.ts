import { type LogReport, tellMisses } from "../learning/logs/learn-logs.js";
import type { LifeCycle } from "../learning/logs/life-cycles.js";
import { escapeHtml as text } from "../support/html.js";
import { listOf, plural } from "../support/prose.js";
import { tellEvidence } from "../trace/uncertainty-sentences.js";
import { reportPage, rowsOf, section, table } from "./report-page.js";
import { stateDiagram } from "./state-diagram.js";

/** A life cycle with more states is a table. */
const MOST_DRAWN = 8;

function lifeCyclePart(cycle: LifeCycle): string {
  const { type = "the system", states, transitions } = cycle;
  const nameOf = (state: number): string => states[state].join(", ") || "(none holds)";
  const rows = rowsOf(transitions.map(({ from, action, to, steps }) => [nameOf(from), action, nameOf(to), steps]));
  const list = table({ from: "35%", action: "20%", to: "35%", steps: "auto" }, rows);
  const drawn = `${states.length <= MOST_DRAWN ? `<p>${stateDiagram(cycle)}</p>` : ""}<details><summary>As a table</summary>${list}</details>`;
  return `<h3>${text(type)}</h3>\n${drawn}`;
}

/** The report on some logs, as one page. */
export function logPage(report: LogReport, files: readonly string[]): string {
  const { advice, fit, inventions, removed, unexplained, lifeCycles, model } = report;
  const paragraphs = (title: string, lines: readonly string[]): string =>
    section(title, lines, lines.map((line) => `<p>${text(line)}</p>`).join(""));
  const invented = rowsOf(inventions.map((each) => [each.predicate, each.meaning, tellEvidence(each)]));
  const legend =
    "A box is a state, with the invented predicates that hold in it. ↻ marks an action that leaves it as it is.";
  const parts = [
    `<p class="advice ${report.isUsable ? "added" : "unsure"}">${text(advice)}</p>`,
    `<p>From ${text(listOf(files))}. The model gets ${fit.wrong} of ${plural(fit.steps, "call")} wrong.</p>`,
    section("Life cycles", lifeCycles, `<p class="faint">${legend}</p>${lifeCycles.map(lifeCyclePart).join("\n")}`),
    section("Invented predicates", inventions, table({ predicate: "28%", meaning: "auto", evidence: "22%" }, invented)),
    paragraphs("Calls that never work", report.refusedValues),
    paragraphs("Preconditions that the logs refute", removed),
    paragraphs("Unexplained", unexplained.map(tellMisses)),
    `<h2>The model</h2><pre>${model
      .split(/\r?\n/)
      .map((line) => `<span>${text(line)} </span>`)
      .join("")}</pre>`,
  ];
  return reportPage("A model from logs", parts.join("\n"));
}
