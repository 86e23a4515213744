import { groupBy } from "../../support/collections.js";
import { plural } from "../../support/prose.js";
import type { Figure } from "../config.js";
import type { Row } from "../runs.js";
import { captionOf, titleOf, traitsOf } from "./captions.js";
import type { Chart, Point } from "./chart.js";
import { MAX_POINTS_PER_LINE } from "./chart.js";
import { labelOf, tellCondition } from "./glossary.js";
import { type Limits, limitsIn } from "./ranges.js";
import { groupRows, isMeasured, type Sample } from "./sample.js";

/** Tukey's: a whisker reaches at most this many box heights. */
const WHISKER = 1.5;

const brief = (value: number): number => Number(value.toPrecision(4));

/** The columns in which a running total has the totals of its limits. */
const TOTAL_LIMITS = { min: "running min", max: "running max" } satisfies Limits;

function runningTotals(rows: readonly Row[], column: string, sample: Sample): Row[] {
  return groupRows(rows, ["agent", "seed", ...Object.keys(sample.experiment.parameters)]).flatMap((run) => {
    let [total, min, max] = [0, 0, 0];
    return run.rows.map((row) => {
      const limits = limitsIn(row, sample.limitsOf(column));
      [total, min, max] = [total + Number(row[column]), min + limits[0], max + limits[1]];
      return { ...row, [column]: total, [TOTAL_LIMITS.min]: min, [TOTAL_LIMITS.max]: max };
    });
  });
}

/** The way from a point to its trials. */
function tellTrials(rows: readonly Row[], column: string): string {
  const sorted = rows.toSorted((a, b) => Number(a[column]) - Number(b[column]));
  const tell = (row: Row): string => `id ${row.id} (${brief(Number(row[column]))})`;
  if (sorted.length === 1) return `One trial: ${tell(sorted[0])}.`;
  const [lowest, middle, highest] = [0, sorted.length >> 1, sorted.length - 1].map((i) => tell(sorted[i]));
  return `Of ${plural(sorted.length, "trial")}, the lowest is ${lowest}, the middle ${middle}, the highest ${highest}.`;
}

function boxOf(rows: readonly Row[], column: string, at: Omit<Point, "y">, name: string): Point[] {
  const values = rows.map((row) => Number(row[column])).sort((a, b) => a - b);
  const [q1, y, q3] = [0.25, 0.5, 0.75].map((share) => {
    const place = share * (values.length - 1);
    return values[Math.floor(place)] + (place % 1) * (values[Math.ceil(place)] - values[Math.floor(place)]);
  });
  const isNear = (value: number): boolean => Math.max(q1 - value, value - q3) <= WHISKER * (q3 - q1);
  const [low, high] = [Math.min(q1, values.find(isNear) ?? q1), Math.max(q3, values.findLast(isNear) ?? q3)];
  const outliers = groupRows(
    rows.filter((row) => !isNear(Number(row[column]))),
    [column],
  );
  return [
    { ...at, y, q1, q3, low, high, about: `${name}: median ${brief(y)}. ${tellTrials(rows, column)}` },
    ...outliers.map(({ rows: [first, ...rest] }) => ({
      ...at,
      y: Number(first[column]),
      about: `${name}. ${tellTrials([first], column)}${rest.length > 0 ? ` So ${rest.length === 1 ? "has" : "have"} ${rest.length} more.` : ""}`,
    })),
  ];
}

