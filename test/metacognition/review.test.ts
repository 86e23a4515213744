import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectationFailures, readTrace, review, snapshotAt } from "../../src/index.js";
import { folderWith, ROOT } from "../helpers.js";
import { randomRun } from "../random-runs.js";

function stored(events) {
  const file = join(folderWith(), "t.jsonl");
  writeFileSync(file, events.map((event) => `${JSON.stringify(event)}\n`).join(""));
  return file;
}

test("checking a stored trace gives the same failures and explanations as the live run", async () => {
  const seen = new Set();
  const isSame = async (seed) => {
    const { events } = await randomRun(seed);
    const live = events
      .filter(({ type }) => type === "expectation-failure" || type === "opportunity")
      .map(({ id, causes, expectation, opportunity, bindings, rivals }) => ({
        id,
        at: causes.at(-1),
        expectation: expectation ?? opportunity,
        bindings,
        rivals,
      }));
    const found = [...review(readTrace(stored(events)))].map(({ step, expectation, bindings, rivals }) => ({
      at: step.event.id,
      expectation,
      bindings,
      rivals,
    }));
    const sorted = (items) => items.map(({ id: _, ...rest }) => JSON.stringify(rest)).sort();
    expect(sorted(found)).toEqual(sorted(live));
    for (const { type, causes, metaXp, bindings, path } of events) {
      if (type !== "meta-explanation") continue;
      expect(live.find(({ id }) => id === causes[0]).rivals).toContainEqual({ metaXp, bindings, path });
      seen.add(metaXp);
    }
    for (const { expectation } of live) seen.add(expectation);
  };
  await fc.assert(fc.asyncProperty(fc.nat(10_000), isSame), { seed: 1, numRuns: 40 });
  const builtIn =
    "poor-action-model missing-precondition too-strict-model wrong-method short-resource too-much-to-do settle-for-less goals-undo-each-other";
  expect([...seen]).toEqual(
    expect.arrayContaining(`${builtIn} few-wait no-return cheap rest belief choice`.split(" ")),
  );
});

test("every failure is explained, covered by another's meta goal, or reported as unexplained", async () => {
  const isHandled = async (seed) => {
    const { events } = await randomRun(seed);
    const answers = events.filter(({ type }) =>
      ["meta-explanation", "meta-covered", "unexplained-failure"].includes(type),
    );
    const answered = new Set(answers.map(({ causes }) => causes[0]));
    expect(events.filter(({ id, type }) => type === "expectation-failure" && !answered.has(id))).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(fc.nat(10_000), isHandled), { seed: 2, numRuns: 40 });
});

test("a stored trace gives back the agent's whole state at any mental action", async () => {
  const isRestored = async (seed, place) => {
    const live = [];
    const { events } = await randomRun(seed, {
      listen: ({ id, type }, agent) => type === "mental" && live.push([id, agent.snapshot]),
    });
    const busy = live.filter(([, { meta }]) => meta.goals.length > 0);
    const file = stored(events);
    const plain = (state) => JSON.parse(JSON.stringify(state));
    for (const among of [live, busy].filter(({ length }) => length > 0)) {
      const [id, snapshot] = among[place % among.length];
      expect(plain(snapshotAt(file, id))).toEqual(plain(snapshot));
    }
  };
  await fc.assert(fc.asyncProperty(fc.nat(10_000), fc.nat(), isRestored), { seed: 3, numRuns: 40 });
});

test("a trace of release 0.1.0 gives the explanation that it had live, and a new Meta-XP can be tried on it", () => {
  const steps = [...readTrace(join(ROOT, "test/samples/trace-1.jsonl"))];
  const mine = {
    name: "mine",
    expectation: "refusal-is-explained",
    priority: -1,
    explains: "refused",
    nodes: {
      stubborn: {
        role: "asserted",
        text: "it insists",
        holds: "(and (times-failed ?step ?n) (>= ?n 3))",
        causes: ["refused"],
      },
      refused: { role: "pre-xp", text: "it is refused" },
    },
    goal: { removes: "stubborn", achieve: [] },
  };
  const found = [...review(steps, { metaXps: [mine] })];
  const { metaXp, bindings } = steps.find(({ event }) => event.type === "meta-explanation").event;
  expect(found[0].rivals).toMatchObject([{ metaXp, bindings }]);
  expect(found.map(({ rivals }) => rivals.length)).toEqual([1, 1, 2]);
  const unknowable = { name: "e", before: "(other-method ?m)", action: "plan", after: "(and)" };
  expect(() => [...expectationFailures(unknowable, steps)]).toThrow("a trace of release 0.1.0 does not say");
});
