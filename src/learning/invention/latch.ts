import { groupBy, isSameList, sum } from "../../support/collections.js";
import { INVENTION_BITS, MISS_BITS } from "../priors.js";
import type { History } from "./history.js";
import { isPassive, type Role, type Roles } from "./roles.js";
import { OUTCOME, type StepExample } from "./tally.js";

/** A predicate with memory, which keeps the value that a step last gave it. A step may set it when it is set already. */
export interface Latch {
  readonly signature: string;
  readonly effects: ReadonlyMap<Role, boolean>;
  readonly needs: ReadonlyMap<Role, boolean>;
  /** Absent if its facts do not all start alike. */
  readonly start?: false;
  /** Present for a toggle or a count: it holds while the steps in this role since it was last cleared are odd, or so many. */
  readonly counted?: { readonly role: Role; readonly times: number | "odd" };
}

/** A latch is given up on once it forbids this share of an action's taken steps, and a few more. */
const HOPELESS = { share: 0.15, steps: 4 };

function bitsOf({ signature, effects, needs, start }: Latch, roles: Roles): number {
  const named = [...effects.keys(), ...needs.keys()];
  // A step that needs what it changes is the usual case.
  const again = named.length - new Set(named).size;
  return (
    INVENTION_BITS.predicate +
    INVENTION_BITS.argument * (signature ? signature.split(" ").length : 0) +
    (start === undefined ? INVENTION_BITS.unknownStart : 0) +
    Math.log2(roles.signatures) +
    sum([...new Set(named)].map(({ bits }) => bits)) +
    again * INVENTION_BITS.again
  );
}

/**
 * By role, how surely its step leaves a fact true (even) or false (odd). An add beats a delete, and both beat a need,
 * which shows the value where a step is missing or the start is unknown.
 */
function weightsOf({ effects, needs }: Latch, roles: Roles): Uint8Array {
  const weights = new Uint8Array(roles.all.length);
  for (const [{ id }, value] of needs) weights[id] = value ? 2 : 1;
  for (const [{ id }, value] of effects) weights[id] = value ? 4 : 3;
  return weights;
}

function valueAfter(history: History, weights: Uint8Array): boolean | undefined {
  for (const step of history) {
    let most = 0;
    for (const id of step) if (weights[id] > most) most = weights[id];
    if (most > 0) return most % 2 === 0;
  }
  return undefined;
}

function mayContradictItself({ needs, start }: Latch): boolean {
  if (new Set(needs.values()).size < 2) return false;
  const areOpposed = (a: Role, b: Role): boolean =>
    needs.get(a) !== needs.get(b) && a.operator === b.operator && !b.only && isSameList(a.terms, b.terms);
  const roles = [...needs.keys()];
  // A need on a constant leaves no mark in a history, so it could disagree unseen with another about an unknown start.
  return roles.some((a) => (start === undefined && isPassive(a)) || roles.some((b) => areOpposed(a, b)));
}

/** A condition on an action's steps, with its price and the examples that it forbids. */
export interface PricedCondition {
  readonly bits: number;
  readonly forbidden: readonly StepExample[];
}

/**
 * A latch's price, and the examples whose steps it forbids.
 * @param examples By operator.
 * @param mayGiveUp Lets it return nothing, as soon as it is plain that the latch is false.
 */
export function priceOf(
  latch: Latch,
  examples: ReadonlyMap<string, readonly StepExample[]>,
  roles: Roles,
  mayGiveUp: boolean = false,
): PricedCondition | undefined {
  if (mayGiveUp && mayContradictItself(latch)) return undefined;
  const [weights, forbidden] = [weightsOf(latch, roles), [] as StepExample[]];
  let bits = bitsOf(latch, roles);
  for (const [operator, needs] of groupBy(latch.needs, ([role]) => role.operator)) {
    let [taken, wrong] = [0, 0];
    for (const example of examples.get(operator) ?? []) {
      const { histories, outcome } = example;
      const start = outcome === OUTCOME.blind ? undefined : latch.start;
      if (outcome === OUTCOME.taken) taken++;
      for (const [{ slot }, value] of needs) {
        const history = histories[slot];
        const shown = history && valueAfter(history, weights);
        if (!history || (shown ?? start) !== !value) continue;
        forbidden.push(example);
        // Or else lost lines would excuse any start, where just a few facts are true at first.
        if (outcome === OUTCOME.taken && shown === undefined) bits += MISS_BITS.inexcusable;
        if (outcome === OUTCOME.taken && ++wrong > HOPELESS.steps + HOPELESS.share * taken && mayGiveUp)
          return undefined;
        break;
      }
    }
  }
  return { bits, forbidden };
}

function changed(map: ReadonlyMap<Role, boolean>, role: Role, value: boolean | undefined): ReadonlyMap<Role, boolean> {
  const copy = new Map(map);
  if (value === undefined) copy.delete(role);
  else copy.set(role, value);
  return copy;
}

export function withRole(latch: Latch, role: Role, need: boolean | undefined, effect: boolean | undefined): Latch {
  return { ...latch, needs: changed(latch.needs, role, need), effects: changed(latch.effects, role, effect) };
}

/** The rules for the opposite fact, from an unknown start. They differ where one step both adds and deletes it, since an add wins. */
export function complementOf({ signature, effects, needs }: Latch): Latch {
  const flipped = (map: ReadonlyMap<Role, boolean>): Map<Role, boolean> =>
    new Map([...map].map(([role, value]) => [role, !value]));
  return { signature, effects: flipped(effects), needs: flipped(needs) };
}
