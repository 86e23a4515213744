import type { Scene } from "../../logic/join.js";
import { Query } from "../../logic/query.js";
import { EMPTY, type Relation, type Tuple } from "../../logic/relation.js";
import { asLiteral, isVariable, type Literal, namesOf } from "../../pddl/formulas.js";
import type { Formula, Typed } from "../../pddl/syntax.js";

/** Each argument as a parameter's position or a constant. */
export function termsOf({ atom }: Literal, parameters: readonly Typed[]): (number | string)[] {
  return atom.args.map((term) => (isVariable(term) ? namesOf(parameters).indexOf(term) : term));
}

/** These are asked millions of times. A literal is looked up in an index, since making its key would take longer. */
export function testFor(formula: Formula, parameters: readonly Typed[]): (scene: Scene, args: Tuple) => boolean {
  const literal = asLiteral(formula);
  if (!literal) {
    const query = new Query(formula, parameters);
    return (scene, args) => query.holds(scene, args);
  }
  const {
    positive,
    atom: { predicate },
  } = literal;
  const terms = termsOf(literal, parameters);
  const at = (args: Tuple, i: number): string => {
    const term = terms[i];
    return typeof term === "number" ? args[term] : term;
  };
  if (predicate === "=") return (_, args) => (at(args, 0) === at(args, 1)) === positive;
  let [scene, relation]: [Scene | undefined, Relation] = [undefined, EMPTY];
  return (present, args) => {
    if (present !== scene) [scene, relation] = [present, present.facts.relation(predicate)];
    if (relation.size === 0 || terms.length === 0) return relation.size > 0 === positive;
    if (terms.length === 1) return relation.hasKey(at(args, 0)) === positive;
    next: for (const tuple of relation.matching(0, at(args, 0))) {
      for (let i = 1; i < terms.length; i++) if (tuple[i] !== at(args, i)) continue next;
      return positive;
    }
    return !positive;
  };
}
