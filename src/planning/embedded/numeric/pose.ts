import { isUntracked } from "../../../logic/fired-updates.js";
import type { GroundExpression, GroundLiteral, GroundTask } from "../../../logic/grounding/task.js";
import type { State } from "../../../logic/state.js";
import { fluentText } from "../../../logic/valuation.js";
import { STEP_COUNT } from "../../../pddl/expressions.js";
import type { Problem } from "../../../pddl/syntax.js";
import { replaceVariables } from "./algebra.js";
import { priced } from "./pricing.js";
import { type NumericQuestion, withReadsReplaced } from "./question.js";

/** A question from a state's values, in which what no action changes is a constant. */
export function pose(
  task: GroundTask,
  from: { readonly state: State; readonly facts: readonly number[]; readonly values: Problem["values"] },
  goal: readonly GroundLiteral[],
  best?: { readonly metric: GroundExpression | undefined },
): NumericQuestion {
  const { state, facts } = from;
  const isHidden = task.variables.map(({ name, key }) => isUntracked(name, key, state));
  const values = task.variables.map((each, index) => {
    if (isHidden[index]) return from.values?.[fluentText(each)] ?? 0;
    return each.name === STEP_COUNT.name ? 0 : state.valueAt(each.name, each.key);
  });
  const updated = new Set(task.actions.flatMap(({ updates = [] }) => updates.map(({ variable }) => variable)));
  const constantAt = (index: number): number | undefined => (updated.has(index) ? undefined : values[index]);
  // Only the metric sees a total cost that is no part of the state.
  const folded = withReadsReplaced(task, (index) => (isHidden[index] ? Number.NaN : constantAt(index)));
  const question = { task: folded, facts, values, goal };
  return best ? priced(question, best.metric && replaceVariables(best.metric, constantAt)) : question;
}
