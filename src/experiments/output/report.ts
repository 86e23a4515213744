import { groupBy, sum } from "../../support/collections.js";
import { escapeHtml } from "../../support/html.js";
import { plural } from "../../support/prose.js";
import type { Finished } from "./across-runs.js";
import { agentsOf, glossaryOf, tellDesign } from "./design.js";
import type { Drawing } from "./figures.js";
import { pageOf } from "./page-frame.js";
import { strokesOf } from "./panel.js";
import type { Sample } from "./sample.js";
import type { Summary } from "./summary.js";
import { asHtml } from "./table-formats.js";
import type { ResultTable } from "./tables.js";

const MAX_LISTED = 10;
/** A longer table starts folded. */
const ROWS_SHOWN = 30;

const link = (file: string, text: string = file): string =>
  `<a href="${escapeHtml(encodeURI(file))}">${escapeHtml(text)}</a>`;
const folded = (summary: string, body: string): string =>
  `<details><summary>${escapeHtml(summary)}</summary>${body}</details>`;

function section(title: string, note: string, body: string): string {
  return `<h2>${escapeHtml(title)}</h2>\n<p class="note">${note}</p>\n${body}`;
}

function plainTable(headings: readonly string[], keys: number, rows: readonly (readonly unknown[])[]): string {
  return asHtml({ headings, keys, rows: rows.map((row) => row.map((cell) => [String(cell)])) });
}

function figureOf({ chart, panels }: Drawing): string {
  const legend = strokesOf(chart).map(
    ({ name, color, dash }) =>
      `<span><svg width="30" height="10" aria-hidden="true"><path d="M0 5H30" stroke="${color}" stroke-width="${chart.mark === "box" ? 10 : 2.5}" stroke-dasharray="${dash}"/></svg>${escapeHtml(name)}</span>`,
  );
  const files = `${link(`${chart.name}.svg`, "SVG")}, ${link(`figures/${chart.name}.csv`, "CSV")}, ${link(`vega-lite/${chart.name}.json`, "Vega-Lite")}`;
  return `<figure><h3>${escapeHtml(chart.title)}</h3><div class="legend">${legend.join("")}</div><div class="panels">${panels.join("")}</div>
<pre class="point" aria-live="polite"></pre><figcaption>${escapeHtml(chart.caption)} ${files}</figcaption></figure>`;
}

function tableOf(table: ResultTable): string {
  const { name, title, caption, rows } = table;
  const note = `${escapeHtml(caption)} ${link(`tables/${name}.md`, "Markdown")}, ${link(`tables/${name}.tex`, "LaTeX")}`;
  const isFolded = rows.length > ROWS_SHOWN || name === "tests" || name === "deviations";
  return section(title, note, isFolded ? folded(plural(rows.length, "row"), asHtml(table)) : asHtml(table));
}

function timesOf(results: readonly Finished[]): string {
  const hasMeta = results.some(({ time }) => time.meta !== undefined);
  const rows = [...groupBy(results, ({ run }) => run.agent)].map(([agent, own]) => {
    const total = sum(own.map(({ time }) => time.total));
    const each = total / Math.max(1, sum(own.map(({ rows: trials }) => trials.length)));
    const meta = (100 * sum(own.map(({ time }) => time.meta ?? 0))) / total;
    return [agent, (total / 1000).toFixed(1), each.toFixed(2), ...(hasMeta ? [meta.toFixed(1)] : [])];
  });
  return plainTable(
    ["Agent", "Seconds in all", "Milliseconds a trial", ...(hasMeta ? ["The meta level's share (%)"] : [])],
    1,
    rows,
  );
}

/** One page that needs no other file, though it links to them. */
export function reportOf(
  summary: Summary,
  sample: Sample,
  results: readonly Finished[],
  figures: readonly Drawing[],
  tables: readonly ResultTable[],
): string {
  const { title, description } = summary.configuration;
  const rows = results.flatMap((result) => result.rows);
  const failures = rows.filter(({ status }) => status === "failed");
  const example = rows.find(({ repairs }) => Number(repairs) > 0) ?? rows[0];
  const models = results.filter(({ model }) => model);
  const parts = [
    `<h1>${escapeHtml(title)}</h1>`,
    `<p class="findings">${escapeHtml(summary.findings.join(" ")).replace(/--(trials|seeds)( \d+)?/g, "<code>$&</code>")}</p>`,
    ...summary.warnings.map((warning) => `<p class="warning" role="alert">Warning: ${escapeHtml(warning)}.</p>`),
    description && `<p>${escapeHtml(description)}</p>`,
    agentsOf(sample),
    `<p class="note">${escapeHtml(tellDesign(sample, summary))} <a href="#terms">Terms are defined below</a>.</p>`,
    figures.length > 0 &&
      section(
        "Figures",
        "Click a point or a box to see the trials behind it, or reach it with Tab and the arrow keys. Its commands, run in the folder of this page, write their traces for <code>midca view</code>.",
        figures.map(figureOf).join("\n"),
      ),
    ...tables.map(tableOf),
    failures.length > 0 &&
      section(
        "Trials that ended in an error",
        `They are left out of the figures and tables. ${link("trials.csv")} has them all.`,
        plainTable(
          ["Id", "Agent", "Error"],
          3,
          failures.slice(0, MAX_LISTED).map(({ id, agent, error }) => [id, agent, error]),
        ),
      ),
    `<h2 id="terms">Terms</h2>${glossaryOf(sample)}`,
    models.length > 0 &&
      section(
        "Learned models",
        `${plural(models.length, "run")} ended with a changed model. All are in the folder ${link("models/")}.`,
        models
          .slice(0, MAX_LISTED)
          .map(({ modelFile, model }) => folded(modelFile, `<pre>${escapeHtml(model)}</pre>`))
          .join("\n"),
      ),
    section("Time", "Elapsed in each run. Unlike the rest, it differs from one go to the next.", timesOf(results)),
    section(
      "Data and traces",
      `${link("trials.csv")} has a row for each trial, ${link("events.csv")} one for each event of the meta level, and ${link("summary.json")} the statistics. For the trace of any id, run this in the folder of this page:`,
      `<pre class="command">midca trace trial . ${example?.id ?? 1} --out trial.jsonl\nmidca view trial.jsonl</pre>`,
    ),
    folded("Configuration", `<pre>${escapeHtml(JSON.stringify(summary.configuration, null, 2))}</pre>`),
    `<p class="note">midca-ts ${escapeHtml(summary.versions["midca-ts"])}, Node ${escapeHtml(summary.versions.node)}</p>`,
  ];
  return pageOf(title, parts.filter(Boolean).join("\n"));
}
