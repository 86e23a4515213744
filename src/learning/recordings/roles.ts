import { RECORDING_NATS } from "../priors.js";

/** What an operator has to do with one atom. */
export interface SlotRole {
  /** The chances that a step adds the atom and that it deletes it. As in PDDL, an add wins. */
  readonly add: number;
  readonly remove: number;
  /** The value that the atom has before every step, if it has one. */
  readonly need: boolean | undefined;
  /** Whether it has an effect that the given model lacks. */
  readonly isNew: boolean;
  /** In nats: a role must make the readings e to this power times likelier than a free one does. */
  readonly price: number;
}

export const NONE: SlotRole = { add: 0, remove: 0, need: undefined, isNew: false, price: 0 };
export const ADD: SlotRole = { ...NONE, add: 1 };
export const DELETE: SlotRole = { ...NONE, remove: 1 };
/** These stand for conditional effects whose conditions are not known. */
export const MAY_ADD: SlotRole = { ...NONE, add: 0.5 };
export const MAY_DELETE: SlotRole = { ...NONE, remove: 0.5 };

/** Beyond this many steps a need earns no more, so that needs alone never pay for an effect that nothing shows. */
const STEPS_REWARDED = 20;

export const isSometimes = ({ add, remove }: SlotRole): boolean => add + remove === 0.5;
export const hasSameEffect = (a: SlotRole, b: SlotRole): boolean => a.add === b.add && a.remove === b.remove;

/** The given role for free, and then its rivals. To drop a precondition is a little cheaper than to invent an effect. */
export function rolesAround(given: SlotRole): SlotRole[] {
  // Where a condition is in doubt, the readings cannot speak against the effect.
  if (isSometimes(given)) return [given];
  const others = [NONE, ADD, DELETE, MAY_ADD, MAY_DELETE].filter((effect) => !hasSameEffect(effect, given));
  const roles = [
    given,
    ...others.map((effect) => ({
      ...effect,
      need: given.need,
      isNew: effect !== NONE,
      price: RECORDING_NATS.edit + (isSometimes(effect) ? RECORDING_NATS.sometimes : 0),
    })),
  ];
  const unneeded = roles.map((role) => ({ ...role, need: undefined, price: role.price + RECORDING_NATS.edit - 1 }));
  const habits = [true, false].map((need) => ({ ...given, need, price: RECORDING_NATS.habit }));
  return [...roles, ...(given.need === undefined ? habits : unneeded)];
}

/** A conditional effect that the learner proposed must pay for each of its variables and conditions. */
export function proposedRoles(effect: SlotRole, length: number): SlotRole[] {
  return isSometimes(effect) ? [effect, NONE] : [NONE, { ...effect, isNew: true, price: 2 * (1 + length) }];
}

/**
 * The roles of an atom in an empty operator, which has a few effects however many atoms it could choose from.
 * Operators mostly delete what they need and add what was false, and an atom that is true in every step is seldom so
 * by chance. These habits decide where the readings do not.
 */
export function openRoles(atomCount: number, stepCount: number, repeatsTerm: boolean): SlotRole[] {
  const price = Math.max(RECORDING_NATS.effect, Math.log(atomCount)) + (repeatsTerm ? RECORDING_NATS.repeated : 0);
  const reward = repeatsTerm ? 0 : Math.log(2 + Math.min(stepCount, STEPS_REWARDED));
  const effects = [
    { ...ADD, price: price + 1 },
    { ...ADD, need: false, price: price - 0.5 },
    { ...DELETE, price: price + 1 },
    { ...DELETE, need: true, price: price - reward - 0.5 },
    { ...MAY_ADD, price: price + 1 + RECORDING_NATS.sometimes },
    { ...MAY_DELETE, price: price + 1 + RECORDING_NATS.sometimes },
  ];
  return [
    NONE,
    { ...NONE, need: true, price: -reward / 2 },
    { ...NONE, need: false, price: RECORDING_NATS.habit },
    ...effects.map((role) => ({ ...role, isNew: true })),
  ];
}
