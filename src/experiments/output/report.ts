import { groupBy, sum } from "../../support/collections.js";
import { escapeHtml } from "../../support/html.js";
import type { Row, Run, RunResult } from "../runs.js";
import { shellQuote } from "../slurm.js";
import type { Summary } from "./summary.js";
import { comparisonsTable, deviationsTable, meansTable, type Table } from "./tables.js";

const MAX_LISTED = 10;

const STYLE = `
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2330; background: white; max-width: 58rem; margin: 2.5rem auto; padding: 0 1rem; }
h1 { line-height: 1.2; margin-bottom: .3rem; } h2 { margin-top: 2.4rem; } .note { color: #566; }
figure { margin: 1.5rem 0; } svg { max-width: 100%; height: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: .92rem; display: block; overflow-x: auto; }
th, td { text-align: left; padding: .25rem 1.2rem .25rem 0; border-bottom: 1px solid #e3e6ea; } th { border-color: #1c2330; }
pre { background: #f4f6f8; padding: .8rem; overflow-x: auto; font-size: .85rem; border-radius: 6px; } summary { cursor: pointer; }`;

function table([heading, ...rows]: Table): string {
  const line = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escapeHtml(cell)}</${tag}>`).join("")}</tr>`;
  return `<table>${line("th", heading)}${rows.map((row) => line("td", row)).join("\n")}</table>`;
}

function section(title: string, note: string, body: string): string {
  return `<h2>${title}</h2>\n<p class="note">${escapeHtml(note)}</p>\n${body}`;
}

export interface Finished extends RunResult {
  readonly run: Run;
  /** Where its model is saved, if it has one. */
  readonly modelFile: string;
}

function timeTable(results: readonly Finished[]): Table {
  const rows = [...groupBy(results, ({ run }) => run.agent)].map(([agent, own]) => {
    const total = sum(own.map(({ time }) => time.total));
    const meta =
      own[0].time.meta === undefined
        ? "n/a"
        : `${((100 * sum(own.map(({ time }) => time.meta ?? 0))) / total).toFixed(1)}%`;
    return [
      agent,
      (total / 1000).toFixed(1),
      (total / Math.max(1, sum(own.map((each) => each.rows.length)))).toFixed(2),
      meta,
    ];
  });
  return [["agent", "seconds", "ms a trial", "meta level's share"], ...rows];
}

/** One page that needs no other file. */
export function reportOf(
  summary: Summary,
  results: readonly Finished[],
  figures: readonly string[],
  folder: string,
): string {
  const { title, description, agents } = summary.configuration;
  const rows = results.flatMap((result) => result.rows);
  const failures = rows.filter(({ status }) => status === "failed");
  const example: Row | undefined = rows.find(({ repairs }) => Number(repairs) > 0) ?? rows[0];
  const models = results.filter(({ model }) => model);
  const unit =
    summary.unit === "seed"
      ? "each seed's mean is one observation"
      : "each trial is one observation, though a learner's trials are not strictly independent; use several seeds for that";
  const cited = summary.means.some(({ published }) => published);
  const parts = [
    `<h1>${escapeHtml(title)}</h1>`,
    `<p>${escapeHtml(description)}</p>`,
    `<p class="note">${summary.trials} trials in ${results.length} runs, ${summary.failed} failed. midca-ts ${escapeHtml(summary.versions["midca-ts"])}, Node ${escapeHtml(summary.versions.node)}.</p>`,
    ...figures.map((svg) => `<figure>${svg}</figure>`),
    section(
      "Means",
      `With 95% confidence intervals, as are the figures' bands: ${unit}.${cited ? " Published figures are in brackets." : ""}`,
      table(meansTable(summary)),
    ),
    cited && section("Standard deviations", "Over single trials.", table(deviationsTable(summary))),
    summary.comparisons.length > 0 &&
      section(
        "Comparisons",
        `Each agent less ${agents[0]} on the same trials, by a two-sided paired t test, with no correction for testing many.`,
        table(comparisonsTable(summary)),
      ),
    failures.length > 0 &&
      section(
        "Failed trials",
        "They are left out of the figures and tables. trials.csv has them all.",
        table([
          ["id", "agent", "error"],
          ...failures.slice(0, MAX_LISTED).map(({ id, agent, error }) => [id, agent, error].map(String)),
        ]),
      ),
    section(
      "CPU time",
      "The time on each run's own thread. Unlike the rest, it differs from one go to the next.",
      table(timeTable(results)),
    ),
    models.length > 0 &&
      section(
        "Learned models",
        `${models.length} runs changed their model. All are in the models folder.`,
        models
          .slice(0, MAX_LISTED)
          .map(
            ({ modelFile, model }) =>
              `<details><summary>${escapeHtml(modelFile)}</summary><pre>${escapeHtml(model)}</pre></details>`,
          )
          .join("\n"),
      ),
    example &&
      section(
        "The trace of a trial",
        "Give any id from the first column of trials.csv.",
        `<pre>${escapeHtml(`midca trace trial ${shellQuote(folder)} ${example.id} --out trial.jsonl`)}</pre>`,
      ),
    `<details><summary>Configuration</summary><pre>${escapeHtml(JSON.stringify(summary.configuration, null, 2))}</pre></details>`,
  ];
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title><style>${STYLE}</style></head>
<body>
${parts.filter(Boolean).join("\n")}
</body></html>
`;
}
