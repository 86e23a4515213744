import type { Term } from "../../logic/condition.js";
import type { Scene } from "../../logic/join.js";
import { Query } from "../../logic/query.js";
import { EMPTY, type Relation, type Tuple } from "../../logic/relation.js";
import { asLiteral, isVariable, type Literal, namesOf } from "../../pddl/formulas.js";
import type { Formula, Typed } from "../../pddl/syntax.js";

/** Each argument as a parameter's position or a constant. */
export function termsOf({ atom }: Literal, parameters: readonly Typed[]): Term[] {
  return atom.args.map((term) => (isVariable(term) ? namesOf(parameters).indexOf(term) : term));
}

function objectAt(term: Term, args: Tuple): string {
  return typeof term === "number" ? args[term] : term;
}

/** Whether one of some tuples, which have the right first object, has the others too. Making its key would take longer. */
function isAmong(tuples: readonly Tuple[], terms: readonly Term[], args: Tuple): boolean {
  next: for (const tuple of tuples) {
    for (let i = 1; i < terms.length; i++) if (tuple[i] !== objectAt(terms[i], args)) continue next;
    return true;
  }
  return false;
}

function isTrue(relation: Relation, terms: readonly Term[], args: Tuple): boolean {
  if (relation.size === 0 || terms.length === 0) return relation.size > 0;
  const first = objectAt(terms[0], args);
  return terms.length === 1 ? relation.hasKey(first) : isAmong(relation.matching(0, first), terms, args);
}

/** These are asked millions of times, so a literal does without a query. */
export function testFor(formula: Formula, parameters: readonly Typed[]): (scene: Scene, args: Tuple) => boolean {
  const literal = asLiteral(formula);
  if (!literal) {
    const query = new Query(formula, parameters);
    return (scene, args) => query.holds(scene, args);
  }
  const [{ positive }, { predicate }, terms] = [literal, literal.atom, termsOf(literal, parameters)];
  if (predicate === "=") return (_, args) => (objectAt(terms[0], args) === objectAt(terms[1], args)) === positive;
  return (scene, args) => isTrue(scene.facts.relation(predicate), terms, args) === positive;
}

/** Gives the positions of those of some conditions that are false. Literals that stand side by side share their lookups. */
export function unmetAmong(
  conditions: readonly { literal?: Literal; terms?: readonly Term[]; holds(scene: Scene, args: Tuple): boolean }[],
): (scene: Scene, args: Tuple) => number[] {
  const rows = conditions.map(({ literal, terms = [], holds }, i) => {
    const predicate = literal?.atom.predicate === "=" ? undefined : literal?.atom.predicate;
    const isKin = predicate === conditions[i - 1]?.literal?.atom.predicate;
    const isTwin = isKin && terms.join() === conditions[i - 1]?.terms?.join();
    return { predicate, terms, positive: literal?.positive === true, holds, isKin, isTwin };
  });
  return (scene, args) => {
    const unmet: number[] = [];
    let relation = EMPTY;
    let truth = false;
    for (let i = 0; i < rows.length; i++) {
      const { predicate, terms, positive, holds, isKin, isTwin } = rows[i];
      if (predicate === undefined) {
        if (!holds(scene, args)) unmet.push(i);
        continue;
      }
      if (!isKin) relation = scene.facts.relation(predicate);
      if (!isTwin) truth = isTrue(relation, terms, args);
      if (truth !== positive) unmet.push(i);
    }
    return unmet;
  };
}
