import type { UpdateClause } from "../pddl/clauses.js";
import type { Expression, Typed } from "../pddl/syntax.js";
import { and } from "../pddl/syntax.js";
import { Frame, valuesOf } from "./condition.js";
import type { FiredUpdate } from "./fired-updates.js";
import type { Scene } from "./join.js";
import { compileQuantity } from "./join.js";
import { Query } from "./query.js";
import type { Tuple } from "./relation.js";
import { keyOf } from "./relation.js";

export type UpdateFiring = (scene: Scene, args: Tuple) => FiredUpdate[];

/** The last digits of a sum must not depend on the order of a state's facts. */
export function inOrder(bindings: readonly Tuple[]): readonly Tuple[] {
  return bindings.length > 1 ? bindings.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1)) : bindings;
}

/** Compiles some updates over these parameters. */
export function compileUpdates(parameters: readonly Typed[], clauses: readonly UpdateClause[]): UpdateFiring {
  const firings = clauses.map(({ variables, conditions, update }): UpdateFiring => {
    const frame = new Frame().declare(parameters).declare(variables);
    const [{ name, terms }, amount] = [frame.fluent(update.fluent), compileQuantity(frame.quantity(update.amount))];
    const query =
      variables.length + conditions.length > 0 ? new Query(and(conditions), parameters, variables) : undefined;
    return (scene, args) =>
      inOrder(query?.solutions(scene, args) ?? [[]]).map((more) => {
        const environment = [...args, ...more];
        return {
          name,
          key: keyOf(valuesOf(terms, environment)),
          operation: update.operation,
          amount: amount(scene, environment),
        };
      });
  });
  return (scene, args) => firings.flatMap((fire) => fire(scene, args));
}

/** An expression over these parameters, ready to be worked out for a step. */
export function compileExpression(
  expression: Expression,
  parameters: readonly Typed[],
): (scene: Scene, args: Tuple) => number {
  const evaluate = compileQuantity(new Frame().declare(parameters).quantity(expression));
  return (scene, args) => evaluate(scene, args as string[]);
}
