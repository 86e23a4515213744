import { groupBy, maxBy } from "../../support/collections.js";
import { plural } from "../../support/prose.js";
import { type AgentComparison, type Contrast, isShown, NO_TEST } from "./comparisons.js";
import { labelOf, tellCondition, variedIn } from "./glossary.js";
import type { Means } from "./means.js";
import { decimalsFor, fixed, tellInterval } from "./numerals.js";
import type { Sample } from "./sample.js";
import { mean } from "./statistics.js";

const list = (items: readonly string[]): string => new Intl.ListFormat("en-GB").format(items);

/** Why there are no intervals or tests at all, if that is so. */
export function whyUntested(sample: Sample, means: readonly Means[]): string | undefined {
  if (means.some(({ measures }) => Object.values(measures).some(({ low }) => low !== null))) return undefined;
  if (sample.size > 1) return `There is no interval and no test: ${NO_TEST.repeats}.`;
  return sample.unit === "seed"
    ? "There is no interval and no test, since the trials of one seed are not independent; if anything in them is random, run more --seeds."
    : "There is no interval and no test from one trial; run more --trials.";
}

/** Such as "higher in 4 of 5 conditions". */
function tellDirection(own: readonly (AgentComparison | Contrast)[]): string {
  const counts = [1, -1].map((sign) => own.filter((each) => isShown(each) && sign * each.mean > 0).length);
  const share = (count: number): string =>
    own.length === 1
      ? ""
      : count === own.length
        ? count === 2
          ? " in both conditions"
          : ` in all ${count} conditions`
        : ` in ${count} of ${own.length} conditions`;
  const parts = ["higher", "lower"].flatMap((word, i) => (counts[i] > 0 ? word + share(counts[i]) : []));
  return parts.length > 0 ? list(parts) : "not shown to differ";
}

function tellLevels(measure: string, means: readonly Means[], sample: Sample): string {
  const { experiment } = sample;
  const decimals = decimalsFor(means.map(({ measures }) => measures[measure].mean));
  const byAgent = [...groupBy(means, ({ agent }) => agent)];
  const conditions = Math.max(...byAgent.map(([, own]) => own.length));
  const levels = byAgent.map(([agent, own]) => {
    const values = own.map(({ measures }) => measures[measure]);
    const interval = conditions === 1 ? tellInterval(values[0], decimals) : "";
    return `${[fixed(mean(values.map((each) => each.mean)), decimals), interval].join(" ").trim()} for ${agent}`;
  });
  const text = `${labelOf(measure, experiment)}: ${list(levels)}${conditions > 1 ? `, on average over ${plural(conditions, "condition")}` : ""}.`;
  const lowest = maxBy(means, ({ measures }) => -measures[measure].mean) as Means;
  const where = Object.fromEntries(variedIn(experiment.parameters).map((name) => [name, lowest.parameters[name]]));
  return byAgent.length === 1 && means.some(({ measures }) => measures[measure].mean > lowest.measures[measure].mean)
    ? `${text} It is lowest, ${fixed(lowest.measures[measure].mean, decimals)}, with ${tellCondition(where, experiment)}.`
    : text;
}

/** What the data say of the first measure. Only differences that outlast the correction are called higher or lower. */
export function findingsOf(
  sample: Sample,
  all: readonly Means[],
  comparisons: readonly AgentComparison[],
  contrasts: readonly Contrast[],
): string[] {
  const { experiment } = sample;
  const [measure] = experiment.measures;
  const means = all.filter(({ measures }) => measures[measure]);
  if (means.length === 0) return [`No trial gave a value of ${labelOf(measure, experiment)}.`];
  const reason = whyUntested(sample, all);
  if (reason) return [tellLevels(measure, means, sample), reason];
  const verdicts = <T extends AgentComparison | Contrast>(tests: readonly T[], nameOf: (each: T) => string): string => {
    const byName = groupBy(
      tests.filter((each) => each.measure === measure),
      nameOf,
    );
    return [...groupBy(byName, ([, own]) => tellDirection(own))]
      .map(([verdict, alike]) => `${list(alike.map(([name]) => name))} ${alike.length > 1 ? "are" : "is"} ${verdict}`)
      .join("; ");
  };
  const agents = verdicts(comparisons, ({ agent }) => agent);
  // An agent that the parameter never touches is no finding.
  const touched = new Set(contrasts.filter(({ p }) => p !== null).map(({ agent }) => agent));
  const values = verdicts(
    contrasts.filter(({ agent }) => touched.has(agent)),
    ({ agent, of, parameters }) => `${agent} at ${parameters[of]}`,
  );
  return [
    tellLevels(measure, means, sample),
    ...(agents ? [`Compared with ${experiment.agents[0]}: ${agents}.`] : []),
    ...(values
      ? [`Compared with ${tellCondition({ [contrasts[0].of]: contrasts[0].from }, experiment)}: ${values}.`]
      : []),
  ];
}
