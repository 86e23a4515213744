import type { Inquiry } from "../learning/explorers/inquiry.js";
import type { PreconditionPosterior } from "../learning/explorers/precondition-posterior.js";
import type { Dynamics } from "../logic/dynamics.js";
import type { Scene } from "../logic/join.js";
import type { State } from "../logic/state.js";
import type { Step } from "../logic/step.js";
import { conjuncts } from "../pddl/formulas.js";
import { printFormula } from "../pddl/print.js";
import { withOperator } from "../pddl/rewrite.js";
import { snapsOf } from "../pddl/snaps.js";
import { and, type Domain, type Operator } from "../pddl/syntax.js";
import { uniqueBy } from "../support/collections.js";
import type { AssessmentInputs } from "./risks.js";

/** From these chances of being needed, a missing condition is worth a mention, and a longer plan. A refusal costs little. */
export const NEED_FOR = { mention: 0.1, detour: 0.7 };

/** A step of a plan that rests on something which no step has tested. */
export interface UntestedStep {
  /** Counted from 1. */
  readonly step: number;
  readonly action: string;
  readonly reasons: readonly string[];
}

/** The conditions that an operator lacks and may well need. */
function uncertainIn({ open, odds }: PreconditionPosterior, least: number): number[] {
  return [...open.keys()].filter((i) => !("kind" in open[i]) && odds.ofNeed(i) >= least);
}

function reasonsAgainst(operator: Operator, { args }: Step, scene: Scene, inquiry: Inquiry, least: number): string[] {
  const { name } = operator;
  const posterior = inquiry.posteriorOf(operator);
  const unmet = posterior.unmetBy(scene, args);
  const conditions = uncertainIn(posterior, least).filter((i) => unmet.includes(i));
  const effects = posterior.unshownAmong(unmet, args).filter(({ isWritten }) => isWritten);
  return [
    ...conditions.map((i) => `${name} may need ${posterior.open[i].text}, which held whenever it worked`),
    ...effects.map(({ text }) => `${name} has never been seen to bring about ${text}`),
    ...posterior.untestedCases.flatMap(({ holds, effect }) =>
      effect && holds(scene, args) ? `${name} has never been seen to have the effect ${effect}` : [],
    ),
  ];
}

export function untestedAmong(
  steps: readonly Step[],
  start: State,
  dynamics: Dynamics,
  { evidence, inquiry }: Pick<AssessmentInputs, "evidence" | "inquiry">,
  least: number = NEED_FOR.mention,
): UntestedStep[] {
  let state = start;
  return steps.flatMap((step, i) => {
    const [before, operator] = [state, dynamics.operator(step.operator)];
    state = dynamics.force(state, step);
    const [, , end] = snapsOf(dynamics.domain, step.operator) ?? [];
    if (end && !evidence.hasWorked(end.name))
      return { step: i + 1, action: step.text, reasons: [`${step.operator} has never been seen to end`] };
    if (!operator || evidence.find(step, before)?.after) return [];
    const reasons = evidence.hasWorked(operator.name)
      ? reasonsAgainst(operator, step, inquiry.sceneOf(before, dynamics.universe), inquiry, least)
      : [`${operator.name} has never been seen to work`];
    return reasons.length > 0 ? { step: i + 1, action: step.text, reasons } : [];
  });
}

/** The model without the operators that have never worked, and with the conditions that the others may well need. */
export function testedPart(
  model: Domain,
  { evidence, inquiry }: Pick<AssessmentInputs, "evidence" | "inquiry">,
  whole: Domain,
): Domain {
  const worked = model.operators.filter(({ name }) => evidence.hasWorked(name));
  return worked.reduce<Domain>(
    (view, operator) => {
      const posterior = inquiry.posteriorOf(whole.operators.find(({ name }) => name === operator.name) as Operator);
      const parts = [
        ...conjuncts(operator.precondition),
        ...uncertainIn(posterior, NEED_FOR.detour).map((i) => posterior.open[i].formula),
      ];
      return withOperator(view, { ...operator, precondition: and(uniqueBy(parts, printFormula)) });
    },
    { ...model, operators: worked },
  );
}
