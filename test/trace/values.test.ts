import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent, domainFromTexts, fork, readTrace, snapshotAt, TraceWriter } from "../../src/index.js";
import { describeDiscrepancy } from "../../src/trace/mental-sentences.js";
import { folderWith, midca, ROOT, runAgent } from "../helpers.js";
import { watering } from "../watering.js";

const SAMPLE = join(ROOT, "test/samples/trace-1-values.jsonl");

async function begun(files, options = {}) {
  const domain = domainFromTexts(files);
  const agent = new Agent(domain, { kind: "no-learning", ...options });
  await agent.begin(domain.problems()[0].problem);
  return { domain, agent };
}

test("a fluent's history is told in values, and never as facts that come and go", () => {
  const { stdout } = midca(["trace", "show", SAMPLE, "--atom", "TANK"]);
  expect(stdout).toContain("(tank) went from 6 to 4");
  expect(stdout).toMatch(/discrepancy: after \(spray bed\S+\), \(tank\) was 4, where 5 was expected/);
  expect(midca(["trace", "why", SAMPLE, "repair"]).stdout).toMatch(
    /because of the discrepancy: .*where 5 was expected/,
  );
  const told = midca(["trace", "export", SAMPLE]).stdout;
  expect(told).toContain("(charge) is set to 20.5");
  expect(told).not.toContain("(= (");
});

test("atoms come before values in a discrepancy, and a long one is cut short", () => {
  const values = (number) => [..."abcde"].map((name) => `(= (f ${name}) ${number})`);
  const change = { kind: "change", added: ["(= (g) 1)", "(wet)", ...values(-0.5)], deleted: values(2) };
  expect(describeDiscrepancy(change, null)).toBe(
    "after waiting, (wet) is unexpectedly true, and (g) was 1, where no value was expected, and (f a) was -0.5, where 2 was expected, " +
      "and (f b) was -0.5, where 2 was expected, and (f c), (f d), (f e) are unexpectedly different",
  );
});

test("Perfetto gets a counter for each fluent that changes, from its first value on", () => {
  const { traceEvents } = JSON.parse(midca(["trace", "export", SAMPLE, "--format", "chrome"]).stdout);
  const counts = traceEvents.filter(({ ph }) => ph === "C");
  expect(new Set(counts.map(({ name }) => name))).toEqual(new Set(["(tank)", "(charge)"]));
  expect(counts.filter(({ name }) => name === "(tank)").slice(0, 2)).toMatchObject([
    { ts: 1000, args: { value: 6 } },
    { args: { value: 4 } },
  ]);
});

test("a value that is set is seen after a wait, and is replayed and forked", async () => {
  const file = join(folderWith(), "t.jsonl");
  const writer = new TraceWriter(file);
  const { domain, agent } = await begun(watering("(soaked a) (soaked b)"), { listeners: [writer.write] });
  agent.assign("(CAN  ann)", 5.25);
  while (!(await agent.step()));
  writer.close();
  const events = [...readTrace(file)].map(({ event }) => event);
  const { mental, working } = snapshotAt(file, events.at(-1).id);
  expect([mental.world.values(), working.observed.values()]).toEqual(Array(2).fill(agent.state.world.values()));

  const again = [];
  await fork(domain, events, { at: 1, listeners: [(event) => again.push(JSON.parse(JSON.stringify(event)))] });
  expect(again).toEqual(events);
  const soak = events.find(({ step }) => step?.startsWith("(soak"));
  const { original, forked } = await fork(domain, events, { at: soak.id - 1, facts: { "(= (can ann) 0)": true } });
  expect([original[0].achieved, forked[0].achieved]).toEqual([2, 0]);
});

test("what cannot be set is refused before anything is recorded", async () => {
  const kinds = [];
  const { agent } = await begun(watering(""), { listeners: [({ type }) => kinds.push(type)] });
  expect(() => agent.assign("(can cy)", 1)).toThrow('unknown object "cy"');
  expect(() => agent.assign("(can ann)", Number.NaN)).toThrow("expected a number");
  expect(() => agent.assign("(total-cost)", 1)).toThrow("only counts the cost");
  expect(() => agent.intervene("(> (can ann) 1)", true)).toThrow("(= FLUENT NUMBER)");
  expect(() => agent.intervene("(= (can ann) 4)", false)).toThrow("cannot be unset");
  expect(kinds).not.toContain("instruction");
});

test("the console shows and sets values, and takes a numeric goal", () => {
  const input = "state can\nset (= (can ann) 0.5)\ngoal (>= (moisture b) 1)\nrun\n";
  const { stdout, stderr } = midca(["run", folderWith(watering("")), "--step", "--agent", "no-learning"], { input });
  expect(stderr).toBe("");
  expect(stdout).toContain("(= (can ann) 4)\n(= (can bo) 3)\n");
  expect(stdout).toMatch(/after waiting, \(can ann\) was 0.5, where 4 was expected.*\(sprinkle ann b\) was executed/s);
});

test("a second look at a value is not where two runs part", async () => {
  const { domain, events } = await runAgent("garden-robot", ["tuesday"], { settings: { maxCycles: 12 } });
  const look = events.find((event) => event.look);
  const { parting } = await fork(domain, events, { at: look.id - 1, kind: "no-learning" });
  expect(parting.original.step).toMatch(/^\(drive /);
});
