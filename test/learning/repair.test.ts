import { expect, test } from "vitest";
import { Agent, loadDomain, parseDomain, Random, Simulator } from "../../src/index.js";
import { BLOCKS, edit, PIGEONS, pigeons, towers } from "../fixtures.js";
import { EIGHT, FOUR, kills, randomGarden, TWO_EAST } from "../gardens.js";
import { disagreement, folderWith, runAgent, runTexts, task } from "../helpers.js";

const TOWERS = [
  towers("ab c", "cba"),
  towers("abcd", "dcba"),
  towers("a b c d", "bdac"),
  towers("dc ba e", "ace db"),
  towers("abc de", "eadcb"),
];

const LIFT = `(define (domain lift) (:requirements :adl) (:types floor rider)
  (:predicates (car ?f - floor) (waits ?r - rider ?f - floor) (wants ?r - rider ?f - floor) (aboard ?r - rider) (served ?r - rider))
  (:action go :parameters (?a ?b - floor) :precondition (car ?a) :effect (and (not (car ?a)) (car ?b)))
  (:action halt :parameters (?f - floor) :precondition (car ?f)
    :effect (and (forall (?r - rider) (when (waits ?r ?f) (and (aboard ?r) (not (waits ?r ?f)))))
                 (forall (?r - rider) (when (and (aboard ?r) (wants ?r ?f)) (and (served ?r) (not (aboard ?r))))))))`;

const RIDES = [1, 2, 3, 4, 5, 6].map((seed) => {
  const random = new Random(seed);
  const trips = [..."rstu"].map((rider) => [rider, ...random.shuffle([..."abcd"])]);
  return `(define (problem ride) (:domain lift) (:objects a b c d - floor r s t u - rider)
    (:init (car a) ${trips.map(([rider, from, to]) => `(waits ${rider} ${from}) (wants ${rider} ${to})`).join(" ")})
    (:goal (and (served r) (served s) (served t) (served u))))`;
});

async function expectRestored(truth, flawed, problems, options) {
  const run = await runTexts(flawed, truth, problems, options);
  const { domain, problem } = task(truth, problems.at(-1));
  expect(disagreement(domain, parseDomain(flawed).domain, problem)).toBeDefined();
  expect(
    disagreement(domain, parseDomain(run.agent.knowledge.modelText()).domain, problem),
    run.agent.knowledge.modelText(),
  ).toBeUndefined();
  expect(run.results.at(-1).stopped).toBe("achieved");
  return run;
}

const FLAWS = {
  "a missing precondition": ["(on ?x ?y) (clear ?x) (free)", "(on ?x ?y) (free)"],
  "an extra precondition": ["(held ?x) (clear ?y)", "(held ?x) (clear ?y) (down ?y)"],
  "a missing add": ["(free) (on ?x ?y)", "(free)"],
  "an extra add": ["(not (free)) (held ?x)", "(not (free)) (held ?x) (on ?x ?x)"],
  "a missing delete": ["(not (held ?x)) (clear ?x) (free) (down ?x)", "(clear ?x) (free) (down ?x)"],
  "an extra delete": ["(held ?x) (clear ?y) (not", "(held ?x) (clear ?y) (not (down ?y)) (not"],
};

test.each(Object.entries(FLAWS))("%s is repaired", async (_, flaw) => {
  await expectRestored(BLOCKS, edit(BLOCKS, ...flaw), TOWERS);
});

test("all six flaws at once are repaired, each with the evidence behind it", async () => {
  const flawed = Object.values(FLAWS).reduce((text, flaw) => edit(text, ...flaw), BLOCKS);
  const { agent, events } = await expectRestored(BLOCKS, flawed, TOWERS);
  for (const { operator, edits } of agent.knowledge.repairs) {
    for (const { evidence } of edits)
      expect(evidence[0]).toMatchObject({
        step: expect.stringContaining(`(${operator} `),
        event: expect.toBeOneOf(events.map(({ id }) => id)),
      });
  }
});