function pointsOf(figure: Figure, sample: Sample): Point[] {
  const { kind, x, y, facet } = figure;
  const { experiment } = sample;
  const chosen = sample.rows.filter(
    (row) =>
      isMeasured(row, y) && Object.entries(figure.only).every(([column, values]) => values.includes(row[column])),
  );
  const rows = kind === "running-total" ? runningTotals(chosen, y, sample) : chosen;
  const panelOf = (row: Row): string => (facet ? tellCondition({ [facet]: row[facet] }, experiment) : "");
  const last = rows.reduce((highest, row) => Math.max(highest, Number(row[x]) || 0), 0);
  const line = (own: readonly Row[], series: string, column: string): Point[] => {
    const at = { series, panel: panelOf(own[0]) };
    const nameAt = (value: Row[string]): string =>
      x === "agent" ? series : `${series}, ${tellCondition({ [x]: value }, experiment)}`;
    if (kind === "share-by") {
      const reached = groupRows(
        own.filter((row) => row[column]),
        [x],
      ).sort((a, b) => Number(a.key[x]) - Number(b.key[x]));
      let count = 0;
      const steps = reached.map(({ key, rows: here }) => {
        count += here.length;
        const about = `${nameAt(key[x])}: ${count} of ${own.length} so far, such as id ${here[0].id} (at this point).`;
        return { ...at, x: Number(key[x]), y: (100 * count) / own.length, about };
      });
      const rest = own.find((row) => !row[column]);
      const about = rest && `${series}: ${own.length - count} of ${own.length} never, such as id ${rest.id} (never).`;
      return [{ ...at, x: 0, y: 0 }, ...steps, { ...at, x: last, y: (100 * count) / own.length, about }];
    }
    const groups = groupRows(own, [x]);
    if (kind === "box")
      return groups.flatMap(({ key, rows: here }) => boxOf(here, y, { ...at, x: key[x] }, nameAt(key[x])));
    const stride = Math.ceil(groups.length / MAX_POINTS_PER_LINE);
    return groups
      .filter((_, i) => i % stride === 0 || i === groups.length - 1)
      .map(({ key, rows: here }) => {
        const { mean, low, high } = sample.estimate(
          here,
          column,
          kind === "running-total" && column === y ? TOTAL_LIMITS : undefined,
        );
        const about = `${nameAt(key[x])}: mean ${brief(mean)}. ${tellTrials(here, column)}`;
        // Where every trial has the same share, its wide interval would hide the other lines. The tables have it.
        const isVaried = here.some((row) => row[column] !== here[0][column]);
        const band = isVaried || low === null ? { low, high } : { low: mean, high: mean };
        return { ...at, x: key[x], y: mean, ...(column === y && { ...band, about }) };
      });
  };
  return [...groupBy(rows, panelOf).values()].flatMap((panel) => {
    const byAgent = [...groupBy(panel, (row) => String(row.agent))];
    // Every agent meets the same trials, so any one's rows give the reference lines.
    const references = kind === "box" ? [] : figure.references;
    return [
      ...byAgent.flatMap(([agent, own]) => line(own, agent, y)),
      ...references.flatMap((column) => line(byAgent[0][1], labelOf(column, experiment), column)),
    ];
  });
}

export function chartOf(figure: Figure, sample: Sample): Chart {
  const { experiment } = sample;
  const { name, kind, x, y, scale } = figure;
  const points = pointsOf(figure, sample);
  const label = labelOf(y, experiment);
  const { max } = sample.limitsOf(y);
  const most = typeof max === "number" ? max : undefined;
  const axis = {
    line: { title: label, whole: most },
    box: { title: label, whole: most, hasZero: true },
    "running-total": { title: /so far/i.test(label) ? label : `${label}, so far`, hasZero: true },
    "share-by": { title: `${label.replace(/ \((share|%)\)$/, "")} (%)`, whole: 100, hasZero: true },
  }[kind];
  return {
    name,
    title: figure.title ?? titleOf(figure, axis.title, experiment),
    traits: traitsOf(figure, axis.title, experiment),
    caption: captionOf(figure, points, sample),
    mark: kind === "box" ? kind : kind === "share-by" ? "step" : "line",
    x: { title: labelOf(x, experiment) },
    y: { ...axis, isSymlog: scale === "symlog" },
    agents: experiment.agents,
    references: figure.references.map((column) => labelOf(column, experiment)),
    points,
  };
}
