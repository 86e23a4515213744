import { fluentsOf } from "../logic/grounding/ground.js";
import type { Scene } from "../logic/join.js";
import { Query } from "../logic/query.js";
import { clausesOf } from "../pddl/clauses.js";
import { asLiteral, conjuncts, literalsIn, untyped } from "../pddl/formulas.js";
import { and, atom, type Domain, type Formula } from "../pddl/syntax.js";
import { obtain } from "../support/collections.js";
import type { Mind } from "./mind.js";

/** For each signed predicate, a query for each effect that sets it: could it ever fire on these arguments? */
const achievers = new WeakMap<Domain, Map<string, Query[]>>();

function achieversIn(domain: Domain): Map<string, Query[]> {
  const changing = new Set([...fluentsOf(domain), ...domain.axioms.map(({ name }) => name)]);
  const isStatic = (part: Formula): boolean =>
    literalsIn(part).every((literal) => !changing.has(literal.atom.predicate));
  const table = new Map<string, Query[]>();
  for (const operator of domain.operators) {
    for (const { variables, conditions, positive, atom: head } of clausesOf(operator)) {
      const wanted = untyped(head.args.map((_, i) => `? ${i}`));
      const matches = head.args.map((term, i) => atom("=", term, wanted[i].name));
      const formula = and([...matches, ...[...conjuncts(operator.precondition), ...conditions].filter(isStatic)]);
      obtain(table, `${positive} ${head.predicate}`, () => []).push(
        new Query(formula, wanted, [...operator.parameters, ...variables]),
      );
    }
  }
  return table;
}

/** Whether no operator could make a goal true. Only literals of basic predicates are judged so. */
export function isBeyond(domain: Domain, goal: Formula, scene: () => Scene): boolean {
  const literal = asLiteral(goal);
  if (!literal || domain.axioms.some(({ name }) => name === literal.atom.predicate)) return false;
  const queries =
    obtain(achievers, domain, () => achieversIn(domain)).get(`${literal.positive} ${literal.atom.predicate}`) ?? [];
  return !queries.some((query) => query.holds(scene(), literal.atom.args));
}

/** Whether no action of the agent's could make a goal true. */
export function isIrreversible(mind: Mind, goal: string): boolean {
  return isBeyond(mind.own, mind.lexicon.formula(goal), () => mind.dynamics.scene(mind.state.world));
}

/** The goals that hold and that no action can restore. */
export function protectedGoals(mind: Mind): string[] {
  return mind.state.agenda
    .filter(({ status, formula }) => status === "achieved" && isIrreversible(mind, formula))
    .map(({ formula }) => formula);
}
