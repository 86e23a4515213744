import { bindingsOf, type Example, examplesOf, type HornClause, slotsOf } from "./clause.js";

/** Whether each variable is bound before a negation or an equality tests it. */
function isSafe({ head, body }: HornClause): boolean {
  const bound = new Set(head.map(({ name }) => name));
  return body.every(({ relation, args, positive }) => {
    const variables = args.filter((arg) => arg[0] === "?");
    if (!positive || relation === "=") return variables.every((name) => bound.has(name));
    const anchored =
      variables.length <= 1 || variables.length < args.length || variables.some((name) => bound.has(name));
    for (const name of variables) bound.add(name);
    return anchored;
  });
}

/** Drops each literal after the first `fixed` whose removal lets in no further negative. */
export function prune(grown: HornClause, fixed: number, negatives: readonly Example[]): HornClause {
  const errors = (clause: HornClause): number => examplesOf(bindingsOf(clause, negatives)).size;
  const allowed = errors(grown);
  let clause = grown;
  for (let i = clause.body.length - 1; i >= fixed; i--) {
    const shorter = { ...clause, body: clause.body.toSpliced(i, 1) };
    if (isSafe(shorter) && errors(shorter) <= allowed) clause = shorter;
  }
  const used = slotsOf(clause);
  return { ...clause, helpers: clause.helpers.filter(({ name }) => used.includes(name)) };
}