test.each([
  [
    "a missing universal effect",
    "(forall (?r - rider) (when (and (aboard ?r) (wants ?r ?f)) (and (served ?r) (not (aboard ?r)))))",
    "",
  ],
  ["a missing condition", "(and (aboard ?r) (wants ?r ?f))", "(aboard ?r)"],
  ["an extra condition", "(when (waits ?r ?f)", "(when (and (waits ?r ?f) (served ?r))"],
  ["a wrong condition", "(and (aboard ?r) (wants ?r ?f))", "(and (aboard ?r) (waits ?r ?f))"],
])("%s is repaired", async (_, from, to) => {
  await expectRestored(LIFT, edit(LIFT, from, to), RIDES);
});

test("a missing effect conditional on the parameters is repaired", async () => {
  const truth = edit(
    edit(BLOCKS, "(held ?x))\n", "(held ?x) (base ?x))\n"),
    "(free) (on ?x ?y)",
    "(free) (on ?x ?y) (when (down ?y) (base ?y))",
  );
  await expectRestored(truth, edit(truth, " (when (down ?y) (base ?y))", ""), TOWERS);
});

test("a precondition that no literal over the parameters can state is learned with FOIL", async () => {
  const truth = edit(
    LIFT,
    ":precondition (car ?a)",
    ":precondition (and (car ?a) (not (exists (?r - rider) (waits ?r ?a))))",
  );
  const { agent } = await expectRestored(truth, LIFT, RIDES);
  expect(agent.knowledge.repairs.at(-1).edits[0].foil.clause).toMatch(/^blocked\(go\(\?a, \?b\)\) :- waits/);
});

test("a refusal leads to a meta plan of three steps, and no plan to exploring beside a learning goal", async () => {
  const refused = await runTexts(edit(BLOCKS, ...FLAWS["a missing precondition"]), BLOCKS, [towers("abc", "cb")]);
  expect(
    refused
      .of("meta-step")
      .slice(0, 3)
      .map(({ step }) => step.split(" ")[0]),
  ).toEqual(["(gather-evidence", "(perform-learning", "(verify-repair"]);
  const { events, of } = await runTexts(edit(BLOCKS, ...FLAWS["a missing add"]), BLOCKS, [towers("a b", "ab")]);
  const story = events
    .filter(({ type }) => type === "meta-goal" || type === "meta-outcome")
    .map(({ goal, outcome = "new" }) => `${outcome} ${goal.split(" ")[0]}`);
  expect(story).toEqual(["new (replanned", "new (learned", "achieved (learned", "achieved (replanned"]);
  expect(of("world").find(({ step }) => step.startsWith("(stack")).probe).toBe("to see what stack does");
});

test("an agent that cannot succeed explores within its budget, says why, and stops with its model intact", async () => {
  const { results, agent, of } = await runTexts(
    BLOCKS,
    BLOCKS,
    [edit(towers("a b", "ab"), "(on b a)", "(on b a) (on a b)")],
    { settings: { probeBudget: 15 } },
  );
  expect(results[0]).toMatchObject({
    stopped: "no-plan",
    achieved: 1,
    probes: expect.toSatisfy((count) => count > 5 && count <= 15),
  });
  expect(of("unexplained-failure").at(-1).reason).toContain("too-strict-model");
  expect(agent.knowledge.repairs).toEqual([]);
  expect((await runTexts(PIGEONS, PIGEONS, [pigeons(3)])).results[0]).toMatchObject({
    stopped: "no-plan",
    achieved: 3,
  });
});

test("probes never put a protected goal at known risk", async () => {
  const domain = `(define (domain shop) (:predicates (vase) (dust) (prize))
    (:action smash :effect (and (not (vase)) (dust))) (:action sweep :effect (not (dust))))`;
  const { of, agent } = await runTexts(domain, domain, [
    "(define (problem p) (:domain shop) (:init (vase)) (:goal (and (vase) (prize))))",
  ]);
  expect(
    new Set(
      of("world")
        .map(({ step }) => step)
        .filter(Boolean),
    ),
  ).toEqual(new Set(["(sweep)"]));
  expect(agent.state.world.has("(vase)")).toBe(true);
});

