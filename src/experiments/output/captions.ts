import type { Experiment, Figure } from "../config.js";
import type { Point } from "./chart.js";
import { MAX_POINTS_PER_LINE } from "./chart.js";
import { labelOf, meaningOf, tellCondition, variedIn } from "./glossary.js";
import type { Sample } from "./sample.js";
import { tellUnit } from "./tables.js";

const READINGS: Readonly<Record<Figure["kind"], string>> = {
  line: "Each point is a mean of trials.",
  "running-total": "Each line is the sum over a run's trials so far, as a mean of runs.",
  box: "A box holds the middle half of the trials, and the bar across it is their median. Whiskers reach the last trial within 1.5 box heights, and dots are those beyond.",
  "share-by": "Each line is the share of trials that have got there by that point.",
};

function midSentence(label: string): string {
  return label.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
}

function tellChoice(only: Figure["only"], experiment: Experiment): string {
  const choices = Object.entries(only).map(([name, values]) => [name, values.join(" or ")]);
  return tellCondition(Object.fromEntries(choices), experiment);
}

export function titleOf({ x }: Figure, measure: string, experiment: Experiment): string {
  return `${measure}, by ${midSentence(labelOf(x, experiment))}`;
}

export function traitsOf({ x, facet, only, kind, scale }: Figure, measure: string, experiment: Experiment): string[] {
  return [
    midSentence(measure),
    `by ${midSentence(labelOf(x, experiment))}`,
    facet ? `for each ${midSentence(labelOf(facet, experiment))}` : "",
    tellChoice(only, experiment),
    kind === "box" ? "as boxes" : "",
    scale === "symlog" ? "on a log scale" : "",
  ];
}

/** How to read a figure, and which trials are in it. */
export function captionOf(figure: Figure, points: readonly Point[], sample: Sample): string {
  const { experiment } = sample;
  const { kind, x, y, facet, only, references } = figure;
  const chosen = Object.entries(only).filter(([name]) => name !== "agent");
  const pooled = variedIn({ ...experiment.parameters, ...(x !== "episode" && experiment.series), ...only }).filter(
    (name) => ![x, facet, "agent"].includes(name),
  );
  const hasBands = kind !== "box" && points.some(({ low }) => typeof low === "number");
  const isThinned =
    (kind === "line" || kind === "running-total") &&
    new Set(sample.rows.map((row) => row[x])).size > MAX_POINTS_PER_LINE;
  const define = (column: string): string | undefined => {
    const meaning = meaningOf(column, experiment);
    return (
      meaning &&
      `${labelOf(column, experiment).replace(/^[a-z]/, (letter) => letter.toUpperCase())}: ${meaning.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase()).replace(/\.?$/, ".")}`
    );
  };
  return [
    figure.caption,
    ...[y, ...references].map(define),
    READINGS[kind],
    isThinned && `About ${MAX_POINTS_PER_LINE} evenly spaced points are drawn.`,
    hasBands && `Bands are 95% intervals ${tellUnit(sample)}. A point whose trials all agree has none.`,
    chosen.length > 0 && `Only for ${tellChoice(Object.fromEntries(chosen), experiment)}.`,
    pooled.length > 0 && `All values of ${pooled.map((name) => labelOf(name, experiment)).join(" and ")} are pooled.`,
    figure.scale === "symlog" && "The vertical axis is logarithmic, except near zero.",
  ]
    .filter(Boolean)
    .join(" ");
}
