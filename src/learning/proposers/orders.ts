import { compileEffects } from "../../logic/dynamics.js";
import { clausesOf, type EffectClause } from "../../pddl/clauses.js";
import { conjuncts } from "../../pddl/formulas.js";
import { printType } from "../../pddl/print.js";
import type { Operator } from "../../pddl/syntax.js";
import { maxBy, sample } from "../../support/collections.js";
import { type Experience, testOf } from "../evidence/experience.js";
import { truthAfter } from "../evidence/transition.js";

const CASES_CONSULTED = 30;
/** Another order is one edit, so it must save more than one. */
const WORTH_REORDERING = 2;

/** How many of an operator's literals the successes refute. */
function faultsOf(given: Operator, successes: readonly Experience[]): number {
  const conditions = conjuncts(given.precondition).filter((part) => !successes.every(testOf(part, given)));
  const isWrong = (clause: EffectClause): boolean => {
    const fire = compileEffects(given, [clause]);
    return successes.some((each) => {
      const { adds, deletes } = fire(each.scene, each.step.args);
      // Where one object fills two places, a delete may lose to an add.
      const isClear = new Set(each.step.args).size === each.step.args.length;
      return [...adds, ...(isClear ? deletes : [])].some((fact) => truthAfter(each)(fact) === !clause.positive);
    });
  };
  return conditions.length + clausesOf(given).filter(isWrong).length;
}

/** Types cannot tell in which order like parameters come. This is the order that the successes speak for, as a rival to the given one. */
export function inLikeliestOrder(given: Operator, all: readonly Experience[]): Operator {
  const successes = sample(all, CASES_CONSULTED);
  const faults = faultsOf(given, successes);
  if (faults < WORTH_REORDERING) return given;
  const { parameters } = given;
  const rivals = parameters.flatMap((a, i) =>
    parameters.flatMap((b, j) =>
      j > i && printType(a.types) === printType(b.types)
        ? { ...given, parameters: parameters.with(i, b).with(j, a) }
        : [],
    ),
  );
  const best = maxBy(rivals, (rival) => -faultsOf(rival, successes));
  return best && faultsOf(best, successes) <= faults - WORTH_REORDERING ? inLikeliestOrder(best, successes) : given;
}
