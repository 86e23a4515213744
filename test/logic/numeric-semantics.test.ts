import { expect, test } from "vitest";
import { Random, requestFor } from "../../src/index.js";
import { Dynamics } from "../../src/logic/dynamics.js";
import { ground } from "../../src/logic/grounding/ground.js";
import { textOf } from "../../src/logic/state.js";
import { stepOf } from "../../src/logic/step.js";
import { Universe } from "../../src/logic/universe.js";
import { fluentText } from "../../src/logic/valuation.js";
import { updatesOf } from "../../src/pddl/clauses.js";
import { evaluateWith, printExpression, substituteExpression } from "../../src/pddl/expressions.js";
import { bind, comparisonsIn } from "../../src/pddl/formulas.js";
import { Budget } from "../../src/planning/embedded/budget.js";
import { NumericSpace } from "../../src/planning/embedded/numeric/numeric-space.js";
import { pose } from "../../src/planning/embedded/numeric/pose.js";
import { product } from "../../src/support/collections.js";
import { task } from "../helpers.js";
import { randomAdl } from "../random-adl.js";

const SEEDS = 400;
const FEATURES = [
  ...["<", "<=", "=", ">=", ">"],
  ...["assign", "increase", "decrease", "scale-up", "scale-down"],
  ...["when", "forall", "no value", "division by zero", "goal met", "goal unmet"],
];

/** What the steps of one state put to the test, so that a generator that stops making something is noticed. */
function featuresIn(dynamics, state) {
  return dynamics.domain.operators.flatMap((operator) =>
    [...product(operator.parameters.map(({ types }) => [...dynamics.universe.members(types)]))].flatMap((args) => {
      const [step, clauses] = [stepOf(operator.name, args), updatesOf(operator)];
      const next = dynamics.next(state, step);
      if (next) {
        const moved = next.valuation.minus(state.valuation).map(({ name }) => name);
        const alone = clauses.filter(
          ({ update }) =>
            moved.includes(update.fluent.name) &&
            clauses.filter((each) => each.update.fluent.name === update.fluent.name).length === 1,
        );
        return [
          ...comparisonsIn(operator.precondition).map(({ comparator }) => comparator),
          ...alone.flatMap(({ update, variables, conditions }) => [
            update.operation,
            ...(variables.length > 0 ? ["forall"] : []),
            ...(conditions.length > 0 ? ["when"] : []),
          ]),
        ];
      }
      if (!dynamics.obstacle(state, step).startsWith("its update")) return [];
      return clauses.flatMap(({ update: { operation, amount }, variables, conditions }) => {
        if (variables.length + conditions.length > 0) return [];
        const read = [];
        const value = evaluateWith(substituteExpression(amount, bind(operator.parameters, args)), (each) => {
          read.push(state.value(printExpression(each)));
          return read.at(-1) ?? Number.NaN;
        });
        if (read.includes(undefined)) return "no value";
        return Number.isNaN(value) || (operation === "scale-down" && value === 0) ? "division by zero" : [];
      });
    }),
  );
}

test("the lifted and grounded semantics agree on random numeric domains", async () => {
  const seen = Object.fromEntries(FEATURES.map((feature) => [feature, new Set()]));
  for (let seed = 0; seed < SEEDS; seed++) {
    const texts = randomAdl(seed, { numeric: true });
    const { domain, problem } = task(texts.domain, texts.problem);
    const dynamics = new Dynamics(domain, new Universe(domain, problem.objects));
    let { state } = requestFor(problem);
    const grounding = await new Budget({}).run(ground(domain, dynamics.universe, state, { isNumeric: true }, () => {}));
    const { task: grounded, literals } = grounding.goals([problem.goal], () => {});
    const question = pose(grounded, { state, facts: grounding.encode(state), values: problem.values }, []);
    const space = new NumericSpace({ ...question, muteCount: 0, resources: [] });
    // The total cost is no part of these states.
    const tracked = [...grounded.variables.entries()].filter(([, { name }]) => name !== "total-cost");
    const describe = (facts, valueFor) =>
      `${facts.subarray(0, space.valuesFrom)} ${tracked.map(([i, each]) => `${fluentText(each)} ${valueFor(i, each)}`)}`;
    const ofBits = (bits) => describe(bits, (i) => new Float64Array(bits.buffer, 4 * space.valuesFrom)[i]);
    const ofState = (each) =>
      describe(space.stateOf(grounding.encode(each)), (_, { name, key }) => each.valueAt(name, key));

    const random = new Random(seed);
    for (let [i, bits] = [0, space.initial]; i < 6; i++) {
      space.load(bits);
      const isMet = dynamics.holds(problem.goal, state);
      expect(literals[0] !== undefined && space.holds(literals[0]), `seed ${seed}`).toBe(isMet);
      const lifted = dynamics.applicable(state).map((step) => [step.text, dynamics.next(state, step)]);
      const successors = space.applicable(new Uint8Array(grounded.actions.length)).map((action) => {
        const next = bits.slice();
        space.apply(action, next);
        return [textOf(grounded.actions[action].operator, grounded.actions[action].args), next];
      });
      // The grounder drops steps that can change nothing.
      const isKept = ([step, next]) => !next.equals(state) || successors.some(([each]) => each === step);
      const kept = lifted.filter(isKept);
      expect(Object.fromEntries(successors.map(([step, next]) => [step, ofBits(next)])), `seed ${seed}`).toEqual(
        Object.fromEntries(kept.map(([step, next]) => [step, ofState(next)])),
      );
      for (const feature of [...featuresIn(dynamics, state), isMet ? "goal met" : "goal unmet"])
        seen[feature].add(seed);
      if (kept.length === 0) break;
      const [taken, next] = random.pick(kept);
      [state, bits] = [next, Object.fromEntries(successors)[taken]];
    }
  }
  for (const feature of FEATURES) expect(seen[feature].size, feature).toBeGreaterThan(4);
});
