import fc from "fast-check";
import { expect, test } from "vitest";
import { and, atom, not, parseDomain } from "../../src/index.js";
import { differences } from "../../src/learning/repair/repair.js";
import { rewriteDomain, withOperator } from "../../src/pddl/rewrite.js";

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
