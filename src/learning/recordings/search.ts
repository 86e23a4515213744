import { maxBy, sum } from "../../support/collections.js";
import { Random } from "../../support/random.js";
import { type Bundle, likelihoodOf } from "./compact-timelines.js";
import { isSometimes, type SlotRole } from "./roles.js";
import { soften } from "./soften.js";

const NEGLIGIBLE = 1e-3;
const ANNEALINGS = 8;
const SWEEPS = 24;
/** In the first sweep, breaking one reading costs about this many nats. */
const FIRST_COST = 0.5;
/** Annealing leaves out a role that breaks more readings than this by itself. */
const MOST_BROKEN = 12;

/** The log-likelihood of one slot's atoms if it has this role. The role is left in place. */
function tryRole({ bySlot }: Bundle, roles: SlotRole[], slot: number, role: SlotRole): number {
  roles[slot] = role;
  return likelihoodOf(bySlot[slot], roles);
}

/** Gives each slot in turn its best role, until none changes. */
function climb(bundle: Bundle, start: readonly SlotRole[]): SlotRole[] {
  const roles = [...start];
  for (let slot = 0, unchanged = 0; unchanged < roles.length; slot = (slot + 1) % roles.length) {
    const held = roles[slot];
    const score = (role: SlotRole): number =>
      tryRole(bundle, roles, slot, role) - role.price + (role === held ? NEGLIGIBLE : 0);
    roles[slot] = maxBy(bundle.track.slots[slot].roles, score) as SlotRole;
    unchanged = roles[slot] === held ? unchanged + 1 : 1;
  }
  return roles;
}

/** The first is kept unless another is clearly better. */
function bestOf({ compacts }: Bundle, rivals: readonly SlotRole[][]): SlotRole[] {
  const score = (roles: readonly SlotRole[]): number =>
    likelihoodOf(compacts, roles) - sum(roles.map(({ price }) => price)) + (roles === rivals[0] ? NEGLIGIBLE : 0);
  return maxBy(rivals, score) as SlotRole[];
}

/** Climbs from `start` and from a fresh guess, and keeps the better top. */
export function searchRoles(bundle: Bundle, start: readonly SlotRole[]): SlotRole[] {
  return bestOf(bundle, [climb(bundle, start), climb(bundle, soften(bundle))]);
}

/**
 * Simulated annealing, for the rival explanations that few readings leave, and that differ in too many slots for a climb.
 * @param cost What it costs to break one reading, in nats.
 */
export function anneal(bundle: Bundle, start: readonly SlotRole[], cost: number): SlotRole[] {
  const random = new Random(bundle.track.predicate);
  const open = bundle.track.slots.flatMap(({ roles }, slot) => {
    const under = (role: SlotRole): number => tryRole(bundle, [...start], slot, role);
    const floor = under(start[slot]) - MOST_BROKEN * cost;
    const choices = roles.filter((role) => role === start[slot] || (!isSometimes(role) && under(role) > floor));
    return choices.length > 1 ? { slot, choices } : [];
  });
  const tops = Array.from({ length: ANNEALINGS }, () => {
    const roles = [...start];
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      const weight = Math.min(1, FIRST_COST / cost) ** (1 - sweep / SWEEPS);
      for (const { slot, choices } of open) {
        // The highest score plus Gumbel noise is a draw in proportion to the scores' exponentials.
        const draw = (role: SlotRole): number =>
          weight * tryRole(bundle, roles, slot, role) - role.price - Math.log(-Math.log(random.float()));
        roles[slot] = maxBy(choices, draw) as SlotRole;
      }
    }
    return climb(bundle, roles);
  });
  return bestOf(bundle, [[...start], ...tops]);
}
