import fc from "fast-check";
import { expect, test } from "vitest";
import {
  generatedWorld,
  loadDomain,
  parseDomain,
  parseDraft,
  printDomain,
  Random,
  repair,
  State,
} from "../../src/index.js";
import { MemoryRun } from "../../src/learning/hidden-state/memory-run.js";
import { withInventions } from "../../src/learning/invention/invention-pddl.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { stepOf } from "../../src/logic/step.js";
import { Universe } from "../../src/logic/universe.js";
import { edit } from "../fixtures.js";
import { folderWith, midca } from "../helpers.js";
import { repairTexts } from "../repair/helpers.js";
import { DOUGH, domainOf, expectSameWalks, hiding, POTTERY, problemOf } from "./worlds.js";

const repairs = {};
const repairedPottery = (kind) => {
  repairs[kind] ??= inPottery(kind);
  return repairs[kind];
};

const inPottery = (kind, world = {}, draft = POTTERY.draft, options = {}) =>
  repairTexts(draft, POTTERY[kind], [POTTERY.problem], {
    world: hiding(POTTERY[kind], world),
    actions: 700,
    ...options,
  });

const planWith = (model, problem) => {
  const { stdout, status } = midca(["plan", "m.pddl", "p.pddl"], {
    cwd: folderWith({ "m.pddl": model, "p.pddl": problem }),
  });
  return [status, stdout.match(/^\(.*\)/gm)];
};

test.each([
  ["latch", "(after-dry ?p - pot)", "starts false; set by dry; cleared by glaze; needed by fire"],
  ["toggle", "(toggled-by-stoke)", "starts false; flipped by stoke; needed by fire"],
  ["count", "(after-fire-2-times)", "starts false; set by 2 steps of fire; cleared by stoke; must be false for fire"],
  ["wear", "(after-fire-2-times ?p - pot)", "starts false; set by 2 steps of fire; decides an effect of fire"],
])("a %s is invented, and the saved model holds in a problem that it has not met", async (kind, predicate, meaning) => {
  const { model, inventions, failures, confidence } = await repairedPottery(kind);
  expectSameWalks(model, POTTERY[kind], POTTERY.larger);
  // Firing and glazing take turns, so either may be the step that clears or counts.
  const alike = new RegExp(`^${meaning.replace("cleared by glaze", "cleared by (glaze|fire)")}$`);
  expect(inventions).toMatchObject([{ predicate, meaning: expect.stringMatching(alike) }]);
  expect(model).toContain(`; ${predicate} is invented: it starts false\n;   ${meaning.split("; ")[1]}`);
  expect([failures, confidence > 0.5]).toEqual([[], true]);
});

test("it replays an episode to tell hidden state from chance, and then tests its invention's rivals", async () => {
  const purposes = (await repairedPottery("latch")).of("probe").map(({ purpose }) => purpose);
  const [replay, rival] = [/^to tell hidden state from chance/, /^to see whether stoke clears after-dry/].map((each) =>
    purposes.findIndex((purpose) => each.test(purpose)),
  );
  expect([replay >= 0, rival > replay]).toEqual([true, true]);
});

test("it invents from no model at all", async () => {
  const blank = POTTERY.draft.replace(/ :(precondition|effect) .*/g, ")").concat(")");
  expectSameWalks((await inPottery("latch", {}, blank)).model, POTTERY.latch, POTTERY.larger);
});

test("an action that shows no effect at all has its hidden need found too", async () => {
  const truth = edit(
    edit(POTTERY.draft, "stoke :effect (and )", "stoke :precondition (not (secret)) :effect (secret)"),
    "(:predicates",
    "(:predicates (secret)",
  );
  const { model, stopped } = await repairTexts(POTTERY.draft, truth, [POTTERY.problem], { world: hiding(truth) });
  expectSameWalks(model, truth, POTTERY.problem);
  expect(stopped).not.toBe("budget");
});

test("it invents from a world's lists of steps", async () => {
  expectSameWalks((await inPottery("toggle", { lists: true })).model, POTTERY.toggle, POTTERY.larger);
});

