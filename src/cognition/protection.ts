import { isBeyond } from "../logic/irreversible.js";
import type { State } from "../logic/state.js";
import { possibleClauses } from "../pddl/chance.js";
import { asLiteral } from "../pddl/formulas.js";
import type { Domain, Formula } from "../pddl/syntax.js";
import { isTaskGoal } from "../trace/mental-state.js";
import { MOST_SUPPOSED, predicatesWanted, unknownsOf } from "./goals/optimistic-plan.js";
import type { Mind } from "./mind.js";

/** The predicates that no step changes, and that a step needs in order to make a literal true. */
function staticNeedsOf(goal: Formula, { operators }: Domain): Set<string> {
  const literal = asLiteral(goal);
  const clauses = operators.flatMap((operator) => possibleClauses(operator).map((each) => ({ operator, ...each })));
  const needs = predicatesWanted(
    clauses
      .filter(({ atom, positive }) => atom.predicate === literal?.atom.predicate && positive === literal.positive)
      .flatMap(({ operator, conditions }) => [operator.precondition, ...conditions]),
  );
  for (const { atom } of clauses) needs.delete(atom.predicate);
  return needs;
}

/** Whether no action of the agent's could make a goal true, even with the help of facts that it has not seen. */
export function isIrreversible(mind: Mind, goal: string): boolean {
  const { own, senses, state } = mind;
  const formula = mind.lexicon.formula(goal);
  const isBeyondIn = (world: State): boolean => isBeyond(own, formula, () => mind.dynamics.scene(world));
  if (!isBeyondIn(state.world)) return false;
  const unknowns = senses.hasUnknowns ? unknownsOf(staticNeedsOf(formula, own), mind) : [];
  return unknowns.length === 0 || (unknowns.length < MOST_SUPPOSED && isBeyondIn(state.world.with(unknowns)));
}

/** The goals that hold and that no action can restore. */
export function protectedGoals(mind: Mind): string[] {
  return mind.state.agenda
    .filter(({ status, formula }) => status === "achieved" && !isTaskGoal(formula) && isIrreversible(mind, formula))
    .map(({ formula }) => formula);
}
