import { possibleClauses } from "../../pddl/chance.js";
import { literalsIn } from "../../pddl/formulas.js";
import { and, type Domain, type Formula, type Operator } from "../../pddl/syntax.js";
import type { Invented } from "./invented.js";

export function mentions(formula: Formula, name: string): boolean {
  return literalsIn(formula).some(({ atom }) => atom.predicate === name);
}

export function isNeededBy({ precondition }: Operator, name: string, value: boolean): boolean {
  return literalsIn(precondition).some(({ atom, positive }) => atom.predicate === name && positive === value);
}

/** The effects that only keep the invention up to date do not count. */
export function decidesEffectOf(operator: Operator, name: string): boolean {
  return possibleClauses(operator).some(
    ({ atom, conditions }) => !atom.predicate.startsWith(name) && mentions(and(conditions), name),
  );
}

/** The operators that turn on an invention. */
export function usersOf(invented: Invented, { operators }: Domain): Operator[] {
  const { name } = invented;
  return operators.filter((operator) =>
    "operator" in invented
      ? operator.name === invented.operator
      : mentions(operator.precondition, name) || decidesEffectOf(operator, name),
  );
}
