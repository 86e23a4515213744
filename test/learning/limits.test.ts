// Worlds at the edge of what the learner can say. It must get them right, or say that it cannot and do no harm.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent, domainFromTexts, parseDomain, parseOpenProblem, Simulator } from "../../src/index.js";
import { edit } from "../fixtures.js";
import { copyOf, folderWith, GARDEN, midca, ROOT, read } from "../helpers.js";
import { expectTrue, repairTexts } from "../repair/helpers.js";
import { inGardens } from "../uncertainty/helpers.js";

const domainOf = (words, ...actions) =>
  `(define (domain d) (:requirements :adl :numeric-fluents :action-costs) ${words} ${actions.map((each) => `(:action ${each})`).join("\n")})`;
const problemOf = (objects, init, goal, more = "") =>
  `(define (problem p) (:domain d) (:objects ${objects}) (:init ${init}) (:goal (and ${goal})) ${more})`;

/** The true domain's world, with some of its words left out of each reply. */
function hiding(truth, problem, names) {
  const world = new Simulator(parseDomain(truth).domain);
  const shown = ({ state, ok }) => ({
    ok,
    state: state.constructor.of(state.toJSON().filter((fact) => !names.some((name) => fact.includes(`(${name}`)))),
  });
  return {
    reset: () => shown(world.reset(parseOpenProblem(problem))),
    act: (step) => shown(world.act(step)),
    wait: () => shown(world.wait()),
  };
}

const TURN = "turn :parameters (?t - tap) :precondition (and (not (on ?t))) :effect (on ?t)";

test("a property that is not reported leaves the draft alone, and the report says what it cannot explain", async () => {
  const words = (more) => `(:types tap) (:predicates (on ?t - tap) ${more})`;
  const truth = domainOf(words("(stuck ?t - tap)"), edit(TURN, "(not (on ?t))", "(not (on ?t)) (not (stuck ?t))"));
  const draft = domainOf(words(""), TURN);
  const problemWith = (facts) => problemOf("a b c - tap", facts, "(on a) (on b) (on c)");
  const world = hiding(truth, problemWith("(stuck b)"), ["stuck"]);
  const { model, unexplained, fit } = await repairTexts(draft, truth, [problemWith("")], { world });
  expect(model).toBe(draft);
  expect(unexplained).toMatchObject([
    {
      operator: "turn",
      text: expect.stringMatching(/refused, for no reason that the reported state shows/),
      steps: fit.wrong,
    },
  ]);
});

const SHOP =
  "(:types shelf jar) (:predicates (in ?j - jar ?s - shelf) (bare ?s - shelf) (cash) (cheque) (voucher) (paid))";
const STOCK = "stock :parameters (?j - jar ?s - shelf) :precondition (not (in ?j ?s)) :effect (in ?j ?s)";
const EARN = ["cash", "cheque", "voucher"].map((each) => `get-${each} :precondition (not (${each})) :effect (${each})`);
const SHELVES = problemOf("s1 s2 s3 - shelf j1 j2 - jar", "(in j1 s1)", "(bare s2)");

test.each([
  [
    "an effect that comes only if no object is somewhere",
    [STOCK, "check :parameters (?s - shelf) :effect (when (not (exists (?j - jar) (in ?j ?s))) (bare ?s))"],
    ["(when (not (exists (?j - jar) (in ?j ?s))) (bare ?s))", "(bare ?s)"],
    SHELVES,
  ],
  [
    "an add that should be a delete",
    [...EARN, "pay :precondition (not (paid)) :effect (and (paid) (not (cash)))"],
    ["(and (paid) (not (cash)))", "(and (paid) (cash))"],
    problemOf("s1 - shelf", "(cash)", "(paid)"),
  ],
  [
    "an add and a delete of one atom, of which neither is true",
    [...EARN, "pay :precondition (not (paid)) :effect (and (paid))"],
    [":effect (and (paid))", ":effect (and (paid) (cash) (not (cash)))"],
    problemOf("s1 - shelf", "", "(paid)"),
  ],
  [
    "a missing disjunct",
    [...EARN, "pay :precondition (and (not (paid)) (or (cash) (cheque) (voucher))) :effect (paid)"],
    ["(cheque) (voucher))) :effect", "(cheque))) :effect"],
    problemOf("s1 - shelf", "", "(paid)"),
  ],
])("%s is repaired", async (_, actions, flaw, problem) => {
  const truth = domainOf(SHOP, ...actions);
  expectTrue((await repairTexts(edit(truth, ...flaw), truth, [problem])).model, truth, [problem]);
});

