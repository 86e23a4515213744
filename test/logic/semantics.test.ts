import fc from "fast-check";
import { expect, test } from "vitest";
import { embeddedPlanner, Random, requestFor, State, validatePlan } from "../../src/index.js";
import { costOf } from "../../src/logic/cost.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { ground } from "../../src/logic/grounding/ground.js";
import { textOf } from "../../src/logic/state.js";
import { Universe } from "../../src/logic/universe.js";
import { Budget } from "../../src/planning/embedded/budget.js";
import { Space } from "../../src/planning/embedded/space.js";
import { product } from "../../src/support/collections.js";
import { task } from "../helpers.js";
import { randomAdl } from "../random-adl.js";

function setUp(seed) {
  const texts = randomAdl(seed);
  const { domain, problem } = task(texts.domain, texts.problem);
  const universe = new Universe(domain, problem.objects);
  return { domain, problem, universe, dynamics: new Dynamics(domain, universe) };
}

/** PDDL's semantics written as plainly as can be, with no joins and no compiling. */
function textbook(domain, universe) {
  const each = (variables, env) =>
    [...product(variables.map(({ types }) => [...universe.members(types)]))].map((values) => ({
      ...env,
      ...Object.fromEntries(variables.map(({ name }, i) => [name, values[i]])),
    }));
  const text = (atom, env) =>
    textOf(
      atom.predicate,
      atom.args.map((term) => env[term] ?? term),
    );
  const holds = (f, facts, env) =>
    ({
      atom: () =>
        f.predicate === "=" ? new Set(f.args.map((term) => env[term] ?? term)).size === 1 : facts.has(text(f, env)),
      not: () => !holds(f.body, facts, env),
      and: () => f.parts.every((part) => holds(part, facts, env)),
      or: () => f.parts.some((part) => holds(part, facts, env)),
      imply: () => !holds(f.condition, facts, env) || holds(f.body, facts, env),
      exists: () => each(f.variables, env).some((inner) => holds(f.body, facts, inner)),
      forall: () => each(f.variables, env).every((inner) => holds(f.body, facts, inner)),
    })[f.kind]();
  const fire = (e, facts, env) =>
    ({
      atom: () => [[true, text(e, env)]],
      not: () => [[false, text(e.body, env)]],
      and: () => e.parts.flatMap((part) => fire(part, facts, env)),
      when: () => (holds(e.condition, facts, env) ? fire(e.body, facts, env) : []),
      forall: () => each(e.variables, env).flatMap((inner) => fire(e.body, facts, inner)),
    })[e.kind]();
  return (basic) => {
    const facts = new Set(basic);
    for (const predicate of ["reach", "reach", "reach", "reach", "calm"]) {
      for (const { name, parameters, body } of domain.axioms.filter((axiom) => axiom.name === predicate)) {
        for (const env of each(parameters, {}))
          if (holds(body, facts, env)) facts.add(textOf(name, Object.values(env)));
      }
    }
    const successors = domain.operators.flatMap(({ name, parameters, precondition, effect }) =>
      each(parameters, {})
        .filter((env) => holds(precondition, facts, env))
        .map((env) => {
          const changes = fire(effect, facts, env);
          const kept = basic.filter((fact) => !changes.some(([, changed]) => changed === fact));
          return [
            textOf(name, Object.values(env)),
            [...new Set([...kept, ...changes.filter(([add]) => add).map(([, fact]) => fact)])].sort(),
          ];
        }),
    );
    return Object.fromEntries(successors);
  };
}

test("the textbook, lifted and grounded semantics agree on random ADL domains", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const { domain, problem, universe, dynamics } = setUp(seed);
      let state = State.of(problem.init);
      const grounding = await new Budget({}).run(ground(domain, universe, state, problem, () => {}));
      const space = new Space(grounding.task);
      const random = new Random(seed);
      for (let i = 0; i < 8; i++) {
        const lifted = dynamics.applicable(state).map((step) => [step.text, dynamics.next(state, step)]);
        expect(Object.fromEntries(lifted.map(([step, next]) => [step, next.facts()]))).toEqual(
          textbook(domain, universe)(state.facts()),
        );

        const bitsOf = (each) => space.stateOf(grounding.encode(each));
        const bits = bitsOf(state);
        space.load(bits);
        const grounded = space.applicable(new Uint8Array(grounding.task.actions.length)).map((action) => {
          const next = bits.slice();
          space.apply(action, next);
          return [textOf(grounding.task.actions[action].operator, grounding.task.actions[action].args), next];
        });
        // The grounder drops steps that can change nothing.
        const moving = (pairs) => Object.fromEntries(pairs.filter(([, next]) => String(next) !== String(bits)));
        expect(moving(grounded)).toEqual(moving(lifted.map(([step, next]) => [step, bitsOf(next)])));
        expect(lifted.map(([step]) => step)).toEqual(expect.arrayContaining(grounded.map(([step]) => step)));
        if (lifted.length > 0) state = random.pick(lifted)[1];
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

function cheapest({ problem, dynamics }) {
  const seen = new Set();
  for (const open = [[0, State.of(problem.init)]]; open.length > 0; ) {
    const [cost, state] = open.sort((a, b) => b[0] - a[0]).pop();
    if (seen.size === seen.add(String(state.facts())).size) continue;
    if (dynamics.holds(problem.goal, state)) return cost;
    for (const step of dynamics.applicable(state))
      open.push([cost + costOf(dynamics.operator(step.operator), []), dynamics.next(state, step)]);
  }
}

test("both searches agree with exhaustive search on what is solvable, and A* on the cost", async () => {
  const outcomes = { unsolvable: 0, steps: 0 };
  for (let seed = 0; seed < 1500; seed++) {
    const setting = setUp(seed);
    const { domain, problem } = setting;
    const best = cheapest(setting);
    for (const optimal of [false, true]) {
      const result = await embeddedPlanner().prepare(domain, problem)({ ...requestFor(problem), optimal });
      expect(result.outcome, `seed ${seed}`).toBe(best === undefined ? "unsolvable" : "plan");
      if (best === undefined) outcomes.unsolvable++;
      else {
        expect(validatePlan(domain, problem, result.steps), `seed ${seed}`).toEqual({
          valid: true,
          cost: optimal ? best : result.cost,
        });
        outcomes.steps += result.steps.length;
      }
    }
  }
  expect(Math.min(outcomes.unsolvable, outcomes.steps)).toBeGreaterThan(100);
});
