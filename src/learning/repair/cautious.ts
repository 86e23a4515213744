import { Query } from "../../logic/query.js";
import { clausesOf } from "../../pddl/clauses.js";
import { asLiteral, conjuncts, exists, negate } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { and, type Formula, type Operator } from "../../pddl/syntax.js";
import { type Hypothesis, type LearningTask, type Specimen, sample } from "./hypothesis.js";
import { constantLiterals } from "./preconditions.js";

const STATES_CONSULTED = 300;

export function isEmpty(operator: Operator): boolean {
  return conjuncts(operator.precondition).length === 0 && clausesOf(operator).length === 0;
}

/**
 * The precondition of an operator of which nothing was given: every atom that was true in all its successes. An atom
 * that was always false is forbidden, since the step might be refused there or delete it, unless it has never been seen
 * together with one of the needed atoms. `history` is the experience of all operators.
 */
export function cautiousPrecondition(
  task: LearningTask,
  successes: readonly Specimen[],
  history: readonly Specimen[],
): Hypothesis<Formula[]> {
  const literals = constantLiterals(task, successes);
  const isEquality = (literal: Formula): boolean => asLiteral(literal)?.atom.predicate === "=";
  const needed = literals.filter((literal) => literal.kind === "atom" && !isEquality(literal));
  const distinct = literals.filter((literal) => literal.kind === "not" && isEquality(literal));
  const scenes = sample(history, STATES_CONSULTED).map(({ scene }) => scene);
  const occurs = (parts: readonly Formula[]): boolean => {
    const query = new Query(exists(task.given.parameters, and([...parts, ...distinct])));
    return scenes.some((scene) => query.holds(scene));
  };
  const forbidden = literals.filter(
    (literal) =>
      literal.kind === "not" &&
      !isEquality(literal) &&
      occurs([negate(literal)]) &&
      needed.every((part) => occurs([part, negate(literal)])),
  );
  const value = [...needed, ...forbidden];
  return {
    value,
    edits: value.map((part) => ({ text: `precondition ${printFormula(part)}`, cost: 0, support: successes })),
    exceptions: 0,
  };
}
