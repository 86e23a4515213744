import { groupBy, maxBy } from "../../support/collections.js";
import { plural } from "../../support/prose.js";
import { type AgentComparison, type Contrast, isShown, NO_TEST } from "./comparisons.js";
import { labelOf, tellCondition, variedIn } from "./glossary.js";
import type { Means } from "./means.js";
import { decimalsOfMeans, fixed, tellInterval } from "./numerals.js";
import type { Sample } from "./sample.js";
import { tellShortfall, whyUntested } from "./shortfall.js";
import { mean } from "./statistics.js";

const list = (items: readonly string[]): string => new Intl.ListFormat("en-GB").format(items);

/** Such as "higher in 4 of 5 conditions". */
function tellDirection(own: readonly (AgentComparison | Contrast)[], { unit }: Sample): string {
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
  if (parts.length > 0) return list(parts);
  if (own.some(({ tooFew }) => tooFew)) return "undecided";
  if (own.some(({ p }) => p !== null)) return "not shown to differ";
  return own.every(({ untested }) => untested === NO_TEST.equal) ? `the same for every ${unit}` : "not tested";
}

function tellLevels(measure: string, means: readonly Means[], sample: Sample): string {
  const { experiment } = sample;
  const decimals = decimalsOfMeans(means.map(({ measures }) => measures[measure]));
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
  const family = [...comparisons, ...contrasts];
  const reason = whyUntested(sample, family.length);
  if (reason) return [tellLevels(measure, means, sample), reason];
  const findingsOn = <T extends AgentComparison | Contrast>(
    tests: readonly T[],
    nameOf: (each: T) => string,
  ): string => {
    const byName = groupBy(
      tests.filter((each) => each.measure === measure),
      nameOf,
    );
    return [...groupBy(byName, ([, own]) => tellDirection(own, sample))]
      .map(([finding, alike]) => `${list(alike.map(([name]) => name))} ${alike.length > 1 ? "are" : "is"} ${finding}`)
      .join("; ");
  };
  const agents = findingsOn(comparisons, ({ agent }) => agent);
  // An agent that the parameter never touches is no finding.
  const touched = new Set(contrasts.filter(({ p }) => p !== null).map(({ agent }) => agent));
  const values = findingsOn(
    contrasts.filter(({ agent }) => touched.has(agent)),
    ({ agent, of, parameters }) => `${agent} at ${parameters[of]}`,
  );
  return [
    tellLevels(measure, means, sample),
    ...(agents ? [`Compared with ${experiment.agents[0]}: ${agents}.`] : []),
    ...(values
      ? [`Compared with ${tellCondition({ [contrasts[0].of]: contrasts[0].from }, experiment)}: ${values}.`]
      : []),
    ...tellShortfall(
      family.filter((each) => each.measure === measure),
      family.length,
      sample,
    ),
  ];
}
