import type { Scene } from "../../logic/join.js";
import type { Tuple } from "../../logic/relation.js";
import { clausesOf, type Guard, printUpdate, updatesOf } from "../../pddl/clauses.js";
import { asLiteral, conjuncts, exists, freeVariables, type Literal, namesOf, negate } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import { and, type Formula, not, type Operator, type Typed } from "../../pddl/syntax.js";
import { uniqueBy } from "../../support/collections.js";
import type { Experience } from "../evidence/experience.js";
import { termsOf, testFor } from "../model/literal-test.js";
import { isGuarded, printClauses } from "../model/rules.js";
import type { ModelVocabulary } from "../model/vocabulary.js";
import type { Bound } from "../numbers/bounds.js";
import { unlikeSoFar } from "../numbers/coincidences.js";

/** Something that may hold of a step's arguments in a state. */
export interface Feature {
  readonly formula: Formula;
  readonly text: string;
  /** If a step would show a conditional effect at work there, that effect. */
  readonly effect?: string;
  holds(scene: Scene, args: Tuple): boolean;
}

/** A condition that an operator may need. */
export interface Candidate extends Feature {
  readonly literal: Literal | undefined;
  /** The positions of the parameters that it speaks of. */
  readonly positions: readonly number[];
  /** For a literal, each argument as a parameter's position or a constant. */
  readonly terms?: readonly (number | string)[];
  /** For a comparison that is not written, the chance that it is needed. */
  readonly chance?: number;
}

/** The conditions that are `written`, every literal over the parameters, and some comparisons. */
export function candidatesFor(
  parameters: readonly Typed[],
  written: readonly Formula[],
  vocabulary: ModelVocabulary,
  bounds: readonly Bound[],
): Candidate[] {
  const chances = new Map<Formula, number>(bounds.map(({ formula, prior }) => [formula, prior]));
  const atoms = vocabulary.atomsOver(parameters).filter(({ args }) => new Set(args).size === args.length);
  return uniqueBy([...written, ...atoms.flatMap((atom) => [atom, not(atom)]), ...chances.keys()], printFormula).map(
    (formula) => ({
      formula,
      text: printFormula(formula),
      literal: asLiteral(formula),
      positions: freeVariables(formula).map((name) => namesOf(parameters).indexOf(name)),
      terms: asLiteral(formula) && termsOf(asLiteral(formula) as Literal, parameters),
      holds: testFor(formula, parameters),
      chance: chances.get(formula),
    }),
  );
}

/**
 * The situations in which a step would show a conditional effect at work, or whether one of its conditions matters, and
 * that in which the values are unlike those of the `taken` steps.
 */
export function untestedCasesOf(
  operator: Operator,
  vocabulary: ModelVocabulary,
  taken: readonly Experience[],
): Feature[] {
  const { name, parameters } = operator;
  const untestedCase = (formula: Formula, text: string): Feature => ({
    formula,
    text,
    holds: testFor(formula, parameters),
  });
  const around = ({ variables, conditions }: Guard, effect: string, ...visible: readonly Formula[]): Feature[] => {
    const where = (parts: readonly Formula[]): Formula => exists(variables, and([...parts, ...visible]));
    return [
      { ...untestedCase(where(conditions), `to test the effect ${effect} of ${name}`), effect },
      ...conditions.map((each, i) =>
        untestedCase(
          where(conditions.with(i, negate(each))),
          `to see whether the effect ${effect} of ${name} really needs ${printFormula(each)}`,
        ),
      ),
    ];
  };
  const unlike = vocabulary.domain.functions.length > 0 && unlikeSoFar(operator, vocabulary, taken);
  return [
    ...clausesOf(operator)
      .filter(isGuarded)
      .flatMap((each) => around(each, printClauses([each]), each.positive ? not(each.atom) : each.atom)),
    ...(unlike ? [untestedCase(unlike, `to see what ${name} does with other values`)] : []),
    ...updatesOf(operator).flatMap((each) => (each.conditions.length > 0 ? around(each, printUpdate(each)) : [])),
  ];
}

export function textsOfParts({ precondition }: Operator): Set<string> {
  return new Set(conjuncts(precondition).map(printFormula));
}
