import { join } from "node:path";
import { expect, test } from "vitest";
import { loadKnowledge, parseDomain, saveKnowledge } from "../../src/index.js";
import { DITHER, edit } from "../fixtures.js";
import { folderWith, needsFastDownward, ROOT, read, runAgent } from "../helpers.js";

const CHORES = {
  "agent.pddl": `(define (domain chores) (:predicates (swept) (washed) (aired))
    (:action sweep :effect (swept)) (:action wash :effect (washed)) (:action air :effect (aired)))`,
  "problems/p.pddl": "(define (problem p) (:domain chores) (:goal (and (swept) (washed) (aired))))",
  "domain.yaml": "priorities: [{goal: (swept), priority: 2}, {goal: (washed), priority: 1}]",
};

function metaXp(name, expectation, holds, goal) {
  const nodes = {
    cause: { role: "asserted", text: "?g is in the way", holds, causes: ["seen"] },
    seen: { role: "pre-xp", text: "it shows" },
  };
  return { version: 2, name, expectation, explains: "seen", nodes, goal: { removes: "cause", achieve: [], ...goal } };
}

/** Applies a Meta-XP to the goal of this priority, when the agent first commits. */
function toGoal(priority, holds, achieve, more = {}) {
  const opportunities = [{ name: "start", action: "intend", when: `(and (cycle 1) (priority ?g ${priority}))` }];
  return runAgent(folderWith(CHORES), [], {
    additions: { opportunities, metaXps: [metaXp("mine", "start", holds, { achieve })], ...more },
  });
}

const stepsIn = ({ of }) =>
  of("world")
    .flatMap(({ step }) => step ?? [])
    .join("");

test.each([
  ["drop-goal", 1, "(pending ?g)", ["(was-dropped ?g)"], "(sweep)(air)", "changed"],
  ["suspend-goal", 1, "(pending ?g)", ["(was-suspended ?g)"], "(sweep)(air)", "suspended"],
  ["demote-goal", 2, "(current-goal ?g)", ["(was-demoted ?g)"], "(wash)(air)(sweep)", "achieved"],
  ["promote-goal", 0, "(outranked ?g)", [], "(air)(sweep)(wash)", "achieved"],
])("a Meta-XP can lead to %s", async (operator, priority, holds, achieve, steps, stopped) => {
  const run = await toGoal(priority, holds, achieve);
  expect(run.of("meta-step").map(({ step }) => step.split(" ")[0])).toEqual([`(${operator}`]);
  expect([stepsIn(run), run.results[0].stopped, run.of("meta-outcome")[0].outcome]).toEqual([
    steps,
    stopped,
    "achieved",
  ]);
  expect(run.of("goal-operation")[0].reason).toMatch(/is in the way, so it shows$/);
});

test("a domain's meta operators use the built-in types, predicates and words, so the plan fits the present facts", async () => {
  const metaDomain = `(define (domain mine) (:predicates (mourned ?g - goal))
    (:action mourn :parameters (?g - goal) :precondition (or (not (outranked ?g)) (was-promoted ?g)) :effect (and (mourned ?g) (not (standing ?g)))))`;
  const more = { metaDomain, metaActions: [{ name: "mourn", run: () => ({ status: "done" }) }] };
  const planFor = async (priority) =>
    (await toGoal(priority, "(standing ?g)", ["(mourned ?g)"], more)).of("meta-plan")[0].steps;
  expect(await planFor(2)).toEqual(["(mourn (swept))"]);
  expect(await planFor(0)).toEqual(["(promote-goal (aired))", "(mourn (aired))"]);
});

test("a predicate that a domain declares is its own, though a word has the same name", async () => {
  const metaDomain = `(define (domain mine) (:types goal) (:predicates (standing ?a ?b - goal) (pending ?g - goal))
    (:action muse :parameters (?g - goal) :precondition (not (pending ?g)) :effect (standing ?g ?g)))`;
  const metaXps = [{ ...metaXp("mine", "start", "(pending ?g)", { achieve: ["(standing ?g ?g)"] }), version: 1 }];
  const { of } = await toGoal(1, "", [], {
    metaDomain,
    metaXps,
    metaActions: [{ name: "muse", run: () => ({ status: "done" }) }],
  });
  expect(of("meta-plan")[0].steps).toEqual(["(muse (washed))"]);
});

