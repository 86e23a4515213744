import { Dynamics } from "../../logic/dynamics.js";
import { clausesOf } from "../../pddl/clauses.js";
import type { Operator } from "../../pddl/syntax.js";
import { maxBy } from "../../support/collections.js";
import type { Plan } from "../../trace/mental-state.js";
import type { Mind } from "../mind.js";
import { protectedGoals } from "../protection.js";

/** After so many steps, an outcome that has one chance in five is very unlikely not to have come a few times. */
const STEPS_FOR_ODDS = 30;

/**
 * Where some steps sometimes do what another operator does, others that change the same facts may too. Plans keep to
 * the steps that they know, so those others would never show it. This is a step of the least tried, if one seems safe.
 */
export function practiceStep(mind: Mind): Plan | undefined {
  const { own, knowledge, settings, dynamics, state, working } = mind;
  if (!settings.metacognition || working.probes >= settings.probeBudget) return undefined;
  const mixesUp = ({ name, chance }: Operator): boolean =>
    chance?.kind === "probabilistic" &&
    chance.outcomes.length > 1 &&
    !knowledge.prior.domain.operators.some((each) => each.name === name && each.chance);
  const changedBy = (operator: Operator): string[] => clausesOf(operator).map(({ atom }) => atom.predicate);
  const shaky = new Set(own.operators.filter(mixesUp).flatMap(changedBy));
  if (shaky.size === 0 || protectedGoals(mind).length > 0) return undefined;
  const countOf = (name: string): number => knowledge.evidence.cyclesOf(name);
  // A few steps that came to nothing may have cost an operator its effect, so the draft's counts too.
  const alike = [...own.operators, ...knowledge.prior.domain.operators].flatMap((each) =>
    changedBy(each).some((name) => shaky.has(name)) ? each.name : [],
  );
  const untried = own.operators.filter(({ name }) => countOf(name) < STEPS_FOR_ODDS && alike.includes(name));
  // A repair made before the mix-ups were known may foresee a dead end where there is none.
  const views = [dynamics, new Dynamics(knowledge.prior.domain, dynamics.universe)];
  const safe = dynamics
    .applicable(state.world, untried)
    .filter((step) =>
      views.some((view) => dynamics.applicable(view.force(state.world, step), own.operators, 1).length > 0),
    );
  const step = maxBy(safe, ({ operator }) => -countOf(operator));
  return (
    step && { steps: [step.text], done: 0, probe: `to see whether ${step.operator} slips to a side, as other steps do` }
  );
}
