import { expect, test } from "vitest";
import { criticalT, estimate, pairedTest, twoSidedP } from "../../src/experiments/output/statistics.js";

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
  expect(pairedTest([1, 1, 1])).toMatchObject({ mean: 1, t: null, p: null });
  expect(estimate([3])).toEqual({ n: 1, mean: 3, low: null, high: null });
});
