import { truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  embeddedPlanner,
  InputError,
  LimitError,
  parseDomain,
  parseProblem,
  printDomain,
  printProblem,
  requestFor,
} from "../../src/index.js";
import { rewriteDomain, withOperator } from "../../src/pddl/rewrite.js";
import { BLOCKS, edit, towers } from "../fixtures.js";
import { folderWith, midca, task } from "../helpers.js";
import { randomAdl } from "../random-adl.js";

function errorsOf(read) {
  try {
    read();
  } catch (error) {
    return error.diagnostics.map(({ line, column, message }) => `${line}:${column}: ${message}`);
  }
  return [];
}

test("an error shows its place, its line, a caret and the likely name", () => {
  expect(() => parseDomain(edit(BLOCKS, ":precondition (held ?x)", ":precondition (hld ?x)"), "b.pddl")).toThrow(
    'b.pddl:8:20: unknown predicate "hld"; did you mean "held"?\n      :precondition (hld ?x)\n                     ^',
  );
});

test("all of a file's errors come in one go, in order", () => {
  const text = edit(
    edit(edit(BLOCKS, "(down ?x) (free))", "(down ?z) (free))"), "(clear ?y))", "(clear ?x ?y))"),
    ":effect (and (held",
    ":efect (and (held",
  );
  expect(errorsOf(() => parseDomain(text))).toEqual([
    expect.stringMatching(/^5:.*unknown variable "\?z"/),
    expect.stringMatching(/^11:.*"clear" takes 1 argument, not 2/),
    expect.stringMatching(/^15:.*did you mean ":effect"/),
  ]);
});

test.each([
  ["an action", "(down ?x)))\n  (:action stack", "(down ?x))\n  (:action stack", "7:3"],
  ["a precondition", "(down ?x) (free))", "(down ?x) (free)", "5:19"],
  ["the predicates", "(free) (held ?x))", "(free) (held ?x)", "3:3"],
  ["the whole domain", "(not (on ?x ?y)))))", "(not (on ?x ?y))))", "1:1"],
])("a parenthesis left open in %s is reported where it opened", (_, from, to, place) => {
  expect(errorsOf(() => parseDomain(edit(BLOCKS, from, to)))).toEqual([
    expect.stringMatching(new RegExp(`^${place}: .*never closed`)),
  ]);
});

test("a parenthesis too many is reported where it ends the definition", () => {
  expect(errorsOf(() => parseDomain(edit(BLOCKS, "(free)) (held ?x)))", "(free)) (held ?x))))")))).toEqual([
    expect.stringMatching(/^6:.*too many/),
  ]);
});

test("what is legal but suspect draws a warning", () => {
  const { domain, warnings } = parseDomain(`(define (domain d) (:types a b) (:predicates (p ?x - a) (idle))
    (:action go :parameters (?y - b) :precondition (not (p ?y)) :effect (p ?y)))`);
  expect(warnings.map(({ message }) => message).join("\n")).toMatch(
    /is of type b[\s\S]*:typing[\s\S]*:negative-preconditions[\s\S]*"idle"/,
  );
  const problem = parseProblem("(define (problem x) (:domain other) (:objects o o) (:goal (and)))", domain);
  expect(problem.warnings.map(({ message }) => message)).toEqual([
    expect.stringContaining("domain"),
    expect.stringContaining("more than once"),
  ]);
});

test("swapped files are named as such", () => {
  expect(() => parseDomain(towers("ab", "ba"))).toThrow("swapped");
});

test("UTF-16, and Latin-1 in a comment, read like clean ones", () => {
  const folder = folderWith({
    "d.pddl": Buffer.from(`\ufeff${BLOCKS}`, "utf16le"),
    "p.pddl": Buffer.from(`; café\r${towers("ab", "ba")}`, "latin1"),
  });
  expect(midca(["plan", "d.pddl", "p.pddl"], { cwd: folder }).stdout).toBe(
    "(unstack b a)\n(drop b)\n(lift a)\n(stack a b)\n; cost = 4\n",
  );
});

test("nesting and file size have limits", () => {
  expect(() => parseDomain("(".repeat(100_000))).toThrow(LimitError);
  const folder = folderWith({ "big.pddl": "" });
  truncateSync(join(folder, "big.pddl"), 65 * 2 ** 20);
  expect(midca(["check", "big.pddl"], { cwd: folder })).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("limit of 64 MB"),
  });
});

test("printing and parsing round-trip", () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const texts = randomAdl(seed, { numeric: seed % 2 === 1 });
      const original = task(texts.domain, texts.problem);
      expect(task(printDomain(original.domain), printProblem(original.problem))).toEqual(original);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a mutated file gives a result or a located error", async () => {
  const splice = fc.tuple(
    fc.boolean(),
    fc.nat(),
    fc.nat(3),
    fc.constantFrom(
      "",
      "(",
      ")",
      "()",
      "-",
      "?a",
      "k",
      "not",
      "and",
      "=",
      ":action",
      "forall",
      "1e999",
      ";",
      "\0",
      "__proto__",
      "(either)",
    ),
  );
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.array(splice, { minLength: 1, maxLength: 2 }), async (seed, splices) => {
      const texts = Object.values(randomAdl(seed, { numeric: seed % 3 === 0 })).map((text) =>
        text.match(/[()]|[^\s()]+/g),
      );
      for (const [second, at, drop, word] of splices)
        texts[Number(second)].splice(at % texts[Number(second)].length, drop, word);
      try {
        const { domain, problem } = task(...texts.map((words) => words.join(" ")));
        const result = await embeddedPlanner().prepare(domain, problem)({ ...requestFor(problem), expansions: 200 });
        expect(["plan", "unsolvable", "gave-up"]).toContain(result.outcome);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).toMatch(/^(domain|problem)\.pddl:\d+:\d+: /);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("a saved model keeps the author's comments, layout and line ends outside the operator that changed", () => {
  const text = `; Mine\r\n${edit(BLOCKS, "(:action drop", "; KEEP   this\n  (:ACTION drop").replaceAll("\n", "\r\n")}`;
  const file = parseDomain(text);
  const stack = parseDomain(edit(BLOCKS, "(held ?x) (clear ?y)", "(held ?x) (clear ?y) (not (= ?x ?y))")).domain
    .operators[2];
  const edited = withOperator(file.domain, stack);
  const saved = rewriteDomain(file, edited);
  expect(parseDomain(saved).domain).toEqual(edited);
  const outside = (whole) => whole.replace(/\(:action stack[\s\S]*?(?=\(:action)/, "");
  expect(outside(saved)).toBe(outside(text).replace(":strips", ":strips :equality"));
  expect(saved).not.toMatch(/[^\r]\n/);
  expect(rewriteDomain(file, file.domain)).toBe(text);
});
