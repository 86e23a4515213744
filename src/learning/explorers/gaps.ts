import { clausesOf, type EffectClause } from "../../pddl/clauses.js";
import { conjuncts, exists } from "../../pddl/formulas.js";
import { withOperator } from "../../pddl/rewrite.js";
import { and, type Domain, not, type Operator } from "../../pddl/syntax.js";
import { predicts } from "../evidence/errors.js";
import type { Evidence } from "../evidence/evidence.js";
import { testOf } from "../evidence/experience.js";
import type { Doubt } from "./doubts.js";

/**
 * A repair that puts conditions on a given effect also says that, where none of them holds, the step does without it.
 * An agent that believes so may avoid those states for good, so this is a doubt until one has borne it out since `time`.
 */
export function gapsIn(operator: Operator, given: Domain, evidence: Evidence, time: number): Doubt[] {
  const model = withOperator(given, operator);
  const successes = evidence
    .of(operator.name)
    .filter((each) => each.after && each.latest.time >= time && predicts(model, each));
  const written = clausesOf(given.operators.find(({ name }) => name === operator.name) as Operator);
  const isSure = ({ conditions }: EffectClause): boolean => conditions.length === 0;
  return written.filter(isSure).flatMap(({ positive, atom }) => {
    const heirs = clausesOf(operator).filter(
      (each) => each.positive === positive && each.atom.predicate === atom.predicate,
    );
    const gap = and(heirs.map(({ variables, conditions }) => not(exists(variables, and(conditions)))));
    if (heirs.length === 0 || heirs.some(isSure) || successes.some(testOf(gap, operator))) return [];
    const purpose = `to see what ${operator.name} does to ${atom.predicate} where no learned rule applies`;
    return {
      operator,
      condition: and([...conjuncts(operator.precondition), ...gap.parts]),
      purpose,
      worth: 1,
    };
  });
}