test("it invents under a partial view, and in a world that also refuses steps at random", async () => {
  const random = new Random(2);
  const change = ({ state, ok }) => {
    const visible = ["a", "b", "c"].filter(() => ok === undefined || random.float() < 0.85);
    return {
      ok,
      visible,
      state: State.of(state.atoms().filter(({ args }) => args.every((each) => visible.includes(each)))),
    };
  };
  const world = hiding(POTTERY.latch, { change });
  const fickle = {
    ...world,
    act: (step) => (random.float() < 0.03 ? { ...world.wait(), ok: false } : world.act(step)),
  };
  const { model } = await inPottery("latch", {}, POTTERY.draft, { world: fickle, actions: 600 });
  expectSameWalks(model, POTTERY.latch, POTTERY.larger);
});

test("a condition that several operators share is given a name", async () => {
  const words = "(:types hook coat) (:predicates (on ?c - coat ?h - hook) (loose ?c - coat) (oiled ?h - hook))";
  const rack = (needs) =>
    domainOf(
      words,
      `hang :parameters (?c - coat ?h - hook) :precondition (and (loose ?c) ${needs}) :effect (and (on ?c ?h) (not (loose ?c)))`,
      "take :parameters (?c - coat ?h - hook) :precondition (on ?c ?h) :effect (and (loose ?c) (not (on ?c ?h)))",
      `oil :parameters (?h - hook) :precondition (and ${needs}) :effect (oiled ?h)`,
    );
  const truth = rack("(not (exists (?x - coat) (on ?x ?h)))");
  const problem = problemOf("g h i - hook x y z - coat", "(on x g) (loose y) (loose z)", "(on y g) (oiled g) (on z h)");
  const { model, inventions } = await repairTexts(rack(""), truth, [problem]);
  expectSameWalks(model, truth, problem);
  expect(inventions).toMatchObject([
    {
      predicate: "(something-on ?h - hook)",
      meaning: "stands for (exists (?c - coat) (on ?c ?h)); must be false for hang, oil",
    },
  ]);
});

test.each([false, true])(
  "a plan waits for a delayed effect, where time passes in a refused step: %s",
  async (ticksOnRefusal) => {
    const world = hiding(DOUGH.truth, { ticksOnRefusal });
    const { model, failures, problems } = await repairTexts(DOUGH.draft, DOUGH.truth, [DOUGH.problem], { world });
    expectSameWalks(model, DOUGH.truth, DOUGH.problem);
    expect([failures, problems[0].solved]).toEqual([[], true]);
    expect(planWith(model, DOUGH.single)).toEqual([0, ["(mix z)", "(wait)", "(wait)", "(bake z)"]]);
  },
);

test("an effect that comes one step late does not pass for a wrong reading", async () => {
  const truth = DOUGH.truth.replace("(mixed ?l) (secret-2 ?l)", "(mixed ?l) (secret-1 ?l)");
  const { model } = await repairTexts(DOUGH.draft, truth, [DOUGH.problem], {
    world: hiding(truth, { ticksOnRefusal: true }),
  });
  expectSameWalks(model, truth, DOUGH.problem);
});

test("where waiting passes no time, the model has no wait, and a delay keeps the condition that the draft gave it", async () => {
  const [draft, truth] = [
    ["draft", "(risen ?l)"],
    ["truth", "(secret-2 ?l)"],
  ].map(([name, effect]) => edit(DOUGH[name], `(mixed ?l) ${effect}`, `(mixed ?l) (when (not (swept)) ${effect})`));
  const { model, fit } = await repairTexts(draft, truth, [DOUGH.problem], {
    world: hiding(truth, { ticksOnWait: false }),
  });
  expectSameWalks(model, truth, DOUGH.problem);
  expect([fit.wrong, model.includes("(:action wait")]).toEqual([0, false]);
});

