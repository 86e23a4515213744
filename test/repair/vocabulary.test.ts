import { expect, test } from "vitest";
import { parseDomain, parseDraft, parseOpenProblem, repair, Simulator } from "../../src/index.js";
import { BLOCKS, edit, towers } from "../fixtures.js";
import { CHORES, expectTrue, repairTexts, YARD } from "./helpers.js";

const everywhere = (text, ...pairs) => pairs.reduce((whole, [from, to]) => whole.replaceAll(from, to), text);
const withoutWash = `${YARD.slice(0, YARD.indexOf("  (:action wash"))})`;

test.each([
  [
    "an action spelt otherwise",
    edit(YARD, "action unload", "action un-load"),
    "the action un-load of the model is unload",
  ],
  [
    "an action with quite another name",
    edit(YARD, "action wash", "action scrub"),
    "the action scrub of the model is wash",
  ],
  [
    "two such of one signature",
    everywhere(YARD, ["action load", "action stow"], ["action unload", "action dump"]),
    "the action dump of the model is unload",
  ],
  [
    "a predicate spelt otherwise",
    everywhere(YARD, ["(clean ", "(is_clean "]),
    "the predicate is_clean of the model is clean",
  ],
  [
    "a changing one with another name",
    everywhere(YARD, ["(on ", "(aboard "]),
    "the predicate aboard of the model is on",
  ],
  [
    "a predicate's arguments swapped",
    YARD.replace(/\(on (\?c(?: - crate)?) (\?k(?: - cart)?)\)/g, "(on $2 $1)"),
    "on has its arguments in one order",
  ],
  [
    "a predicate's argument missing",
    YARD.replace(/\(on (\?c(?: - crate)?) \?k(?: - cart)?\)/g, "(on $1)"),
    "on has 1 argument in the model but 2",
  ],
  ["a type with another name", everywhere(YARD, ["cart", "wagon"]), "the type wagon of the model is cart"],
  [
    "parameters in another order",
    edit(YARD, "(?c - crate ?k - cart ?p - place)", "(?p - place ?k - cart ?c - crate)"),
    "load has its parameters in another order",
  ],
  [
    "a parameter too many",
    edit(YARD, "(?t - thing) :pre", "(?t - thing ?k - cart) :pre"),
    "wash has 2 parameters in the model but 1",
  ],
  ["a parameter too narrow", edit(YARD, "(?t - thing) :pre", "(?t - crate) :pre"), "wash takes other types"],
  ["a missing action", withoutWash, "the world has the action wash"],
  [
    "an action that the world lacks",
    `${YARD.slice(0, -1)} (:action fly :parameters (?k - cart ?p - place) :effect (at ?k ?p)))`,
    "the model has the action fly",
  ],
])("%s is mended, and what the draft had right is kept", async (_, draft, misfit) => {
  const { model, misfits, operators } = await repairTexts(draft, YARD, [CHORES]);
  expectTrue(model, YARD, [CHORES]);
  expect(misfits.map(({ text }) => text)).toContainEqual(expect.stringContaining(misfit));
  const changed = operators.flatMap(({ name, literals }) => literals.filter(({ change }) => change).map(() => name));
  expect(changed).toEqual(draft === withoutWash ? ["wash", "wash"] : []);
});

test("a static predicate with another name is replaced, on the evidence of steps", async () => {
  const { model, operators } = await repairTexts(everywhere(YARD, ["(path ", "(road "]), YARD, [CHORES]);
  expectTrue(model, YARD, [CHORES]);
  expect(operators.flatMap(({ literals }) => literals.filter(({ change }) => change))).toMatchObject([
    { change: "added", text: "(path ?from ?to)", status: "confirmed" },
    { change: "removed", text: "(road ?from ?to)", status: "refuted" },
  ]);
});

test.each([
  [
    "a missing parameter",
    everywhere(
      YARD,
      [
        " ?k - cart ?p - place)\n    :precondition (and (on ?c ?k) (at ?k ?p))",
        " ?p - place)\n    :precondition (and)",
      ],
      ["(not (on ?c ?k)) ", ""],
    ),
  ],
  ["a missing predicate", YARD.replace(/ ?\(not \(on [^)]*\)\)| ?\(on [^)]*\)/g, "")],
  ["a missing constant", everywhere(YARD, ["(:constants home - shed)", ""])],
  ["a flat list of types", edit(YARD, "cart crate - thing shed field - place", "cart crate thing shed field place")],
  ["no types at all", YARD.replace(/\(:types[^)]*\)| - \w+/g, "")],
  ["no draft at all", undefined],
])("with %s, the model is learned in the world's words", async (_, draft) => {
  const { model, problems } = await repairTexts(draft, YARD, [CHORES]);
  expectTrue(model, YARD, [CHORES]);
  expect(problems).toMatchObject([{ solved: true }]);
});

