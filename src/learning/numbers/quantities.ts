import { compileExpression } from "../../logic/updates.js";
import { possibleUpdates } from "../../pddl/chance.js";
import { fluent, TOTAL_COST } from "../../pddl/expressions.js";
import { namesOf } from "../../pddl/formulas.js";
import { functionsReadIn } from "../../pddl/numeric.js";
import type { Domain, Expression, Fluent, Typed } from "../../pddl/syntax.js";
import { groupBy, product } from "../../support/collections.js";
import { likeness } from "../../support/names.js";
import type { Experience } from "../evidence/experience.js";
import type { ModelVocabulary } from "../model/vocabulary.js";

const MAX_FLUENTS_PER_FUNCTION = 12;
/** What `likeness` gives for two names of two words that share one. */
const AKIN = 0.2;

/** The well-typed fluents over these variables and the constants. The total cost is the author's alone to write. */
export function fluentsOver({ domain, hierarchy }: ModelVocabulary, variables: readonly Typed[]): Fluent[] {
  const terms = [...variables, ...domain.constants];
  return domain.functions
    .filter(({ name }) => name !== TOTAL_COST.name)
    .flatMap(({ name, parameters }) => {
      const own: Fluent[] = [];
      const options = parameters.map(({ types }) =>
        namesOf(terms.filter((term) => hierarchy.overlap(term.types, types))),
      );
      for (const args of product(options))
        if (new Set(args).size === args.length && own.push(fluent(name, args)) === MAX_FLUENTS_PER_FUNCTION) break;
      return own;
    });
}

/** The functions that only ever grow and that nothing reads, such as a count of the fuel used. They say no more than what time it is. */
export function talliesIn(domain: Domain): Set<string> {
  if (domain.functions.length === 0) return new Set();
  const read = functionsReadIn(domain);
  const updates = groupBy(domain.operators.flatMap(possibleUpdates), ({ update }) => update.fluent.name);
  return new Set(
    [...updates].flatMap(([name, own]) =>
      !read.has(name) && own.every(({ update }) => update.operation === "increase") ? name : [],
    ),
  );
}

/** Whether their names suggest one quantity, as with `load` and `max-load`. */
export function areNamedAlike({ name: a }: Fluent, { name: b }: Fluent): boolean {
  return likeness(a, b) >= AKIN || a.startsWith(b) || b.startsWith(a);
}

/** Works an expression out for the steps of an operator. */
export function gaugeOf(expression: Expression, parameters: readonly Typed[]): (within: Experience) => number {
  const evaluate = compileExpression(expression, parameters);
  return ({ scene, step }) => evaluate(scene, step.args);
}