const FORD =
  "(:types bank plank) (:predicates (at ?b - bank) (next ?a ?b - bank) (dry ?b - bank) (lies ?p - plank ?b - bank) (laid ?p - plank))";
const wade = (more) =>
  `wade :parameters (?a ?b - bank) :precondition (and (at ?a) (next ?a ?b) ${more}) :effect (and (not (at ?a)) (at ?b))`;
const BANKS = problemOf(
  "a b c d pool - bank p - plank",
  "(at a) (dry a) (dry b) (dry d) (lies p c) (next a b) (next b a) (next b c) (next c b) (next c d) (next a pool) (next pool d)",
  "(at d)",
);

test("it doubts a precondition of its own, and finds the alternative", async () => {
  const lay =
    "lay :parameters (?a ?b - bank ?p - plank) :precondition (and (at ?a) (next ?a ?b) (lies ?p ?b)) :effect (laid ?p)";
  const truth = domainOf(FORD, wade("(or (dry ?b) (exists (?p - plank) (and (lies ?p ?b) (laid ?p))))"), lay);
  const { model, problems } = await repairTexts(domainOf(FORD, wade(""), lay), truth, [BANKS]);
  expectTrue(model, truth, [BANKS]);
  expect(problems[0].solved).toBe(true);
});

test("a word is not renamed just because the world has another of its type", async () => {
  const draft = domainOf(
    "(:types bank) (:predicates (at ?b - bank) (next ?a ?b - bank) (bridge ?b - bank))",
    wade("(bridge ?b)"),
  );
  const truth = domainOf("(:types bank) (:predicates (at ?b - bank) (next ?a ?b - bank) (swamp ?b - bank))", wade(""));
  const problem = problemOf("a b c - bank", "(at a) (swamp c) (next a b) (next b c) (next b a)", "(at c)");
  const { model, misfits } = await repairTexts(draft, truth, [problem]);
  expect(misfits.map(({ remedy }) => remedy)).toEqual(["declared (swamp ?b - bank)"]);
  expectTrue(model, truth, [problem]);
});

test("in the library too, an agent stops sooner than blame a literal for a word that it lacks", async () => {
  const words = (more) => `(:types bank) (:predicates (at ?b - bank) (next ?a ?b - bank) (green ?b - bank) ${more})`;
  const domain = domainFromTexts({
    "agent.pddl": domainOf(words(""), wade("")),
    "world.pddl": domainOf(words("(deep ?b - bank)"), wade("(not (deep ?b))")),
    "problems/p.pddl": problemOf("a b c - bank", "(at a) (green c) (deep c) (next a b) (next b c)", "(at c)"),
  });
  const warnings = [];
  const agent = new Agent(domain, { metaPlanner: "embedded", onWarning: (each) => warnings.push(each) });
  await expect(agent.run(domain.problems()[0].problem)).rejects.toThrow(
    /^agent.pddl does not fit .* deep may be why wade/,
  );
  expect([agent.knowledge.repairs, warnings]).toEqual([[], [expect.stringContaining("has the predicate deep")]]);
});

test("a wrong cost is repaired, and where the world reports none the report says so", async () => {
  const costing = (cost) =>
    domainOf(
      "(:predicates (done)) (:functions (total-cost))",
      `go :precondition (not (done)) :effect (and (done) (increase (total-cost) ${cost}))`,
    );
  const problem = problemOf("", "(= (total-cost) 0)", "(done)", "(:metric minimize (total-cost))");
  const told = await repairTexts(costing(2), costing(30), [problem]);
  expect([told.model, told.areCostsUntested]).toEqual([expect.stringContaining("(total-cost) 30)"), undefined]);
  const untold = await repairTexts(costing(2), costing(30), [problem], {
    world: hiding(costing(30), problem, ["total-cost"]),
  });
  expect([untold.model, untold.areCostsUntested]).toEqual([costing(2), true]);
});

