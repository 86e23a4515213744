import { expect, test } from "vitest";
import { BLOCKS, edit, towers } from "../fixtures.js";
import { folderWith, runAgent, runTexts } from "../helpers.js";

const FILES = { "agent.pddl": BLOCKS, "problems/p.pddl": towers("abc", "cba") };

/** For each meta action, an expectation that fails when a plan is made, and a Meta-XP that leads to that action. */
function onPlan(...metaActions) {
  const names = metaActions.map(({ name }) => name);
  return {
    expectations: names.map((name) => ({
      name,
      before: "(not (has-plan))",
      action: "plan",
      after: "(not (has-plan))",
    })),
    metaXps: names.map((name) => ({
      version: 1,
      name,
      expectation: name,
      explains: "planned",
      nodes: {
        cause: { role: "asserted", text: name, causes: ["planned"] },
        planned: { role: "pre-xp", text: "there is a plan" },
      },
      goal: { removes: "cause", achieve: [`(did-${name})`] },
    })),
    metaDomain: `(define (domain mine) (:predicates ${names.map((name) => `(did-${name})`).join(" ")})
      ${names.map((name) => `(:action ${name} :effect (did-${name}))`).join(" ")})`,
    metaActions,
  };
}

const endless = (name, log = []) => ({
  name,
  async *run() {
    for (;;) {
      log.push(name);
      yield [];
    }
  },
});

test("the newest meta goal is worked on first, in every meta cycle", async () => {
  const log = [];
  const additions = onPlan(endless("older", log), endless("newer", log));
  await runAgent(folderWith(FILES), [], { additions, settings: { maxCycles: 2 } });
  expect(log.slice(0, 4)).toEqual(["newer", "older", "newer", "older"]);
});

test("a meta goal that is open when the episode ends is abandoned", async () => {
  const { events } = await runAgent(folderWith(FILES), [], {
    additions: onPlan(endless("muse")),
    settings: { maxCycles: 2 },
  });
  expect(events.slice(-2)).toMatchObject([
    { type: "meta-outcome", goal: "(did-muse)", outcome: "abandoned" },
    { type: "episode-end" },
  ]);
});

test("a repair that leaves the operator's history wrong does not pass verify-repair", async () => {
  const model = edit(BLOCKS, "(and (held ?x) (clear ?y))", "(clear ?y)");
  const idle = { name: "perform-learning", run: () => ({ status: "done" }) };
  const { of } = await runTexts(model, BLOCKS, [towers("a b", "ab")], {
    additions: { metaActions: [idle] },
  });
  expect(of("meta-outcome")[0]).toMatchObject({
    outcome: "failed",
    reason: expect.stringMatching(/^the repaired stack still gets (\d) of \1 steps wrong$/),
  });
});

const HALL = `(define (domain hall) (:requirements :adl) (:predicates (lit ?l) (dusted ?l) (cracked ?l) (beside ?l ?m))
  (:action light :parameters (?l) :effect (lit ?l))
  (:action dust :parameters (?l) :effect (dusted ?l)))`;

test.each([
  ["on the same object", "b", "", false],
  ["one fact away", "c", "(beside b c)", false],
  ["far away", "c", "", true],
])("when another agent acts %s, a change is put down to the agent's own step: %#", async (_, dusted, init, blamed) => {
  const { of, agent } = await runAgent(
    folderWith({
      "agent.pddl": HALL,
      "world.pddl": edit(HALL, ":effect (lit ?l)", ":effect (and (lit ?l) (cracked ?l))"),
      "domain.yaml": `events: {dust: {seen: true}}\nscript: [{problem: p, cycle: 1, step: (dust ${dusted})}]`,
      "problems/p.pddl": `(define (problem p) (:domain hall) (:objects b c) (:init ${init}) (:goal (lit b)))`,
    }),
  );
  expect(agent.knowledge.repairs.map(({ change }) => change)).toEqual(blamed ? ["add effect (cracked ?l)"] : []);
  expect(of("unexplained-failure")).toHaveLength(blamed ? 0 : 1);
});
