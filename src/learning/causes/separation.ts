import { namesOf } from "../../pddl/formulas.js";
import type { Formula, Typed } from "../../pddl/syntax.js";
import { not } from "../../pddl/syntax.js";
import { maxBy } from "../../support/collections.js";
import { drawBits } from "../../support/odds.js";
import { plural } from "../../support/prose.js";
import { sample } from "../repair/hypothesis.js";
import type { ModelVocabulary } from "../repair/vocabulary.js";
import type { Conjecture, Opening } from "./conjectures.js";

const OPENINGS_CONSULTED = 120;
/** The price of a hit or a miss that no condition accounts for. A deeper rule might. */
const EXCEPTION_BITS = 12;
/** The share of the hits that a condition may leave out. */
const MOST_EXCEPTIONS = 0.15;
const CHANGE_BITS = 3;
const STEPS_SINCE_CHANGE = 3;

/** What it takes to say when a rule holds, if that is no matter of chance. */
export interface Separation {
  readonly bits: number;
  /** The same in words, after "and". */
  readonly text: string;
}

/** As much of an opening as a condition can speak of. */
type Showing = Omit<Opening, "fact">;

/** A world that has changed has all its misses on one side of a time, and its latest outcome has repeated. */
export function byTime(openings: readonly Showing[]): Separation[] {
  const turn = openings.findIndex(({ isHit }) => isHit !== openings[0].isHit);
  const later = openings.slice(turn);
  if (later.some(({ isHit }) => isHit === openings[0].isHit)) return [];
  const steps = new Set(later.map(({ within }) => within)).size;
  if (steps < STEPS_SINCE_CHANGE || later[0].within === openings[turn - 1].within) return [];
  return [{ bits: CHANGE_BITS + Math.log2(openings.length), text: "the world may have changed in between" }];
}

/** A literal over a rule's terms, and its test. */
interface Criterion {
  readonly literal: Formula;
  holds(opening: Showing): boolean;
}

/** The literals that are true in all but so many of some hits, and what it costs to name one. */
function criteriaFor(
  rule: Pick<Conjecture, "variables">,
  hits: readonly Showing[],
  exceptions: number,
  { parameters, vocabulary }: Terms,
): { criteria: Criterion[]; bits: number } {
  const scope = [...parameters, ...rule.variables];
  const atoms = vocabulary.atomsOver(scope);
  const criteria = atoms.flatMap((each) => {
    const slots = each.args.map((term) => namesOf(scope).indexOf(term));
    const truthIn = ({ within, values }: Showing): boolean => {
      const objects = each.args.map((term, i) => values[slots[i]] ?? term);
      return each.predicate === "="
        ? objects[0] === objects[1]
        : within.scene.facts.relation(each.predicate).has(objects);
    };
    const counts = [0, 0];
    if (!hits.every((hit) => ++counts[Number(truthIn(hit))] <= exceptions || Math.min(...counts) <= exceptions))
      return [];
    const truth = counts[1] > counts[0];
    return { literal: truth ? each : not(each), holds: (opening: Showing) => truthIn(opening) === truth };
  });
  return { criteria, bits: Math.log2(atoms.length + 1) + 2 };
}

/** What a rule's conditions may speak of. */
interface Terms {
  readonly parameters: readonly Typed[];
  readonly vocabulary: ModelVocabulary;
}

/** Finds a few literals that were true wherever the rule held, and not all true wherever it did not. */
export function separate(rule: Pick<Conjecture, "variables">, openings: readonly Showing[], terms: Terms): Separation {
  if (openings.every(({ isHit }) => isHit)) return { bits: 0, text: "" };
  const allHits = openings.filter(({ isHit }) => isHit);
  const hits = sample(allHits, OPENINGS_CONSULTED);
  const { criteria, bits } = criteriaFor(rule, hits, Math.floor(hits.length * MOST_EXCEPTIONS), terms);
  const allMisses = openings.filter(({ isHit }) => !isHit);
  const misses = sample(allMisses, OPENINGS_CONSULTED);
  const errorsOf = (chosen: readonly Criterion[]): number => {
    const share = (some: readonly Showing[]): number =>
      some.filter((each) => chosen.every(({ holds }) => holds(each))).length / some.length;
    return (1 - share(hits)) * allHits.length + share(misses) * allMisses.length;
  };
  let [chosen, errors] = [[] as Criterion[], allMisses.length];
  while (errors > 0) {
    const next = maxBy(
      criteria.map((each) => [...chosen, each]),
      (each) => -errorsOf(each),
    );
    if (!next || errorsOf(next) >= errors) break;
    [chosen, errors] = [next, errorsOf(next)];
  }
  const own = {
    bits: chosen.length * bits + EXCEPTION_BITS * Math.min(errors, allHits.length),
    text:
      errors > 0
        ? "no condition tells those from the others"
        : `it takes ${plural(chosen.length, "condition")} to tell those from the others`,
  };
  return maxBy([own, ...byTime(openings)], (each) => -each.bits) as Separation;
}

/** The rule with the conditions without which it never held, as far as each saves more bits of draws than it costs. */
export function narrowed(
  rule: Conjecture,
  openings: readonly Opening[],
  terms: Terms,
): { rule: Conjecture; openings: readonly Opening[] } {
  const hits = openings.filter(({ isHit }) => isHit);
  const { criteria, bits } = criteriaFor(rule, hits, 0, terms);
  const bitsOf = (some: readonly Opening[]): number => drawBits(hits.length, some.length - hits.length);
  const best = maxBy(
    criteria.map(({ literal, holds }) => ({ literal, rest: openings.filter(holds) })),
    ({ rest }) => -rest.length,
  );
  if (!best || bitsOf(best.rest) + bits >= bitsOf(openings)) return { rule, openings };
  return narrowed({ ...rule, conditions: [...rule.conditions, best.literal] }, best.rest, terms);
}
