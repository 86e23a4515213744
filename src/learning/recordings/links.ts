import type { Links } from "./chain.js";
import type { Push } from "./slots.js";
import type { Timeline, Touch } from "./timelines.js";

/** The chance of what a hypothesis rules out. It is above zero so that wrong hypotheses can still be compared. */
export const NEVER = 1e-12;
/** A recorder that makes no mistakes is believed before any hypothesis. */
const NEVER_MISREAD = 1e-40;
const NEVER_UNMET = 1e-20;

/** The chances that a false atom and that a true one is recorded wrongly. */
export type Misreading = readonly [ofFalse: number, ofTrue: number];

/** How a predicate's atoms behave, apart from the effects in its slots. */
export interface ChainRates {
  readonly misreading: Misreading;
  /** By origin, the chance that an atom is true in the first state. */
  readonly start: readonly number[];
  /** By cause, the chances that a false atom becomes true and a true one false. */
  readonly rise: readonly number[];
  readonly fall: readonly number[];
}

/** The values that preconditions ask of atoms, by time. */
export type Pins = ReadonlyMap<Timeline, ReadonlyMap<number, boolean>>;

/** Writes the link for what a step's effects do to an atom. */
export function writeTouch(links: Links, at: number, { slots }: Touch, pushes: readonly Push[]): void {
  let [unadded, unremoved] = [1, 1];
  for (const slot of slots) {
    unadded *= 1 - pushes[slot].add;
    unremoved *= 1 - pushes[slot].remove;
  }
  links[at] = unadded + NEVER;
  links[at + 1] = 1 - unadded + NEVER;
  links[at + 2] = unadded * (1 - unremoved) + NEVER;
  links[at + 3] = 1 - unadded * (1 - unremoved) + NEVER;
}

/**
 * A timeline as a chain. The first link draws its first value. Then each state has a link, for its reading and for a
 * change that no slot explains. A step that touches the atom has one more.
 */
export function linksOf(timeline: Timeline, rates: ChainRates, pushes: readonly Push[], pins?: Pins): Links {
  const { origin, readings, causes, touches } = timeline;
  const [ofFalse, ofTrue] = rates.misreading;
  const ifFalse = [1 - ofFalse, ofFalse + NEVER_MISREAD, 1];
  const ifTrue = [ofTrue + NEVER_MISREAD, 1 - ofTrue, 1];
  const pinned = pins?.get(timeline);
  const links = [1 - rates.start[origin], rates.start[origin], 0, 0];
  for (let time = 0, next = 0; time < readings.length; time++) {
    const pin = pinned?.get(time);
    const no = ifFalse[readings[time]] * (pin === true ? NEVER_UNMET : 1);
    const yes = ifTrue[readings[time]] * (pin === false ? NEVER_UNMET : 1);
    const rise = time < causes.length ? rates.rise[causes[time]] : 0;
    const fall = time < causes.length ? rates.fall[causes[time]] : 0;
    links.push(no * (1 - rise), no * rise, yes * fall, yes * (1 - fall));
    if (next < touches.length && touches[next].time === time) writeTouch(links, links.length, touches[next++], pushes);
  }
  return links;
}

/** Calls `visit` with the offset of each state's link, and with the touch whose link comes after it. */
export function forEachState(
  { readings, touches }: Timeline,
  visit: (time: number, at: number, touch: Touch | undefined) => void,
): void {
  for (let time = 0, next = 0; time < readings.length; time++) {
    const at = 4 * (1 + time + next);
    visit(time, at, next < touches.length && touches[next].time === time ? touches[next++] : undefined);
  }
}
