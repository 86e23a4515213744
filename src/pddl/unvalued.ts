import { possibleUpdates } from "./chance.js";
import { fluentsIn, functionOf, TOTAL_COST } from "./expressions.js";
import { fluentsComparedIn, namesOf } from "./formulas.js";
import { functionsReadIn, functionsUpdatedIn, isNumeric } from "./numeric.js";
import type { Domain, Problem } from "./syntax.js";

/** The functions that a numeric task uses, and that can never have a value: `:init` gives none, and nothing assigns one. */
export function unvaluedFunctions(domain: Domain, problem: Problem): string[] {
  if (!isNumeric(domain, problem)) return [];
  const assignments = domain.operators.flatMap(possibleUpdates).filter(({ update }) => update.operation === "assign");
  const valued = new Set([
    TOTAL_COST.name,
    ...Object.keys(problem.values ?? {}).map(functionOf),
    ...(problem.timed ?? []).flatMap(({ effect }) => (effect.kind === "update" ? effect.fluent.name : [])),
    ...assignments.map(({ update }) => update.fluent.name),
  ]);
  const used = new Set([
    ...functionsReadIn(domain),
    ...functionsUpdatedIn(domain),
    ...namesOf([...fluentsComparedIn(problem.goal), ...fluentsIn(problem.metric?.expression ?? 0)]),
  ]);
  return namesOf(domain.functions).filter((name) => used.has(name) && !valued.has(name));
}
