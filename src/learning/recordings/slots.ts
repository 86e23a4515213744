import { compileEffects } from "../../logic/dynamics.js";
import type { Scene } from "../../logic/join.js";
import type { Universe } from "../../logic/universe.js";
import { clausesOf, type EffectClause, isEmpty } from "../../pddl/clauses.js";
import { asLiteral, bind, conjuncts, substituteAtom } from "../../pddl/formulas.js";
import { printFormula } from "../../pddl/print.js";
import type { Atom, Operator } from "../../pddl/syntax.js";
import { product, uniqueBy } from "../../support/collections.js";
import { isGuarded } from "../model/rules.js";
import type { ModelVocabulary } from "../model/vocabulary.js";
import {
  ADD,
  DELETE,
  isSometimes,
  MAY_ADD,
  MAY_DELETE,
  NONE,
  openRoles,
  proposedRoles,
  rolesAround,
  type SlotRole,
} from "./roles.js";

/** A place for an effect: an atom over an operator's parameters, or a conditional effect that was given or proposed. */
export interface Slot {
  readonly predicate: string;
  /** The roles that it could have. The first is the given one. */
  readonly roles: readonly SlotRole[];
  /** Whether its operator is empty, so that any atom over the parameters may be a precondition. */
  readonly isUncharted?: boolean;
  /** The atoms that it stands for in a step. `scenes` are the states in which that may have been taken; none means any. */
  readonly ground: (args: readonly string[], universe: Universe, scenes: () => readonly Scene[]) => readonly Atom[];
}

/** The atoms that an effect could set in a step, whatever its conditions. */
function reachOf(
  { parameters }: Operator,
  { atom, variables }: EffectClause,
  args: readonly string[],
  universe: Universe,
): Atom[] {
  const own = variables.filter(({ name }) => atom.args.includes(name));
  return [...product(own.map(({ types }) => [...universe.members(types)]))].map((values) =>
    substituteAtom(atom, bind([...parameters, ...own], [...args, ...values])),
  );
}

/** One slot for the atoms that the effect sets in all the scenes, and one for those that it sets in only some. */
function conditionalSlots(operator: Operator, clause: EffectClause, isGiven: boolean): Slot[] {
  const fire = compileEffects(operator, [clause]);
  const slot = (effect: SlotRole): Slot => ({
    predicate: clause.atom.predicate,
    roles: isGiven ? rolesAround(effect) : proposedRoles(effect, clause.variables.length + clause.conditions.length),
    ground(args, universe, scenes) {
      if (scenes().length === 0) return isSometimes(effect) ? reachOf(operator, clause, args, universe) : [];
      const fired = scenes().map((scene) => fire(scene, args)[clause.positive ? "adds" : "deletes"]);
      const texts = fired.map((atoms) => new Set(atoms.map(printFormula)));
      const isSure = (atom: Atom): boolean => texts.every((each) => each.has(printFormula(atom)));
      return uniqueBy(fired.flat(), printFormula).filter((atom) => isSure(atom) !== isSometimes(effect));
    },
  });
  return (clause.positive ? [ADD, MAY_ADD] : [DELETE, MAY_DELETE]).map(slot);
}

export function slotsOf(
  operator: Operator,
  proposals: readonly EffectClause[],
  vocabulary: ModelVocabulary,
  stepCount: number,
): Slot[] {
  const clauses = clausesOf(operator);
  const plain = clauses.filter((clause) => !isGuarded(clause));
  const needs = conjuncts(operator.precondition).flatMap((part) => asLiteral(part) ?? []);
  const unrecorded = new Set(["=", ...vocabulary.domain.axioms.map(({ name }) => name)]);
  const atoms = uniqueBy(
    [...vocabulary.atomsOver(operator.parameters), ...[...plain, ...needs].map(({ atom }) => atom)],
    printFormula,
  ).filter(({ predicate }) => !unrecorded.has(predicate));
  const isUncharted = isEmpty(operator);
  const slots = atoms.map((atom): Slot => {
    const isSame = (literal: { readonly atom: Atom }): boolean => printFormula(literal.atom) === printFormula(atom);
    const own = plain.filter(isSame);
    const effect = own.length === 0 ? NONE : own.some(({ positive }) => positive) ? ADD : DELETE;
    return {
      predicate: atom.predicate,
      roles: isUncharted
        ? openRoles(atoms.length, stepCount, new Set(atom.args).size < atom.args.length)
        : rolesAround({ ...effect, need: needs.find(isSame)?.positive }),
      isUncharted,
      ground: (args) => [substituteAtom(atom, bind(operator.parameters, args))],
    };
  });
  return [
    ...slots,
    ...clauses.filter(isGuarded).flatMap((clause) => conditionalSlots(operator, clause, true)),
    ...proposals.flatMap((clause) => conditionalSlots(operator, clause, false)),
  ];
}
