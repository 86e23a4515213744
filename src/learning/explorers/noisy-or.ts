import { groupBy, isSameList } from "../../support/collections.js";
import { mixed } from "../../support/hash.js";

/** Many like refusals must not take a leak to zero, whose logarithm is infinite. */
const LEAST_LEAK = 1e-12;

/** A refusal: at least one of these conditions is needed, unless it was chance, which has the probability `leak`. */
interface RefusedStep {
  /** In ascending order. */
  readonly members: readonly number[];
  readonly leak: number;
}

/** Merges refusals with the same members, and puts those that a smaller one accounts for apart. The smallest come first. */
function splitImplied(refusals: readonly RefusedStep[]): [essential: RefusedStep[], implied: RefusedStep[]] {
  const [essential, implied]: RefusedStep[][] = [[], []];
  const alike = groupBy(
    refusals.filter(({ members }) => members.length > 0),
    ({ members }) => members.join(),
  );
  for (const group of [...alike.values()].sort((a, b) => a[0].members.length - b[0].members.length)) {
    const { members } = group[0];
    const isImplied = essential.some((smaller) => isWithin(smaller.members, members));
    (isImplied ? implied : essential).push({
      members,
      leak: Math.max(
        LEAST_LEAK,
        group.reduce((all, { leak }) => all * leak, 1),
      ),
    });
  }
  return [essential, implied];
}

/** Values by sets of conditions. Joining each set into a key would take longer than the rest of a survey. */
class SetCache<T> {
  readonly #entries = new Map<number, { readonly members: readonly number[]; readonly value: T }>();

  obtain(members: readonly number[], make: () => T): T {
    const hash = members.reduce(mixed, 0);
    const known = this.#entries.get(hash);
    if (known && isSameList(known.members, members)) return known.value;
    const value = make();
    this.#entries.set(hash, { members, value });
    return value;
  }
}

/** Both must be in order. */
function isWithin(members: readonly number[], all: readonly number[]): boolean {
  let found = 0;
  for (let i = 0; i < all.length && all[i] <= members[found]; i++) if (all[i] === members[found]) found++;
  return found === members.length;
}

/** What a yes or no with this chance tells, in bits. */
export function entropy(chance: number): number {
  return chance <= 0 || chance >= 1 ? 0 : -chance * Math.log2(chance) - (1 - chance) * Math.log2(1 - chance);
}

/** Which of some conditions an operator needs. They are independent beforehand, and each refusal is a clause over them. */
export class Odds {
  readonly #refusals: readonly RefusedStep[];
  readonly #implied: readonly RefusedStep[];
  readonly #evidence: number;
  readonly #known = new SetCache<number>();
  readonly #ruledOut = new SetCache<boolean>();

  constructor(
    private readonly priors: readonly number[],
    refusals: readonly RefusedStep[],
  ) {
    [this.#refusals, this.#implied] = splitImplied(refusals);
    this.#evidence = this.#logLikelihood([]);
  }

  /** The chance that a step is taken where just these conditions are false: that none of them is needed. */
  ofSuccess(unmet: readonly number[]): number {
    return this.#known.obtain(unmet, () => {
      const beforehand = unmet.reduce((total, i) => total + Math.log(1 - this.priors[i]), 0);
      let chance = Math.min(1, Math.exp(beforehand + this.#logLikelihood(unmet) - this.#evidence));
      for (const { members, leak } of this.#implied) if (isWithin(members, unmet)) chance *= leak;
      return chance;
    });
  }

  /** Whether a step was refused where no more was false than these. */
  isRuledOut(unmet: readonly number[]): boolean {
    return this.#ruledOut.obtain(unmet, () => this.#refusals.some(({ members }) => isWithin(members, unmet)));
  }

  /** The conditions that were false in every refusal in which this one was. */
  falseWith(condition: number): number[] {
    const own = [...this.#refusals, ...this.#implied].filter(({ members }) => members.includes(condition));
    return own[0]?.members.filter((each) => own.every(({ members }) => members.includes(each))) ?? [condition];
  }

  /** The conditions of each refusal that no smaller one accounts for, the fewest first. */
  get clauses(): (readonly number[])[] {
    return this.#refusals.map(({ members }) => members);
  }

  ofNeed(condition: number): number {
    return 1 - this.ofSuccess([condition]);
  }

  /** Counting exactly is #P-hard. So the clauses are taken one by one, and after each the conditions are independent again. */
  #logLikelihood(needless: readonly number[]): number {
    const chances = [...this.priors];
    for (const i of needless) chances[i] = 0;
    let total = 0;
    for (const { members, leak } of this.#refusals) {
      let none = 1 - leak;
      for (const i of members) none *= 1 - chances[i];
      const likelihood = Math.max(1 - none, leak);
      for (const i of members) chances[i] = Math.min(1, chances[i] / likelihood);
      total += Math.log(likelihood);
    }
    return total;
  }
}
