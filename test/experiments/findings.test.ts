import { join } from "node:path";
import { expect, test } from "vitest";
import { runExperiment } from "../../src/index.js";
import { copyOf, folderWith, ROOT, read } from "../helpers.js";
import { rowsIn } from "./results.js";

/** Runs a study of the agents `a` and `b`, whose trials return the object `measures`. */
async function study(measures, settings, options = {}) {
  const cwd = folderWith({
    "e.yaml": `study: ./s.mjs\nagents: [a, b]\n${settings}`,
    "s.mjs": `export default { start: ({ agent }) => ({ trial: ({ trial }, random) => (${measures}) }) };`,
  });
  const out = join(cwd, "out");
  return { out, ...(await runExperiment(join(cwd, "e.yaml"), { out, jobs: 1, ...options })) };
}

const WINS = "{ won: agent === 'b', luck: random.float() }";
const PLAIN = "measures: [won]\nfigures: []\nindependentTrials: true\n";

test.each([
  ["trials", PLAIN],
  ["seeds", "measures: [won]\nfigures: []\n"],
])("the %s that are said to be needed show the difference, and one fewer does not", async (flag, settings) => {
  const run = (count) => study(WINS, `${settings}parameters: { level: [1, 2, 3] }`, { [flag]: count });
  const { findings, comparisons } = await run(3);
  expect(comparisons[0]).toMatchObject({ tooFew: true, needed: 6 });
  expect(findings.slice(1)).toEqual([
    "Compared with a: b is undecided.",
    `There are too few ${flag} (3) to decide 3 comparisons.`,
    expect.stringContaining(`(--${flag} 6)`),
  ]);
  expect((await run(1)).findings[1]).toContain(`(--${flag} 6)`);
  expect((await run(5)).findings[1]).toContain("undecided");
  expect((await run(6)).findings.slice(1)).toEqual(["Compared with a: b is higher in all 3 conditions."]);
});

test("many trials with no clear difference are not called too few, and equal agents are called the same", async () => {
  const close = await study("{ won: trial % 3 === (agent === 'a' ? 0 : 1) }", PLAIN, { trials: 40 });
  expect(close.findings.slice(1)).toEqual([
    "Compared with a: b is not shown to differ.",
    expect.stringMatching(/^If the open difference is as it seems, \d,\d{3} trials would show it/),
  ]);
  const equal = await study("{ won: trial % 2 === 0 }", PLAIN, { trials: 3 });
  expect(equal.findings.slice(1)).toEqual(["Compared with a: b is the same for every trial."]);
});

const DARTS =
  "{ darts: 3, hits: agent === 'a' ? random.int(3) : 3 - random.int(3), gain: 20 - 9 * random.int(4), fee: 7 }";

test("means, differences and running totals stay within a measure's range", async () => {
  const { out, means, comparisons, warnings } = await study(
    DARTS,
    `trials: 2\nseeds: 3\nmeasures: [hits, gain, fee]\nranges: { hits: { min: 0, max: darts }, gain: { max: 20 } }
figures: [{ name: total, kind: running-total, x: episode, y: hits }]`,
  );
  expect(warnings).toEqual([]);
  for (const { measures } of means) {
    expect(measures.hits.high).toBeLessThanOrEqual(3);
    expect(measures.hits.low).toBeGreaterThan(0);
    expect(measures.gain.high).toBeLessThanOrEqual(20);
    expect(measures.fee).toMatchObject({ mean: 7, low: null, high: null });
  }
  expect(comparisons[0].high).toBe(3);
  const shares = rowsIn(out, "figures/total.csv").map(({ x, high }) => high / (3 * x));
  expect(Math.max(...shares)).toSatisfy((share) => share > 0.9 && share <= 1);
});

test("a range that names no column is refused at its place, and one that a trial breaks is not used", async () => {
  const run = (range) => study(DARTS, `seeds: 3\nmeasures: [hits]\nfigures: []\nranges: { hits: ${range} }`);
  await expect(run("{ max: dart }")).rejects.toThrow(/e.yaml:6:\d+: .*no column "dart".*"darts"/);
  await expect(run("{ min: 3, max: 0 }")).rejects.toThrow(/e.yaml:6:\d+: .*"max" must be above "min"/);
  const { warnings, means } = await run("{ min: 0, max: 2 }");
  expect(warnings).toEqual([expect.stringMatching(/^trial \d+ has hits = 3, so the range given for it was not used$/)]);
  expect(means[1].measures.hits.high).toBeGreaterThan(2.5);
});

test("figures that share a name or a title are all kept, and told apart", async () => {
  const figures = ["y: hits", "y: gain", "y: gain, only: { agent: b }", "y: hits"];
  const { out } = await study(
    DARTS,
    `trials: 2\nmeasures: [hits]\nfigures: [${figures.map((each) => `{ name: f, title: Darts, x: episode, ${each} }`)}]`,
  );
  const titles = ["f", "f-2", "f-3", "f-4"].map((name) => JSON.parse(read(out, `vega-lite/${name}.json`)).title.text);
  expect(titles).toEqual(["Darts, hits", "Darts, gain", "Darts, gain, Agent = b", "Darts, hits, figure 2"]);
});

test("a folder of release 0.2.0 gets possible intervals, and points that lead to trials", async () => {
  const out = copyOf(join(ROOT, "test/samples/experiment-2-repair"));
  const { means } = await runExperiment(out, { out, jobs: 1 });
  expect(means[0].measures.solved.high).toBeCloseTo(4.95, 2);
  const points = rowsIn(out, "figures/model-accuracy.csv");
  expect(new Set(points.map(({ series, about }) => `${series} ${about.match(/id (\d+) \(/)[1]}`))).toEqual(
    new Set(["no-learning 1", "metacognitive 4"]),
  );
});
