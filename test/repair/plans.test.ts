import fc from "fast-check";
import { expect, test } from "vitest";
import {
  and,
  atom,
  not,
  parseDomain,
  parseDraft,
  parseOpenProblem,
  printDomain,
  repair,
  validatePlan,
} from "../../src/index.js";
import { differences } from "../../src/learning/posterior/differences.js";
import { edit } from "../fixtures.js";
import { CHORES, POST, ROUND, YARD } from "./helpers.js";

const DELIVERY = [
  "(pickup letter hall)",
  "(walk hall office)",
  "(drop letter office)",
  "(walk office hall)",
  "(pickup box hall)",
  "(walk hall office)",
  "(walk office archive)",
  "(drop box archive)",
];
const SHORTCUT = [...DELIVERY.slice(0, 5), "(walk hall vault)", "(walk vault archive)", "(drop box archive)"];
const NEXT_DOOR = ROUND.replace(/\(:goal.*/, "(:goal (in office)))");
const plan = (steps, isBad = false, text = ROUND) => ({ problem: parseOpenProblem(text), steps, isBad });
const changesIn = ({ operators }) =>
  operators.flatMap(({ name, literals }) =>
    literals.filter(({ change }) => change).map(({ change, text }) => `${name} ${change} ${text}`),
  );

test("a failing plan gets the fewest edits, with the equally small alternatives, by way of a Meta-XP", async () => {
  const events = [];
  const draft = parseDraft(edit(POST, "(not (carrying ?p)) (hands-free))", "(not (carrying ?p)))"));
  const result = await repair({ draft, plans: [plan(DELIVERY)], listeners: [(event) => events.push(event)] });
  expect(changesIn(result)).toEqual(["drop added (hands-free)"]);
  expect(result.operators[2].literals.at(-1).proof).toMatchObject({
    step: "(pickup box hall)",
    source: "plan 1, step 5",
  });
  expect(result.alternatives).toContainEqual(["pickup: remove precondition (hands-free)"]);
  expect(events.filter(({ type }) => type === "meta-explanation")).toMatchObject([{ metaXp: "contradicted-by-plans" }]);
});

test("a bad plan is made to fail, and the good one still works", async () => {
  const draft = parseDraft(edit(POST, " (not (locked ?to))", ""));
  const result = await repair({ draft, plans: [plan(DELIVERY), plan(SHORTCUT, true)] });
  const { domain } = parseDomain(result.model);
  expect(changesIn(result)).toEqual([expect.stringMatching(/walk added \(not \(locked/)]);
  expect([DELIVERY, SHORTCUT].map((steps) => validatePlan(domain, parseOpenProblem(ROUND), steps).valid)).toEqual([
    true,
    false,
  ]);
});

test("plans that the model gets right change nothing, and plans that contradict each other are named", async () => {
  const draft = parseDraft(POST);
  expect(await repair({ draft, plans: [plan(DELIVERY), plan(SHORTCUT, true)] })).toMatchObject({
    model: POST,
    stopped: "settled",
  });
  expect(
    await repair({
      draft,
      plans: [plan(["(walk hall office)"], false, NEXT_DOOR), plan(["(walk hall office)"], true, NEXT_DOOR)],
    }),
  ).toMatchObject({
    model: POST,
    stopped: "unmet",
    reason: expect.stringContaining("plan 2"),
  });
});

test("a parameter that is too narrow is widened, and a step that no edit could allow is an error", async () => {
  const draft = parseDraft(edit(YARD, "(?t - thing) :pre", "(?t - crate) :pre"));
  const problem = CHORES.replace(/\(:goal.*/, "(:goal (clean k)))");
  expect((await repair({ draft, plans: [plan(["(wash k)"], false, problem)] })).model).toBe(YARD);
  await expect(repair({ draft, plans: [plan(["(wash k)", "(wahs k)"], false, problem)] })).rejects.toThrow(
    'plan 1: step 2, (wahs k): the model has no action "wahs"; did you mean "wash"?',
  );
});

test("no smaller set of edits exists, by brute force", async () => {
  const literals = ["p", "q", "r"].flatMap((name) => [atom(name), not(atom(name))]);
  const body = fc.record({
    precondition: fc.subarray(literals, { maxLength: 2 }),
    effect: fc.subarray(literals, { maxLength: 2 }),
  });
  const steps = fc.array(fc.constantFrom("(a)", "(b)"), { minLength: 1, maxLength: 4 });
  const plans = fc.array(
    fc.tuple(steps, fc.subarray(["(p)", "(q)", "(r)"]), fc.constantFrom("(p)", "(q)", "(not (r))")),
    { minLength: 1, maxLength: 3 },
  );
  const frame = parseDomain("(define (domain d) (:predicates (p) (q) (r)))").domain;
  const domainOf = (bodies) => ({
    ...frame,
    operators: bodies.map(({ precondition, effect }, i) => ({
      name: "ab"[i],
      parameters: [],
      costs: [],
      precondition: and(precondition),
      effect: and(effect),
    })),
  });
  const neighbours = (bodies) =>
    bodies.flatMap((own, i) =>
      ["precondition", "effect"].flatMap((part) =>
        literals.map((each) =>
          bodies.with(i, {
            ...own,
            [part]: own[part].includes(each) ? own[part].filter((other) => other !== each) : [...own[part], each],
          }),
        ),
      ),
    );
  const holds = async (bodies, cases) => {
    const examples = cases.map(([own, init, goal]) =>
      plan(own, false, `(define (problem p) (:domain d) (:init ${init.join(" ")}) (:goal ${goal}))`),
    );
    const works = (domain) => examples.every(({ problem, steps: own }) => validatePlan(domain, problem, own).valid);
    const given = domainOf(bodies);
    const { model, stopped } = await repair({ draft: parseDomain(printDomain(given)), plans: examples });
    const { domain } = parseDomain(model);
    expect([stopped, works(domain)]).toEqual(["settled", true]);
    const count =
      domain.operators
        .flatMap((each, i) => differences(given.operators[i], each))
        .join(" ")
        .match(/\([pqr]\)/g)?.length ?? 0;
    let near = [bodies];
    for (let size = 0; size < Math.min(count, 3); size++, near = size < 3 ? near.flatMap(neighbours) : [])
      expect(near.some((each) => works(domainOf(each)))).toBe(false);
  };
  // Here the first edit that comes to mind needs a second.
  const [p, , q, , , notR] = literals;
  const tempting = [
    [
      { precondition: [p], effect: [q] },
      { precondition: [notR], effect: [] },
    ],
    [[["(a)", "(b)"], ["(p)", "(q)", "(r)"], "(not (r))"]],
  ];
  await fc.assert(fc.asyncProperty(fc.tuple(body, body), plans, holds), { seed: 1, numRuns: 25, examples: [tempting] });
});
