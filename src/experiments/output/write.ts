import { csvLine } from "../../support/csv.js";
import type { ExperimentFile } from "../config.js";
import type { ResultFolder } from "../folder.js";
import type { Run, RunResult } from "../runs.js";
import { accuracyChart } from "./accuracy-chart.js";
import type { Finished } from "./across-runs.js";
import { eventLines, eventsTable } from "./across-runs.js";
import { toldApart } from "./distinct-charts.js";
import { chartOf } from "./figure-data.js";
import type { Drawing } from "./figures.js";
import { drawFigure } from "./figures.js";
import { builtInLimits } from "./ranges.js";
import { reportOf } from "./report.js";
import { Sample } from "./sample.js";
import { type Summary, summarise } from "./summary.js";
import { asLatex, asMarkdown } from "./table-formats.js";
import { tablesOf } from "./tables.js";

const MAX_FILE_NAME_CHARACTERS = 120;

const POINT_COLUMNS = ["panel", "series", "x", "y", "low", "high", "q1", "q3", "about"] as const;

function saveFigure({ chart: { name, points }, spec, svg }: Drawing, folder: ResultFolder): void {
  folder.write(`${name}.svg`, svg);
  folder.write(`vega-lite/${name}.json`, `${JSON.stringify(spec)}\n`);
  folder.write(
    `figures/${name}.csv`,
    [POINT_COLUMNS, ...points.map((point) => POINT_COLUMNS.map((key) => point[key]))].map(csvLine),
  );
}

/** Turns a folder's finished runs into its tables, figures, models and report. */
export async function writeOutputs(
  { checkColumns }: ExperimentFile,
  folder: ResultFolder,
  runs: readonly Run[],
): Promise<Summary> {
  const { experiment } = folder;
  const results = runs.map((run): Finished => {
    const name = [run.index, run.agent, ...Object.values(run.parameters), `seed${run.seed}`]
      .join("-")
      .replace(/[^\w-]/g, "_")
      .slice(0, MAX_FILE_NAME_CHARACTERS);
    return { ...(folder.load(run) as RunResult), run, modelFile: `models/${name}.pddl` };
  });
  const rows = results.flatMap((result) => result.rows);
  const names = new Set<string>();
  for (const row of rows) for (const name of Object.keys(row)) if (name !== "error") names.add(name);
  const columns = [...names, "error"];
  folder.write(
    "trials.csv",
    csvLine(columns) + rows.map((row) => csvLine(columns.map((column) => row[column]))).join(""),
  );
  for (const { model, modelFile } of results) if (model) folder.write(modelFile, model);

  if (rows.some(({ status }) => status === "ok")) checkColumns(columns);
  folder.write("events.csv", eventLines(results, experiment));

  const sample = new Sample(experiment, rows, await builtInLimits(experiment));
  const summary = summarise(sample, results, folder.release);
  folder.write("summary.json", `${JSON.stringify(summary, null, 2)}\n`);
  const tables = [...tablesOf(summary, sample), ...eventsTable(results)];
  for (const table of tables) {
    folder.write(`tables/${table.name}.md`, asMarkdown(table));
    folder.write(`tables/${table.name}.tex`, asLatex(table));
  }
  const charts = [
    ...experiment.figures.map((figure) => chartOf(figure, sample)),
    ...accuracyChart(results, experiment),
  ];
  const figures = await Promise.all(toldApart(charts.filter(({ points }) => points.length > 0)).map(drawFigure));
  for (const figure of figures) saveFigure(figure, folder);
  folder.write("report.html", reportOf(summary, sample, results, figures, tables));
  return summary;
}
