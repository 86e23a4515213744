import { expect, test } from "vitest";
import { parseDomain, parseDraft, printDomain, Random, Simulator, State } from "../../src/index.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { successorsOf } from "../../src/logic/prospect.js";
import { Universe } from "../../src/logic/universe.js";
import { printFormula } from "../../src/pddl/print.js";
import { task } from "../helpers.js";
import { randomAdl } from "../random-adl.js";

const coin = (effect) =>
  `(define (domain coin) (:requirements :probabilistic-effects :non-deterministic) (:predicates (heads) (tails) (worn))
  (:action toss :effect ${effect}))`;

test.each([
  ["(probabilistic 0.7 (heads) 0.2 (tails))", "(and (heads))"],
  ["(and (worn) (probabilistic 0.3 (heads)))", "(and (worn))"],
  ["(probabilistic 0.1 (heads) 0.2 (tails))", "(and (tails))"],
  ["(oneof (heads) (tails))", "(and (heads))"],
  ["(probabilistic 1/3 (heads) 2/3 (probabilistic 0.9 (tails)))", "(and (tails))"],
])("%s prints as it was written, and usually does %s", (effect, usual) => {
  const { domain, warnings } = parseDomain(coin(effect));
  expect(printFormula(domain.operators[0].chance)).toBe(effect);
  expect(printFormula(domain.operators[0].effect)).toBe(usual);
  expect(warnings.filter(({ message }) => message.includes("require"))).toEqual([]);
});

test.each([
  ["(probabilistic 0.7 (heads) 0.4 (tails))", "2:25: these chances add up to 1.1"],
  ["(probabilistic 70% (heads))", '2:40: expected a chance from 0 to 1, such as 0.3 or 1/3, found "70%"'],
  ["(probabilistic 1/0 (heads))", "2:40: expected a chance from 0 to 1"],
  ["(probabilistic 0.5 (heads) (worn))", '2:25: "probabilistic" takes pairs of a chance and an effect'],
  ["(oneof)", '2:25: "oneof" takes one effect or more'],
  ["(oneof (heads) (edge))", '2:41: unknown predicate "edge"'],
  ["(when (oneof (heads)) (worn))", '2:31: "oneof" belongs in an effect'],
])("%s is refused at its place", (effect, message) => {
  expect(() => parseDomain(coin(effect), "coin.pddl")).toThrow(`coin.pddl:${message}`);
});

test("a draft keeps its odds, and gets what they use declared", () => {
  const { domain } = parseDraft(coin("(probabilistic 0.5 (edge))"));
  expect(printFormula(domain.operators[0].chance)).toBe("(probabilistic 0.5 (edge))");
  expect(domain.predicates.map(({ name }) => name)).toContain("edge");
});

test("on random domains, the text reads back, and the simulator draws each successor at its odds", () => {
  let uncertain = 0;
  for (let seed = 0; seed < 60; seed++) {
    const texts = randomAdl(seed, { chance: true });
    const { domain, problem } = task(texts.domain, texts.problem);
    expect(printDomain(parseDomain(printDomain(domain)).domain)).toBe(printDomain(domain));
    const dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
    const start = State.of(problem.init);
    const step = dynamics.applicable(start).find((each) => dynamics.prospect(start, each));
    const successors = step && successorsOf(dynamics.prospect(start, step), start, 1000);
    if (!successors) continue;
    uncertain += Number(successors.length > 1);
    expect(successors.reduce((total, { chance }) => total + chance, 0)).toBeCloseTo(1);
    const world = new Simulator(domain, { random: new Random(seed) });
    const counts = successors.map(() => 0);
    for (let i = 0; i < 400; i++) {
      world.reset(problem);
      const { state } = world.act(step.text);
      counts[successors.findIndex((each) => each.state.equals(state))]++;
    }
    expect(
      counts.reduce((a, b) => a + b),
      `seed ${seed}`,
    ).toBe(400);
    for (const [i, { chance }] of successors.entries()) expect(Math.abs(counts[i] / 400 - chance)).toBeLessThan(0.1);
  }
  expect(uncertain).toBeGreaterThan(15);
});
