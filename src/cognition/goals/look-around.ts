import { clausesOf, hasEffect } from "../../pddl/clauses.js";
import { conjuncts, exists, namesOf, untyped } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { and, atom, type Formula, type Operator } from "../../pddl/syntax.js";
import { viewOf } from "../../pddl/views.js";
import { uniqueBy } from "../../support/collections.js";
import type { Plan } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";
import { protectedGoals } from "../protection.js";

const UNSEEN = "midca-unseen";

/**
 * The states in which an operator's step would involve an object that has never been in sight, and could be taken as far
 * as the other objects go. From there, that object is likely to be seen.
 */
function brinksOf(
  { parameters, precondition }: Operator,
  unseen: readonly string[],
  { universe, senses }: Mind,
): Formula[] {
  const needs = conjuncts(precondition).filter((part) => part.kind === "atom");
  return parameters.flatMap(({ name, types }) => {
    const example = unseen.find((object) => universe.members(types).has(object));
    if (!example || !needs.some(({ args }) => args.length > 1 && args.includes(name))) return [];
    const known = needs.filter(
      ({ predicate, args }) => args.join() !== name || !senses.isUnknown(atom(predicate, example)),
    );
    return exists(parameters, and([...known, atom(UNSEEN, name)]));
  });
}

/** The states that a step has brought about for an object that has never been in sight, such as being there. */
function contactsOf(operator: Operator): Formula[] {
  return clausesOf(operator)
    .filter(({ positive, variables }) => positive && variables.length === 0)
    .flatMap((clause) => {
      const involved = operator.parameters.filter(({ name }) => clause.atom.args.includes(name));
      return involved.map(({ name }) => exists(involved, and([clause.atom, atom(UNSEEN, name)])));
    });
}

/** A plan for any of some goals that speak of the `unseen` objects, and those of them that it reaches. */
async function approach(goals: readonly Formula[], unseen: readonly string[], mind: Mind): Promise<Plan | undefined> {
  const { own, state, dynamics } = mind;
  if (goals.length === 0) return undefined;
  const model = viewOf(own, UNSEEN, () => ({
    ...own,
    predicates: [...own.predicates, { name: UNSEEN, parameters: untyped(["?x"]) }],
  }));
  const goal: Formula = { kind: "or", parts: uniqueBy(goals, printFormula) };
  const marked = state.world.with(unseen.map((object) => atom(UNSEEN, object)));
  const result = await mind.attempt([...protectedGoals(mind), goal], "quick", model, marked);
  if (result.outcome !== "plan") return undefined;
  const end = result.steps.reduce((world, step) => dynamics.force(world, mind.stepOf(step)), state.world);
  const seeks = unseen.filter((object) => dynamics.holds(goal, end.with([atom(UNSEEN, object)])));
  return { steps: [...result.steps], done: 0, seeks };
}

/** For an agent that cannot even guess where what it needs may be, as when it does not know that the thing exists: the way to the edge of what it has seen. */
export async function lookAround(mind: Mind): Promise<Plan | undefined> {
  const { senses, own, problem } = mind;
  const unseen = namesOf(problem.objects).filter((object) => !senses.hasSeen(object) && !senses.supposed.has(object));
  const operators = own.operators.filter(hasEffect);
  const brinks = operators.flatMap((each) => brinksOf(each, unseen, mind));
  const way = await approach(brinks, unseen, mind);
  if (!way || way.steps.length > 0) return way;
  // These do not come into sight even from here. One step further is the last try.
  const { seeks = [] } = way;
  const further = await approach(operators.flatMap(contactsOf), seeks, mind);
  const last = further?.steps.length === 1 ? further : undefined;
  for (const object of last?.seeks ?? seeks) senses.supposed.add(object);
  return last ?? (seeks.length > 0 ? lookAround(mind) : undefined);
}
