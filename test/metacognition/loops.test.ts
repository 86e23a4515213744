import { expect, test } from "vitest";
import { corridor, DITHER, edit } from "../fixtures.js";
import { folderWith, runAgent } from "../helpers.js";

const explanations = ({ of }) => of("meta-explanation").map(({ metaXp }) => metaXp);

test.each([1, 2, 3, 4, 5])(
  "of two goals that undo each other one is kept, and the result says why (seed %i)",
  async (seed) => {
    const run = await runAgent(folderWith(DITHER), [], { seed });
    expect(explanations(run)).toEqual(["goals-undo-each-other"]);
    expect(run.results[0]).toMatchObject({
      achieved: 1,
      stopped: "suspended",
      reason: expect.stringContaining("keeps undoing the other"),
    });
    expect(run.results[0].cycles).toBeLessThan(30);
  },
);

test.each(["a", "b"])("the goal that is worth more is the one that is kept: %s", async (lamp) => {
  const yaml = `${DITHER["domain.yaml"]}\npriorities: [{goal: (on ${lamp}), benefit: 2}]`;
  const { agent } = await runAgent(
    folderWith({
      ...DITHER,
      "agent.pddl": edit(DITHER["agent.pddl"], "(:types lamp)", "(:types lamp) (:constants a b - lamp)"),
      "domain.yaml": yaml,
    }),
  );
  expect(agent.state.world.tuples("on")).toEqual([[lamp]]);
});

/** A dial with a pattern for each position, which wants the next one. */
function dial(positions, settings) {
  const names = [..."abc"].slice(0, positions);
  const goals = names.map((name, i) => `{when: (at ${name}), goal: (at ${names[(i + 1) % positions]})}`);
  const files = {
    "agent.pddl": `(define (domain dial) (:constants a b c) (:predicates (at ?p))
      (:action turn :parameters (?from ?to) :precondition (at ?from) :effect (and (not (at ?from)) (at ?to))))`,
    "problems/p.pddl": "(define (problem p) (:domain dial) (:init (at a)) (:goal (and)))",
    "domain.yaml": `goals: [${goals}]`,
  };
  return runAgent(folderWith(files), [], { settings: { maxCycles: 200, ...settings } });
}

test("the plan for one meta goal depends on the situation: a goal that is not the problem's is dropped", async () => {
  const [raised, standing] = [await dial(2), await runAgent(folderWith(DITHER))];
  expect(explanations(raised)).toEqual(explanations(standing));
  expect([raised, standing].map(({ of }) => of("meta-plan")[0].steps[0].split(" ")[0])).toEqual([
    "(drop-goal",
    "(suspend-goal",
  ]);
  expect(raised.results[0].stopped).toBe("achieved");
});

test("a longer circle of goals is a loop without progress, but a persistent agent's round is its job", async () => {
  const run = await dial(3);
  expect(run.of("meta-explanation")).toMatchObject([
    { metaXp: "loop-without-progress", path: ["persists", "undone-again", "going-in-circles"] },
  ]);
  expect(run.results[0].cycles).toBeLessThan(70);
  for (const positions of [2, 3])
    expect((await dial(positions, { persistent: true })).of("expectation-failure")).toEqual([]);
});

function draughty(probability, seed) {
  const files = corridor("(lit r2) (lit r0)", "", "");
  files["agent.pddl"] = edit(
    files["agent.pddl"],
    "(:action slam :parameters (?r) :effect (shut ?r))",
    "(:action slam :parameters (?r ?s) :precondition (and (in ?r) (next ?s ?r) (not (exists (?t) (next ?t ?s)))) :effect (and (not (in ?r)) (in ?s)))",
  );
  files["domain.yaml"] = edit(files["domain.yaml"], "slam: {seen: false}", `slam: {probability: ${probability}}`);
  return runAgent(folderWith(files), [], { seed });
}

test("an agent that is always thrown back gives up the goal that it never reaches, and meets the other", async () => {
  const run = await draughty(1, 1);
  expect(run.of("meta-explanation")).toMatchObject([
    { bindings: { "?goal": "(lit r2)" }, path: ["persists", "never-arrives", "going-in-circles"] },
  ]);
  expect(run.results[0]).toMatchObject({ achieved: 1, stopped: "suspended" });
});

test("an agent that is thrown back half of the time keeps at it", async () => {
  for (let seed = 1; seed <= 20; seed++) expect((await draughty(0.5, seed)).results[0].stopped).toBe("achieved");
});

const LETTERS = {
  "agent.pddl": `(define (domain letters) (:requirements :adl) (:types letter stamp)
  (:predicates (unused ?s - stamp) (couriered ?l - letter) (sent ?l - letter) (sunny))
  (:action courier :parameters (?l - letter ?s - stamp) :precondition (unused ?s) :effect (and (couriered ?l) (sent ?l) (not (unused ?s))))
  (:action walk :parameters (?l - letter) :precondition (not (sent ?l)) :effect (sent ?l)))`,
  "domain.yaml": `resources: {stamps: {unit: (unused ?s)}}
generalisations: {couriered: sent}`,
};

test.each(["(sunny) (couriered l0)", "(couriered l0) (sunny)"])(
  "a hopeless goal does not hide one that can be eased: %s",
  async (goals) => {
    const problem = `(define (problem p) (:domain letters) (:objects l0 - letter s0 - stamp) (:init) (:goal (and ${goals})))`;
    const { results, of } = await runAgent(folderWith({ ...LETTERS, "problems/p.pddl": problem }));
    expect(results[0].changed).toEqual([{ goal: "(couriered l0)", to: "(sent l0)" }]);
    expect(of("world")[0]).toMatchObject({ step: "(walk l0)", ok: true, probe: undefined });
  },
);

test("Plan only reports that there is no plan, and the meta level finds the shortage", async () => {
  const problem =
    "(define (problem p) (:domain letters) (:objects l0 - letter s0 - stamp) (:init) (:goal (couriered l0)))";
  const folder = folderWith({ ...LETTERS, "problems/p.pddl": problem });
  const obstacleFor = async (options) => (await runAgent(folder, [], options)).agent.state.agenda[0].obstacle;
  expect(await obstacleFor({ kind: "no-learning" })).toBe("model");
  expect(await obstacleFor({ settings: { without: ["short-resource", "too-strict-model"] } })).toBe("resource");
});
