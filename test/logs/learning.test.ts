import { expect, test } from "vitest";
import { LogChecker, learnFromLogs, loadDomain, parseDomain, Random, textLog } from "../../src/index.js";
import { logPage } from "../../src/viewer/log-page.js";
import { callOf, walkIn } from "./walks.js";

const logsOf = (sessions) =>
  sessions.map((calls, i) => textLog(calls.map((each) => JSON.stringify(each)).join("\n"), `${i}.jsonl`));

/** The share of some calls of which a model foresees whether they fail. */
function accuracyOf({ model }, sessions) {
  const { domain } = parseDomain(model);
  const marks = sessions.flatMap((calls) => {
    const checker = new LogChecker(domain, { init: [] });
    return calls.map((call) => {
      const isRight = (checker.objectionTo(call) === undefined) === (call.error === undefined);
      checker.take(call);
      return isRight;
    });
  });
  return marks.filter(Boolean).length / marks.length;
}

/** Sessions of random calls. `start` makes a function that carries one out, and says whether it worked. */
function sessionsOf(random, count, tools, start) {
  return Array.from({ length: count }, () => {
    const works = start();
    return Array.from({ length: 50 }, () => {
      const [name, values] = random.pick(Object.entries(tools));
      const args = Object.fromEntries(Object.entries(values).map(([key, own]) => [key, random.pick(own)]));
      return { name, arguments: args, error: works(name, args) ? undefined : "no" };
    });
  });
}

test.each([1, 2, 3, 4])("a random life cycle is learned from calls and errors (%i)", async (seed) => {
  const random = new Random(seed);
  const stages = [0, 1, 2, 3];
  const moves = Object.fromEntries(
    [...stages, 4, 5].map((i) => [
      `tool${i}`,
      i < 4 ? [[i], (i + 1) % 4] : [random.shuffle(stages).slice(0, 2), random.int(4)],
    ]),
  );
  const tools = Object.fromEntries(Object.keys(moves).map((name) => [name, { job: ["j1", "j2", "j3"] }]));
  const start =
    (at = new Map()) =>
    (name, { job }) =>
      moves[name][0].includes(at.get(job) ?? 0) && at.set(job, moves[name][1]);
  const report = await learnFromLogs(logsOf(sessionsOf(random, 40, tools, start)));
  expect(accuracyOf(report, sessionsOf(random, 10, tools, start))).toBe(1);
});

test("it learns an option that sets a mode, a count of uses, and a value that never works", async () => {
  const random = new Random(1);
  const tools = { power: { on: [true, false] }, cut: { blade: ["b1", "b2"], speed: ["slow", "fast", "warp"] } };
  const start =
    (state = { b1: 0, b2: 0 }) =>
    (name, { on, blade, speed }) =>
      name === "power"
        ? Object.assign(state, { on })
        : state.on && speed !== "warp" && state[blade] < 3 && ++state[blade];
  const report = await learnFromLogs(logsOf(sessionsOf(random, 30, tools, start)));
  expect(accuracyOf(report, sessionsOf(random, 10, tools, start))).toBe(1);
  expect([report.refusedValues, report.isUsable]).toEqual([["cut with ?speed = warp"], true]);
  expect(report.model).toMatch(/; \(after-cut-3-times \?blade - blade\) is invented: it starts false/);
});

test("nothing is invented for failures that come by chance", async () => {
  const random = new Random(1);
  const tools = { read: { file: ["a", "b", "c"] }, write: { file: ["a", "b", "c"] }, sync: {} };
  const report = await learnFromLogs(logsOf(sessionsOf(random, 30, tools, () => () => random.float() > 0.2)));
  expect([report.inventions, report.refusedValues, report.isUsable]).toEqual([[], [], false]);
  expect(report.unexplained.map(({ outcome }) => outcome)).toEqual(["failed", "failed", "failed"]);
});

test.each([0, 0.01])(
  "from plans alone, with a share of %f lost, it tells the steps that can be taken",
  async (lost) => {
    const blocks = await loadDomain("blocksworld");
    const [{ domain }, [{ problem }], random] = [blocks.model, blocks.problems(), new Random(1)];
    const walks = Array.from({ length: 8 }, () => walkIn(domain, problem, 200, random));
    const logs = walks.slice(1).map((steps) => textLog(steps.filter(() => random.float() >= lost).join("\n")));
    const checkers = [domain, parseDomain((await learnFromLogs(logs)).model).domain].map(
      (each) => new LogChecker(each),
    );
    const verdicts = walks[0].map((step) => {
      const other = random.pick(walks[1]);
      const [truth, learned] = checkers.map((each) => [step, other].map((text) => each.objectionTo(callOf(text))));
      for (const each of checkers) each.take(callOf(step));
      return { isAccepted: !learned[0], isMissed: Boolean(truth[1] && !learned[1]) };
    });
    expect(verdicts.every(({ isAccepted }) => isAccepted)).toBe(true);
    expect(verdicts.filter(({ isMissed }) => isMissed).length).toBeLessThan(10);
  },
);

test("a given model keeps its text and its true conditions, and loses a refuted one", async () => {
  const text = `(define (domain door) (:requirements :negative-preconditions) (:predicates (open))
  ; mine
  (:action open :parameters () :precondition (not (open)) :effect (open))
  (:action close :parameters () :precondition (open) :effect (not (open)))
  (:action unlock :parameters () :precondition (open) :effect (and)))`;
  const start =
    (state = {}) =>
    (name) =>
      name === "open"
        ? state.unlocked && !state.open && Object.assign(state, { open: true })
        : name === "close"
          ? state.open && Object.assign(state, { open: false, unlocked: false })
          : Object.assign(state, { unlocked: true });
  const sessions = sessionsOf(new Random(1), 20, { open: {}, close: {}, unlock: {} }, start);
  const report = await learnFromLogs(logsOf(sessions), { model: parseDomain(text) });
  expect([report.removed, report.model.includes("; mine"), accuracyOf(report, sessions)]).toEqual([
    ["unlock: (open)"],
    true,
    1,
  ]);
});

test("the page draws each life cycle, and keeps a log's text as text", async () => {
  const start =
    (held = new Set()) =>
    (name, { book }) =>
      name === "lend" ? !held.has(book) && held.add(book) : held.delete(book);
  const book = ["a", "b"];
  const sessions = sessionsOf(new Random(1), 10, { lend: { book }, restore: { book } }, start);
  const report = await learnFromLogs(
    logsOf([...sessions, [{ name: "lend", arguments: { book: "a" }, error: "<script>" }]]),
  );
  expect(report.lifeCycles).toMatchObject([
    {
      type: "book",
      states: [[], ["after-lend"]],
      transitions: [
        { from: 0, to: 1, action: "lend" },
        { from: 1, to: 0, action: "restore" },
      ],
    },
  ]);
  const page = logPage(report, ["<b>.jsonl"]);
  expect([page.match(/<rect/g).length, /<script|<b>/.test(page), page.includes("&#60;script")]).toEqual([
    2,
    false,
    true,
  ]);
});
