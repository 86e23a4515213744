import { groupBy, sum } from "../../support/collections.js";
import type { StepPlace } from "../chronicle.js";
import type { Experiment } from "../config.js";
import type { Finished } from "./across-runs.js";
import type { Chart, Point } from "./chart.js";
import { labelOf, tellCondition, variedIn } from "./glossary.js";
import { boundedEstimate } from "./statistics.js";

const MAX_PANELS = 8;

/** The way from a stretch of steps to a trial: one with a step that was not foreseen, if there is any. */
function tellExample(runs: readonly Finished[], stretch: number): string {
  const reached = runs.filter(({ accuracy, rows }) => accuracy?.[stretch] && rows.length > 0);
  const find = (kind: "first" | "missed"): StepPlace | undefined =>
    reached
      .map(({ accuracyExamples, rows }) => ({ place: accuracyExamples?.[stretch][kind], rows }))
      // A trial that did not apply has no row, and so no trace.
      .find(({ place, rows }) => rows.some(({ id }) => id === place?.id))?.place;
  const missed = find("missed");
  const place = missed ?? find("first");
  if (!place)
    return reached.length > 0 ? ` One of these runs starts with id ${reached[0].rows[0].id} (its first trial).` : "";
  return ` See id ${place.id} (${place.training ? "its training has" : "it has"} one that ${missed ? "did not" : "did"}).`;
}

/** How well the model foresees the next step, as the agent's experience grows. It needs no true model. */
export function accuracyChart(results: readonly Finished[], experiment: Experiment): Chart[] {
  const varied = variedIn(experiment.parameters);
  const conditionOf = ({ run }: Finished): string =>
    tellCondition(Object.fromEntries(varied.map((name) => [name, run.parameters[name]])), experiment);
  const isPooled = new Set(results.map(conditionOf)).size > MAX_PANELS;
  const lines = groupBy(results, (each) => JSON.stringify([isPooled ? "" : conditionOf(each), each.run.agent]));
  const points = [...lines].flatMap(([key, runs]): Point[] => {
    const [panel, series]: string[] = JSON.parse(key);
    const bySeed = [...groupBy(runs, ({ run }) => run.seed).values()];
    const length = runs.reduce((longest, { accuracy = [] }) => Math.max(longest, accuracy.length), 0);
    return Array.from({ length }, (_, i) => {
      const counts = bySeed
        .map((own) => [0, 1].map((side) => sum(own.map(({ accuracy }) => accuracy?.[i]?.[side] ?? 0))))
        .filter(([steps]) => steps > 0);
      const { mean, low, high } = boundedEstimate(
        counts.map(([steps, foreseen]) => (100 * foreseen) / steps),
        [0, 100],
      );
      const [steps, foreseen] = [0, 1].map((side) => sum(counts.map((each) => each[side])));
      const about = `${series}, steps ${i === 0 ? 1 : 2 ** i + 1} to ${2 ** (i + 1)}: ${foreseen} of ${steps} went as expected.${tellExample(runs, i)}`;
      // Where all seeds agree, they may be mere repeats.
      const isVaried = counts.some(([all, right]) => right / all !== counts[0][1] / counts[0][0]);
      return {
        series,
        panel,
        x: 2 ** (i + 1),
        y: mean,
        low: isVaried ? low : null,
        high: isVaried ? high : null,
        about,
      };
    });
  });
  const hasLearned = results.some(({ model, incidents }) => model || incidents?.some(({ kind }) => kind === "repair"));
  if (!hasLearned) return [];
  const caption = [
    "The share of an agent's steps after which the world was as its model foresaw, in any training too. Each point covers the steps since the one before.",
    "An agent may also score well by avoiding what it cannot foresee, and others' doings count against it.",
    points.some(({ low }) => low !== null) &&
      "Bands are 95% intervals over the seeds that got that far, where those differ.",
    isPooled && `All values of ${varied.map((name) => labelOf(name, experiment)).join(" and ")} are pooled.`,
  ];
  return [
    {
      name: "model-accuracy",
      title: "The model's accuracy, by experience",
      caption: caption.filter(Boolean).join(" "),
      mark: "line",
      x: { title: "Steps taken", isLog: true },
      y: { title: "Steps foreseen (%)", whole: 100 },
      agents: experiment.agents,
      references: [],
      points,
    },
  ];
}
