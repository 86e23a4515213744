// Finds what an outcome needs: the cheapest set of conditions that held in all its tries and rules out the others.

import { OPEN_WORLD_BITS as BITS } from "../../learning/priors.js";
import { groupBy, maxBy, sum, uniqueBy } from "../../support/collections.js";
import { rounded, sharesOf } from "../../support/odds.js";
import { areMet, atLeast, isMet, type LocalState, type Need, nearTo, negated, printNeed } from "../local-state.js";
import type { NeedDoubt, StepRule } from "../open-model.js";
import { rateBits } from "./background.js";
import type { Effects } from "./outcomes.js";

/** What the prices of needs go by. */
export interface NeedContext {
  readonly made: readonly string[];
  readonly prizes: readonly string[];
  isStock(name: string): boolean;
}

interface NeedCandidate {
  /** Absent for the need to face one of the kinds that have worked. */
  readonly need?: Need;
  readonly bits: number;
}

/** Failures that break the same candidates, given by their positions. */
interface FailureGroup {
  readonly broken: ReadonlySet<number>;
  readonly count: number;
}

interface Cover {
  readonly chosen: readonly number[];
  /** The failures that it does not rule out. */
  readonly left: number;
  readonly bits: number;
}

/** A doubt that is less likely than this is left out of the list, though not out of the confidence. */
const LEAST_DOUBT = 0.02;

function priceOf(need: Need, shifts: Effects["shifts"], { made, isStock }: NeedContext): number {
  if (!("bound" in need)) {
    const naming = need.kind === "fact" ? BITS.fact : made.includes(need.name) ? BITS.nearMade : BITS.near;
    return need.positive ? naming : Math.max(naming, BITS.fact) + BITS.absence;
  }
  if (need.kind === "most") return shifts[need.name] > 0 ? BITS.room : BITS.bound + BITS.absence;
  return (isStock(need.name) ? BITS.stock : BITS.bound) + BITS.doubling * Math.log2(Math.max(1, need.bound));
}

/** Of the bounds that rule out the same failures, only the loosest. */
function boundsOn(name: string, successes: readonly LocalState[], failures: readonly LocalState[]): Need[] {
  const own = [...new Set(successes.map(({ values }) => values[name]))];
  const [least, most] = [Math.min(...own), Math.max(...own)];
  const others = [...new Set(failures.map(({ values }) => values[name]))].sort((a, b) => a - b);
  const isWhole = [...own, ...others].every(Number.isInteger);
  return [
    ...(least >= 1 ? [atLeast(name, 1)] : []),
    ...others.filter((each) => each < least).map((each) => atLeast(name, isWhole ? each + 1 : least)),
    ...others
      .filter((each) => each > most)
      .map((each): Need => ({ kind: "most", name, bound: isWhole ? each - 1 : most }))
      .reverse(),
  ];
}

function candidatesFor(
  successes: readonly LocalState[],
  failures: readonly LocalState[],
  context: NeedContext,
): Need[] {
  const [first] = successes;
  const among = (field: "near" | "facts"): string[] => [
    ...new Set([first, ...failures].flatMap((each) => each[field])),
  ];
  const both = (need: Need): Need[] => [need, negated(need)];
  const literals = [
    ...among("near").map((name) => nearTo(name)),
    ...among("facts")
      .filter((name) => !context.prizes.includes(name))
      .map((name): Need => ({ kind: "fact", name, positive: true })),
  ];
  const all = [
    ...Object.keys(first.values).flatMap((name) => boundsOn(name, successes, failures)),
    ...literals.flatMap(both),
  ];
  return uniqueBy(all, printNeed).filter((need) => successes.every((state) => isMet(need, state)));
}

/** The search for one outcome's needs. */
class CoverSearch {
  readonly #failures: readonly FailureGroup[];

