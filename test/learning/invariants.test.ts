// What must hold in every world. That each edit descends from a meta goal is tested in metacognition/authority.test.ts.

import { describe, expect, test } from "vitest";
import { generatedWorld, parseDomain, parseDraft, printDomain, repair } from "../../src/index.js";
import { predicts } from "../../src/learning/evidence/errors.js";
import { scoreOf } from "../../src/learning/model/score.js";
import { revisionOf } from "../../src/learning/posterior/revision.js";
import { BUILT_IN_EXPLANATIONS } from "../../src/learning/proposers/all.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { parseStep } from "../../src/logic/step.js";
import { Universe } from "../../src/logic/universe.js";
import { conjuncts } from "../../src/pddl/formulas.js";
import { printFormula, printOperator } from "../../src/pddl/print.js";
import { parseOperator } from "../../src/pddl/read-domain.js";
import { withOperator } from "../../src/pddl/rewrite.js";
import { sum } from "../../src/support/collections.js";
import { finish } from "../../src/support/work.js";

const seeds = (family, count) => Array.from({ length: count }, (_, i) => [family, 500 + i]);
const runs = new Map();

/** One repair, with every step as the world itself saw it go. */
async function repaired(family, seed) {
  const generated = generatedWorld(family, seed);
  const [world, steps] = [generated.createWorld(), []];
  let [before, universe] = [];
  const report = await repair({
    draft: parseDraft(printDomain(generated.draft)),
    problems: generated.problems.map((problem) => ({ problem })),
    actions: family === "inside" ? 2000 : 120,
    world: {
      reset(problem) {
        universe = new Universe(generated.draft, problem.objects);
        before = world.reset(problem).state;
        return { state: before };
      },
      wait: () => world.wait(),
      act(text) {
        const reply = world.act(text);
        steps.push({ step: parseStep(text), universe, before, after: reply.ok ? reply.state : undefined });
        before = reply.state;
        return reply;
      },
    },
  });
  return { ...report, generated, steps: withBeliefs(steps, report.knowledge.model, generated.draft) };
}

/** The steps with what a model that has invented facts believes of those on the way. */
function withBeliefs(steps, model, draft) {
  const isInvented = (name) => ![...draft.predicates, ...draft.functions].some((each) => each.name === name);
  let belief = [];
  return steps.map((each, i) => {
    if (each.universe !== steps[i - 1]?.universe) belief = [];
    const before = each.before.with(belief);
    if (each.after) belief = new Dynamics(model, each.universe).force(before, each.step).only(isInvented).toJSON();
    return { ...each, before, after: each.after?.with(belief) };
  });
}

function runIn(family, seed) {
  if (!runs.has(family + seed)) runs.set(family + seed, repaired(family, seed));
  return runs.get(family + seed);
}

describe.each([...seeds("inside", 6), ...seeds("outside", 6)])("in the %s world %i", (family, seed) => {
  test("the model is the one that scores best, and each edit has lowered the score", async () => {
    const { knowledge } = await runIn(family, seed);
    const posterior = knowledge.posteriorWith(BUILT_IN_EXPLANATIONS);
    for (const operator of knowledge.model.operators) {
      const accounts = Object.values(finish(posterior.accountsOf(operator.name)));
      const gain = sum(accounts.map(({ task, best }) => scoreOf(task, task.draft).bits - best.bits));
      const isEdited = printOperator(operator) !== printOperator(posterior.given(operator.name));
      if (!isEdited) continue;
      expect(gain, operator.name).toBeGreaterThan(0);
      expect(finish(revisionOf(posterior, operator)).repair?.change).toBeUndefined();
    }
    expect(knowledge.repairs.length > 0 || family === "outside").toBe(true);
  });

  test("the report counts every step, and every step that the model gets wrong", async () => {
    const { knowledge, steps, fit, unexplained, excused } = await runIn(family, seed);
    const wrong = steps.filter((each) => !predicts(knowledge.model, each)).length;
    expect(fit).toEqual({ steps: steps.length, wrong });
    expect(sum([...unexplained, ...excused].map((each) => each.steps))).toBe(wrong);
  });

  test("no operator contradicts itself, or forbids a step that was taken", async () => {
    const { knowledge, steps } = await runIn(family, seed);
    for (const { precondition } of knowledge.model.operators) {
      const parts = conjuncts(precondition).map(printFormula);
      expect(parts.filter((each) => parts.includes(`(not ${each})`))).toEqual([]);
    }
    const forbidden = steps.filter(
      ({ step, universe, before, after }) => after && !new Dynamics(knowledge.model, universe).admits(before, step),
    );
    expect(forbidden.map(({ step }) => step.text)).toEqual([]);
  });
});

test.each(seeds("inside", 6))(
  "in the %s world %i, a confirmed literal is true in every reachable state",
  async (...world) => {
    const { generated, operators, model } = await runIn(...world);
    const { domain: truth } = generated.truth;
    const own = parseDomain(model).domain;
    let checked = 0;
    for (const { name, parameters, literals } of operators) {
      const real = truth.operators.find((each) => each.name === name);
      // An update that is added to itself would count twice.
      for (const { part, text } of literals.filter(
        ({ status, text }) => status === "confirmed" && !/crease|assign/.test(text),
      )) {
        const both = (key) => `(and ${printFormula(real[key])} ${key === part ? text : ""})`;
        const source = `(:action ${name} :parameters (${parameters}) :precondition ${both("precondition")} :effect ${both("effect")})`;
        const operators = withOperator(truth, parseOperator(source, own, "the test")).operators;
        expect(generated.compare({ ...truth, operators }).example?.step.text, `${name} ${text}`).toBeUndefined();
        checked++;
      }
    }
    expect(checked).toBeGreaterThan(3);
  },
);
