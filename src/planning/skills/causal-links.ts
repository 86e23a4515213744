import type { Dynamics } from "../../logic/dynamics.js";
import { Query } from "../../logic/query.js";
import type { State } from "../../logic/state.js";
import type { Step } from "../../logic/step.js";
import { clausesOf } from "../../pddl/clauses.js";
import { asLiteral, bind, conjuncts, type Literal, substitute, substituteAtom } from "../../pddl/formulas.js";
import { and, type Formula, type Operator } from "../../pddl/syntax.js";
import { kindOf, literalKey } from "./skill.js";

/** A step of a plan, with what it needed and did there. */
export interface LinkedStep {
  readonly step: Step;
  readonly needs: readonly Literal[];
  /** By their keys, the literals that it made true, each with the conditions of that effect. */
  readonly makes: ReadonlyMap<string, { readonly literal: Literal; readonly conditions: readonly Literal[] }>;
  /** For each need, the position of the step that made it true, or -1. */
  readonly suppliers: readonly number[];
}

/** A condition that is not a literal is checked when the step comes to be taken. */
function literalsOf(formula: Formula): Literal[] {
  return conjuncts(formula).flatMap((part) => asLiteral(part) ?? []);
}

function effectsIn(state: State, step: Step, dynamics: Dynamics): LinkedStep["makes"] {
  const operator = dynamics.operator(step.operator) as Operator;
  const next = dynamics.force(state, step);
  const fired = clausesOf(operator).flatMap(({ atom, positive, variables, conditions }) => {
    const all = [...operator.parameters, ...variables];
    const query = new Query(and(conditions), operator.parameters, variables);
    return query.solutions(dynamics.scene(state), step.args).map((values) => {
      const terms = bind(all, [...step.args, ...values]);
      return {
        literal: { atom: substituteAtom(atom, terms), positive },
        conditions: literalsOf(substitute(and(conditions), terms)),
      };
    });
  });
  return new Map(
    fired
      .filter(({ literal: { atom, positive } }) => state.has(atom) !== positive && next.has(atom) === positive)
      .map((each) => [literalKey(each.literal), each]),
  );
}

export function causalLinksOf(steps: readonly Step[], start: State, dynamics: Dynamics): LinkedStep[] {
  const madeAt = new Map<string, number>();
  let state = start;
  return steps.map((step, position) => {
    const needs = literalsOf(and(dynamics.conditionsOf(step)));
    const suppliers = needs.map((need) => madeAt.get(literalKey(need)) ?? -1);
    const makes = effectsIn(state, step, dynamics);
    for (const key of makes.keys()) madeAt.set(key, position);
    state = dynamics.force(state, step);
    return { step, needs, makes, suppliers };
  });
}

/**
 * For each step of a chain, the step before it there, or -1 for the first. In a chain, such as a walk or the unstacking
 * of a tower, each step gives the next one, and only that one, a literal of the kind that both make.
 */
export function chainsIn(plan: readonly LinkedStep[]): Map<number, number> {
  const previous = new Map<number, number>();
  for (const [position, { step, needs, makes, suppliers }] of plan.entries()) {
    const kinds = new Set([...makes.values()].map(({ literal }) => kindOf(literal)));
    const link = suppliers.find((supplier, i) => {
      const key = literalKey(needs[i]);
      const uses = (other: LinkedStep): boolean =>
        other.needs.some((need, k) => other.suppliers[k] === supplier && literalKey(need) === key);
      return (
        plan[supplier]?.step.operator === step.operator && kinds.has(kindOf(needs[i])) && plan.filter(uses).length === 1
      );
    });
    if (link === undefined) continue;
    previous.set(position, link);
    if (!previous.has(link)) previous.set(link, -1);
  }
  return previous;
}
