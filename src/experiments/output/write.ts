import { csvLine } from "../../support/csv.js";
import type { ExperimentFile } from "../config.js";
import type { ResultFolder } from "../folder.js";
import type { Run, RunResult } from "../runs.js";
import { drawFigure } from "./figures.js";
import { type Finished, reportOf } from "./report.js";
import { type Summary, summarise } from "./summary.js";

/** Turns a folder's finished runs into its tables, figures, models and report. */
export async function writeOutputs(
  { experiment, checkColumns }: ExperimentFile,
  folder: ResultFolder,
  runs: readonly Run[],
): Promise<Summary> {
  const results = runs.map((run): Finished => {
    const name = [run.index, run.agent, ...Object.values(run.parameters), `seed${run.seed}`]
      .join("-")
      .replace(/[^\w-]/g, "_")
      .slice(0, 120);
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

  const measured = rows.some(({ status }) => status === "ok");
  if (measured) checkColumns(columns);
  const summary = summarise(experiment, rows, folder.release);
  folder.write("summary.json", `${JSON.stringify(summary, null, 2)}\n`);
  const figures: string[] = [];
  for (const figure of measured ? experiment.figures : []) {
    const { spec, svg } = await drawFigure(figure, rows, experiment);
    folder.write(`${figure.name}.svg`, svg);
    folder.write(`vega-lite/${figure.name}.json`, `${JSON.stringify(spec)}\n`);
    figures.push(svg);
  }
  folder.write("report.html", reportOf(summary, results, figures, folder.path));
  return summary;
}