test("a cause that the agent has no word for ends the episode, and does not loop", async () => {
  const model = "(define (domain d) (:predicates (open ?d)) (:action push :parameters (?d) :effect (open ?d)))";
  const truth =
    "(define (domain d) (:predicates (open ?d) (jammed ?d)) (:action push :parameters (?d) :precondition (not (jammed ?d)) :effect (open ?d)))";
  const { results } = await runAgent(
    folderWith({
      "agent.pddl": model,
      "world.pddl": truth,
      "domain.yaml": "ignore: [jammed]",
      "problems/p.pddl":
        "(define (problem p) (:domain d) (:objects a b) (:init (jammed b)) (:goal (and (open a) (open b))))",
    }),
  );
  expect(results[0].stopped).toBeOneOf(["stuck", "no-plan"]);
  expect(results[0].actions).toBeLessThan(120);
});

function noisy(random, disturb) {
  const world = new Simulator(parseDomain(BLOCKS).domain);
  return {
    reset: (problem) => world.reset(problem),
    wait: () => world.wait(),
    act: (step) => (random.float() < 0.03 ? disturb(world) : world.act(step)),
  };
}

test.each([
  ["refused", (world) => ({ ...world.wait(), ok: false })],
  ["accepted but have no effect", (world) => ({ ...world.wait(), ok: true })],
])("when rare steps are %s, a flaw is still repaired and nothing else is", async (_, disturb) => {
  let chances = 0;
  for (let seed = 0; seed < 5; seed++) {
    const { of } = await expectRestored(
      BLOCKS,
      edit(BLOCKS, ...FLAWS["a missing precondition"]),
      [...TOWERS, ...TOWERS, ...TOWERS],
      { world: noisy(new Random(seed), disturb) },
    );
    chances += of("meta-outcome").filter(({ outcome }) => outcome === "moot").length;
    chances += of("weighing").filter(({ verdict }) => verdict === "chance").length;
  }

  expect(chances).toBeGreaterThan(5);
});

test("a world that does not say whether it refused is understood", async () => {
  const world = new Simulator(parseDomain(BLOCKS).domain);
  const silent = {
    reset: (problem) => world.reset(problem),
    wait: () => world.wait(),
    act: (step) => ({ state: world.act(step).state }),
  };
  await expectRestored(BLOCKS, edit(BLOCKS, ...FLAWS["a missing precondition"]), TOWERS, { world: silent });
});

test.each([
  ["eight neighbours to four", EIGHT, FOUR],
  ["four neighbours to eight", FOUR, EIGHT],
  ["eight neighbours to two cells east", EIGHT, TWO_EAST],
  ["two cells east to four neighbours", TWO_EAST, FOUR],
])("when the blast changes from %s, the agent ends with the new shape and without the old", async (_, ...shapes) => {
  const domain = await loadDomain("plant-protection");
  const random = new Random(0);
  const world = new Simulator(parseDomain(shapes[0]).domain);
  const agent = new Agent(domain, { world, planner: "embedded", metaPlanner: "embedded" });
  for (const shape of shapes.map((text) => parseDomain(text).domain)) {
    world.switchTo(shape);
    for (let i = 0; i < 30; i++) await agent.run(randomGarden(random));
    expect(kills(agent.knowledge.model), agent.knowledge.modelText()).toEqual(kills(shape));
  }
  expect(agent.knowledge.repairs.some(({ worldChanged }) => worldChanged)).toBe(true);
});

test("a precondition that appears midway is learned, though old successes speak against it", async () => {
  const loose = edit(BLOCKS, ...FLAWS["a missing precondition"]);
  const domain = await loadDomain(
    folderWith({ "agent.pddl": loose, ...Object.fromEntries(TOWERS.map((text, i) => [`problems/${i}.pddl`, text])) }),
  );
  const world = new Simulator(domain.model.domain);
  const agent = new Agent(domain, { world, metaPlanner: "embedded" });
  for (const rules of [loose, BLOCKS]) {
    world.switchTo(parseDomain(rules).domain);
    for (const { problem } of domain.problems()) await agent.run(problem);
  }
  expect(
    disagreement(parseDomain(BLOCKS).domain, agent.knowledge.model, domain.problems()[4].problem),
    agent.knowledge.modelText(),
  ).toBeUndefined();
});
