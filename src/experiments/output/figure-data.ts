import { groupBy } from "../../support/collections.js";
import type { Experiment, Figure } from "../config.js";
import type { Row } from "../runs.js";
import { estimate } from "./statistics.js";
import { groupRows, isMeasured, observations } from "./summary.js";

/** A point of a figure. Its fields have fixed names, so that no column's name needs escaping. */
export interface Point {
  readonly series: string;
  readonly panel: string;
  readonly x: Row[string];
  readonly y: number;
  readonly low?: number | null;
  readonly high?: number | null;
}

const MAX_POINTS_PER_LINE = 300;

export function labelOf(column: string, { labels }: Experiment): string {
  return Object.hasOwn(labels, column) ? labels[column] : column.replaceAll("_", " ");
}

function runningTotals(rows: readonly Row[], column: string, experiment: Experiment): Row[] {
  return groupRows(rows, ["agent", "seed", ...Object.keys(experiment.parameters)]).flatMap((run) => {
    let total = 0;
    return run.rows.map((row) => {
      total += Number(row[column]);
      return { ...row, [column]: total };
    });
  });
}

export function pointsOf(figure: Figure, all: readonly Row[], experiment: Experiment): Point[] {
  const { kind, x, y, facet } = figure;
  const chosen = all.filter(
    (row) =>
      row.status === "ok" &&
      isMeasured(row, y) &&
      Object.entries(figure.only).every(([column, values]) => values.includes(row[column])),
  );
  const rows = kind === "running-total" ? runningTotals(chosen, y, experiment) : chosen;
  const panelOf = (row: Row): string => (facet ? `${labelOf(facet, experiment)} ${row[facet]}`.trim() : "");
  if (kind === "box")
    return rows.map((row) => ({ series: String(row.agent), panel: panelOf(row), x: row[x], y: Number(row[y]) }));

  const last = rows.reduce((highest, row) => Math.max(highest, Number(row[x]) || 0), 0);
  const line = (own: readonly Row[], series: string, column: string): Point[] => {
    const at = { series, panel: panelOf(own[0]) };
    if (kind === "share-by") {
      const reached = own
        .filter((row) => row[column])
        .map((row) => Number(row[x]))
        .sort((a, b) => a - b);
      return [0, ...new Set(reached), last].map((limit) => ({
        ...at,
        x: limit,
        y: (100 * reached.filter((value) => value <= limit).length) / own.length,
      }));
    }
    const groups = groupRows(own, [x]);
    const stride = Math.ceil(groups.length / MAX_POINTS_PER_LINE);
    return groups
      .filter((_, i) => i % stride === 0 || i === groups.length - 1)
      .map(({ key, rows: here }) => {
        const { mean, low, high } = estimate(observations(here, column, experiment));
        return { ...at, x: key[x], y: mean, ...(column === y && { low, high }) };
      });
  };
  return [...groupBy(rows, panelOf).values()].flatMap((panel) => {
    const byAgent = [...groupBy(panel, (row) => String(row.agent))];
    // Every agent meets the same trials, so any one's rows give the reference lines.
    return [
      ...byAgent.flatMap(([agent, own]) => line(own, agent, y)),
      ...figure.references.flatMap((column) => line(byAgent[0][1], labelOf(column, experiment), column)),
    ];
  });
}
