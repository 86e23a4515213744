import { compileEffects } from "../../logic/dynamics.js";
import type { Scene } from "../../logic/join.js";
import { clausesOf, type EffectClause } from "../../pddl/clauses.js";
import { asLiteral, bind, conjuncts, substituteAtom } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import type { Atom, Operator } from "../../pddl/syntax.js";
import { uniqueBy } from "../../support/collections.js";
import { isEmpty } from "../repair/cautious.js";
import type { ModelVocabulary } from "../repair/vocabulary.js";

/** The chances that a step adds an atom and that it deletes it. As in PDDL, an add wins. */
export interface Push {
  readonly add: number;
  readonly remove: number;
}

export const NONE: Push = { add: 0, remove: 0 };
export const ADD: Push = { add: 1, remove: 0 };
export const DELETE: Push = { add: 0, remove: 1 };
/** These stand for conditional effects whose conditions are not known. */
export const MAY_ADD: Push = { add: 0.5, remove: 0 };
export const MAY_DELETE: Push = { add: 0, remove: 0.5 };

export const isSometimes = (push: Push): boolean => push === MAY_ADD || push === MAY_DELETE;

// Prices are in nats: a hypothesis must make the readings e to that power times likelier.
/** The price of contradicting an operator that someone wrote. */
export const EDIT = 9;
const SOMETIMES = 4;

/** A place for an effect: an atom over an operator's parameters, or a conditional effect that it was given. */
export interface Slot {
  readonly predicate: string;
  readonly given: Push;
  /** The price of any other effect than the given one. */
  readonly price: number;
  /** The value that the given precondition asks of it. */
  readonly needed?: boolean;
  /** Whether its operator is empty, so that any atom over the parameters may be a precondition. */
  readonly isUncharted?: boolean;
  /** The atoms that it stands for in a step. `scenes` are the states in which the step may have been taken. */
  readonly ground: (args: readonly string[], scenes: () => readonly Scene[]) => readonly Atom[];
}

export function priceOf({ given, price }: Slot, push: Push): number {
  return push === given ? 0 : price + (isSometimes(push) ? SOMETIMES : 0);
}

export function isConditional({ variables, conditions }: EffectClause): boolean {
  return variables.length + conditions.length > 0;
}

/** One slot for the atoms that the effect sets in all the scenes, and one for those that it sets in only some. */
function conditionalSlots(operator: Operator, clause: EffectClause): Slot[] {
  const fire = compileEffects(operator, [clause]);
  const slot = (given: Push): Slot => ({
    predicate: clause.atom.predicate,
    given,
    price: EDIT,
    ground(args, scenes) {
      const fired = scenes().map((scene) => fire(scene, args)[clause.positive ? "adds" : "deletes"]);
      const texts = fired.map((atoms) => new Set(atoms.map(printFormula)));
      const isSure = (atom: Atom): boolean => texts.every((each) => each.has(printFormula(atom)));
      return uniqueBy(fired.flat(), printFormula).filter((atom) => isSure(atom) !== isSometimes(given));
    },
  });
  return (clause.positive ? [ADD, MAY_ADD] : [DELETE, MAY_DELETE]).map(slot);
}

export function slotsOf(operator: Operator, vocabulary: ModelVocabulary): Slot[] {
  const clauses = clausesOf(operator);
  const plain = clauses.filter((clause) => !isConditional(clause));
  const needs = conjuncts(operator.precondition).flatMap((part) => asLiteral(part) ?? []);
  const unrecorded = new Set(["=", ...vocabulary.domain.axioms.map(({ name }) => name)]);
  const atoms = uniqueBy(
    [...vocabulary.atomsOver(operator.parameters), ...[...plain, ...needs].map(({ atom }) => atom)],
    printFormula,
  ).filter(({ predicate }) => !unrecorded.has(predicate));
  const isUncharted = isEmpty(operator);
  // An operator has a few effects, however many atoms it could have chosen from.
  const price = isUncharted ? Math.log(2 + atoms.length) : EDIT;
  const slots = atoms.map((atom): Slot => {
    const isSame = (literal: { readonly atom: Atom }): boolean => printFormula(literal.atom) === printFormula(atom);
    const own = plain.filter(isSame);
    return {
      predicate: atom.predicate,
      given: own.length === 0 ? NONE : own.some(({ positive }) => positive) ? ADD : DELETE,
      price,
      needed: needs.find(isSame)?.positive,
      isUncharted,
      ground: (args) => [substituteAtom(atom, bind(operator.parameters, args))],
    };
  });
  return [...slots, ...clauses.filter(isConditional).flatMap((clause) => conditionalSlots(operator, clause))];
}
