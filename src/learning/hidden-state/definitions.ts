import { conjuncts, freshName, namesOf } from "../../pddl/formulas.js";
import { printFormula, printType } from "../../pddl/print.js";
import type { Formula } from "../../pddl/syntax.js";
import { groupBy } from "../../support/collections.js";
import { textsOfParts } from "../explorers/candidates.js";
import { draftedIn, type InventionGrounds } from "./grounds.js";
import { type InventedDefinition, ofKind } from "./invented.js";

/** What a learned condition says of a reported predicate, if it is only "some object is linked so", or "none is". */
function projectionIn(
  part: Formula,
  { draft, inventions }: InventionGrounds,
): Pick<InventedDefinition, "predicate" | "places">[] {
  const body = part.kind === "not" ? part.body : part;
  if (body.kind === "atom") return ofKind(inventions, "definition").filter(({ name }) => name === body.predicate);
  if (body.kind !== "exists" || body.body.kind !== "atom") return [];
  const { predicate, args } = body.body;
  const declared = draft.predicates.find(({ name }) => name === predicate)?.parameters;
  const isWhole = body.variables.every(({ name, types }) => {
    const own = declared?.[args.indexOf(name)];
    return own && printType(own.types) === printType(types);
  });
  const places = args.flatMap((term, i) => (namesOf(body.variables).includes(term) ? [] : i));
  return isWhole && new Set(args).size === args.length ? [{ predicate, places }] : [];
}

/** A condition that has been learned for several operators gets a name. Then it is stated once, and is tried for the others too. */
export function proposeDefinitions(grounds: InventionGrounds): InventedDefinition[] {
  const { draft } = grounds;
  const uses = draftedIn(grounds).flatMap(({ operator, drafted }) =>
    conjuncts(operator.precondition)
      .filter((part) => !textsOfParts(drafted).has(printFormula(part)))
      .flatMap((part) => projectionIn(part, grounds).map(({ predicate, places }) => ({ operator, predicate, places }))),
  );
  const taken = namesOf([...draft.predicates, ...draft.functions]);
  return [...groupBy(uses, ({ predicate, places }) => `${predicate} ${places}`)]
    .filter(([, own]) => new Set(own.map(({ operator }) => operator)).size > 1)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, [{ predicate, places }]]): InventedDefinition => {
      const name = freshName(places[0] === 0 ? `${predicate}-something` : `something-${predicate}`, taken);
      taken.push(name);
      return { kind: "definition", name, predicate, places };
    });
}
