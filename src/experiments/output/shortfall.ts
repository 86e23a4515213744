import { plural } from "../../support/prose.js";
import { type Difference, NO_TEST } from "./comparisons.js";
import { groupRows, type Sample } from "./sample.js";
import { fewestObservations } from "./sample-size.js";

function tellFewest(family: number, { unit }: Sample): string {
  const count = fewestObservations(family);
  return `A difference that always goes the same way would show with ${count} (--${unit}s ${count}).`;
}

/**
 * Why there are no intervals or tests at all, if that is so.
 * @param family How many differences the experiment has.
 */
export function whyUntested(sample: Sample, family: number): string | undefined {
  const { rows, unit, experiment } = sample;
  const replicated = groupRows(rows, ["agent", ...Object.keys(experiment.parameters)]).filter((group) =>
    group.rows.some((row) => row[unit] !== group.rows[0][unit]),
  );
  if (replicated.some((group) => !sample.areRepeats(group.rows))) return undefined;
  if (replicated.length > 0) return `There is no interval and no test: ${NO_TEST.repeats}.`;
  const reason =
    unit === "seed"
      ? "There is no interval and no test, since the trials of one seed are not independent; if anything in them is random, run more --seeds."
      : "There is no interval and no test from one trial; run more --trials.";
  return family > 0 ? `${reason} ${tellFewest(family, sample)}` : reason;
}

/** A sentence if any of these tests has too few observations. */
export function tellTooFew(tests: readonly Difference[], { unit, size }: Sample): string[] {
  const undecided = tests.filter(({ tooFew }) => tooFew).length;
  return undecided > 0 ? [`There are too few ${unit}s (${size}) to decide ${plural(undecided, "comparison")}.`] : [];
}

/** Whether there are too few observations for these tests, and how many would show what they leave open. */
export function tellShortfall(tests: readonly Difference[], family: number, sample: Sample): string[] {
  const { unit } = sample;
  const finding = tellTooFew(tests, sample);
  const needs = tests.flatMap(({ needed }) => needed ?? []).sort((a, b) => a - b);
  if (needs.length === 0) return finding.length > 0 ? [...finding, tellFewest(family, sample)] : [];
  const [least, most] = [needs[0], needs[needs.length - 1]];
  const subject = needs.length === 1 ? "the open difference is as it seems" : "the open differences are as they seem";
  const shown = needs.length === 1 ? "it" : least === most ? "them" : "the clearest";
  const rest = least < most ? `, and ${most.toLocaleString("en")} the faintest` : "";
  return [
    ...finding,
    `If ${subject}, ${least.toLocaleString("en")} ${unit}s would show ${shown} (--${unit}s ${least})${rest}.`,
  ];
}
