import type { TrialParameters } from "../../agent/domain.js";
import { groupBy, obtain } from "../../support/collections.js";
import type { Experiment } from "../config.js";
import type { Row } from "../runs.js";
import { firstOutside, guessLimits, type Limits } from "./ranges.js";
import { boundedEstimate, type Estimate, estimate, mean, type Range } from "./statistics.js";

/** The columns that say which trial a row is. */
const PLACE = ["id", "seed", "trial", "episode"];

export function isMeasured(row: Row, column: string): boolean {
  return typeof row[column] === "boolean" || Number.isFinite(row[column]);
}

export function groupRows(rows: readonly Row[], columns: readonly string[]): { key: TrialParameters; rows: Row[] }[] {
  return [...groupBy(rows, (row) => JSON.stringify(columns.map((column) => row[column]))).values()].map((own) => ({
    key: Object.fromEntries(columns.map((column) => [column, own[0][column]])),
    rows: own,
  }));
}

/** An experiment's trials, and how they make observations. */
export class Sample {
  /** Those that did not end in an error. */
  readonly rows: readonly Row[];
  /** What is replicated. An agent may carry anything from one trial to the next, unless the experiment says otherwise. */
  readonly unit: "seed" | "trial";
  readonly #limits = new Map<string, Limits>();

  constructor(
    readonly experiment: Experiment,
    all: readonly Row[],
    private readonly builtIn: Readonly<Record<string, Limits>> = {},
  ) {
    const { seeds, study, independentTrials = study === "repair" } = experiment;
    this.rows = all.filter(({ status }) => status === "ok");
    this.unit = seeds.length === 1 && independentTrials ? "trial" : "seed";
  }

  /** How many observations a mean has, if no trial is missing. */
  get size(): number {
    return this.unit === "seed" ? this.experiment.seeds.length : this.experiment.trials;
  }

  /** Those that the experiment or its study gives, unless a trial is outside them, and otherwise a guess. */
  limitsOf(column: string): Limits {
    return obtain(this.#limits, column, () => {
      const rows = this.rows.filter((row) => isMeasured(row, column));
      const given = [this.experiment.ranges?.[column], this.builtIn[column]];
      return (
        given.find((limits) => limits && !firstOutside(rows, column, limits)) ??
        guessLimits(rows, column, this.experiment)
      );
    });
  }

  /** What the mean of some trials can be. A limit that varies among them is itself a mean, known only to its interval. */
  rangeOf(rows: readonly Row[], { min = -Infinity, max = Infinity }: Limits): Range {
    const endOf = (limit: number | string, end: "low" | "high", open: number): number => {
      if (typeof limit === "number") return limit;
      const own = estimate(this.observations(rows, limit));
      return own.n === 0 ? open : (own[end] ?? own.mean);
    };
    return [endOf(min, "low", -Infinity), endOf(max, "high", Infinity)];
  }

  /** The mean of a column in each unit. */
  observations(rows: readonly Row[], column: string): number[] {
    const measured = rows.filter((row) => isMeasured(row, column));
    return [...groupBy(measured, (row) => row[this.unit]).values()].map((own) =>
      mean(own.map((row) => Number(row[column]))),
    );
  }

  /** Whether there are several units, and all have the same in every column. They are then one observation, repeated. */
  areRepeats(rows: readonly Row[]): boolean {
    if (this.unit === "trial" && this.experiment.independentTrials) return false;
    const [first, ...others] = groupBy(rows, (row) => row[this.unit]).values();
    const isSame = (row: Row, i: number): boolean =>
      Object.keys({ ...row, ...first[i] }).every(
        (name) => PLACE.includes(name) || Object.is(row[name], first[i][name]),
      );
    return others.length > 0 && others.every((own) => own.length === first.length && own.every(isSame));
  }

  estimate(rows: readonly Row[], column: string, limits: Limits = this.limitsOf(column)): Estimate {
    const values = this.observations(rows, column);
    if (this.areRepeats(rows)) return { ...estimate(values), low: null, high: null };
    const measured = rows.filter((row) => isMeasured(row, column));
    return boundedEstimate(values, this.rangeOf(measured, limits));
  }
}
