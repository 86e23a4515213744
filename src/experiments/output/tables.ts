import type { TrialParameters } from "../../agent/domain.js";
import { groupBy } from "../../support/collections.js";
import { plural } from "../../support/prose.js";
import { type AgentComparison, type Contrast, type Difference, isShown, NO_TEST } from "./comparisons.js";
import { labelOf, variedIn } from "./glossary.js";
import type { Means } from "./means.js";
import { decimalsOfMeans, fixed, signed, tellInterval, tellP } from "./numerals.js";
import { groupRows, type Sample } from "./sample.js";
import { tellTooFew, whyUntested } from "./shortfall.js";
import type { Summary } from "./summary.js";

/** A table of results. A cell is a text, and any smaller remarks on it. */
export interface ResultTable {
  /** The name of its files. */
  readonly name: string;
  readonly title: string;
  readonly caption: string;
  readonly headings: readonly string[];
  /** How many of the first columns say what a row is about. */
  readonly keys: number;
  readonly rows: readonly (readonly (readonly string[])[])[];
}

const NONE = "none";
const NO_TESTS = Object.entries(NO_TEST);

function keysOf(
  { configuration }: Summary,
  { agent, parameters }: { agent: string; parameters: TrialParameters },
): string[][] {
  return [...variedIn(configuration.parameters).map((name) => [String(parameters[name])]), [agent]];
}

function decimalsOf({ means }: Summary, measure: string): number {
  return decimalsOfMeans(means.flatMap(({ measures }) => measures[measure] ?? []));
}

function byAgent(summary: Summary, cell: (means: Means, measure: string, decimals: number) => string[]): string[][][] {
  const { measures } = summary.configuration;
  const decimals = measures.map((name) => decimalsOf(summary, name));
  return summary.means.map((each) => [
    ...keysOf(summary, each),
    ...measures.map((name, i) => cell(each, name, decimals[i])),
  ]);
}

function meanCell({ measures, published }: Means, name: string, decimals: number): string[] {
  if (!measures[name]) return [NONE];
  const cited = published?.[name] === undefined ? "" : `[${published[name]}]`;
  return [fixed(measures[name].mean, decimals), tellInterval(measures[name], decimals), cited].filter(Boolean);
}

/** The means for a terminal, under the names that `trials.csv` has. */
export function briefTable(summary: Summary): string[][] {
  const { parameters, measures } = summary.configuration;
  const rows = byAgent(summary, meanCell).map((row) => row.map((cell) => cell.join(" ")));
  return [[...variedIn(parameters), "agent", ...measures], ...rows];
}

function differenceRows(summary: Summary, tests: readonly (AgentComparison | Contrast)[]): string[][][] {
  const decimals = summary.configuration.measures.map((name) => decimalsOf(summary, name));
  return [...groupBy(tests, (each) => JSON.stringify(keysOf(summary, each))).values()].map((own) => [
    ...keysOf(summary, own[0]),
    ...summary.configuration.measures.map((name, i) => {
      const test = own.find(({ measure }) => measure === name);
      if (!test) return [NONE];
      return [signed(test.mean, decimals[i]) + (isShown(test) ? "*" : ""), tellInterval(test, decimals[i])].filter(
        Boolean,
      );
    }),
  ]);
}

function testRows(summary: Summary, sample: Sample): string[][][] {
  return [...summary.comparisons, ...summary.contrasts].map((each) => [
    ...keysOf(summary, each),
    ...[
      "baseline" in each ? each.baseline : `${labelOf(each.of, sample.experiment)} = ${each.from}`,
      labelOf(each.measure, sample.experiment),
      String(each.n),
      each.test ?? `none: ${NO_TESTS.find(([, reason]) => reason === each.untested)?.[0]}`,
      tellP(each.p),
      tellP(each.adjustedP),
      each.effectSize?.toFixed(2) ?? "",
      each.needed?.toLocaleString("en") ?? "",
    ].map((text) => [text]),
  ]);
}

/** What one observation is. */
export function tellUnit({ unit, size }: Sample): string {
  return unit === "seed"
    ? `over ${plural(size, "seed")}, each seed's mean being one observation`
    : `over ${size} independent trials`;
}

