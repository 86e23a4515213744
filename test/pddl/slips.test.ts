import { expect, test } from "vitest";
import { domainFromTexts, parseDomain, parseDraft, readTrace } from "../../src/index.js";
import { didYouMean } from "../../src/support/errors.js";
import { asCsv } from "../../src/trace/export.js";
import { ROOT } from "../helpers.js";

const KILN = `(define (domain kiln) (:requirements :typing)
  (:types pot shelf)
  (:predicates (on-shelf ?p - pot ?s - shelf)
    (fired ?p - pot))
  (:action fire
    :parameters (?p - pot ?s - shelf)
    :precondition (and (on-shelf ?p ?s)
      (on-shelf ?p ?s))
    :effect (fired ?p)))`;

function errorsOf(read) {
  try {
    read();
  } catch ({ diagnostics }) {
    return diagnostics.map(({ line, message }) => `${line}: ${message}`);
  }
}

test.each([
  ["(fired ?p)))", "(fired ?p - pot)))", /^9: a type does not belong inside "\(fired/],
  ["(and (on-shelf ?p ?s)", "(and (on-shelf ?p ?s))", /^7: this "\)" ends "\(and \.\.\.\)" early/],
  ["?s - shelf)\n    (fired", "?s - shelf))\n    (fired", /^3: this "\)" ends "\(:predicates \.\.\.\)" early/],
  ["(fired ?p)))", "(fired vase)))", /^9: unknown object "vase".*:constants/],
  ["(fired ?p)))", "(fired p)))", /^9: unknown object "p"; did you mean "\?p"/],
  ["(fired ?p)))", "(fired ?q)))", /^9: unknown variable "\?q"; use \?p or \?s, or add it to :parameters/],
  ["(?p - pot ?s - shelf)", "(?p \u2013 pot ?s - shelf)", /^6: this is a typographic dash \(U\+2013\); write "-"/],
  ["(and (on-shelf", "(and (on\u2011shelf", /^7: this is a typographic dash \(U\+2011\)/],
  ["(and (on-shelf ?p ?s)", "(and (on-shelf ?p\u202F?s)", /^7: this is a non-breaking space/],
  ["(fired ?p)))", "(fi\u00ADred ?p)))", /^9: this is an invisible character/],
])("%j written as %j gets one error, with its cause", (right, wrong, message) => {
  expect(errorsOf(() => parseDomain(KILN.replace(right, wrong)))).toEqual([expect.stringMatching(message)]);
});

test("a dash that a sound domain has in a name stays, and a draft's look-alikes are corrected", () => {
  expect(parseDomain(KILN.replaceAll("on-shelf", "on\u2013shelf")).domain.predicates[0].name).toBe("on\u2013shelf");
  const draft = parseDraft(KILN.replaceAll(" - ", "\u2009\u2013 "));
  expect([draft.domain, draft.corrections.length]).toEqual([parseDomain(KILN).domain, 2]);
});

test("only a close name is offered", () => {
  const known = ["tea", "pot", "has_wood", "location", "on-shelf"];
  const offered = (name) => didYouMean(name, known).match(/"(.*)"/)?.[1];
  expect(["item", "pit", "has_stone", "rotation", "shelf"].map(offered).filter(Boolean)).toEqual([]);
  expect(["tae", "pots", "hasWood", "loctaion", "on_shelve"].map(offered)).toEqual([
    "tea",
    "pot",
    "has_wood",
    "location",
    undefined,
  ]);
});

test.each([
  ['version: "1"', /^1: version: the quotes make this text; write 1 without them/],
  [
    "description: One\u00A0metre \u2013 or two\ndefaults:\n\u00A0\u00A0maxCycles: 3",
    /^3: this is a non-breaking space/,
  ],
  ["version:\u00A01", /^1: this is a non-breaking space/],
  ["description: One\u00A0metre\nverison: 1", /^2: unknown setting "verison"; did you mean "version"/],
])("the YAML %j gets its true cause first", (yaml, message) => {
  expect(errorsOf(() => domainFromTexts({ "agent.pddl": KILN, "domain.yaml": yaml }))[0]).toMatch(message);
});

test("exported CSV needs no apostrophe before what was added", () => {
  const csv = [...asCsv(readTrace(`${ROOT}/test/samples/trace-1.jsonl`))].join("");
  expect(csv).toMatch(/perception,"?added \(/);
  expect(csv).not.toMatch(/,"?'/);
});

test("a draft whose header names no domain keeps its actions", () => {
  expect(parseDraft(KILN.replace("(define (domain kiln)", "(define kiln)")).domain.operators).toHaveLength(1);
});
