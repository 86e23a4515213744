// Most random operators never apply, or let the states explode. So a world grows by one checked change at a time.
import type { Domain, Operator } from "../../pddl/syntax.js";
import { groupBy } from "../../support/collections.js";
import type { Random } from "../../support/random.js";
import { forecasts, isShown, isWrong } from "./compare.js";
import { type GeneratedRule, randomOperator } from "./rules.js";
import { actionsOf, reported, type StateSpace, stateSpacesOf, type Truth } from "./truth.js";
import { tuplesFor } from "./vocabulary.js";

/** For each problem. */
const MOST_STATES = 300;
const TRIES = 40;

/** A world of which every state is known, and in which each operator both works and is refused somewhere. */
export interface Explored {
  readonly truth: Truth;
  readonly spaces: readonly StateSpace[];
}

function isLive(operator: Operator, { truth, spaces }: Explored): boolean {
  const somewhere = (test: (space: StateSpace, state: StateSpace["states"][number]) => boolean): boolean =>
    spaces.some((space) => space.states.some((state) => test(space, state)));
  return (
    somewhere(({ dynamics }, state) =>
      dynamics
        .applicable(state, [operator])
        .some((step) => !reported(dynamics.force(state, step), truth).equals(reported(state, truth))),
    ) &&
    somewhere(
      ({ dynamics, problem }, state) =>
        dynamics.admitted(state, [operator]).length < tuplesFor(operator.parameters, truth.domain, problem).length,
    )
  );
}

/** The first of some random changes that leaves the world small and alive, and passes a further test. */
function grown(make: () => Truth | undefined, accepts: (next: Explored) => boolean = () => true): Explored | undefined {
  for (let i = 0; i < TRIES; i++) {
    const truth = make();
    const spaces = truth && stateSpacesOf(truth, MOST_STATES);
    const next = truth && spaces && { truth, spaces };
    if (next?.truth.domain.operators.every((each) => isLive(each, next)) && accepts(next)) return next;
  }
  return undefined;
}

export function withNewOperator(
  { truth }: Pick<Explored, "truth">,
  name: string,
  random: Random,
): Explored | undefined {
  return grown(() => {
    const operator = randomOperator(name, truth, random);
    return operator && { ...truth, domain: { ...truth.domain, operators: [...truth.domain.operators, operator] } };
  });
}

/** Whether a model is right about a step in one state, and wrong in another that is reported alike. */
function isAmbiguous({ truth, spaces }: Explored, model: Domain, operator: string): boolean {
  const alike = groupBy(
    forecasts(truth, spaces, model, [operator]),
    ({ problem, state, step }) => `${problem} ${step.text} ${state.toJSON()}`,
  );
  return [...alike.values()].some((each) => each.some(isWrong) && !each.every(isWrong));
}

/** The world with one more rule, which some reachable state shows. With `isHidden`, the reported state cannot predict it. */
export function withRule(
  { truth }: Explored,
  rule: GeneratedRule,
  random: Random,
  isHidden: boolean = false,
): Explored | undefined {
  let name = "";
  return grown(
    () => {
      const operator = random.pick(actionsOf(truth));
      name = operator.name;
      return rule(operator, truth, random);
    },
    (next) => (isHidden ? isAmbiguous(next, truth.domain, name) : isShown(next.truth, next.spaces, truth.domain, name)),
  );
}
