import { join } from "node:path";
import { expect, test } from "vitest";
import { whyNot } from "../../src/index.js";
import { folderWith, midca, ROOT, read, runTexts } from "../helpers.js";

const CASE = join(ROOT, "test/reports/why-not-chance");

function answer(problem, flags, subject) {
  const trace = join(folderWith(), "t.jsonl");
  midca(["run", "--model", "d.pddl", "--world", "d.pddl", problem, "--trace", trace, ...flags], { cwd: CASE });
  return midca(["trace", "why-not", trace, ...subject]).stdout;
}

test("a step that needs luck is not called impossible", () => {
  expect(answer("p.pddl", [], ["(unlock)"])).toMatch(
    /\(search\), \(unlock\)\.\s+That plan needs luck: \(search\) must/,
  );
});

test("a goal that luck can meet without harm is not said to need harm", () => {
  const text = answer("q.pddl", ["--max-cycles", "1", "--seed", "1"], []);
  expect(text).toContain("(unlock)");
  expect(text).not.toContain("harm");
});

const PLAIN = { settings: { metacognition: false } };

test("nor is a step impossible that needs two draws of one step to go well, but one that no outcome enables is", async () => {
  const domain = `(define (domain d) (:predicates (cast) (six ?d) (home) (rich))
    (:action throw :precondition (not (cast)) :effect (and (cast) (forall (?d) (probabilistic 1/6 (six ?d)))))
    (:action win :precondition (and (exists (?d) (six ?d)) (exists (?d) (not (six ?d)))) :effect (rich))
    (:action cheat :precondition (and (not (cast)) (exists (?d) (six ?d))) :effect (rich))
    (:action leave :effect (home)))`;
  const { events } = await runTexts(
    domain,
    domain,
    ["(define (problem p) (:domain d) (:objects a b) (:goal (home)))"],
    PLAIN,
  );
  expect((await whyNot(events, "(win)")).alternative.steps).toEqual(expect.arrayContaining(["(throw)", "(win)"]));
  expect((await whyNot(events, "(cheat)")).verdict).toBe("impossible");
});

test("a step that usually ends badly is no dead end at the turn that is asked about", async () => {
  const domain = read(CASE, "d.pddl")
    .replace("(not (key))", "(not (tired))")
    .replace(":precondition (and)", ":precondition (not (tired))");
  const { events } = await runTexts(domain, domain, [read(CASE, "p.pddl")], PLAIN);
  const at = events.find(({ type, step }) => type === "world" && step).id;
  expect(await whyNot(events, "(search)", { at })).toMatchObject({
    verdict: "cost",
    alternative: { isCheapest: false },
  });
});
