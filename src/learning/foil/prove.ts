import { keyOf, type Tuple } from "../../logic/relation.js";
import { groupBy, obtain } from "../../support/collections.js";
import { bindingsOf, type Example, type HornClause, variableOrder } from "./clause.js";

interface ProofGoal {
  proved: boolean;
  /** The proofs that wait for this goal. */
  readonly waiting: { readonly goal: ProofGoal; missing: number }[];
}

/**
 * The examples that the clauses prove. Recursion is read as a least fixpoint, so it ends on any data, cycles included,
 * and nothing is proved by assuming it.
 */
export function proved(target: string, clauses: readonly HornClause[], examples: readonly Example[]): Set<Example> {
  const parts = clauses.map((clause) => {
    const plain = { ...clause, body: clause.body.filter(({ relation }) => relation !== target) };
    return { plain, slots: variableOrder(plain), calls: clause.body.filter(({ relation }) => relation === target) };
  });
  const result = new Set<Example>();
  for (const [facts, group] of groupBy(examples, (example) => example.facts)) {
    const goals = new Map<string, ProofGoal>();
    const todo: [Tuple, ProofGoal][] = [];
    const goalFor = (args: Tuple): ProofGoal =>
      obtain(goals, keyOf(args), () => {
        const goal = { proved: false, waiting: [] };
        todo.push([args, goal]);
        return goal;
      });
    const asked = group.map(({ args }) => goalFor(args));
    const ready: ProofGoal[] = [];
    for (const [args, goal] of todo) {
      for (const { plain, slots, calls } of parts) {
        for (const { values } of bindingsOf(plain, [{ args, facts }])) {
          const proof = { goal, missing: calls.length };
          for (const call of calls)
            goalFor(call.args.map((arg) => values[slots.indexOf(arg)] ?? arg)).waiting.push(proof);
          if (calls.length === 0) ready.push(goal);
        }
      }
    }
    for (const goal of ready) {
      if (goal.proved) continue;
      goal.proved = true;
      for (const proof of goal.waiting) if (--proof.missing === 0) ready.push(proof.goal);
    }
    for (const [i, example] of group.entries()) if (asked[i].proved) result.add(example);
  }
  return result;
}
