import { isEmpty } from "../../pddl/clauses.js";
import { conjuncts, exists, negate } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { and, type Formula, not, type Operator } from "../../pddl/syntax.js";
import { guessesIn } from "../model/rules.js";
import type { PreconditionPosterior } from "./precondition-posterior.js";

/** Something about an operator that the evidence has not settled, and the kind of step that would test it. */
export interface Doubt {
  readonly operator: Operator;
  /** What must hold of the step's arguments. */
  readonly condition: Formula;
  /** What had better hold too, so that a refusal has as few possible causes as may be. */
  readonly preferences?: readonly Formula[];
  /** What the step is for, such as "to see whether lift needs (free)". */
  readonly purpose: string;
  /** How much the step would tell, in bits. */
  readonly worth: number;
}

/**
 * The situations on either side of each rule that the agent has added to a draft. Such a rule may only stand in for
 * something unreported, and then fails in few of them.
 */
export function checksOf(operator: Operator, given: Operator): Doubt[] {
  const parts = conjuncts(operator.precondition);
  return (isEmpty(given) ? [] : guessesIn(operator, given)).flatMap((rule) => {
    const purpose = `to see whether ${operator.name} still goes by ${rule.text}`;
    const check = (...conditions: Formula[]): Doubt => ({ operator, condition: and(conditions), purpose, worth: 1 });
    if (rule.kind === "condition")
      return [
        check(...parts),
        check(...parts.filter((each) => printFormula(each) !== rule.text), negate(rule.formula)),
      ];
    if (rule.kind !== "effect") return [];
    const [{ variables, conditions, atom, positive }] = rule.clauses;
    const sides = [and(conditions), ...(conditions.length > 0 ? [negate(and(conditions))] : [])];
    return sides.map((side) => check(...parts, exists(variables, and([side, positive ? not(atom) : atom]))));
  });
}

/** What a posterior leaves open, one claim at a time, for a planner to find the way to. The worthiest come first. */
export function doubtsIn(posterior: PreconditionPosterior): Doubt[] {
  const { operator, odds, untestedCases } = posterior;
  const open = posterior.open.flatMap((each, i) => ("kind" in each ? [] : { ...each, i, need: odds.ofNeed(i) }));
  const likely = open.filter(({ need }) => need > 0.5);
  const preferences = open.filter(({ need }) => need > 0).map(({ formula }) => formula);
  const doubt = (parts: readonly Formula[], purpose: string, worth: number): Doubt => ({
    operator,
    condition: and(parts),
    preferences,
    purpose,
    worth,
  });
  const allBut = (i?: number): Formula[] => likely.filter((each) => each.i !== i).map(({ formula }) => formula);
  // One comparison can seldom be made false alone, since stronger ones go with it.
  const isComparison = (i: number): boolean => posterior.open[i].formula.kind === "comparison";
  const unmetWith = (i: number): number[] => (isComparison(i) ? odds.falseWith(i).filter(isComparison) : [i]);
  const doubts = posterior.isUntried
    ? [
        ...(posterior.refusals === 0 ? [doubt(conjuncts(operator.precondition), posterior.purposeOf([]), 2)] : []),
        // Each of these meets one more condition that may be what the refusals lacked, or does without a written one.
        ...open.map(({ formula, text, need, i }) =>
          need > 0.5
            ? doubt(allBut(i), `${posterior.purposeOf([])} without ${text}`, 1 - need)
            : doubt(
                [...allBut(), formula],
                `${posterior.purposeOf([])} where ${text}`,
                posterior.refusals > 0 ? 5 * need : 0,
              ),
        ),
      ]
    : [
        ...open.map(({ formula, i }) =>
          doubt([...allBut(i), negate(formula)], posterior.purposeOf([i]), posterior.appraise(unmetWith(i))),
        ),
        ...untestedCases.map(({ formula, text }) => doubt([...allBut(), formula], text, posterior.appraise([], [], 1))),
      ];
  return doubts.sort((a, b) => b.worth - a.worth);
}