  constructor(
    readonly candidates: readonly NeedCandidate[],
    private readonly successes: number,
    broken: readonly (readonly number[])[],
  ) {
    this.#failures = [...groupBy(broken, String).values()].map((own) => ({
      broken: new Set(own[0]),
      count: own.length,
    }));
  }

  /** Adds the candidate that rules out most for its price until none is left, and keeps the best stage, pruned. */
  best(barred?: number): Cover {
    let [best, last] = [this.#cover([]), this.#cover([])];
    const open = [...this.candidates.keys()].filter((each) => each !== barred);
    while (last.left > 0) {
      const from = last;
      const next = maxBy(
        open.map((each) => this.#cover([...from.chosen, each])).filter(({ left }) => left < from.left),
        ({ left, chosen }) => Math.log((from.left + 1) / (left + 1)) / this.candidates[chosen.at(-1) as number].bits,
      );
      if (!next) break;
      last = next;
      const pruned = this.#improved(next, open);
      if (pruned.bits < best.bits) best = pruned;
    }
    return best;
  }

  /** Drops a candidate, or swaps it for another, while that saves bits. */
  #improved(cover: Cover, open: readonly number[]): Cover {
    for (const dropped of cover.chosen) {
      const rest = cover.chosen.filter((each) => each !== dropped);
      const rivals = [rest, ...open.filter((each) => !cover.chosen.includes(each)).map((each) => [...rest, each])];
      const rival = maxBy(
        rivals.map((each) => this.#cover(each)),
        ({ bits }) => -bits,
      ) as Cover;
      if (rival.bits < cover.bits - 1e-9) return this.#improved(rival, open);
    }
    return cover;
  }

  #cover(chosen: readonly number[]): Cover {
    let left = 0;
    for (const { broken, count } of this.#failures) if (!chosen.some((each) => broken.has(each))) left += count;
    const luck = left > 0 ? BITS.chance + rateBits(this.successes, this.successes + left) : 0;
    return { chosen, left, bits: luck + sum(chosen.map((each) => this.candidates[each].bits)) };
  }
}

function doubtsOn(search: CoverSearch, best: Cover, given: readonly Need[]): NeedDoubt[] {
  const needsOf = ({ chosen }: Cover): Need[] => [
    ...given,
    ...chosen.flatMap((each) => search.candidates[each].need ?? []),
  ];
  const needs = needsOf(best);
  const isImplied = (need: Need): boolean =>
    need.kind === "least" &&
    needs.some((each) => each.kind === "least" && each.name === need.name && each.bound >= need.bound);
  return search.candidates.flatMap(({ need, bits }, position) => {
    const isIn = best.chosen.includes(position);
    if (!need || (!isIn && isImplied(need))) return [];
    const rival = isIn ? search.best(position) : { ...best, bits: best.bits + bits };
    const doubt = { need, chance: sharesOf([rival.bits, best.bits])[0], test: [...needsOf(rival), negated(need)] };
    return rival.left > best.left ? { ...doubt, isChance: true } : doubt;
  });
}

/** @param mustFace Whether it goes without saying that the kind ahead matters. */
export function needsFor(
  { shifts }: Effects,
  successes: readonly LocalState[],
  others: readonly LocalState[],
  mustFace: boolean,
  context: NeedContext,
): Pick<StepRule, "facing" | "facingDoubt" | "needs" | "tries" | "times" | "doubts" | "confidence"> & {
  readonly bits: number;
} {
  const kinds = [...new Set(successes.map(({ facing }) => facing))].sort();
  // What a step uses up must be there, unless it has been seen to run into debt.
  const given = Object.keys(shifts)
    .map((name) => atLeast(name, -shifts[name]))
    .filter((need) => shifts[need.name] < 0 && successes.every((state) => isMet(need, state)));
  const failures = others.filter((state) => (!mustFace || kinds.includes(state.facing)) && areMet(given, state));
  const candidates: NeedCandidate[] = [
    ...(mustFace ? [] : [{ bits: BITS.facing + BITS.kind * kinds.length }]),
    ...candidatesFor(successes, failures, context)
      .filter((need) => !(need.kind === "near" && mustFace && kinds.join() === need.name))
      .map((need) => ({ need, bits: priceOf(need, shifts, context) })),
  ];
  const brokenIn = (state: LocalState): number[] =>
    candidates.flatMap(({ need }, i) => ((need ? isMet(need, state) : kinds.includes(state.facing)) ? [] : i));
  const search = new CoverSearch(candidates, successes.length, failures.map(brokenIn));
  const best = search.best();
  const doubts = doubtsOn(search, best, given);
  const facingDoubt = !mustFace && best.chosen.includes(0) ? sharesOf([search.best(0).bits, best.bits])[0] : 0;
  const found = best.chosen.toSorted((a, b) => a - b).flatMap((each) => candidates[each].need ?? []);
  return {
    facing: mustFace || best.chosen.includes(0) ? kinds : undefined,
    ...(facingDoubt >= LEAST_DOUBT && { facingDoubt: rounded(facingDoubt, 2) }),
    needs: [
      ...given.filter(({ name }) => !found.some((each) => each.kind === "least" && each.name === name)),
      ...found,
    ],
    times: successes.length,
    tries: successes.length + best.left,
    doubts: doubts
      .filter(({ chance }) => chance >= LEAST_DOUBT)
      .map((each) => ({ ...each, chance: rounded(each.chance, 2) }))
      .sort((a, b) => b.chance - a.chance),
    confidence: rounded(
      doubts.reduce((all, { chance }) => all * (1 - chance), 1 - facingDoubt),
      2,
    ),
    bits: best.bits,
  };
}
