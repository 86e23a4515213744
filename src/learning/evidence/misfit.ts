import type { Relation } from "../../logic/relation.js";
import { textOf } from "../../logic/state.js";
import type { Domain } from "../../pddl/syntax.js";
import { type Transition, WAIT } from "./transition.js";

/** Checks steps that come from a file against a model, since the learner takes them on trust. Returns what does not fit. */
export function misfitFinder(domain: Domain): (transition: Transition) => string | undefined {
  // States share most of their relations.
  const checked = new WeakSet<Relation>();
  return ({ step, before, after }) => {
    if (
      step !== WAIT &&
      domain.operators.find(({ name }) => name === step.operator)?.parameters.length !== step.args.length
    )
      return `the model has no action for the step ${step.text}`;
    for (const [name, relation] of [...before.relations, ...(after?.relations ?? [])]) {
      if (checked.has(relation)) continue;
      const arity = domain.predicates.find((each) => each.name === name)?.parameters.length;
      const stray = [...relation.tuples()].find((tuple) => tuple.length !== arity);
      if (stray) return `the model has no predicate for the fact ${textOf(name, stray)}`;
      checked.add(relation);
    }
    return undefined;
  };
}
