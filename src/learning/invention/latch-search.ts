import { countWhile, groupBy, maxBy, sum } from "../../support/collections.js";
import type { Work } from "../../support/work.js";
import { INVENTION_BITS } from "../priors.js";
import { complementOf, type Latch, type PricedCondition, priceOf, withRole } from "./latch.js";
import { isPassive, type Roles } from "./roles.js";
import { seedsFor } from "./seeds.js";
import { ExampleTally, type StepExample } from "./tally.js";

const MOST_ROUNDS = 6;
/** Smaller gains are rounding. */
const LEAST_GAIN = 1e-6;
const VALUES = [undefined, true, false];

interface PricedLatch extends PricedCondition {
  readonly latch: Latch;
}

interface LatchProblem<Rival extends PricedCondition> {
  readonly roles: Roles;
  readonly examples: readonly StepExample[];
  /** Conditions on facts that are not invented. One whose price is below 0 is in the model, and costs that much to remove. */
  readonly rivals: readonly Rival[];
  /** Whether each episode is known from its start, with no step missing. Every latch then starts false. */
  readonly isWhole?: boolean;
}

/** A local search for the latches and rivals that give some examples the lowest score. */
export class LatchSearch<Rival extends PricedCondition> {
  readonly #tally: ExampleTally;
  readonly #examples: ReadonlyMap<string, readonly StepExample[]>;
  readonly #chosen = new Set<PricedLatch | Rival>();
  /** By operator, the examples that nothing chosen forbids. */
  #allowed: ReadonlyMap<string, readonly StepExample[]> | undefined;

  constructor(private readonly problem: LatchProblem<Rival>) {
    this.#tally = new ExampleTally(problem.examples, problem.isWhole);
    this.#examples = groupBy(problem.examples, ({ operator }) => operator);
    for (const rival of problem.rivals) if (rival.bits < 0) this.#choose(rival);
    this.#reviewRivals();
  }

  get latches(): Latch[] {
    return [...this.#chosen].flatMap((each) => ("latch" in each ? each.latch : []));
  }

  get rivals(): Rival[] {
    return this.problem.rivals.filter((each) => this.#chosen.has(each));
  }

  get bits(): number {
    return this.#tally.bitsWith() + sum([...this.#chosen].map(({ bits }) => bits));
  }

  allows(example: StepExample): boolean {
    return this.#tally.allows(example);
  }

  /** Starts from latches that were found before. */
  resume(latches: readonly Latch[]): void {
    for (const latch of latches) this.#choose(this.#priced(latch));
    this.#reviewRivals();
  }

  *run(): Work<void> {
    for (let round = 0, before = Number.POSITIVE_INFINITY; round < MOST_ROUNDS; round++) {
      yield* this.#review();
      if (this.bits > before - LEAST_GAIN) return;
      before = this.bits;
      yield* this.#grow();
    }
    yield* this.#review();
  }

  get #open(): ReadonlyMap<string, readonly StepExample[]> {
    this.#allowed ??= new Map(
      [...this.#examples].map(([name, own]) => [name, own.filter((each) => this.#tally.allows(each))]),
    );
    return this.#allowed;
  }

  #choose(condition: PricedLatch | Rival): void {
    this.#chosen.add(condition);
    this.#tally.impose(condition.forbidden);
    this.#allowed = undefined;
  }

  #drop(condition: PricedLatch | Rival): void {
    this.#chosen.delete(condition);
    this.#tally.lift(condition.forbidden);
    this.#allowed = undefined;
  }

  #priced(latch: Latch): PricedLatch {
    return { latch, ...(priceOf(latch, this.#examples, this.problem.roles) as PricedCondition) };
  }

  #gainOf({ bits, forbidden }: PricedCondition): number {
    return this.#tally.bitsWith() - this.#tally.bitsWith(forbidden) - bits;
  }

  #gainOfLatch(latch: Latch): number {
    const priced = priceOf(latch, this.#open, this.problem.roles, true);
    return priced ? this.#gainOf(priced) : Number.NEGATIVE_INFINITY;
  }

  /** The best latch that changes of one role at a time lead to. */
  #climb(first: Latch): { latch: Latch; gain: number } {
    const { roles } = this.problem;
    let best = { latch: first, gain: this.#gainOfLatch(first) };
    const consider = (latch: Latch): void => {
      const gain = this.#gainOfLatch(latch);
      if (gain > best.gain + LEAST_GAIN) best = { latch, gain };
    };
    for (let last: Latch | undefined; last !== best.latch; ) {
      last = best.latch;
      if (!this.problem.isWhole) consider({ ...best.latch, start: undefined });
      consider({ ...best.latch, start: false });
      consider({ ...complementOf(best.latch), start: false });
      for (const role of roles.alike(first))
        for (const need of role.nth ? [undefined] : VALUES)
          for (const effect of isPassive(role) ? [undefined] : VALUES) {
            const { needs, effects } = best.latch;
            const isSame = need === needs.get(role) && effect === effects.get(role);
            if (!isSame && (need === undefined || need !== effect)) consider(withRole(best.latch, role, need, effect));
          }
    }
    return best;
  }

  #withStarts(seed: Latch): Latch[] {
    if (!this.problem.isWhole || seed.start === false) return [seed];
    return [seed, complementOf(seed)].map((each) => ({ ...each, start: false }));
  }

  *#grow(): Work<void> {
    const { roles } = this.problem;
    const seeds: { latch: Latch; gain: number }[] = [];
    for (const need of roles.all) {
      const examples = this.#open.get(need.operator) ?? [];
      for (const seed of seedsFor(need, examples, roles, this.#tally, INVENTION_BITS.predicate + need.bits))
        for (const latch of this.#withStarts(seed)) seeds.push({ latch, gain: this.#gainOfLatch(latch) });
      yield;
    }
    // A gain can only shrink as others are chosen, so only the first is worked out again.
    for (seeds.sort((a, b) => a.gain - b.gain); seeds.length > 0; ) {
      const { latch } = seeds.pop() as (typeof seeds)[number];
      const gain = this.#gainOfLatch(latch);
      // One that nearly pays may do so with a further role.
      if (gain < -INVENTION_BITS.predicate) continue;
      if (gain < (seeds.at(-1)?.gain ?? gain))
        seeds.splice(
          countWhile(seeds, (each) => each.gain < gain),
          0,
          { latch, gain },
        );
      else this.#chooseBestNear(latch);
      yield;
    }
  }

  #chooseBestNear(first: Latch): void {
    const { latch, gain } = this.#climb(first);
    if (gain > LEAST_GAIN) this.#choose(this.#priced(latch));
  }

  /** What was chosen early may have been standing in for what came later. */
  *#review(): Work<void> {
    for (const each of [...this.#chosen]) {
      if (!("latch" in each)) continue;
      this.#drop(each);
      this.#chooseBestNear(each.latch);
      yield;
    }
    this.#reviewRivals();
  }

  #reviewRivals(): void {
    for (let isChanged = true; isChanged; ) {
      for (const rival of this.rivals) {
        this.#drop(rival);
        if (this.#gainOf(rival) > 0) this.#choose(rival);
      }
      const best = maxBy(this.problem.rivals, (each) => (this.#chosen.has(each) ? 0 : this.#gainOf(each)));
      isChanged = best !== undefined && !this.#chosen.has(best) && this.#gainOf(best) > LEAST_GAIN;
      if (best && isChanged) this.#choose(best);
    }
  }
}
