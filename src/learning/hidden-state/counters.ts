import type { Step } from "../../logic/step.js";
import type { Latch, PricedCondition } from "../invention/latch.js";
import { objectsIn, type Role, type Roles } from "../invention/roles.js";
import { OUTCOME, type StepExample } from "../invention/tally.js";
import { INVENTION_BITS } from "../priors.js";

const TIMES = [2, 3, 4, 5, 6, 7, 8];
/** Steps are counted for the world as a whole, and for each object. */
const MOST_ARITY = 1;

/** How often each role has borne on one fact, and for each role, the same as of the last time that it did. */
interface RoleCounts {
  readonly totals: ReadonlyMap<Role, number>;
  readonly marks: ReadonlyMap<Role, ReadonlyMap<Role, number>>;
}

export interface CountedExample extends StepExample {
  /** By slot. */
  readonly counts: readonly (RoleCounts | undefined)[];
}

const UNTOUCHED: RoleCounts = { totals: new Map(), marks: new Map() };

function keyOf(role: Role, { args }: Step): string | undefined {
  return role.terms.length <= MOST_ARITY ? `${role.signature}|${objectsIn(role, args)}` : undefined;
}

/** The counts for every possible fact in one episode. */
export class Counts {
  readonly #known = new Map<string | undefined, RoleCounts>();

  constructor(private readonly roles: Roles) {}

  before(step: Step): (RoleCounts | undefined)[] {
    return this.roles.of(step.operator).map((role) => this.#known.get(keyOf(role, step)));
  }

  take(step: Step): void {
    for (const role of this.roles.of(step.operator)) {
      const key = keyOf(role, step);
      if (key === undefined) continue;
      const old = this.#known.get(key) ?? UNTOUCHED;
      const totals = new Map(old.totals).set(role, (old.totals.get(role) ?? 0) + 1);
      this.#known.set(key, { totals, marks: new Map(old.marks).set(role, totals) });
    }
  }
}

/** A toggle or a count, as a condition on one question. */
export interface PricedCounter extends PricedCondition {
  readonly counter: Latch;
}

function countIn({ counts }: CountedExample, need: Role, counted: Role, reset: Role | undefined): number {
  const { totals, marks } = counts[need.slot] ?? UNTOUCHED;
  return (totals.get(counted) ?? 0) - ((reset && marks.get(reset)?.get(counted)) ?? 0);
}

/** The tests of a count that all of some counts pass. */
function testsPassedBy(counts: ReadonlySet<number>): { times: number | "odd"; value: boolean }[] {
  const tests = [...TIMES, "odd" as const].flatMap((times) => [true, false].map((value) => ({ times, value })));
  return tests.filter(({ times, value }) => [...counts].every((count) => isMet(count, times) === value));
}

export function isMet(count: number, times: number | "odd"): boolean {
  return times === "odd" ? count % 2 === 1 : count >= times;
}

/** The toggles and counts that allow all the examples of one question that went well, and forbid some that did not. */
export function countersFor(examples: readonly CountedExample[], roles: Roles): PricedCounter[] {
  const [taken, refused] = [OUTCOME.taken, OUTCOME.refused].map((own) =>
    examples.filter(({ outcome }) => outcome === own),
  );
  return roles.of(examples[0].operator).flatMap((need) => {
    const seen = new Set(refused.flatMap(({ counts }) => [...(counts[need.slot]?.totals.keys() ?? [])]));
    const alike = roles
      .alike(need)
      .filter((role) => seen.has(role) || taken.some(({ counts }) => counts[need.slot]?.totals.has(role)));
    return alike.flatMap((counted) =>
      [undefined, ...alike.filter(({ operator }) => operator !== counted.operator)].flatMap((reset) => {
        const counts = new Set(taken.map((each) => countIn(each, need, counted, reset)));
        return testsPassedBy(counts).flatMap(({ times, value }) => {
          const forbidden = refused.filter((each) => isMet(countIn(each, need, counted, reset), times) !== value);
          const counter: Latch = {
            signature: need.signature,
            effects: new Map(reset ? [[reset, false]] : []),
            needs: new Map([[need, value]]),
            start: false,
            counted: { role: counted, times },
          };
          const bits =
            INVENTION_BITS.predicate +
            INVENTION_BITS.argument * need.terms.length +
            Math.log2(roles.signatures) +
            need.bits +
            counted.bits +
            (reset?.bits ?? 0) +
            INVENTION_BITS.counting +
            (times === "odd" ? 0 : Math.log2(times));
          return forbidden.length > 1 ? { counter, bits, forbidden } : [];
        });
      }),
    );
  });
}
