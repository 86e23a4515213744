import { join } from "node:path";
import { expect, test } from "vitest";
import {
  learn,
  loadKnowledge,
  parseDomain,
  parseDraft,
  parseOpenProblem,
  Random,
  repair,
  saveKnowledge,
} from "../../src/index.js";
import { printOperator } from "../../src/pddl/print.js";
import { edit } from "../fixtures.js";
import { folderWith, ROOT, task } from "../helpers.js";
import { expectTrue, repairTexts } from "../repair/helpers.js";
import { COURIER, courier, ROUNDS, round, simulate, withNoise } from "./courier.js";

const USE = "(* (distance ?a ?b) (burn ?v))";
const [NEED, SPEND] = [`(>= (fuel ?v) ${USE})`, `(decrease (fuel ?v) ${USE})`];
const FITS = "(<= (+ (cargo ?v) (bulk ?p)) (room ?v))";
const FLAT_RATE = edit(edit(COURIER, NEED, "(>= (fuel ?v) 3)"), SPEND, "(decrease (fuel ?v) 3)");
const operators = (text) =>
  parseDomain(text).domain.operators.map((each) => printOperator(each, 0).split(/\s+/).sort());
const changes = (of) => of("repair").map(({ repair }) => repair.change);

test("a missing comparison, a strict one, a missing update and a wrong amount are repaired in the author's own terms", async () => {
  const flaws = [
    [NEED, ""],
    [FITS, "(<= (+ (cargo ?v) (bulk ?p)) (- (room ?v) 2))"],
    ["(assign (fuel ?v) (tank ?v))", ""],
    ["(decrease (cargo ?v) (bulk ?p))", "(decrease (cargo ?v) 1)"],
  ];
  const result = await repairTexts(
    flaws.reduce((text, flaw) => edit(text, ...flaw), COURIER),
    COURIER,
    ROUNDS,
  );
  for (const part of [NEED, FITS, "(assign (fuel ?v) (tank ?v))", "(decrease (cargo ?v) (bulk ?p))"])
    expect(result.model).toContain(part);
  expectTrue(result.model, COURIER, [round(4)]);
  expect(result.operators.find(({ name }) => name === "unload").literals.filter(({ change }) => change)).toMatchObject([
    { text: "(decrease (cargo ?v) (bulk ?p))", change: "added", status: "confirmed" },
    { text: "(decrease (cargo ?v) 1)", change: "removed", status: "refuted" },
  ]);
});

test("a threshold that nothing suggests is found at its boundary", async () => {
  const oven = (
    needs,
  ) => `(define (domain oven) (:requirements :numeric-fluents) (:predicates (baked)) (:functions (heat))
    (:action stoke :effect (increase (heat) 1))
    (:action cool :precondition (>= (heat) 1) :effect (decrease (heat) 1))
    (:action bake :precondition (and ${needs}) :effect (baked)))`;
  const problems = [0, 30].map(
    (heat) => `(define (problem p) (:domain oven) (:init (= (heat) ${heat})) (:goal (baked)))`,
  );
  for (const draft of ["", "(>= (heat) 5)", "(>= (heat) 25)"])
    expect((await repairTexts(oven(draft), oven("(>= (heat) 17)"), problems)).model).toMatch(
      /bake :precondition \(and \(>= \(heat\) 17\) ?\)/,
    );
});

test("a wrong amount is explained by its Meta-XP, and the comparison that goes with it follows", async () => {
  const { work, of, agent } = courier(FLAT_RATE, simulate(COURIER));
  const results = await work(1, 2, 3);
  expect(of("meta-explanation")[0]).toMatchObject({
    metaXp: "wrong-amount",
    bindings: { "?op": "drive", "?fluent": "(fuel v)", "?expected": expect.any(String) },
  });
  expect(operators(agent.knowledge.modelText())).toEqual(operators(COURIER));
  expect(results.map(({ stopped }) => stopped)).toEqual(["achieved", "achieved", "achieved"]);
});

