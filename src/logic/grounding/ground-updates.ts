import type { UpdateClause } from "../../pddl/clauses.js";
import { costUpdatesOf, plainUpdate, updatesOf } from "../../pddl/clauses.js";
import { fluentsIn, STEP_COUNT, TOTAL_COST } from "../../pddl/expressions.js";
import { namesOf } from "../../pddl/formulas.js";
import { metricOf } from "../../pddl/numeric.js";
import type { Domain, Operator } from "../../pddl/syntax.js";
import { and } from "../../pddl/syntax.js";
import type { Environment } from "../condition.js";
import { type Frame, valuesOf } from "../condition.js";
import type { Costs } from "../cost.js";
import { isUntracked } from "../fired-updates.js";
import type { Tuple } from "../relation.js";
import type { State } from "../state.js";
import { inOrder } from "../updates.js";
import { distinct, type Instantiator } from "./instantiate.js";
import type { GroundLiteral, GroundUpdate } from "./task.js";

/** An operator's updates, with those that only a metric or a tracked total cost calls for. */
export function allUpdatesOf(
  operator: Operator,
  domain: Domain,
  costs: Costs & { readonly isNumeric?: boolean },
  state: State,
): UpdateClause[] {
  if (!costs.isNumeric) return [];
  const objective = metricOf(domain, costs);
  const isTimed = objective && namesOf(fluentsIn(objective.expression)).includes(STEP_COUNT.name);
  return [
    ...updatesOf(operator),
    ...(objective || !isUntracked(TOTAL_COST.name, "", state) ? costUpdatesOf(operator) : []),
    ...(isTimed ? [plainUpdate("increase", STEP_COUNT, 1)] : []),
  ];
}

/** Compiles the listing of an action's updates. */
export function updateGrounder(
  clauses: readonly UpdateClause[],
  outer: Frame,
  instantiator: Instantiator,
  layer: number,
): (environment: Environment) => GroundUpdate[] {
  const grounders = clauses.map(({ variables, conditions, update }) => {
    const frame = outer.declare(variables);
    const guard = frame.condition(and(conditions));
    const [bindings, conjoin] = [
      instantiator.bindings(frame.slots, guard, frame),
      instantiator.compile(guard, frame, layer),
    ];
    const [target, amount] = [frame.fluent(update.fluent), frame.quantity(update.amount)];
    return (environment: Environment): GroundUpdate[] => {
      const found: Tuple[] = [];
      bindings(environment, () => found.push(valuesOf(frame.slots, environment)) < 0);
      return inOrder(found).flatMap((values) => {
        for (const [i, slot] of frame.slots.entries()) environment[slot] = values[i];
        const condition: GroundLiteral[] = [];
        if (!conjoin(environment, condition)) return [];
        return {
          condition: distinct(condition),
          operation: update.operation,
          variable: instantiator.variables.indexOf(target, environment),
          amount: instantiator.variables.ground(amount, environment),
        };
      });
    };
  });
  return (environment) => grounders.flatMap((ground) => ground(environment));
}
