import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Agent, expectationFailures, loadDomain, readTrace, stepAt, TraceWriter, why } from "../../src/index.js";
import { edit } from "../fixtures.js";
import { folderWith, midca, ROOT, read } from "../helpers.js";
import { randomAdl } from "../random-adl.js";

const SAMPLE = join(ROOT, "test/samples/trace-1.jsonl");

function garden(...agents) {
  const cwd = folderWith();
  for (const agent of ["metacognitive", ...agents])
    midca(["run", "plant-protection", "--meta-planner", "embedded", "--agent", agent, "--trace", agent], { cwd });
  const trace = (command, ...args) => midca(["trace", command, "metacognitive", ...args], { cwd });
  return { file: join(cwd, "metacognitive"), trace, json: (...args) => JSON.parse(trace(...args, "--json").stdout) };
}

function variant(change) {
  const file = join(folderWith(), "t.jsonl");
  writeFileSync(file, change(read(SAMPLE)));
  return file;
}

test("the replayed state equals the live state at every step, for agents with wrong models of random domains", async () => {
  const kinds = new Set();
  await fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const { domain: truth, problem } = randomAdl(seed);
      const folder = folderWith({
        "world.pddl": truth,
        "agent.pddl": truth
          .replace(/:effect \(and/, ":effect (and (flag)")
          .replace(/:precondition \(or/, ":precondition (and"),
        "problems/p.pddl": problem,
      });
      const [domain, file, live] = [await loadDomain(folder), join(folder, "t.jsonl"), new Map()];
      const writer = new TraceWriter(file);
      let agent = null;
      // An episode's event comes just before its mental state exists.
      const watch = ({ id, type }) => agent && type !== "episode" && live.set(id, JSON.stringify(agent.state));
      agent = new Agent(domain, {
        planner: "embedded",
        metaPlanner: "embedded",
        listeners: [writer.write, watch],
        settings: { probeBudget: 6 },
      });
      for (let i = 0; i < 2; i++) await agent.run(domain.problems()[0].problem);
      writer.close();
      for (const { event, after } of readTrace(file)) {
        kinds.add(event.type);
        if (live.has(event.id)) expect(JSON.parse(JSON.stringify(after))).toEqual(JSON.parse(live.get(event.id)));
      }
    }),
    { seed: 1, numRuns: 40 },
  );
  expect([...kinds]).toEqual(expect.arrayContaining(["repair", "probe", "reconsider"]));
});

