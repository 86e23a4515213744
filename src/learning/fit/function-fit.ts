import { TOTAL_COST } from "../../pddl/expressions.js";
import { namesOf } from "../../pddl/formulas.js";
import { printSignature } from "../../pddl/print.js";
import type { Domain, Signature } from "../../pddl/syntax.js";
import { likeness } from "../../support/names.js";
import type { Ledger } from "./matching.js";
import { pairUp } from "./matching.js";
import type { TypeFit } from "./type-fit.js";
import { onlyIn } from "./wording.js";
import type { WorldWords } from "./world-words.js";

/** How alike two functions' names must be, where each side has one that the other lacks. */
const ALIKE = 0.55;

/** The draft's functions in the world's words, and what those that it renames are now called. */
interface FunctionFit {
  readonly functions: readonly Signature[];
  readonly renamed: ReadonlyMap<string, string>;
}

export function fitFunctions(
  draft: Domain,
  words: WorldWords,
  types: TypeFit,
  { model, world, misfits }: Ledger,
): FunctionFit {
  const theirs = words.functions.filter(
    ({ name }) => name !== TOTAL_COST.name && !namesOf(draft.functions).includes(name),
  );
  const ours = draft.functions.filter(
    ({ name }) => name !== TOTAL_COST.name && !namesOf(words.functions).includes(name),
  );
  const pairs = pairUp(ours, theirs, (our, their) => {
    const alike = likeness(our.name, their.name);
    return our.parameters.length === their.arity && alike >= ALIKE ? alike : 0;
  });
  const renamed = new Map([...pairs].map(([our, their]) => [our.name, their.name]));
  for (const [our, their] of renamed)
    misfits.push({
      word: their,
      text: `the function ${our} of ${model} is ${their} in ${world}`,
      remedy: "renamed it",
      isFatal: true,
    });

  const own = draft.functions.map(({ name, parameters }) => ({
    name: renamed.get(name) ?? name,
    parameters: parameters.map((each) => ({ ...each, types: types.rename(each.types) })),
  }));
  const adopted = theirs
    .filter((each) => ![...pairs.values()].includes(each))
    .map(({ name, arity, slots = [] }): Signature => {
      const typeAt = (i: number): string =>
        slots[i]?.length === 1 && namesOf(types.types).includes(slots[i][0]) ? slots[i][0] : "object";
      const signature = {
        name,
        parameters: Array.from({ length: arity }, (_, i) => ({ name: `?x${i + 1}`, types: [typeAt(i)] })),
      };
      misfits.push({
        word: name,
        text: onlyIn(world, model, "function", name),
        remedy: `declared ${printSignature(signature)}`,
      });
      return signature;
    });
  return { functions: [...own, ...adopted], renamed };
}
