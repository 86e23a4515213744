import { expect, test } from "vitest";
import { departureOf, timedFlawsOf } from "../../src/experiments/studies/timed-flaws.js";
import { parseDomain, parseDraft, printDomain, Random, repair, Simulator } from "../../src/index.js";
import { codeFor } from "../../src/learning/durations/duration-bits.js";
import { edit } from "../fixtures.js";
import { task } from "../helpers.js";
import { KILN, pots } from "./tasks.js";

const { domain: truth, problem } = task(KILN, pots("(market) (at 25 (not (market)))"));

async function repaired(model, timing) {
  const world = new Simulator(truth, { timing });
  const report = await repair({ draft: parseDraft(printDomain(model)), world, problems: [{ problem }], actions: 150 });
  return { report, departure: departureOf(truth, parseDomain(report.model).domain, [problem]) };
}

const flaws = new Random(1).shuffle(timedFlawsOf(truth));

test.for(["duration", "condition", "effect"])("a flaw in a %s is repaired by acting", async (wanted) => {
  const shows = ({ kind, model }) => kind === wanted && departureOf(truth, model, [problem]);
  for (const { text, model } of flaws.filter(shows).slice(0, 1))
    expect.soft((await repaired(model)).departure, text).toBeUndefined();
});

test("the report has one entry for each action, with its duration and the time of each literal", async () => {
  const { report } = await repaired(flaws.find(({ text }) => text === "fire: takes 1").model);
  expect(report.operators.map(({ name }) => name)).toEqual(["burn", "fire", "sell"]);
  expect(report.operators[1].literals).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ part: "duration", text: "(= ?duration 1)", change: "removed" }),
      expect.objectContaining({ part: "duration", change: "added", status: "confirmed" }),
      expect.objectContaining({ text: "(over all (hot))", status: "confirmed" }),
    ]),
  );
});

test("with durations that vary by 20%, a sound model is kept", async () => {
  const { report } = await repaired(truth, { variation: 0.2 });
  expect(report.model).toBe(printDomain(truth));
  expect(Object.keys(report.knowledge.findings.spreads)).toEqual(expect.arrayContaining(["burn", "fire"]));
});

test("steps that take no time are no evidence against variation", () => {
  const timings = [0, 1.1, 0.9, 0, 1.15, 0.85].map((elapsed) => ({ elapsed, isCut: false }));
  const ranges = timings.map(({ elapsed }) => ({ least: Math.round(elapsed), most: Math.round(elapsed) }));
  const { causes } = codeFor(timings, ranges, 0.12, 1e-7, { variation: 6, stuck: 7, unexplained: 8 });
  expect(new Set(causes)).toEqual(new Set(["variation"]));
});

test("a comparison that no search would find is moved to its right time", async () => {
  const needs = "(>= (* 2 (wood)) (* (size ?p) (- (size ?p) (/ (wood) 3))))";
  const [world, draft] = ["at start", "at end"].map((moment) =>
    edit(KILN, "(over all (hot))", `(over all (hot)) (${moment} ${needs})`),
  );
  const { domain, problem } = task(world, pots("(market)", "(sold cup)"));
  const options = { draft: parseDraft(draft), world: new Simulator(domain), problems: [{ problem }], actions: 100 };
  expect((await repair(options)).model).toContain(`(at start ${needs})`);
});