/** For the study "lives": a row for each achievement, since there are too many for columns. */
function achievementTable(sample: Sample): ResultTable {
  const { scored = [], parameters } = sample.experiment;
  const groups = groupRows(sample.rows, ["agent", ...variedIn(parameters)]);
  const cellOf = (rows: Sample["rows"], name: string): string[] => {
    const rate = sample.estimate(rows, name);
    return rate.n > 0 ? [fixed(rate.mean, 0), tellInterval(rate, 0)].filter(Boolean) : [NONE];
  };
  return {
    name: "achievements",
    title: "Achievements (%)",
    caption: `The share of new worlds in which each was earned, by agents that are given facts and not pixels. With 95% intervals ${tellUnit(sample)}.`,
    headings: ["Achievement", ...groups.map(({ key }) => Object.values(key).join(", "))],
    keys: 1,
    rows: scored.map((name) => [[labelOf(name, sample.experiment)], ...groups.map(({ rows }) => cellOf(rows, name))]),
  };
}

export function tablesOf(summary: Summary, sample: Sample): ResultTable[] {
  const { experiment } = sample;
  const { agents, measures, contrast, series } = experiment;
  const keys = [...variedIn(experiment.parameters).map((name) => labelOf(name, experiment)), "Agent"];
  const headings = [...keys, ...measures.map((name) => labelOf(name, experiment))];
  const table = (name: string, title: string, caption: string, rows: ResultTable["rows"]): ResultTable => ({
    name,
    title,
    caption,
    headings,
    keys: keys.length,
    rows,
  });
  const family = [...summary.comparisons, ...summary.contrasts];
  const [reason, isCited] = [whyUntested(sample, family.length), summary.means.some(({ published }) => published)];
  const tested = family.filter(({ p }) => p !== null).length;
  const stars = (tests: readonly Difference[]): string =>
    reason ??
    [
      `With 95% intervals. A star marks p < 0.05 after Holm's correction for ${plural(tested, "test")}; the intervals are not corrected.`,
      ...tellTooFew(tests, sample).map((sentence) => `${sentence} The table of tests says how many would do.`),
    ].join(" ");
  const noTests = NO_TESTS.filter(([, why]) => family.some(({ untested }) => untested === why))
    .map(([word, why]) => ` "None: ${word}" says that ${why}.`)
    .join("");
  const needed = sample.unit === "seed" ? "Seeds needed" : "Trials needed";
  const [means, across] = [byAgent(summary, meanCell), Object.keys(series).map((name) => labelOf(name, experiment))];
  const meansCaption = [
    `The mean for one trial${across.length > 0 ? `, over all values of ${across.join(" and ")}` : ""}.`,
    reason ?? `With 95% intervals ${tellUnit(sample)}.`,
    !reason &&
    means.some((row) => row.slice(keys.length).some(([text, more = "["]) => text !== NONE && more.startsWith("[")))
      ? "A mean has no interval if its observations do not vary, unless they are independent and the measure has a known range."
      : "",
    means.some((row) => row.slice(keys.length).some(([text]) => text === NONE))
      ? `"${NONE}" says that no trial gave that measure.`
      : "",
    isCited ? "Published figures are in square brackets." : "",
  ];
  const deviations = byAgent(summary, (each, name, decimals) => [
    Number.isFinite(each.deviations?.[name]) ? fixed(each.deviations?.[name] ?? 0, decimals) : NONE,
  ]);
  return [
    table("means", "Means", meansCaption.filter(Boolean).join(" "), means),
    table(
      "differences",
      `Differences from ${agents[0]}`,
      `Each agent less ${agents[0]}, on the same trials. ${stars(summary.comparisons)}`,
      differenceRows(summary, summary.comparisons),
    ),
    table(
      "contrasts",
      `The effect of ${labelOf(contrast ?? "", experiment)}`,
      `Each agent less itself at the value ${summary.contrasts[0]?.from}, on the same trials. ${stars(summary.contrasts)}`,
      differenceRows(summary, summary.contrasts),
    ),
    {
      ...table(
        "tests",
        "Tests",
        `Each is paired and two-sided: Student's t, or a mid-p sign test where outcomes are yes or no, or all differences are equal. Cohen's d is the mean difference over the differences' standard deviation. "${needed}" is how many would show a difference like the one seen, four times in five.${noTests}`,
        tested > 0 ? testRows(summary, sample) : [],
      ),
      headings: [...keys, "Against", "Measure", "Pairs", "Test", "p-value", "Corrected p-value", "Cohen's d", needed],
      keys: keys.length + 2,
    },
    achievementTable(sample),
    table("deviations", "Standard deviations", "Over single trials.", isCited ? deviations : []),
  ].filter(({ rows }) => rows.length > 0);
}