test("a rate that changes midway is dated, and survives in a memory", async () => {
  const world = simulate(COURIER);
  const { work, of, agent } = courier(COURIER, world);
  await work(1, 2);
  world.switchTo(parseDomain(edit(COURIER, "(wear) 2", "(wear) 3.5")).domain);
  await work(3, 4);
  expect(of("repair").map(({ repair }) => repair)).toMatchObject([
    {
      change: "remove effect (increase (wear) 2); add effect (increase (wear) 3.5)",
      worldChanged: true,
      exceptions: 0,
    },
  ]);
  const file = join(folderWith(), "memory.json");
  saveKnowledge(agent.knowledge, file);
  // An edited model has its repairs derived again, from the stored values.
  const edited = parseDomain(edit(COURIER, "(increase (cargo ?v) (bulk ?p))", ""));
  expect(operators(loadKnowledge(file, edited).modelText())).toEqual(operators(agent.knowledge.modelText()));
});

test("an amount that depends on a fact is not taken for a change in the world", async () => {
  const hills = "(when (not (hilly ?b)) (increase (wear) 2)) (when (hilly ?b) (increase (wear) 5))";
  const { work, agent } = courier(COURIER, simulate(edit(COURIER, "(increase (wear) 2)", hills)));
  await work(1, 2, 3, 4, 5);
  expect(agent.knowledge.modelText()).toContain("(when (hilly ?b) (increase (wear) 5))");
});

test.each([1, 2, 3])(
  "noisy readings are put down to the gauge, and leave a sound model alone (seed %i)",
  async (seed) => {
    const { work, of } = courier(COURIER, withNoise(simulate(COURIER), "fuel", 0.4, seed));
    const results = await work(1, 2, 3, 4, 5, 6);
    const explanations = of("meta-explanation").map(({ metaXp }) => metaXp);
    expect(explanations.filter((name) => name !== "outdated-counts")).toEqual(["noisy-gauge"]);
    expect(changes(of)).toEqual([]);
    expect(results.filter(({ stopped, failedActions }) => stopped !== "achieved" || failedActions > 0)).toEqual([]);
  },
);

test.each([1, 2, 3])("a wrong amount is found through the noise (seed %i)", async (seed) => {
  const { work, agent } = courier(FLAT_RATE, withNoise(simulate(COURIER), "fuel", 0.4, seed));
  await work(1, 2, 3, 4, 5, 6);
  expect(operators(agent.knowledge.modelText())).toEqual(operators(COURIER));
});

test("an error smaller than the noise is found once it has added up", async () => {
  const { work, agent } = courier(COURIER, withNoise(simulate(edit(COURIER, "(wear) 2", "(wear) 2.5")), "wear", 0.4));
  await work(...Array.from({ length: 14 }, (_, i) => i + 1));
  const [, amount] = /\(increase \(wear\) ([\d.]+)\)/.exec(agent.knowledge.modelText());
  expect(Math.abs(amount - 2.5)).toBeLessThan(0.15);
});

test("a value that changes out of sight is no step's doing", async () => {
  const world = simulate(COURIER);
  let steps = 0;
  const hide = (reply) => {
    const { "(wear)": _, ...values } = reply.state.values();
    const complete = ["(at ? ?)", "(waiting ? ?)", "(aboard ? ?)", "(hilly ?)"];
    return steps % 3 === 0
      ? reply
      : { ...reply, complete, state: reply.state.with([], [`(= (wear) 0)`]).withValues(values) };
  };
  const act = (step) => {
    if (++steps % 3 === 1) world.assign("(wear)", 100 * steps);
    return hide(world.act(step));
  };
  const { work, of, agent } = courier(COURIER, {
    reset: (problem) => world.reset(problem),
    act,
    wait: () => hide(world.wait()),
  });
  expect(await work(1, 2)).toMatchObject([{ stopped: "achieved" }, { stopped: "achieved" }]);
  expect(changes(of)).toEqual([]);
  expect(agent.state.world.value("(wear)")).toBeGreaterThan(100);
});

async function recorded(world, seeds) {
  const files = {};
  for (const seed of seeds) {
    const { work, of } = courier(COURIER, simulate(COURIER));
    await work(seed);
    const listed = ({ state }) => `(:state ${state.toJSON().join(" ")})`;
    const lines = [listed(world.reset(task(COURIER, round(seed)).problem))];
    for (const { step } of of("world")) if (step) lines.push(`(:action ${step})`, listed(world.act(step)));
    Object.assign(files, { [`${seed}.pddl`]: round(seed), [`${seed}.traj`]: `(:trajectory\n${lines.join("\n")})` });
  }
  const folder = folderWith(files);
  return seeds.map((seed) => ({ problem: join(folder, `${seed}.pddl`), trajectory: join(folder, `${seed}.traj`) }));
}

