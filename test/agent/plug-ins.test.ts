import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { InputError, loadDomain } from "../../src/index.js";
import { BLOCKS, edit, towers } from "../fixtures.js";
import { folderWith, midca, ROOT, runAgent } from "../helpers.js";

const FILES = { "agent.pddl": BLOCKS, "problems/p.pddl": towers("abc", "cba") };

// A meta level of the user's own: when a plan is long, it drops a goal.
const MODULE = `import { type DomainModule, embeddedPlanner, type MetaAction } from "midca-ts";
const giveUp: MetaAction = {
  name: "give-up",
  async run(context, [goal]) {
    const alone = await context.plan([goal]);
    return { status: "done", edits: [{ kind: "goal", operation: "drop", goal, reason: \`it is \${alone.outcome}\` }] };
  },
};
export default {
  planners: [{ name: "mine", prepare: (domain, setting) => embeddedPlanner().prepare(domain, setting) }],
  mentalActions: [{ name: "intend", phase: "intend", async run(mind, replaced) { if (mind.holds("(free)")) await replaced(); } }],
  world: ({ simulator }) => simulator,
  expectations: [{ name: "idle", before: "(and (pending ?g) (pending ?h) (not (= ?g ?h)))", action: "plan", after: "(not (has-plan))" }],
  metaXps: [{
    name: "lazy", expectation: "idle", explains: "busy",
    nodes: {
      wish: { role: "asserted", text: "it wants ?g", holds: "(pending ?g)", causes: ["busy"] },
      busy: { role: "pre-xp", text: "there is a plan" },
    },
    goal: { removes: "wish", achieve: ["(given-up ?g)"] },
  }],
  metaDomain: \`(define (domain mine) (:requirements :typing) (:types goal) (:predicates (given-up ?g - goal))
    (:action give-up :parameters (?g - goal) :effect (given-up ?g)))\`,
  metaActions: [giveUp],
} satisfies DomainModule;`;

test("a domain's module adds a planner, a world, a mental action, an expectation, a Meta-XP and a meta action", () => {
  const cwd = folderWith({ ...FILES, "domain.ts": MODULE });
  const { stdout, stderr } = midca(["run", ".", "--planner", "mine"], { cwd });
  expect(stdout, stderr).toMatch(
    /planner: mine[\s\S]*Meta-XP +lazy[\s\S]*goal dropped +\(on b c\): it is plan[\s\S]*1 of 2 goals/,
  );
});

test("that module type-checks against the package's declarations", () => {
  const cwd = folderWith({
    "domain.mts": MODULE,
    "wrong.mts": edit(MODULE, 'operation: "drop"', 'operation: "change"'),
  });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/midca-ts"));
  const flags = ["--noEmit", "--strict", "--skipDefaultLibCheck", "--module", "nodenext", "--target", "es2023"];
  const { stdout } = spawnSync(
    process.execPath,
    [join(ROOT, "node_modules/typescript/bin/tsc"), ...flags, "domain.mts", "wrong.mts"],
    { cwd, encoding: "utf8" },
  );
  expect(stdout.match(/^\S+(?=\(\d)/gm)).toEqual(["wrong.mts"]);
});

const boom = () => {
  throw new Error("boom");
};
const FLAWED = {
  ...FILES,
  "world.pddl": BLOCKS,
  "agent.pddl": edit(BLOCKS, "(clear ?y) (not (clear ?x))", "(not (clear ?x))"),
};

test.each([
  [{ planner: { name: "p", prepare: boom } }, 'the planner "p" failed in the plan phase: boom'],
  [{ planner: { name: "p", prepare: () => async () => boom() } }, 'the planner "p" failed in the plan phase: boom'],
  [
    { planner: { name: "p", prepare: () => () => undefined } },
    'the planner "p" failed in the plan phase: it must answer',
  ],
  [
    {
      additions: {
        world: ({ simulator }) => ({ reset: (problem) => simulator.reset(problem), act: boom, wait: boom }),
      },
    },
    "the world failed in the act phase: boom",
  ],
  [
    { additions: { mentalActions: [{ name: "muse", phase: "evaluate", run: (mind) => mind.holds("(flies)") }] } },
    'the mental action "muse" failed in the evaluate phase',
  ],
  [
    { additions: { metaActions: [{ name: "replan", run: boom }] } },
    'the meta action "replan" failed in the meta-level control phase: boom',
  ],
])("what a user's code throws is never taken for no plan: %#", async (options, message) => {
  const error = await runAgent(folderWith(FLAWED), [], options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test("a user's learner can replace an operator", async () => {
  const { domain } = (await loadDomain(folderWith(FILES))).model;
  const run = () => ({ status: "done", edits: [{ kind: "operator", operator: domain.operators[3] }] });
  const { results, of } = await runAgent(folderWith(FLAWED), [], {
    additions: { metaActions: [{ name: "explore", run }] },
  });
  expect([results[0].stopped, of("repair")[0].repair.change]).toEqual(["achieved", "add effect (clear ?y)"]);
});

test.each([
  [{ metaActions: [{ name: "nap", run() {} }] }, 'the meta action "nap" has no operator'],
  [
    { metaDomain: "(define (domain m) (:predicates (p)) (:action nap :effect (p)))" },
    'the operator "nap" has no meta action',
  ],
  [{ mentalActions: [{ name: "muse", phase: "dream", run() {} }] }, "must be one of: perceive"],
  [{ planners: [{ name: "p" }] }, "needs a prepare() function"],
  [{ expectations: [{ name: "e", before: "(pendng ?g)", action: "plan", after: "(and)" }] }, 'did you mean "pending"'],
])("a faulty addition is refused when the domain loads: %#", async (additions, message) => {
  await expect(loadDomain(folderWith(FILES), additions)).rejects.toThrow(message);
});
