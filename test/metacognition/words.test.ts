import { expect, test } from "vitest";
import { domainFromTexts } from "../../src/index.js";
import { BLOCKS, towers } from "../fixtures.js";
import { folderWith, ROOT, read, runAgent } from "../helpers.js";

const FILES = { "agent.pddl": BLOCKS, "problems/p.pddl": towers("abc", "cba") };

/** The values with which a condition comes to hold after a mental action, each time that it does. */
async function sightings(from, action, when, { words, names = [], ...options } = {}) {
  const { of } = await runAgent(from, names, {
    additions: { words, opportunities: [{ name: "it", action, when }] },
    ...options,
  });
  return of("opportunity").map(({ bindings }) => Object.values(bindings).join(" "));
}

test.each([
  ["plan", "(and (plan-length ?n) (> ?n 5.5))", ["6"]],
  ["plan", "(and (plan-length ?n) (> ?n 6))", []],
  ["act", "(and (steps-left ?n) (<= ?n 1))", ["1", "0"]],
  ["plan", "(next-step (unstack ?x b))", ["c"]],
  ["perceive", "(and (believes (held ?x)) (cycle ?n))", ["c 2", "b 4", "a 6"]],
  ["evaluate", "(achieved (on ?x ?y))", ["b c", "a b"]],
  ["plan", "(and (idle) (actions-taken ?n))", ["6"]],
  ["evaluate", "(and (cycles-without-progress ?n) (= ?n 4.0))", ["4"]],
])("after %s, %s", async (action, when, expected) => {
  expect(await sightings(folderWith(FILES), action, when)).toEqual(expected);
});

test("a condition can name the atom that surprised the agent, and a goal of any form", async () => {
  const first = { names: ["figure-3"] };
  expect(
    await sightings(
      "plant-protection",
      "explain",
      "(and (unexplained (native-at ?p)) (surprise (native-at ?p) ?truth))",
      first,
    ),
  ).toEqual(["pos3-3 false"]);
  expect(await sightings("plant-protection", "evaluate", "(achieved (not (invasive-at ?p)))", first)).toHaveLength(2);
});

test("a domain's own words may count, compare, and build on each other", async () => {
  const words = {
    "(above ?x ?n)": { count: "(believes (on ?y ?x))" },
    "(waiting ?n)": { count: "(pending ?goal)" },
    "(several ?n)": "(>= ?n 2)",
    "(busy)": "(and (waiting ?n) (several ?n))",
  };
  const folder = folderWith(FILES);
  expect(await sightings(folder, "evaluate", "(waiting ?n)", { words })).toEqual(["2", "1", "0"]);
  expect(await sightings(folder, "evaluate", "(and (not (busy)) (above c ?n))", { words })).toEqual(["1"]);
});

test("the arbiter's decisions are facts", async () => {
  const folder = folderWith({ ...FILES, "problems/q.pddl": towers("abc", "cba") });
  const seen = await sightings(folder, "plan", "(decision ?speed ?solver ?test)", { planner: "fast-slow" });
  expect(seen).toEqual(["slow embedded no-proposal", expect.stringMatching(/^fast case-based /)]);
});

test("an idle cycle is an opportunity, which a Meta-XP can use before the episode ends", async () => {
  const additions = {
    opportunities: [{ name: "time-to-spare", action: "plan", when: "(and (idle) (not (believes (held a))))" }],
    metaXps: [
      {
        version: 1,
        name: "tidy",
        expectation: "time-to-spare",
        explains: "rests",
        nodes: {
          done: { role: "asserted", text: "all is done", causes: ["rests"] },
          rests: { role: "pre-xp", text: "it rests" },
        },
        goal: { removes: "done", achieve: ["(occupied)"] },
      },
    ],
    metaDomain: "(define (domain m) (:predicates (occupied)) (:action fidget :precondition (idle) :effect (occupied)))",
    metaActions: [
      {
        name: "fidget",
        run: ({ recall, note }) => {
          if (recall("did")) return { status: "moot" };
          note("did", true);
          return { status: "done", edits: [{ kind: "probe", steps: ["(unstack a b)"], purpose: "for fun" }] };
        },
      },
    ],
  };
  const { of, results } = await runAgent(folderWith(FILES), [], { additions });
  expect(of("world").flatMap(({ probe, step }) => (probe ? step : []))).toEqual(["(unstack a b)"]);
  expect([results[0].stopped, of("expectation-failure"), of("unexplained-failure")]).toEqual(["achieved", [], []]);
});

test.each([
  ["(a ?x): (b ?x)\n  (b ?x): (a ?x)", /:4:11: "a" is defined by way of itself/],
  ["(a ?x): (pendng ?x)", /:3:11: unknown predicate "pendng"; did you mean "pending"/],
  ["(a ?x): (status ?x pendng)", /"pendng" is not a known status; did you mean "pending"/],
  ["(a ?x): (believes (onn ?x b))", /no predicate "onn"; did you mean "on"/],
  ["(a ?x): (last-step (lift ?x ?y) ?op)", /"lift" takes 1 argument, not 2/],
  ["(a ?x): (and (pending ?x) (> ?n 2))", /no atom binds \?n/],
  ["(a ?x): (times-here many)", /expected a number or a variable, found "many"/],
  ["(a ?x): (has-plan)", /does not use \?x/],
  ["(a ?x): {count: (pending ?x)}", /needs a last variable for the count/],
  ["a: (has-plan)", /expected a word with its variables/],
  ["(status ?g ?s): (priority ?g ?s)", /"status" is built in/],
  ["(pending): (has-plan)", /must keep that many arguments/],
  [
    `(w0): (has-plan)${Array.from({ length: 40 }, (_, i) => `\n  (w${i + 1}): (and (w${i}) (w${i}))`).join("")}`,
    /more than 2000 atoms/,
  ],
])("a mistake in a word is placed: %#", (words, message) => {
  const load = () => domainFromTexts({ ...FILES, "meta-xps/expectations.yaml": `version: 1\nwords:\n  ${words}` });
  expect(load).toThrow(message);
  expect(load).toThrow(/^meta-xps\/expectations\.yaml:\d+:\d+: /);
});

test("the manual lists every word, and marks those that are defined as data", () => {
  const { vocabulary } = domainFromTexts(FILES).library;
  const tables = read(ROOT, "docs/introspection.md")
    .split("## The world")[1]
    .match(/^\| `[^|]*/gm)
    .join("");
  const listed = [...tables.matchAll(/`\(([a-z-]+)[^`]*`(\\\*)?/g)].map(
    ([, word, mark]) => `${word}${mark ? "*" : ""}`,
  );
  const defined = Object.keys(vocabulary.definitions).map((head) => head.match(/[a-z-]+/)[0]);
  expect(listed.sort()).toEqual(vocabulary.words.map((word) => `${word}${defined.includes(word) ? "*" : ""}`).sort());
});