test("parameters of one type in the wrong order are put right by experience, with no literal changed", async () => {
  const draft = everywhere(edit(YARD, "?from ?to - place", "?to ?from - place"), ["?from", "?a"], ["?to", "?b"]);
  const { model } = await repairTexts(draft, YARD, [CHORES]);
  expect(model).toBe(edit(draft, "?b ?a - place", "?a ?b - place"));
});

test("a sound model whose variables are the world's in another order comes back as it was", async () => {
  const draft = everywhere(YARD, ["?from", "?x"], ["?to", "?from"], ["?x", "?to"]);
  expect((await repairTexts(draft, YARD, [CHORES])).model).toBe(draft);
});

test("a typed draft loses its types in an untyped world", async () => {
  const draft = BLOCKS.replace("(:requirements :strips)", "(:requirements :strips :typing) (:types block)").replace(
    /:parameters \((.*?)\)/g,
    ":parameters ($1 - block)",
  );
  const { model } = await repairTexts(draft, BLOCKS, [towers("ab c", "cba")]);
  expect(model).toBe(BLOCKS);
});

test("a predicate that the draft invents leaves no trace, and one that it declares stays", async () => {
  const draft = edit(
    edit(YARD, "(at ?t home)", "(and (at ?t home) (dirty ?t) (not (wet ?t)))"),
    "(clean ?t - thing)",
    "(clean ?t - thing) (wet ?t)",
  );
  const { model } = await repairTexts(draft, YARD, [CHORES]);
  expect([model.includes("dirty"), model.includes("(wet ?t)")]).toEqual([false, true]);
});

test("a constant of no known type is tried where it might fit, and gets the type that it turns out to have", async () => {
  const truth = `(define (domain dock) (:types boat port) (:constants home - port) (:predicates (at ?b - boat ?p - port))
    (:action sail :parameters (?b - boat ?from ?to - port) :precondition (at ?b ?from) :effect (and (not (at ?b ?from)) (at ?b ?to))))`;
  const problem =
    "(define (problem p) (:domain dock) (:objects b - boat isle - port) (:init (at b home)) (:goal (not (at b home))))";
  expectTrue((await repairTexts(undefined, truth, [problem])).model, truth, [problem]);
});

test("a world that lists no actions leaves the draft's, and needs a draft", async () => {
  const quiet = () => {
    const world = new Simulator(parseDomain(YARD).domain);
    return {
      reset: (problem) => ({ state: world.reset(problem).state }),
      act: (step) => world.act(step),
      wait: () => world.wait(),
    };
  };
  const draft = everywhere(YARD, [" (path ?a ?b - place)", ""], [" (path ?from ?to)", ""]);
  expectTrue((await repairTexts(draft, YARD, [CHORES], { world: quiet() })).model, YARD, [CHORES]);
  await expect(repairTexts(undefined, YARD, [CHORES], { world: quiet() })).rejects.toThrow("nothing to start from");
});

test.each([
  ["alone", "", /:functions|weight/],
  ["beside a declared one", "(:functions (size ?t - thing) - number)", /weight/],
])("a function that the draft invents %s leaves no trace", async (_, section, invented) => {
  const draft = edit(
    edit(YARD, "(at ?t home)", "(and (at ?t home) (< (weight ?t) 5))"),
    "(:action pull",
    `${section} (:action pull`,
  );
  const { model } = await repairTexts(draft, YARD, [CHORES]);
  expect(model).not.toMatch(invented);
  expect(model).toContain(section);
  expectTrue(model, YARD, [CHORES]);
});

test("what reading declared stays while any part of the model uses it", async () => {
  const draft = `(define (domain d) (:functions (n))
    (:action a :effect (when (and (ripe) (> (limit) 0)) (increase (n) 1))))`;
  const problem = "(define (problem p) (:domain d) (:init (= (n) 0)) (:goal (and)))";
  const plans = [{ problem: parseOpenProblem(problem), steps: [] }];
  const { domain } = parseDomain((await repair({ draft: parseDraft(draft), plans })).model);
  expect([...domain.predicates, ...domain.functions].map(({ name }) => name)).toEqual(["ripe", "n", "limit"]);
});

test("the rules of derived predicates are put into the world's words too", async () => {
  const truth = edit(
    edit(
      YARD,
      "(clean ?t - thing))",
      "(clean ?t - thing) (idle ?k - cart))\n(:derived (idle ?k - cart) (and (path home home) ; never\n (at ?k home)))",
    ),
    ":typing",
    ":typing :derived-predicates",
  );
  const { model } = await repairTexts(everywhere(truth, ["(path", "(paths"], ["cart", "carts"]), truth, [CHORES]);
  expect(model).toContain("(:derived (idle ?k - cart) (and (path home home) ; never\n (at ?k home)))");
  expectTrue(model, truth, [CHORES]);
});