test("real Fast Downward makes the plans that depend on the situation too", async (context) => {
  needsFastDownward(context);
  const { of } = await runAgent(folderWith(DITHER), [], { metaPlanner: "fast-downward" });
  expect(of("meta-plan")[0].steps).toEqual([expect.stringMatching(/^\(suspend-goal /)]);
});

test("rivals of equal priority are tried in the order in which they have helped, in that situation, also after a restart", async () => {
  const helped = { after: "plan", holds: "(not (unplanned ?goal))" };
  const rival = (name) => ({
    ...metaXp(name, "goal-gets-a-plan", undefined, { achieve: [`(did-${name} ?goal)`], helped }),
    version: 1,
    priority: 5,
  });
  // Only the second helps with being swept, and only the first with being washed.
  const action = (name, suits) => ({
    name,
    run: (_, [goal]) =>
      goal === suits
        ? { status: "done", edits: [{ kind: "goal", operation: "drop", goal, reason: name }] }
        : { status: "failed" },
  });
  const additions = {
    metaXps: ["first", "second"].map(rival),
    metaActions: [action("first", "(washed)"), action("second", "(swept)")],
    metaDomain: `(define (domain m) (:predicates (did-first ?g - goal) (did-second ?g - goal))
      (:action first :parameters (?g - goal) :effect (did-first ?g)) (:action second :parameters (?g - goal) :effect (did-second ?g)))`,
  };
  const problem = (goal) => `(define (problem p) (:domain chores) (:goal (${goal})))`;
  const folder = folderWith({
    "agent.pddl": "(define (domain chores) (:predicates (swept) (washed)))",
    "problems/swept.pddl": problem("swept"),
    "problems/washed.pddl": problem("washed"),
  });
  const tried = ({ of }) =>
    of("meta-explanation")
      .map(({ metaXp }) => metaXp)
      .join(" ");
  const run = await runAgent(folder, ["swept", "swept", "washed"], { additions });
  expect(tried(run)).toBe("first second second first");
  saveKnowledge(run.agent.knowledge, join(folder, "memory.json"));
  const knowledge = loadKnowledge(join(folder, "memory.json"), run.domain.model);
  expect(tried(await runAgent(folder, ["swept", "washed"], { additions, knowledge }))).toBe("second first");
});

test("the manual's Meta-XP gives up a goal when a step has failed three times", async () => {
  const [, yaml] = read(ROOT, "docs/meta-xps.md").match(/three-strikes\.yaml -->\n```yaml\n([\s\S]*?)```/);
  const jammed = edit(
    edit(CHORES["agent.pddl"], "(aired))", "(aired) (broom))"),
    "(:action sweep",
    "(:action sweep :precondition (broom)",
  );
  const files = { ...CHORES, "world.pddl": jammed, "meta-xps/three-strikes.yaml": yaml };
  const run = await runAgent(folderWith(files), [], { settings: { without: ["missing-precondition"] } });
  expect(stepsIn(run)).toBe("(sweep)(sweep)(sweep)(wash)(air)");
  expect(run.results[0].reason).toBe(
    "(swept) is suspended: the agent insists on (swept), so (sweep) has failed 3 times",
  );
  expect((await runAgent(folderWith(files))).of("goal-operation")).toMatchObject([
    { operation: "suspend", goal: "(swept)", cycle: 4 },
  ]);
});

test("a memory with a track record opens whole", () => {
  const sample = join(ROOT, "test/samples/memory-1-track-record.json");
  const knowledge = loadKnowledge(sample, parseDomain(JSON.parse(read(sample)).given));
  expect(knowledge.trackRecord.entries).toMatchObject([{ metaXp: "missing-precondition", helped: 1, failed: 0 }]);
});
