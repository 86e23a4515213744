import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { ProcessWorld, parseOpenProblem } from "../../src/index.js";
import { examine } from "../../src/node/doctor/examine.js";
import { WorldFindings } from "../../src/node/doctor/findings.js";
import { shellQuote } from "../../src/node/shell.js";
import { folderWith, midca, needsProgram, ROOT } from "../helpers.js";

const PROBLEM = "(define (problem p) (:domain ring) (:init) (:goal (and)))";
const ring = (...quirks) => ["python3", join(ROOT, "test/worlds/ring.py"), ...quirks].map(shellQuote).join(" ");

beforeEach((context) => needsProgram(context, "python3"));

async function findingsFor(quirks) {
  vi.stubEnv("PYTHONUNBUFFERED", undefined);
  const words = quirks.map((each) => (typeof each === "string" ? each : JSON.stringify(each)));
  const world = new ProcessWorld(ring(...words), { timeout: quirks.includes("buffers") ? 0.3 : 30 });
  const findings = new WorldFindings();
  const problems = [{ problem: parseOpenProblem(PROBLEM) }];
  await examine({ world, findings }, { problems, timeout: quirks.includes("lingers") ? 0.3 : 30 });
  const told = (severity) => findings.of(severity).map(({ what, mend }) => `${what}\n${mend}`);
  return { faults: told("fault"), advice: told("advice") };
}

test.for([
  [["banner"], /is not JSON.*Welcome!\nPrint nothing but replies/],
  [["buffers"], /no reply within.*\n.*flush/],
  [["cannot-wait"], /exited with status 1; the request was {"type":"wait"}/],
  [[{ facts: "(at c0)" }], /is wrong at "facts".*\nA reply is one JSON object/],
  [[{ measures: { won: true } }], /wrong at "measures.won".*"measures": {"reward":8}/],
  [[{ visible: "c0", values: { fuel: 1 } }], /wrong at "visible".*wrong at "values.fuel"/],
  [[{ facts: ["(at attic)"] }], /the fact \(at attic\) has the object "attic"/],
  [[{ goals: ["(seen attic)"] }], /"attic", which is not declared/],
  [[{ goals: ["seen c3"] }], /the goal "seen c3" cannot be read/],
  [[{ facts: ["(at c0)"], complete: ["(at ? ?)"] }], /at has 1 argument in \(at c0\) but 2 in \(at \? \?\)/],
  [["lists", { actions: ["(move ?to - cell)"] }], /lists \(move c0 c1\), but "actions" gives it 1 parameter/],
  [[{ actions: ["(move ?a ?b)", "(move ?a ?b)"] }], /two actions are called move/],
  [["lists", "stuck"], /\(move c. c3\) is listed under "applicable", but was refused/],
  [["lists", "ignores-target"], /was accepted, though "applicable" did not list it/],
  [["ignores-target"], /were both accepted and both changed.*\n.*\?to is passed over/],
  [["bruises"], /was refused, and yet it changed \(bruised\)/],
  [["fails", "unseeded"], /the same seed and steps did not repeat an episode/],
  [["remembers"], /did not start afresh: in the reply to the reset, \(seen c.\) holds only the second time/],
  [["lingers"], /had not exited/],
])("doctor finds the one fault of a world with the quirks %j", async ([quirks, fault]) => {
  expect((await findingsFor(quirks)).faults).toEqual([expect.stringMatching(fault)]);
});

test.for([
  [["any-tool"], []],
  [["lists", "fails", "bell"], []],
  [["misreads", "hides"], []],
  [["fails", "own-luck"], [/repeats in a new process, but not after other episodes/]],
  [[{ aplicable: [], values: null }], [/"aplicable", which the protocol lacks; did you mean "applicable"/]],
  [[{ actions: null, goals: null }], [/has no "actions"/, /has a goal/, /no step was found/]],
  [[{ ok: null }], [/has no "ok"/]],
])("doctor finds no fault in a world with the quirks %j", async ([quirks, advice]) => {
  expect(await findingsFor(quirks)).toEqual({ faults: [], advice: advice.map((each) => expect.stringMatching(each)) });
});

test("doctor exits with 4 on a fault, and with 0 once a model explains it", () => {
  const cwd = folderWith({ "p.pddl": PROBLEM, "model.pddl": "(define (domain ring) (:constants attic))" });
  const args = ["doctor", "--world-command", ring('{"facts": ["(at attic)"]}'), "p.pddl"];
  expect(midca(args, { cwd })).toMatchObject({
    status: 4,
    stdout: expect.stringMatching(/^fault: the fact \(at attic\).*\n {2}Name it .*\n\n1 fault found in 3 episodes/),
  });
  expect(midca([...args, "--model", "model.pddl"], { cwd }).status).toBe(0);
});

test.for([
  [["--world-command", "no-such-world", "problem.pddl"], 4, "fault: the world exited with status 127"],
  [["--world-command", "python3 world.py", "problem.pddl"], 0, "No fault found"],
  [["--world-command", "python3 world.py"], 2, "name a PDDL problem"],
  [["problem.pddl"], 2, "add --world-command"],
  [["blocksworld"], 2, "has no outside world"],
])("doctor %j exits with the status that fits", ([args, status, text]) => {
  const result = midca(["doctor", ...args], { cwd: join(ROOT, "examples/outside-world") });
  expect([result.status, result.stdout + result.stderr]).toEqual([status, expect.stringContaining(text)]);
});