test.each(["(* (a ?t) (* (b ?t) (c ?t)))", "(+ (a ?t) (+ (b ?t) (c ?t)))", "(+ (* (a ?t) (b ?t)) (c ?t))"])(
  "the amount %s is learned",
  async (amount) => {
    const words = "(:types tap) (:predicates (on ?t - tap)) (:functions (used) (a ?t - tap) (b ?t - tap) (c ?t - tap))";
    const using = (each) =>
      domainOf(words, edit(TURN, ":effect (on ?t)", `:effect (and (on ?t) (increase (used) ${each}))`));
    const problemFrom = (first) => {
      const taps = [0, 1, 2, 3, 4, 5].map((i) => `t${i}`);
      const values = taps.flatMap((tap, i) =>
        [..."abc"].map((name, k) => `(= (${name} ${tap}) ${2 + (((first + i) ** 2 * (k + 2) + k) % 11)})`),
      );
      return problemOf(
        `${taps.join(" ")} - tap`,
        `(= (used) 0) ${values.join(" ")}`,
        taps.map((tap) => `(on ${tap})`).join(" "),
      );
    };
    expectTrue((await repairTexts(using(1), using(amount), [problemFrom(1)])).model, using(amount), [problemFrom(20)]);
  },
);

test("one misread state never removes a literal that the user wrote", async () => {
  const sound = domainOf(FORD, wade("(dry ?b)"));
  for (const [at, fact] of [1, 2, 3, 5].flatMap((n) =>
    ["(dry a)", "(dry b)", "(at a)", "(at b)"].map((each) => [n, each]),
  )) {
    const [simulator, count] = [new Simulator(parseDomain(sound).domain), { replies: 0 }];
    const misread = ({ state, ok }) => {
      if (++count.replies !== at) return { state, ok };
      const facts = state.toJSON();
      return {
        ok,
        state: state.constructor.of(facts.includes(fact) ? facts.filter((each) => each !== fact) : [...facts, fact]),
      };
    };
    const world = {
      reset: (problem) => simulator.reset(problem),
      act: (step) => misread(simulator.act(step)),
      wait: () => misread(simulator.wait()),
    };
    const { operators, model } = await repairTexts(sound, sound, [BANKS], { world });
    expect(
      operators[0].literals.filter(({ change }) => change === "removed"),
      `${fact} in reply ${at}`,
    ).toEqual([]);
    expectTrue(model, sound, [BANKS]);
  }
});

test("with no Meta-XP that blames an operator, a garden with sprouts makes no repair", async () => {
  const without = [
    "poor-action-model",
    "missing-precondition",
    "wrong-precondition",
    "no-effect",
    "unseen-effect",
    "wrong-amount",
  ];
  const repairsOf = async (settings) => (await inGardens({ sprouts: 0.1 }, 2, { settings })).knowledge.repairs.length;
  expect([(await repairsOf({})) > 0, await repairsOf({ without })]).toEqual([true, 0]);
});

test("a user's Meta-XP and proposer are a new kind of explanation, and taking the Meta-XP away takes it away", () => {
  const cwd = copyOf(join(ROOT, "examples/own-explanation"));
  const repaired = () => {
    const { stdout } = midca(["repair", ".", "--trace", "t.jsonl"], { cwd });
    return [stdout.includes("(ready ?other)"), read(cwd, "t.jsonl").includes('"metaXp":"takes-two"')];
  };
  expect(repaired()).toEqual([true, true]);
  rmSync(join(cwd, "meta-xps"), { recursive: true });
  expect(repaired()).toEqual([false, false]);
});

test("learn takes a domain folder, and goes by its Meta-XPs", () => {
  const cwd = folderWith();
  cpSync(GARDEN, join(cwd, "garden"), { recursive: true });
  midca(["run", "garden", "figure-3", "--agent", "standard", "--meta-planner", "embedded", "--trace", "t.jsonl"], {
    cwd,
  });
  const learned = (model) => midca(["learn", model, "--trace", "t.jsonl"], { cwd }).stdout;
  const [given, plain] = [read(GARDEN, "agent.pddl"), learned("garden/agent.pddl")];
  expect([plain === given, learned("garden")]).toEqual([false, plain]);
  const settings = { "agent.pddl": given, "domain.yaml": "defaults: { without: [outdated-counts] }" };
  expect(learned(folderWith(settings))).toBe(given);
});
