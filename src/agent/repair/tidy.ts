import type { Knowledge } from "../../cognition/knowledge.js";
import { possibleClauses } from "../../pddl/chance.js";
import type { DraftFile } from "../../pddl/draft/read-draft.js";
import { literalsIn, namesOf } from "../../pddl/formulas.js";
import { printDomain } from "../../pddl/print.js";
import { rewriteDomain } from "../../pddl/rewrite.js";
import { and } from "../../pddl/syntax.js";

/** The model's text without what reading the draft had to declare, where the model has turned out not to need it. */
export function tidyText({ model, prior, words, given }: Knowledge): string {
  const { types = [], predicates: invented = [] } = (given as Partial<DraftFile>).undeclared ?? {};
  if (types.length + invented.length === 0) return rewriteDomain(prior, model);
  const parts = model.operators.flatMap((each) => [
    each.precondition,
    ...possibleClauses(each).flatMap(({ atom, conditions }) => [atom, ...conditions]),
  ]);
  const used = [...literalsIn(and(parts)).map(({ atom }) => atom.predicate), ...namesOf(words.predicates)];
  const predicates = model.predicates.filter(({ name }) => !invented.includes(name) || used.includes(name));
  const rest = new Set(printDomain({ ...model, predicates, types: [] }).split(/[\s()]+/));
  const isNeeded = (type: string): boolean =>
    rest.has(type) || words.kinds.includes(type) || model.types.some((each) => each.types.includes(type));
  return rewriteDomain(prior, {
    ...model,
    predicates,
    types: model.types.filter(({ name }) => !types.includes(name) || isNeeded(name)),
  });
}