test("an amount that differs with the object becomes a function, and a problem that lacks it gets the worst", async () => {
  const pour = (amount) =>
    `pour :parameters (?t - tap) :precondition (not (on ?t)) :effect (and (on ?t) (decrease (water) ${amount}))`;
  const words = (more) => `(:types tap) (:predicates (on ?t - tap)) (:functions (water) ${more})`;
  const truth = domainOf(words("(secret ?t - tap)"), pour("(secret ?t)"));
  const problem = problemOf("a b c d - tap", "(= (water) 90)", "(on a) (on b) (on c) (on d)");
  const world = hiding(truth, { secrets: "(= (secret a) 4) (= (secret b) 9) (= (secret c) 2) (= (secret d) 7)" });
  const { model, fit, confidence, advice } = await repairTexts(domainOf(words(""), pour(1)), truth, [problem], {
    world,
  });
  expect([fit.wrong, confidence < 0.2, advice]).toEqual([
    0,
    true,
    expect.stringContaining("give the values of water-per-pour"),
  ]);
  const values = /problem 1 had (.*)/.exec(model)[1];
  const leaving = (water, init) =>
    planWith(model, edit(edit(problem, "(on d)", `(on d) (= (water) ${water})`), "90)", `90) ${init}`))[0];
  const told = await repairTexts(model, truth, [edit(problem, "90)", `90) ${values}`)], { world });
  expect([told.model, told.fit.wrong]).toEqual([model, 0]);
  expect([leaving(68, values), leaving(54, ""), leaving(68, "")]).toEqual([0, 0, 1]);
});

test("without its Meta-XP nothing is invented, and the report says what it cannot explain", async () => {
  const cwd = folderWith({
    "agent.pddl": POTTERY.draft,
    "problems/p.pddl": POTTERY.problem,
    "domain.yaml": "defaults: { without: [hidden-state] }",
  });
  const { model, unexplained } = await inPottery("toggle", {}, POTTERY.draft, { domain: await loadDomain(cwd) });
  expect([model, unexplained[0].text]).toEqual([POTTERY.draft, expect.stringMatching(/both accepted and refused/)]);
});

async function repairedIn(family, seed, actions) {
  const generated = generatedWorld(family, seed);
  const problems = generated.problems.map((problem) => ({ problem }));
  const report = await repair({
    draft: parseDraft(printDomain(generated.draft)),
    world: generated.createWorld(),
    problems,
    actions,
  });
  return { ...report, ...generated.compare(parseDomain(report.model).domain) };
}

test("generated worlds with hidden state come out exact, and those with chance or noise get no invention", async () => {
  const hidden = [];
  for (let seed = 900; seed < 903; seed++) hidden.push(await repairedIn("hidden", seed, 500));
  expect(hidden.filter(({ isExact, inventions }) => isExact && inventions).length).toBeGreaterThanOrEqual(2);
  for (let seed = 900; seed < 902; seed++) expect((await repairedIn("mixed", seed, 150)).inventions).toBeUndefined();
});

test("the quick recollection of a memory agrees with its PDDL", () => {
  const { domain } = parseDomain(POTTERY.draft);
  const rule = fc.record({ operator: fc.constantFrom("glaze", "dry"), terms: fc.constant([0]), value: fc.boolean() });
  const counted = fc.option(
    fc.record({ operator: fc.constant("fire"), terms: fc.constant([0]), times: fc.constantFrom("odd", 2, 3) }),
    { nil: undefined },
  );
  const step = fc.tuple(fc.constantFrom("fire", "glaze", "dry"), fc.constantFrom("a", "b"));
  fc.assert(
    fc.property(
      fc.array(rule, { maxLength: 3 }),
      counted,
      fc.array(step, { maxLength: 12 }),
      (effects, counted, steps) => {
        const memory = {
          name: "m",
          parameters: [{ name: "?p", types: ["pot"] }],
          effects,
          needs: [],
          startsFalse: true,
          counted,
        };
        const model = withInventions(domain, [memory]);
        const dynamics = new Dynamics(
          model,
          new Universe(
            model,
            ["a", "b"].map((name) => ({ name, types: ["pot"] })),
          ),
        );
        const recalled = new MemoryRun(memory);
        let state = State.of([]);
        for (const each of steps.map(([name, pot]) => stepOf(name, [pot]))) {
          state = dynamics.force(state, each);
          recalled.take(each);
          expect(["a", "b"].map((pot) => recalled.holds([pot]))).toEqual(
            ["a", "b"].map((pot) => state.has(`(m ${pot})`)),
          );
        }
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
