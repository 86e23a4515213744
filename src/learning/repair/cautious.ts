import { Query } from "../../logic/query.js";
import { clausesOf } from "../../pddl/clauses.js";
import { asLiteral, conjuncts, negate } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { and, type Formula, type Operator } from "../../pddl/syntax.js";
import { type Case, type Hypothesis, type Study, sample } from "./hypothesis.js";
import { constantLiterals } from "./preconditions.js";

const STATES_CONSULTED = 300;

export function isEmpty(operator: Operator): boolean {
  return conjuncts(operator.precondition).length === 0 && clausesOf(operator).length === 0;
}

/**
 * The precondition of an operator of which nothing was given: every atom that was true in all its successes. An atom
 * that was always false is forbidden too if other states show that it could be true, as the step might then be refused
 * or delete it. `history` is the experience of all operators.
 */
export function cautiousPrecondition(
  study: Study,
  successes: readonly Case[],
  history: readonly Case[],
): Hypothesis<Formula[]> {
  const changing = new Set(
    history.flatMap(({ before, after }) =>
      [...before.relations].flatMap(([name, relation]) =>
        after && relation.minus(after.relation(name)).length > 0 ? name : [],
      ),
    ),
  );
  const negativesDeclared = study.vocabulary.domain.requirements.some(
    (each) => each === ":negative-preconditions" || each === ":adl",
  );
  const literals = constantLiterals(study, successes);
  const parts = literals.filter((literal) => literal.kind === "atom" && literal.predicate !== "=");
  const scenes = sample(history, STATES_CONSULTED).map(({ scene }) => scene);
  const distinct = literals.filter((literal) => literal.kind === "not" && asLiteral(literal)?.atom.predicate === "=");
  for (const literal of literals) {
    const predicate = asLiteral(literal)?.atom.predicate ?? "";
    if (literal.kind !== "not" || predicate === "=" || !(negativesDeclared || changing.has(predicate))) continue;
    const counterexample = new Query(and([...parts, ...distinct, negate(literal)]), [], study.given.parameters);
    if (scenes.some((scene) => counterexample.holds(scene))) parts.push(literal);
  }
  const edits = parts.map((part) => ({ text: `precondition ${printFormula(part)}`, cost: 0, support: successes }));
  return { value: parts, edits, exceptions: 0 };
}
