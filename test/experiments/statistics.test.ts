import fc from "fast-check";
import { expect, test } from "vitest";
import {
  boundedEstimate,
  criticalT,
  estimate,
  holm,
  pairedTest,
  signP,
  twoSidedP,
} from "../../src/experiments/output/statistics.js";

// The expected values are SciPy 1.17's.
test.each([
  [1, 12.706204736174694],
  [2, 4.302652729749462],
  [9, 2.262157162798205],
  [99, 1.9842169515864174],
  [1999, 1.9611514201705613],
])("the critical t for %i degrees of freedom", (freedom, value) => {
  expect(criticalT(freedom)).toBeCloseTo(value, 7);
});

test.each([
  [0.5, 1, 0.7048327646991335],
  [2, 5, 0.10193947882985835],
  [3.3, 30, 0.002499307439798054],
  [12, 1999, 4.370936815437231e-32],
])("the p of t = %f with %i degrees of freedom", (t, freedom, p) => {
  expect(twoSidedP(t, freedom) / p).toBeCloseTo(1, 7);
});

test("a paired test", () => {
  const { t, p, low, high, effectSize } = pairedTest([0.2, 0.7, 0.8, -0.1, 0.9, 0.2]);
  for (const [ours, theirs] of [
    [t, 2.7301992],
    [p, 0.0412705],
    [low, 0.0263086],
    [high, 0.8736914],
    [effectSize, 2.7301992 / Math.sqrt(6)],
  ])
    expect(ours).toBeCloseTo(theirs, 6);
});

test("what cannot be computed is null", () => {
  expect(pairedTest([1, 1, 1])).toMatchObject({ mean: 1, t: null, test: "sign", low: null });
  expect(pairedTest([0, 0, 0])).toMatchObject({ test: null, p: null });
  expect(estimate([3])).toEqual({ n: 1, mean: 3, low: null, high: null });
});

test.each([
  [9, 1, 0.01171875],
  [20, 0, 9.5367431640625e-7],
  [4, 4, 1],
  [130, 100, 0.04816305344074454],
])("the mid-p of %i ups against %i downs", (ups, downs, p) => {
  expect(signP(ups, downs) / p).toBeCloseTo(1, 3);
});

test("Holm's correction keeps the order, and passes over what has no test", () => {
  const adjusted = holm([0.01, null, 0.04, 0.03, 0.005]);
  expect(adjusted.map((p) => p && Number(p.toFixed(6)))).toEqual([0.03, null, 0.06, 0.06, 0.02]);
});

test("a share's interval holds its mean, and stays within the whole", () => {
  const shares = fc.array(fc.oneof(fc.constantFrom(0, 100), fc.integer({ min: 0, max: 100 })), { minLength: 2 });
  fc.assert(
    fc.property(shares, (values) => {
      const { low, mean, high } = boundedEstimate(values, [0, 100]);
      return 0 <= low && low <= mean && mean <= high && high <= 100;
    }),
    { seed: 1 },
  );
  expect(boundedEstimate(Array(100).fill(1), [0, 1]).low).toBeCloseTo(0.963007, 5);
  const middling = [48, 52, 50, 49, 53];
  expect(boundedEstimate(middling, [0, 100]).low).toBeCloseTo(estimate(middling).low, 1);
});

test("in any range, an interval holds its mean, stays possible, and is never a mere point", () => {
  const cases = fc
    .tuple(fc.integer({ min: -500, max: 500 }), fc.integer({ min: 1, max: 300 }))
    .chain(([min, width]) => {
      const value = fc.integer({ min: 10 * min, max: 10 * (min + width) }).map((tenths) => tenths / 10);
      const values = fc.oneof(
        fc.array(value, { minLength: 2, maxLength: 6 }),
        value.map((same) => [same, same, same]),
      );
      return fc.tuple(values, fc.constantFrom([min, min + width], [min, Infinity], [-Infinity, min + width]));
    });
  fc.assert(
    fc.property(cases, ([values, [min, max]]) => {
      const { low, mean, high } = boundedEstimate(values, [min, max]);
      if (low === null) return new Set(values).size === 1 && max - min === Infinity;
      return min <= low && low <= mean && mean <= high && high <= max && low < high;
    }),
    { seed: 1, numRuns: 1000 },
  );
});
