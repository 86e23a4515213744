import type { Knowledge } from "../../cognition/knowledge.js";
import { undeclaredIn } from "../../pddl/draft/read-draft.js";
import { namesOf } from "../../pddl/formulas.js";
import { printDomain } from "../../pddl/print.js";
import { covers, requirementsWith } from "../../pddl/requirements.js";
import type { Domain } from "../../pddl/syntax.js";

/** The model's requirements, less those that were added for literals that have since gone. */
function requirementsOf({ model, prior, given }: Knowledge): string[] {
  const [before, now] = [prior.domain, model].map(({ operators }) => requirementsWith([], operators));
  const added = before.filter((each) => !given.domain.requirements.includes(each));
  return model.requirements.filter((each) => !added.includes(each) || now.some((need) => covers([each], need)));
}

/** The model's text without what reading the draft had to declare, where the model has turned out not to need it. */
export function tidyText(knowledge: Knowledge): string {
  const { model, words, given } = knowledge;
  if (knowledge.open.isInUse) return knowledge.modelText();
  const undeclared = undeclaredIn(given);
  const heard = { predicates: namesOf(words.predicates), functions: namesOf(words.functions), types: words.kinds };
  let tidy: Domain = { ...model, requirements: requirementsOf(knowledge) };
  // Types come last, since the other declarations use them.
  for (const kind of ["predicates", "functions", "types"] as const) {
    if (undeclared[kind].length === 0) continue;
    const used = new Set([
      // A type's name may be a predicate's too, but only that stands after a parenthesis.
      ...(printDomain({ ...tidy, [kind]: [] }).match(kind === "types" ? /[^\s()]+/g : /(?<=\()[^\s()]+/g) ?? []),
      ...heard[kind],
      ...(kind === "types" ? tidy.types.flatMap(({ types }) => types) : []),
    ]);
    tidy = { ...tidy, [kind]: tidy[kind].filter(({ name }) => used.has(name) || !undeclared[kind].includes(name)) };
  }
  return knowledge.textOf(tidy);
}
