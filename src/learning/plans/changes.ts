import { clausesOf, type EffectClause, effectWith, updatesOf } from "../../pddl/clauses.js";
import { conjuncts } from "../../pddl/formulas.js";
import { printFormula, printType } from "../../pddl/print.js";
import { withOperator } from "../../pddl/rewrite.js";
import { and, type Domain, type Formula, type Operator } from "../../pddl/syntax.js";
import { groupBy } from "../../support/collections.js";
import { printClauses } from "../model/rules.js";

/** One atomic change to an operator. */
export type Change = { readonly operator: string } & (
  | { readonly kind: "precondition"; readonly adds: boolean; readonly part: Formula }
  | { readonly kind: "effect"; readonly adds: boolean; readonly clause: EffectClause }
  | { readonly kind: "type"; readonly parameter: string; readonly types: readonly string[] }
);

export function printChange(change: Change): string {
  const what =
    change.kind === "type"
      ? `let ${change.parameter} be any ${printType(change.types)}`
      : `${change.adds ? "add" : "remove"} ${change.kind} ${change.kind === "effect" ? printClauses([change.clause]) : printFormula(change.part)}`;
  return `${change.operator}: ${what}`;
}

function changed(operator: Operator, change: Change): Operator {
  if (change.kind === "type") {
    const { parameter, types } = change;
    return {
      ...operator,
      parameters: operator.parameters.map((each) => (each.name === parameter ? { ...each, types } : each)),
    };
  }
  const edited = <T>(items: readonly T[], item: T, print: (each: T) => string): T[] =>
    change.adds ? [...items, item] : items.filter((each) => print(each) !== print(item));
  return change.kind === "precondition"
    ? { ...operator, precondition: and(edited(conjuncts(operator.precondition), change.part, printFormula)) }
    : {
        ...operator,
        effect: effectWith(
          edited(clausesOf(operator), change.clause, (each) => printClauses([each])),
          updatesOf(operator),
        ),
      };
}

export function withChanges(domain: Domain, changes: readonly Change[]): Domain {
  return [...groupBy(changes, ({ operator }) => operator)].reduce(
    (model, [name, own]) =>
      withOperator(model, own.reduce(changed, domain.operators.find((each) => each.name === name) as Operator), domain),
    domain,
  );
}
