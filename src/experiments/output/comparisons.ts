import type { TrialParameters } from "../../agent/domain.js";
import type { Row } from "../runs.js";
import { groupRows, isMeasured, type Sample } from "./sample.js";
import { fewestObservations, observationsNeeded } from "./sample-size.js";
import { holm, type PairedTest, pairedTest, SIGNIFICANCE } from "./statistics.js";

/** Why a difference has no test. */
export const NO_TEST = {
  single: "there is only one observation",
  repeats: "every observation has the same rows, so they are taken for repeats of one run",
  equal: "the two are the same in every observation",
} as const;

export interface Difference extends PairedTest {
  readonly agent: string;
  readonly parameters: TrialParameters;
  readonly measure: string;
  /** After Holm's correction for all the tests of the experiment. */
  readonly adjustedP: number | null;
  /** Present if there is no test. */
  readonly untested?: string;
  /** Present if it is not shown, and its observations are so few that even their all agreeing might be chance. */
  readonly tooFew?: true;
  /** If it is not shown: how many trials or seeds would show a difference like the one seen, four times in five. */
  readonly needed?: number;
}

/** An agent less the `baseline`, on the same trials. */
export interface AgentComparison extends Difference {
  readonly baseline: string;
}

/** An agent at these parameters, less itself where the one called `of` has its first value, `from`. */
export interface Contrast extends Difference {
  readonly of: string;
  readonly from: TrialParameters[string];
}

export function isShown({ adjustedP }: Pick<Difference, "adjustedP">): boolean {
  return adjustedP !== null && adjustedP < SIGNIFICANCE;
}

/** A test before the correction, with the differences that it tested. */
interface Uncorrected extends Omit<Difference, "agent" | "parameters" | "adjustedP"> {
  readonly values: readonly number[];
}

function differencesOf(rows: readonly Row[], base: readonly Row[], sample: Sample): Uncorrected[] {
  const twins = new Map(base.map((row) => [`${row.seed} ${row.episode}`, row]));
  const areRepeats = sample.areRepeats(rows) && sample.areRepeats(base);
  return sample.experiment.measures.flatMap((measure) => {
    const pairs = rows.flatMap((row) => {
      const twin = twins.get(`${row.seed} ${row.episode}`);
      return twin && isMeasured(row, measure) && isMeasured(twin, measure) ? [[row, twin]] : [];
    });
    if (pairs.length === 0) return [];
    const values = sample.observations(
      pairs.map(([row, twin]) => ({
        seed: row.seed,
        trial: row.trial,
        difference: Number(row[measure]) - Number(twin[measure]),
      })),
      "difference",
    );
    const [[min, max], [baseMin, baseMax]] = [0, 1].map((side) =>
      sample.rangeOf(
        pairs.map((pair) => pair[side]),
        sample.limitsOf(measure),
      ),
    );
    const test = pairedTest(areRepeats ? values.slice(0, 1) : values, [min - baseMax, max - baseMin]);
    const reason = NO_TEST[areRepeats ? "repeats" : values.length === 1 ? "single" : "equal"];
    return { measure, ...test, n: values.length, ...(test.p === null && { untested: reason }), values };
  });
}

/** What a difference that is not shown would take. More observations may give every difference of the `family` a test. */
function shortfallOf(
  { values, test, n }: Uncorrected,
  family: number,
  { size }: Sample,
): Pick<Difference, "tooFew" | "needed"> {
  if (!test) return {};
  const count = observationsNeeded(values, test, family);
  return {
    ...(n < fewestObservations(family) && { tooFew: true }),
    // Trials that were lost or did not apply will be so at the same rate.
    ...(count && { needed: Math.ceil((Math.max(count, n + 1) * size) / n) }),
  };
}

/** Every test of an experiment. They are one family, since a reader may take any of them for a finding. */
export function compare(sample: Sample): { comparisons: AgentComparison[]; contrasts: Contrast[] } {
  const { agents, parameters: grid, contrast: of } = sample.experiment;
  const [baseline, names] = [agents[0], Object.keys(grid)];
  const comparisons = groupRows(sample.rows, names).flatMap(({ key: parameters, rows }) => {
    const rowsOf = (agent: string): Row[] => rows.filter((row) => row.agent === agent);
    return agents.slice(1).flatMap((agent) =>
      differencesOf(rowsOf(agent), rowsOf(baseline), sample).map((each) => ({
        agent,
        baseline,
        parameters,
        ...each,
      })),
    );
  });
  const contrasts = (of ? groupRows(sample.rows, ["agent", ...names.filter((name) => name !== of)]) : []).flatMap(
    ({ key: { agent, ...rest }, rows }) => {
      const name = of as string;
      const [from, ...others] = grid[name];
      const rowsAt = (value: unknown): Row[] => rows.filter((row) => row[name] === value);
      return others.flatMap((value) =>
        differencesOf(rowsAt(value), rowsAt(from), sample).map((each) => ({
          agent: String(agent),
          of: name,
          from,
          parameters: { ...rest, [name]: value },
          ...each,
        })),
      );
    },
  );
  const family = [...comparisons, ...contrasts];
  const adjusted = holm(family.map(({ p }) => p));
  const corrected = <T extends Uncorrected>(each: T, i: number): Omit<T, "values"> & Pick<Difference, "adjustedP"> => {
    const { values: _, ...test } = each;
    const adjustedP = adjusted[i];
    return { ...test, adjustedP, ...(!isShown({ adjustedP }) && shortfallOf(each, family.length, sample)) };
  };
  return {
    comparisons: comparisons.map(corrected),
    contrasts: contrasts.map((each, i) => corrected(each, comparisons.length + i)),
  };
}
