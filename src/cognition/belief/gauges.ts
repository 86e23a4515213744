import { type Noise, noiseOf } from "../../learning/evidence/shifts.js";
import type { Observed } from "../../learning/evidence/transition.js";
import { fluentText, type Reading, Valuation } from "../../logic/valuation.js";
import { COMPARATORS, rounded } from "../../pddl/expressions.js";
import { groupBy, sum, uniqueBy } from "../../support/collections.js";
import { roundestIn } from "../../support/digits.js";
import type { ReadingNoise } from "../../trace/mental-state.js";

/** How many looks it takes to tell noise from a change, and how many a surprise gets once the noise is known. */
const LOOKS = { first: 6, known: 4 };
/** In one episode, a function is trusted once so many second looks have shown no noise in it. */
const STEADY_LOOKS = 3;
/** So many of the latest readings are averaged, to find an error that is smaller than the noise. */
const WINDOW = 8;
/** In standard errors: how far a value must be off to be a surprise, the same after a refusal, and how far it may be rounded. */
const ERRORS = { surprise: 4, refused: 2, rounding: 2 };

function meanOf(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** Noise goes up and down. A value that only rises or only falls is being changed. */
function isErratic(values: readonly number[]): boolean {
  const steps = values.slice(1).map((each, i) => each - values[i]);
  return steps.some(COMPARATORS[">"]) && steps.some(COMPARATORS["<"]);
}

function isSettled(values: readonly number[]): boolean {
  const [a, b, c] = values;
  if (values.length < 2) return false;
  return (
    values.every((each) => COMPARATORS["="](each - a)) || (values.length === 3 && COMPARATORS["="](c - b - (b - a)))
  );
}

/** What a fluent has read in the looks since the last step. */
interface Series extends Omit<Reading, "value"> {
  readonly values: readonly number[];
}

/** What the values have read during one episode, and what to believe of those that are noisy. */
export class Gauges {
  /** The values in each reply since the last step. */
  looks: Valuation[] = [];
  /** For the evidence: what the noisy fluents read before that step and after it. */
  readings: Observed["readings"];
  #declared = Valuation.NONE;
  #opening = Valuation.NONE;
  readonly #steady = new Map<string, number>();
  /** For each noisy fluent: its last reading, and by how much the latest ones were above the belief. */
  readonly #tracks = new Map<string, { last: number; errors: number[] }>();

  /** The first belief. A noisy reading that is near the problem's value stands for it. */
  open(read: Valuation, declared: Valuation, noise: Noise): Valuation {
    [this.#opening, this.#declared] = [read, declared];
    return this.#asDeclared(read, noise);
  }

  /** Whether one more look might show a surprising value to be noise. */
  wantsAnotherLook(expected: Valuation, noise: Noise, isRefused: boolean): boolean {
    const count = this.looks.length;
    const unsettled = this.#series(count === 1 ? this.looks[0].minus(expected) : this.looks[0].readings()).filter(
      (each) => {
        const deviation = noiseOf(noise, each.name);
        if (deviation > 0)
          return (
            count < LOOKS.known &&
            (isRefused || this.#correction(each, expected.at(each.name, each.key), deviation) !== undefined)
          );
        if (count === 1)
          return (
            (this.#steady.get(each.name) ?? 0) < STEADY_LOOKS &&
            !COMPARATORS["="](each.values[0] - expected.at(each.name, each.key))
          );
        return count < LOOKS.first && !isSettled(each.values);
      },
    );
    return unsettled.length > 0;
  }

  /** The functions that the looks have newly shown to be noisy. */
  unsteady(noise: Noise): Record<string, ReadingNoise> {
    if (this.looks.length < 2) return {};
    const functions = groupBy(this.#series(this.looks[0].readings()), ({ name }) => name);
    const found = [...functions].flatMap(([name, own]) => {
      if (noiseOf(noise, name) > 0) return [];
      if (!own.some(({ values }) => isErratic(values))) {
        // Looking again at a value that drifts only lets it drift further.
        const drifts = own.some(({ values }) => values.some((each) => each !== values[0]));
        this.#steady.set(name, drifts ? STEADY_LOOKS : (this.#steady.get(name) ?? 0) + 1);
        return [];
      }
      const readings = sum(own.map(({ values }) => values.length - 1));
      const squares = sum(own.flatMap(({ values }) => values.map((each) => (each - meanOf(values)) ** 2)));
      return [[name, { deviation: Math.sqrt(squares / readings), readings }] as const];
    });
    return Object.fromEntries(found);
  }

  /** Some values, with the problem's in place of first readings that are near them and have not changed since. */
  #asDeclared(values: Valuation, noise: Noise): Valuation {
    const near = values.readings(Object.keys(noise)).flatMap(({ name, key, value }) => {
      const declared = this.#declared.at(name, key);
      const isNear =
        value === this.#opening.at(name, key) && Math.abs(value - declared) <= ERRORS.surprise * noiseOf(noise, name);
      return isNear ? { name, key, value: declared } : [];
    });
    return values.with(near);
  }

  /**
   * The values to believe after the looks. One that is noisy stays as expected until its readings are too far off.
   * @param foresee What the last step would have made of some values.
   * @param calibrate Takes a new measure of a function's noise.
   */
  believe(
    before: Valuation,
    foresee: (from: Valuation) => Valuation,
    {
      noise,
      isRefused,
      calibrate,
    }: { noise: Noise; isRefused: boolean; calibrate(name: string, deviation: number): void },
  ): { values: Reading[]; expected: Valuation } {
    const expected = foresee(this.#asDeclared(before, noise));
    const reported = uniqueBy(
      this.looks.flatMap((each) => each.readings()),
      fluentText,
    );
    const readings: Record<string, readonly [number, number]> = {};
    const values = this.#series(reported).map((series): Reading => {
      const { name, key } = series;
      const [deviation, foreseen, text] = [noiseOf(noise, name), expected.at(name, key), fluentText(series)];
      if (deviation === 0 || Number.isNaN(foreseen)) {
        const [first, value] = [series.values[0], series.values[series.values.length - 1]];
        // What changed between the looks is not the step's doing.
        if (first !== value && !Number.isNaN(foreseen)) readings[text] = [before.at(name, key), first];
        return { name, key, value };
      }
      const mean = meanOf(series.values);
      const correction = this.#correction(series, foreseen, deviation, isRefused);
      const { last, errors } = this.#tracks.get(text) ?? { last: this.#lastOf(series, before), errors: [] };
      const own = series.values.map((each) => each - foreseen);
      // The difference of two errors leaves out what is wrong with the belief.
      if (correction === undefined && errors.length > 0)
        calibrate(name, Math.abs(own[0] - errors[errors.length - 1]) / Math.SQRT2);
      this.#tracks.set(text, {
        last: mean,
        errors: correction === undefined ? [...errors, ...own].slice(-WINDOW) : [],
      });
      readings[text] = [rounded(last), rounded(mean)];
      return { name, key, value: correction ?? foreseen };
    });
    this.readings = Object.keys(readings).length > 0 ? readings : undefined;
    return { values, expected };
  }

  #lastOf({ name, key }: Series, before: Valuation): number {
    const isAsDeclared = before.at(name, key) === this.#declared.at(name, key);
    return isAsDeclared && !Number.isNaN(this.#opening.at(name, key))
      ? this.#opening.at(name, key)
      : before.at(name, key);
  }

  #series(fluents: readonly Reading[]): Series[] {
    return fluents.map(({ name, key }) => ({
      name,
      key,
      values: this.looks.map((each) => each.at(name, key)).filter(Number.isFinite),
    }));
  }

  /** The roundest value that fits the readings, if the foreseen one does not. */
  #correction(series: Series, foreseen: number, deviation: number, isRefused: boolean = false): number | undefined {
    const own = series.values.map((each) => each - foreseen);
    const errorOf = ({ length }: readonly number[]): number => deviation / Math.sqrt(length);
    const telling = [own, [...(this.#tracks.get(fluentText(series))?.errors ?? []), ...own]].find(
      (errors) => Math.abs(meanOf(errors)) > ERRORS[isRefused ? "refused" : "surprise"] * errorOf(errors),
    );
    if (!telling) return undefined;
    const [estimate, margin] = [foreseen + meanOf(telling), ERRORS.rounding * errorOf(telling)];
    return roundestIn(estimate - margin, estimate + margin, estimate);
  }
}