test.each([0, 0.4])("recordings with noise of %d mend a wrong amount, and nothing else", async (deviation) => {
  const runs = await recorded(withNoise(simulate(COURIER), "fuel", deviation), [1, 2, 3, 4, 5]);
  expect(operators(learn(parseDomain(FLAT_RATE), runs).modelText())).toEqual(operators(COURIER));
  expect(learn(parseDomain(COURIER), runs).repairs).toEqual([]);
});

test("a plan that should work removes a comparison that is too strict", async () => {
  const { work, of } = courier(COURIER, simulate(COURIER));
  await work(1);
  const plans = [{ problem: parseOpenProblem(round(1)), steps: of("world").flatMap(({ step }) => step ?? []) }];
  expect((await repair({ draft: parseDraft(COURIER), plans })).model).toBe(COURIER);
  const { model } = await repair({
    draft: parseDraft(edit(COURIER, "(aboard ?p ?v))", "(aboard ?p ?v) (< (wear) 0))")),
    plans,
  });
  expect(operators(model)).toEqual(operators(COURIER));
});

test("a user's learner is handed numbers", async () => {
  const learner = { name: "mine", revise: ({ builtIn }) => builtIn() };
  const able = courier(FLAT_RATE, simulate(COURIER), { learner });
  await able.work(1);
  expect(changes(able.of)).not.toEqual([]);
});

/** A world in which something happens to the simulator in each cycle. */
function withWeather(happen) {
  const world = simulate(COURIER);
  const then = (reply) => {
    happen((fluent, amount) => world.assign(fluent, world.state.value(fluent) + amount));
    return { ...reply, state: world.state };
  };
  return {
    reset: (problem) => world.reset(problem),
    act: (step) => then(world.act(step)),
    wait: () => then(world.wait()),
  };
}

test.each([1, 2])("a value that others change now and then ends up blamed on no operator (seed %i)", async (seed) => {
  const random = new Random(seed, "r");
  const { work, of, agent } = courier(
    COURIER,
    withWeather((add) => random.float() < 0.15 && add("(fuel v)", 1 + Math.floor(3 * random.float()))),
  );
  await work(1, 2, 3, 4, 5, 6, 7, 8);
  expect(operators(agent.knowledge.modelText())).toEqual(operators(COURIER));
  expect(of("weighing").at(-1).verdict).toBe("outside");
});

test("a value that grows in each cycle is an outside event, and no effect of any step", async () => {
  const { work, agent } = courier(
    COURIER,
    withWeather((add) => add("(wear)", 0.5)),
  );
  await work(1, 2, 3, 4);
  expect(operators(agent.knowledge.modelText())).toEqual(operators(COURIER));
  expect(agent.knowledge.learnedEvents.map(({ effect }) => effect)).toEqual(["(increase (wear) 0.5)"]);
});

test("a draft's functions are declared, renamed and completed", async () => {
  const draft = edit(edit(COURIER, "(tank ?v - van) ", ""), "(wear))", ")")
    .replace("(increase (wear) 2)", "")
    .replaceAll("(fuel ", "(fuel-level ");
  const { model, corrections, misfits } = await repairTexts(draft, COURIER, ROUNDS, { actions: 15 });
  expect(corrections.map(({ message }) => message)).toEqual(['declared the function "tank"']);
  expect(misfits.map(({ word, remedy }) => `${word}: ${remedy}`)).toEqual([
    "fuel: renamed it",
    "wear: declared (wear)",
  ]);
  expect(operators(model)).toEqual(operators(COURIER));
});

test("a stored memory with values and a noisy gauge opens whole", () => {
  const sample = join(ROOT, "test/samples/memory-1-values.json");
  const knowledge = loadKnowledge(sample, parseDomain(FLAT_RATE));
  expect(knowledge.modelText()).toContain(SPEND);
  expect(knowledge.noise.fuel).toBeCloseTo(0.4, 0);
});
