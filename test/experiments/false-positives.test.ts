import { expect, test } from "vitest";
import { compare, isShown } from "../../src/experiments/output/comparisons.js";
import { Sample } from "../../src/experiments/output/sample.js";
import { observationsNeeded } from "../../src/experiments/output/sample-size.js";
import { pairedTest } from "../../src/experiments/output/statistics.js";
import { Random } from "../../src/index.js";

const REPLICATES = 4000;

/** An experiment whose trials come from `draw`. Each run has a `knack` that all its trials share. */
function simulated(random, draw, { seeds = 1, trials = 1, levels = 1, ...rest }) {
  const count = (length) => Array.from({ length }, (_, i) => i + 1);
  const experiment = {
    agents: ["a", "b"],
    parameters: { level: count(levels) },
    seeds: count(seeds),
    trials,
    measures: ["y"],
    labels: {},
    ...rest,
  };
  const rows = [];
  for (const level of count(levels))
    for (const agent of experiment.agents)
      for (const seed of experiment.seeds) {
        const knack = random.float();
        for (const trial of count(trials))
          rows.push({ agent, level, seed, trial, episode: trial, status: "ok", y: draw(random, knack) });
      }
  return new Sample(experiment, rows);
}

const learner = (random, knack) => 10 * knack + random.float();
const coin = (random) => random.float() < 0.4;
const skewed = (random, knack) => Number(random.float() < 0.5 + knack / 2);

function rateOf(name, draw, design, happens) {
  const random = new Random(1, name);
  let count = 0;
  const replicates = REPLICATES / Math.ceil((design.levels ?? 1) / 3);
  for (let i = 0; i < replicates; i++) count += Number(happens(simulated(random, draw, design)));
  return count / replicates;
}

const firstBy =
  (kind, among = "comparisons") =>
  (sample) => {
    const [{ test, p }] = compare(sample)[among];
    expect([kind, null]).toContain(test);
    return p !== null && p < 0.05;
  };
const misses = (truth) => (sample) => {
  const { low, high } = sample.estimate(
    sample.rows.filter(({ agent }) => agent === "a"),
    "y",
  );
  return truth < low || truth > high;
};
const ALONE = { independentTrials: true, trials: 40 };

// The bounds allow for the chance in 1,000 to 4,000 replicates, for counts that come in whole numbers, and for means of a few that are not normal.
test.each([
  ["the t test over the seeds of a learner", learner, { seeds: 6, trials: 4 }, firstBy("t")],
  ["the t test over independent trials", (random) => 5 * random.float(), ALONE, firstBy("t")],
  ["the sign test", coin, ALONE, firstBy("sign")],
  ["a contrast", learner, { seeds: 6, levels: 2, contrast: "level" }, firstBy("t", "contrasts")],
  [
    "any of ten corrected tests",
    learner,
    { seeds: 6, levels: 10 },
    (sample) => compare(sample).comparisons.some(isShown),
  ],
  ["the interval of a mean", learner, { seeds: 8, trials: 2 }, misses(5.5)],
  ["the interval of yes-or-no trials", coin, ALONE, misses(0.4)],
  ["the interval of a learner's share", skewed, { seeds: 10, trials: 8 }, misses(0.75)],
])("with no true effect, %s is wrong about one time in twenty", (name, draw, design, happens) => {
  const rate = rateOf(name, draw, design, happens);
  expect(rate).toBeGreaterThan(0.03);
  expect(rate).toBeLessThan(0.07);
});

test("trials that are said to be independent have an interval even if all succeed", () => {
  const sample = simulated(new Random(1), () => true, { independentTrials: true, trials: 100 });
  expect(sample.estimate(sample.rows, "y").low).toBeCloseTo(0.963, 3);
});

test("the trials of one learner give no test, however many there are", () => {
  const [only] = compare(simulated(new Random(1), learner, { trials: 200 })).comparisons;
  expect(only).toMatchObject({ n: 1, p: null, low: null, untested: "there is only one observation" });
});

test.each([
  ["even", [0, 1, 2, 3, 4, 5]],
  ["mostly full", [5, 5, 5, 5, 5, 4, 1, 0]],
  ["low", [0, 0, 0, 1, 1, 2]],
  ["rarely short", [5, 5, 5, 5, 5, 5, 5, 5, 5, 0]],
])("the interval of a count out of five that is %s holds the truth over nine times in ten", (name, counts) => {
  const truth = counts.reduce((a, b) => a + b) / counts.length;
  for (const trials of [2, 3, 5, 10, 20]) {
    const design = { independentTrials: true, trials, agents: ["a"], ranges: { y: { min: 0, max: 5 } } };
    expect(rateOf(name, (random) => random.pick(counts), design, misses(truth))).toBeLessThan(0.1);
  }
});

const normal = (random) => Math.sqrt(-2 * Math.log(1 - random.float())) * Math.cos(2 * Math.PI * random.float());

test.each([
  ["a large effect", "t", [-0.2, 0.8, 1.8], (random) => 0.8 + normal(random)],
  ["a small effect", "t", [-0.7, 0.3, 1.3], (random) => 0.3 + normal(random)],
  ["wins and ties", "sign", [1, 1, 0], null],
  ["wins and losses", "sign", [1, 1, 1, -1, 0], null],
])("the observations said to be needed show %s about four times in five", (name, kind, seen, draw) => {
  for (const tests of [1, 24]) {
    const [count, random] = [observationsNeeded(seen, kind, tests), new Random(tests, name)];
    const isFound = () => {
      const differences = Array.from({ length: count }, () => draw?.(random) ?? random.pick(seen));
      return (pairedTest(differences, kind === "t" ? undefined : [-1, 1]).p ?? 1) * tests < 0.05;
    };
    const power = Array.from({ length: 1000 }, isFound).filter(Boolean).length / 1000;
    expect(power).toBeGreaterThan(0.72);
    expect(power).toBeLessThan(0.92);
  }
});
