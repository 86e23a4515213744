import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { and, atom, not, parseDomain } from "../../src/index.js";
import { differences } from "../../src/learning/posterior/differences.js";
import { rewriteDomain, withOperator } from "../../src/pddl/rewrite.js";
import { ROOT, read } from "../helpers.js";
import { editsOf, meaningOf } from "./edits.js";

const LAYOUTS = [
  "(define (domain d) (:predicates (p ?x) (q ?x) (r ?x)) (:action a :parameters (?x) :precondition (p ?x) :effect (and (q ?x) (not (p ?x)))))",
  `; first
(define (domain d)
\t(:predicates (p ?x) ; second
\t\t(q ?x) (r ?x))
\t(:action a ; third
\t\t:parameters (?x)
\t\t:precondition (and
\t\t\t(P ?x) ; fourth
\t\t\t(not (q ?x)) ; fifth
\t\t)
\t\t:effect (and (q ?x)
\t\t             (forall (?y) (when (r ?y) (p ?y))))) ; sixth
)`.replaceAll("\n", "\r\n"),
  "(define (domain d) (:predicates (p ?x) (q ?x) (r ?x))\n  (:action a ; seventh\n :parameters (?x) :effect ()))",
];

test("an edited operator reads back as it is, with every comment and line end of its file", () => {
  const literals = fc.shuffledSubarray(["p", "q", "r"].flatMap((name) => [atom(name, "?x"), not(atom(name, "?x"))]));
  fc.assert(
    fc.property(fc.constantFrom(...LAYOUTS), literals, literals, (text, conditions, effects) => {
      const file = parseDomain(text);
      const operator = { ...file.domain.operators[0], precondition: and(conditions), effect: and(effects) };
      const rewritten = rewriteDomain(file, withOperator(file.domain, operator));
      expect(differences(parseDomain(rewritten).domain.operators[0], operator)).toEqual([]);
      expect(rewritten.match(/; \w+/g)).toEqual(text.match(/; \w+/g));
      if (text.includes("\r")) expect(rewritten).not.toMatch(/[^\r]\n/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a new literal is laid out like its neighbours, and nothing else moves", () => {
  const file = parseDomain(LAYOUTS[1]);
  const [operator] = file.domain.operators;
  const edited = withOperator(file.domain, {
    ...operator,
    precondition: and([...operator.precondition.parts, atom("r", "?x")]),
  });
  expect(rewriteDomain(file, { ...edited, requirements: [] })).toBe(
    LAYOUTS[1].replace("; fifth", "; fifth\r\n\t\t\t(r ?x)"),
  );
});

test("a requirement goes again with the guess that brought it in", () => {
  const { domain } = parseDomain(LAYOUTS[0]);
  const [operator] = domain.operators;
  const guessed = withOperator(domain, { ...operator, precondition: not(atom("r", "?x")) });
  expect(guessed.requirements).toEqual([":negative-preconditions"]);
  expect(withOperator(guessed, { ...operator, precondition: atom("r", "?x") }, domain).requirements).toEqual([]);
});

const CASES = join(ROOT, "test/pddl/cases");
/** What other readers refuse: an empty section, or a type that follows no function. */
const LEFTOVER = /\(:functions\s*(\)|- )|number\s+- number/;
const ODDITIES = `(in-package "PDDL")
(define (domain odd)
  (:requirements :adl) (:requirements :fluents :derived-predicates :probabilistic-effects)
  (:types cup - thing) (:types thing idle)
  (:constants) (:constants mug - cup spare)
  (:predicates (= ?a ?b) (full ?c - cup) (full ?d - cup))
  (:predicates (ready ?c - cup) (unheard))
  (:functions (spare-a) - number (level ?c - cup) (spare-b) - number ; levels
     (total-cost) (spare-c) - number)
  (:functions (spare-d) - number)
  (:derived (ready ?c - cup) ; the rule
     (and (full ?c) ; its reason
          (> (level ?c) 0)))
  (:action pour :parameters (?c - cup)
     :effect (and (increase (total-cost) 1) (and () (increase (level ?c) 1)) (increase (level ?c) 1) (when (ready ?c) (and))))
  (:action pay :precondition (and (and) (and (ready mug))) :effect (increase (total-cost) 2))
  (:action spill :effect (and (probabilistic 0.5 (decrease (level mug) 1)) (probabilistic 0.5 (decrease (level mug) 1))))
  (:action rest))`;

test.each([
  ["oddities", ODDITIES],
  ...readdirSync(CASES)
    .filter((name) => JSON.parse(read(CASES, name, "expect.json")).check === "ok")
    .map((name) => [name, read(CASES, name, "domain.pddl")]),
])("whatever is edited in %s, the text says the edited domain", (_, text) => {
  const file = parseDomain(text);
  expect(rewriteDomain(file, { ...file.domain })).toBe(text);
  for (const [edited, renamings] of editsOf(file.domain)) {
    const rewritten = rewriteDomain(file, edited, renamings);
    expect(meaningOf(parseDomain(rewritten).domain), rewritten).toEqual(meaningOf(edited));
    expect(rewritten.match(LEFTOVER)?.[0], rewritten).toBeOneOf([undefined, text.match(LEFTOVER)?.[0]]);
  }
});
