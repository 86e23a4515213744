import { deviation, mean, SIGNIFICANCE, signP, signsOf, twoSidedP } from "./statistics.js";

/** The normal quantile for a power of 80%. */
const Z_POWER = 0.841621;
/** A difference that needs more observations than this is as good as none. */
const MOST_OBSERVATIONS = 100_000;

/** The least count whose p passes the correction for so many tests, whatever the other tests give. */
function leastToPass(pAt: (count: number) => number, tests: number): number | undefined {
  const passes = (count: number): boolean => pAt(count) * tests < SIGNIFICANCE;
  let [failing, passing] = [1, 2];
  while (!passes(passing)) {
    if (passing === MOST_OBSERVATIONS) return undefined;
    [failing, passing] = [passing, Math.min(2 * passing, MOST_OBSERVATIONS)];
  }
  while (passing - failing > 1) {
    const middle = (failing + passing) >> 1;
    if (passes(middle)) passing = middle;
    else failing = middle;
  }
  return passing;
}

/** With fewer observations than this, even a difference that goes the same way in all of them may be chance. */
export function fewestObservations(tests: number): number {
  return leastToPass((count) => signP(count, 0), tests) as number;
}

/**
 * How many observations give a test a power of about 80%, if they are distributed as these differences are.
 * It tests the result that four experiments in five would exceed.
 */
export function observationsNeeded(
  differences: readonly number[],
  test: "t" | "sign",
  tests: number,
): number | undefined {
  if (test === "t") {
    const effect = Math.abs(mean(differences)) / deviation(differences);
    return leastToPass((count) => twoSidedP(Math.max(0, effect * Math.sqrt(count) - Z_POWER), count - 1), tests);
  }
  const [ups, downs] = signsOf(differences).map((count) => count / differences.length);
  const [unequal, lead] = [ups + downs, Math.abs(ups - downs)];
  const spread = Math.sqrt(unequal - lead ** 2);
  // Bad luck takes from the lead partly by making ties, and partly by turning pairs round.
  const tied = spread > 0 ? (lead * (1 - unequal)) / spread : 0;
  return leastToPass((count) => {
    const luck = Z_POWER * Math.sqrt(count);
    const [pairs, margin] = [count * unequal - luck * tied, count * lead - luck * spread];
    return margin > 0 ? signP((pairs + margin) / 2, Math.max(0, pairs - margin) / 2) : 1;
  }, tests);
}
