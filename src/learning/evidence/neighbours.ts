import { atomOf } from "../../logic/state.js";
import { isValueFact } from "../../logic/valuation.js";
import { printFormula } from "../../pddl/print.js";
import type { Atom, Domain } from "../../pddl/syntax.js";
import { errorsOf } from "./errors.js";
import type { Evidence } from "./evidence.js";
import type { Experience, Occurrence } from "./experience.js";
import { WAIT } from "./transition.js";

// What the cycles around a step say about one of its facts.

/** How many cycles a late effect may take. */
const LONGEST_DELAY = 6;

/** The cycles of an episode before or after one, the nearest first, in which the world was seen to move on. */
function* cyclesFrom({ episode, position }: Occurrence, direction: 1 | -1): Generator<Occurrence> {
  for (let i = position + direction; i >= 0 && i < episode.length; i += direction)
    if (episode[i].after) yield episode[i];
}

/** The nearest of those in which a fact was in sight. */
export function sightingOf(fact: Atom, from: Occurrence, direction: 1 | -1): Occurrence | undefined {
  for (const each of cyclesFrom(from, direction)) if (each.sight?.covers(fact) ?? true) return each;
  return undefined;
}

/** Whether a surprising fact was a surprise again at the next or the last sight of it, the other way: one wrong reading would account for both. */
export function isBlip(fact: Atom, occurrence: Occurrence): boolean {
  const text = printFormula(fact);
  const undoes = (later?: Occurrence, earlier?: Occurrence): boolean =>
    later?.unexpected?.includes(text) === true &&
    earlier?.unexpected?.includes(text) === true &&
    later.after?.has(fact) !== earlier.after?.has(fact) &&
    // The reply to a refused step in between was a look too, and bore the first one out.
    !later.episode
      .slice(earlier.position + 1, later.position)
      .some(({ after, sight }) => !after && (sight?.covers(fact) ?? true));
  return undoes(occurrence, sightingOf(fact, occurrence, -1)) || undoes(sightingOf(fact, occurrence, 1), occurrence);
}

/** Whether an atom that changed, or failed to, went the same way in another step of the same operator. */
function hasRecurred(fact: Atom, { step, before, after, experience }: Occurrence, evidence: Evidence): boolean {
  if (experience.occurrences.length > 1) return true;
  return evidence.of(step.operator).some((other) => {
    const twin = { ...fact, args: fact.args.map((object) => other.step.args[step.args.indexOf(object)] ?? object) };
    return (
      other !== experience && other.before.has(twin) === before.has(fact) && other.after?.has(twin) === after?.has(fact)
    );
  });
}

/** The atoms of the state before a step that may have been misread: they came as a surprise, and nothing has borne them out. */
export function suspectReadingsBefore({ occurrences }: Experience, evidence: Evidence): Atom[] {
  const [previous] = occurrences.length === 1 ? cyclesFrom(occurrences[0], -1) : [];
  const facts = previous?.unexpected?.filter((fact) => !isValueFact(fact)).map(atomOf) ?? [];
  return facts.filter((fact) => isBlip(fact, previous) || !hasRecurred(fact, previous, evidence));
}

/**
 * Whether a missed atom is one end of a late effect: a step promised it, and it came some cycles later, unforeseen.
 * It is undefined where the episode ended too soon to tell.
 */
export function isLate(fact: Atom, occurrence: Occurrence, given: Domain, model: Domain): boolean | undefined {
  const changes = ({ before, after }: Occurrence): boolean => before.has(fact) !== after?.has(fact);
  const isMissed = (each: Occurrence, by: Domain = given): boolean =>
    errorsOf(by, each).facts.some((other) => printFormula(other) === printFormula(fact));
  const hasCome = changes(occurrence);
  // Only a written effect can be late. A guessed one that does not come is simply wrong.
  if (!hasCome && !isMissed(occurrence)) return false;
  let cycles = 0;
  for (const each of cyclesFrom(occurrence, hasCome ? -1 : 1)) {
    if (changes(each)) return !hasCome && isMissed(each) && isMissed(each, model);
    if (hasCome && each.step !== WAIT && isMissed(each)) return true;
    if (++cycles === LONGEST_DELAY) return false;
  }
  return hasCome ? false : undefined;
}