test("one command says why the goal was refused, back to the dead native", () => {
  const { trace, json, file } = garden();
  expect(trace("why").stdout).toMatch(
    /^goal rejected: \(not \(invasive-at pos3-2\)\).*repair: spray.*Meta-XP.*failed expectation.*discrepancy: .*native-at.*action: \(spray [^\n]*\n +purpose: it achieves [^\n]*\n$/s,
  );
  expect(json("why", "INVASIVE-AT  pos3-2")[0].type).toBe("goal-rejected");
  expect(json("why", "adj_north")[0]).toMatchObject({ type: "repair", problem: "figure-3" });
  expect(
    json("why", "(spray pos3-2)")
      .map(({ label }) => label)
      .slice(0, 3),
  ).toEqual(["action", "plan", "intention"]);
  expect(trace("why", "nothing")).toMatchObject({ status: 2, stderr: expect.stringContaining('matches "nothing"') });
  const [rejection] = why(file);
  expect(stepAt(file, rejection.event.id + 1).after.agenda[2].status).toBe("rejected");
});

test("show has a row for each cycle, and filters", () => {
  const { trace, json } = garden();
  const labels = (...filter) => json("show", ...filter).flatMap(({ events }) => events.map(({ label }) => label));
  expect(json("show", "--problem", "summer").map(({ cycle }) => cycle)).toEqual([1, 2, 3, 4]);
  expect(trace("show", "--problem", "summer", "--cycle", "2-3").stdout.trim().split("\n")).toHaveLength(3);
  expect(labels("--atom", "(native-at pos3-2)", "--problem", "summer")).toEqual([
    "problem",
    "perception",
    "discrepancy",
  ]);
  expect(labels("--goal", "invasive-at pos3-2").slice(-2)).toEqual(["goal rejected", "plan"]);
  expect(new Set(labels("--phase", "intend"))).toEqual(new Set(["intention"]));
  expect(labels("--level", "metacognition").filter((label) => label === "repair")).toHaveLength(4);
});

test("summary, diff and export", () => {
  const { trace, json } = garden("standard");
  const { events, ...summary } = json("summary");
  expect(summary).toMatchObject({ episodes: 5, rejections: 1, failedExpectations: { "discrepancy-is-explained": 4 } });
  expect(json("diff", "metacognitive").same).toBe(true);
  expect(json("diff", "standard")).toMatchObject({
    events: [{ type: "weighing" }, { label: "evaluation" }],
    actions: [{ type: "world" }, { type: "world" }],
  });
  expect(trace("export").stdout.trim().split("\n")).toHaveLength(events + 1);
  expect(json("export")).toHaveLength(events);
  const { traceEvents } = JSON.parse(trace("export", "--format", "chrome").stdout);
  expect(["X", "B", "E"].map((kind) => traceEvents.filter(({ ph }) => ph === kind).length)).toEqual([events, 5, 5]);
});

test("a cell that looks like a formula stays text", () => {
  const { stdout } = midca(["trace", "export", variant((text) => text.replaceAll("to-the-vault", "=cmd|x"))]);
  expect(stdout).toContain(",'=cmd|x,");
  expect(stdout).not.toMatch(/(^|,)"?[=+@-]/m);
});

test("a new expectation can be run over an old trace", () => {
  const { file } = garden();
  const kept = { name: "kept", before: "(achieved ?g)", action: "evaluate", after: "(achieved ?g)" };
  const failures = [...expectationFailures(kept, readTrace(file))];
  expect(failures.map(({ step }) => step.problem).join(" ")).toBe(
    "figure-3 spring spring spring summer summer autumn autumn",
  );
  expect(failures[0].bindings).toEqual({ "?g": "(native-at pos3-3)" });
  const sound = { name: "sound", before: "(executed ?op)", action: "explain", after: "(not (mispredicts ?op))" };
  expect([...expectationFailures(sound, readTrace(file))].map(({ bindings }) => bindings["?op"])).toEqual(
    Array(4).fill("spray"),
  );
});

test("a trace of version 1 opens whole, however it was saved", () => {
  const steps = [...readTrace(SAMPLE)];
  expect(steps).toHaveLength(read(SAMPLE).trim().split("\n").length);
  expect(steps.at(-1).after.world.facts()).toContain("(in vault)");
  const resaved = variant((text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"));
  expect([...readTrace(resaved)].map(({ event }) => event)).toEqual(steps.map(({ event }) => event));
});

test("a trace cut off mid-line opens up to its last whole event, with a warning", () => {
  const { status, stdout, stderr } = midca(["trace", "summary", variant((text) => text.slice(0, -20)), "--json"]);
  expect([status, JSON.parse(stdout).events]).toEqual([0, [...readTrace(SAMPLE)].length - 1]);
  expect(stderr).toMatch(/t\.jsonl:\d+:1: warning: the trace is cut off/);
});

test.each([
  [":1:1: this trace has format version 2", (text) => edit(text, '"version":1', '"version":2')],
  [":1:1: this is not a midca trace", () => "(define (domain d))"],
  [":3:1: this line is not JSON", (text) => edit(text, '{"id":2,', "oops")],
  [":3:1: expected event 2, found 3", (text) => text.replace(/\{"id":2,.*\n/, "")],
])("a trace that cannot be read says why: %s", (message, change) => {
  expect(midca(["trace", "show", variant(change)])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test.each([
  "trace-1-events.jsonl",
  "trace-1-arbiter.jsonl",
  "trace-1-violations.jsonl",
  "trace-1-inputs.jsonl",
  "trace-1-values.jsonl",
  "trace-1-chance.jsonl",
  "trace-1-time.jsonl",
  "trace-1-tasks.jsonl",
  "trace-1-open-world.jsonl",
])("the sample %s of version 1 opens whole", (name) => {
  const file = join(ROOT, "test/samples", name);
  expect([...readTrace(file)].map(({ event }) => JSON.stringify(event))).toEqual(read(file).trim().split("\n"));
  expect(midca(["trace", "export", file]).stdout).not.toContain("undefined");
});

test("the sample of a run under chance has the kinds of event that the others lack", () => {
  const kinds = [...readTrace(join(ROOT, "test/samples/trace-1-chance.jsonl"))].map(({ event }) => event.type);
  expect(kinds).toEqual(expect.arrayContaining("weighing conclusion odds learned-events misfit refit risk".split(" ")));
});

test("kinds of event that a later release has added are skipped, and their changes are kept", () => {
  const steps = [...readTrace(SAMPLE)];
  const file = variant((text) =>
    text.replaceAll('"type":"probe"', '"type":"dream"').replaceAll('"type":"meta-step"', '"type":"muse"'),
  );
  const known = steps.filter(({ event }) => !["probe", "meta-step"].includes(event.type));
  expect(known.length).toBeLessThan(steps.length);
  expect(JSON.stringify([...readTrace(file)])).toBe(JSON.stringify(known));
  expect(why(file, "repair").at(-1).event).toMatchObject({ type: "world", ok: false });
  for (const args of [
    ["trace", "show", file],
    ["trace", "summary", file],
    ["view", file, "--out", `${file}.html`],
  ])
    expect(midca(args)).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  ['"steps":[', '"steps":[1,', 'has no proper "steps.0"'],
  ['"path":["agenda"', '"path":["__proto__"', "does not fit the mental state"],
  ['"path":["agenda"', '"path":["wishes"', 'a mental state has no "wishes"'],
])("a damaged event is refused with its line: %s", (from, to, message) => {
  const file = variant((text) =>
    text.replace(
      new RegExp(`("type":"(meta-plan|mental)"(?![^\\n]*"plan"\\])[^\\n]*?)${from.replaceAll("[", "\\[")}`),
      `$1${to}`,
    ),
  );
  expect(() => [...readTrace(file)]).toThrow(message);
});

test("a written trace is each event's JSON, whatever its size and characters", () => {
  const mental = fc.record({
    id: fc.oneof(fc.nat(1001), fc.maxSafeNat()),
    cycle: fc.constantFrom(0, 9, 10, 100_000),
    causes: fc.array(fc.nat()),
    type: fc.constant("mental"),
    phase: fc.constantFrom("plan", "act"),
    action: fc.oneof(fc.constant("plan"), fc.string({ unit: "grapheme" })),
    changes: fc.constantFrom(undefined, [{ op: "add", path: ["goals", 0], value: "€".repeat(100_000) }]),
    world: fc.constantFrom(undefined, { added: ["(é)"], deleted: [] }),
  });
  const file = join(folderWith(), "t.jsonl");
  const isFaithful = (events) => {
    writeFileSync(file, "an older trace\n");
    const writer = new TraceWriter(file);
    for (const event of events) writer.write(event);
    writer.close();
    const lines = events.map((event) => `${JSON.stringify(event)}\n`).join("");
    expect(read(file) === (lines || "an older trace\n")).toBe(true);
  };
  fc.assert(
    fc.property(
      fc.array(fc.oneof(mental, fc.record({ type: fc.constant("turn"), text: fc.string({ unit: "grapheme" }) }))),
      isFaithful,
    ),
    { seed: 1, numRuns: 40 },
  );
});

test("a damaged option of a union does not pass for another", () => {
  const file = join(folderWith(), "t.jsonl");
  writeFileSync(
    file,
    edit(
      read(ROOT, "test/samples/trace-1-inputs.jsonl"),
      '"outcome":"plan","steps":[',
      '"outcome":"plan","steps":[-1,',
    ),
  );
  expect(() => [...readTrace(file)]).toThrow('planner-answer event has no proper "result');
});
