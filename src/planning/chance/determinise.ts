// Planners are given domains without chance. Each view is the same object every time, so that they keep their grounding.

import type { Step } from "../../logic/step.js";
import { parseStep, stepOf } from "../../logic/step.js";
import {
  hasChance,
  isLottery,
  likeliestOf,
  lotteriesIn,
  outcomesOf,
  partsOf,
  possibleClauses,
  resolved,
  usualDomain,
  withEffect,
} from "../../pddl/chance.js";
import { clausesOf, effectsOf, effectWith, updatesOf } from "../../pddl/clauses.js";
import { conjuncts, literalsIn, namesOf } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import type { Atom, ChanceEffect, Domain, Effect, Formula, Lottery, Operator, Signature } from "../../pddl/syntax.js";
import { and, atom, not } from "../../pddl/syntax.js";
import { viewOf } from "../../pddl/views.js";
import { sum, uniqueBy } from "../../support/collections.js";
import { isChoice, withChosenDraws } from "./chosen-draws.js";

/** Parts an operator's name from the number of one of its outcomes. */
const VARIANT = "--outcome-";
const BANNED = "midca-banned-";

/** The domain in which `make` has replaced each operator that has chance effects. */
function determinised(domain: Domain, key: string, make: (operator: Operator) => Operator | Operator[]): Domain {
  if (!hasChance(domain)) return domain;
  return viewOf(domain, key, () => ({
    ...usualDomain(domain),
    operators: domain.operators.flatMap((each) => (each.chance ? make(each) : each)),
  }));
}

/** The kinds of change that could undo one of these goals. */
function harmsTo(goals: readonly Formula[]): string[] {
  return [...new Set(literalsIn(and(goals)).map(({ atom, positive }) => `${!positive} ${atom.predicate}`))].sort();
}

function harming(operator: Operator, effect: Effect, harms: readonly string[]): Operator {
  const harmful = possibleClauses(operator).filter(({ atom, positive }) =>
    harms.includes(`${positive} ${atom.predicate}`),
  );
  const clauses = uniqueBy([...clausesOf({ ...operator, effect }), ...harmful], (each) =>
    printFormula(effectsOf([each])[0]),
  );
  return withEffect(operator, effectWith(clauses, updatesOf({ ...operator, effect })));
}

/** Each step does what it usually does, and all that it ever could to undo these goals. */
export function atWorst(domain: Domain, protect: readonly Formula[]): Domain {
  const harms = harmsTo(protect);
  return determinised(domain, `worst ${harms}`, (each) => harming(each, each.effect, harms));
}

/** Each step does only what it is sure to, unless it slips. */
export function withoutLuck(domain: Domain): Domain {
  return determinised(domain, "sure", (each) => partsOf(each).core);
}

/** Whether each step has its usual outcome or none, so that no plan can gain by luck. */
export function onlySlips({ operators }: Domain): boolean {
  return operators.every((each) => partsOf(each).uncertain.length === 0);
}

/** Every lottery that can be drawn. */
function possibleLotteries(effect: ChanceEffect): Lottery[] {
  const all = lotteriesIn(effect);
  const impossible = all.flatMap(({ outcomes }) =>
    outcomes.flatMap((each) => (each.chance > 0 ? [] : lotteriesIn(each.effect))),
  );
  return all.filter((each) => !impossible.includes(each));
}

/** Like `atWorst`, with a further operator for each other outcome of any one lottery, as if the agent could choose. */
export function withEveryOutcome(domain: Domain, protect: readonly Formula[]): Domain {
  const harms = harmsTo(protect);
  return determinised(domain, `every ${harms}`, (operator) => {
    const whole = operator.chance as ChanceEffect;
    const effects = possibleLotteries(whole).flatMap((lottery) =>
      outcomesOf(lottery)
        .filter(({ chance }) => chance > 0)
        .map(({ effect }) =>
          resolved(whole, (each) =>
            each === lottery
              ? effect
              : (each.outcomes.find((outcome) => lotteriesIn(outcome.effect).includes(lottery))?.effect ??
                likeliestOf(each)),
          ),
        ),
    );
    const variants = [operator.effect, ...effects].map((effect) => harming(operator, effect, harms));
    return uniqueBy(variants, ({ effect }) => printFormula(effect)).map((each, i) =>
      i === 0 ? each : { ...each, name: each.name + VARIANT + i },
    );
  });
}

/** Like `atWorst`, where further steps choose the outcome of each draw. It has a plan exactly if some outcomes give one. */
export function withEveryDraw(domain: Domain, protect: readonly Formula[]): Domain {
  const harms = harmsTo(protect);
  return viewOf(domain, `draws ${harms}`, () => {
    const { operators, ...rest } = withChosenDraws(domain);
    const original = (name: string): Operator | undefined =>
      domain.operators.find((each) => each.name === name && each.chance);
    return {
      ...rest,
      operators: operators.map((each) => {
        const source = original(each.name);
        return source ? { ...harming(source, each.effect, harms), precondition: each.precondition } : each;
      }),
    };
  });
}

/** Whether `withEveryOutcome` lacks some: those in which two draws of one step are both unusual, or go different ways. */
export function hasJointOutcomes({ operators }: Domain): boolean {
  const drawsIn = (effect: ChanceEffect): number => {
    if (isLottery(effect)) return Math.max(1, ...effect.outcomes.map((each) => drawsIn(each.effect)));
    if (effect.kind === "and") return sum(effect.parts.map(drawsIn));
    return effect.kind === "forall" ? 2 * drawsIn(effect.body) : effect.kind === "when" ? drawsIn(effect.body) : 0;
  };
  return operators.some(({ chance }) => chance && drawsIn(chance) > 1);
}

/** The steps that a plan in any of these views stands for. */
export function realSteps(texts: readonly string[]): Step[] {
  return texts.map((text) => realStep(text).step).filter(({ operator }) => !isChoice(operator));
}

/** The step that a planner's stands for, and whether that counts on an unusual outcome. */
export function realStep(text: string): { step: Step; isLucky: boolean } {
  const { operator, args } = parseStep(text);
  const [name, variant] = operator.split(VARIANT);
  return { step: stepOf(name, args), isLucky: variant !== undefined };
}

/** The domain in which a step is forbidden by the fact that `banOf` gives for it. */
export function withBans(view: Domain): Domain {
  return viewOf(view, "bans", () => {
    const banned = ({ name, parameters }: Operator): Signature => ({
      name: BANNED + name.split(VARIANT)[0],
      parameters,
    });
    return {
      ...view,
      predicates: [...view.predicates, ...uniqueBy(view.operators.map(banned), ({ name }) => name)],
      operators: view.operators.map((each) => ({
        ...each,
        precondition: and([...conjuncts(each.precondition), not(atom(banned(each).name, ...namesOf(each.parameters)))]),
      })),
    };
  });
}

export function banOf({ operator, args }: Step): Atom {
  return atom(BANNED + operator, ...args);
}
