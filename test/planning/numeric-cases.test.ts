import { expect, test } from "vitest";
import { requestFor } from "../../src/index.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { parseStep, textsOf } from "../../src/logic/step.js";
import { Universe } from "../../src/logic/universe.js";
import { CaseLibrary } from "../../src/planning/cases/case-library.js";
import { runTexts, task } from "../helpers.js";
import { round, VAN } from "./van.js";

const TOWNS = Array.from({ length: 40 }, (_, i) => `t${i}`).join(" ");

/** One road through four of many towns, with orders in the last. */
function route([a, b, c, d], fuel, goal = `(<= (orders ${d}) 1)`) {
  const { domain, problem } = task(
    VAN,
    `(define (problem route) (:domain van) (:objects ${TOWNS} - town)
      (:init (at ${a}) (= (fuel) ${fuel}) (= (used) 0) (= (takings) 0) (= (orders ${d}) 2)
        (= (miles ${a} ${b}) 2) (= (miles ${b} ${c}) 2) (= (miles ${c} ${d}) 2))
      (:goal ${goal}))`,
  );
  return { ...requestFor(problem), dynamics: new Dynamics(domain, new Universe(domain, problem.objects)) };
}

const planFor = ([a, b, c, d]) => [`(drive ${a} ${b})`, `(drive ${b} ${c})`, `(drive ${c} ${d})`, `(sell ${d})`];

test("a stored plan is found under new names by its comparisons, and only where the values allow it", () => {
  const [old, fresh] = ["t0 t1 t2 t3", "t39 t31 t35 t37"].map((text) => text.split(" "));
  const cases = new CaseLibrary();
  cases.retain(route(old, 5), planFor(old).map(parseStep));
  expect(textsOf(cases.retrieve(route(fresh, 3))?.steps ?? [])).toEqual(planFor(fresh));
  expect(cases.retrieve(route(fresh, 2.9))).toBeUndefined();
  expect(cases.retrieve(route(fresh, 3, "(<= (orders t37) 0)"))).toBeUndefined();
  // The plan happens to meet this goal too, but a case is not tried for goals of another kind.
  expect(cases.retrieve(route(fresh, 3, "(> (used) 0)"))).toBeUndefined();
});

test("an agent reuses a numeric plan, and searches again when the fuel is too little for it", async () => {
  const problems = [10, 9, 3].map((fuel) => round().replace("(fuel) 10", `(fuel) ${fuel}`));
  const { results, of } = await runTexts(VAN, VAN, problems, { planner: "case-based", fallbacks: ["embedded"] });
  expect(results.map(({ stopped }) => stopped)).toEqual(["achieved", "achieved", "achieved"]);
  expect(of("world").flatMap(({ step }) => step ?? [])).toEqual([
    "(drive a d)",
    "(drive a d)",
    "(drive a b)",
    "(drive b d)",
  ]);
});
