import { maxBy, sum } from "../../support/collections.js";
import { collapse, type Links, logLikelihood, smooth } from "./chain.js";
import { type ChainRates, forEachState, linksOf, type Pins, writeTouch } from "./links.js";
import { ADD, DELETE, MAY_ADD, MAY_DELETE, NONE, type Push, priceOf } from "./slots.js";
import type { Touch, Track } from "./timelines.js";

const PLAIN = [NONE, ADD, DELETE];
const SOFT_ROUNDS = 20;
const SOFT_START: Push = { add: 0.1, remove: 0.1 };
/** Moves of two slots at once are tried among this many, those most likely to change something. */
const PAIRED_SLOTS = 16;
const NEGLIGIBLE = 1e-3;

/** A timeline in which all that lies between two touches is one link, so touch `i` is at offset `8i + 4`. */
interface Strand {
  readonly links: Links;
  readonly touches: readonly Touch[];
}

type SlotMove = readonly (readonly [slot: number, push: Push])[];

function linksUnder({ links, touches }: Strand, pushes: readonly Push[]): Links {
  for (let i = 0; i < touches.length; i++) writeTouch(links, 8 * i + 4, touches[i], pushes);
  return links;
}

/** Looks for the likeliest effects on one predicate, at fixed rates. */
export class EffectSearch {
  readonly #strands: Strand[] = [];
  readonly #bySlot: Set<Strand>[];

  constructor(
    private readonly track: Track,
    rates: ChainRates,
    pins?: Pins,
  ) {
    const given = track.slots.map((slot) => slot.given);
    this.#bySlot = given.map(() => new Set());
    for (const timeline of track.timelines.filter(({ touches }) => touches.length > 0)) {
      const whole = linksOf(timeline, rates, given, pins);
      const strand: Strand = { links: [], touches: timeline.touches };
      let from = 0;
      forEachState(timeline, (_, at, touch) => {
        if (!touch) return;
        strand.links.push(...collapse(whole, from, at + 4), 1, 0, 0, 1);
        from = at + 8;
        for (const slot of touch.slots) this.#bySlot[slot].add(strand);
      });
      strand.links.push(...collapse(whole, from, whole.length));
      this.#strands.push(strand);
    }
  }

  /** Climbs from `start` and from a fresh guess, and keeps the better top. */
  run(start: readonly Push[]): Push[] {
    const { soft, changes } = this.#soften();
    const guess = soft.map(({ add, remove }, slot) => {
      if (this.#bySlot[slot].size === 0) return start[slot];
      return add > 0.5 ? ADD : remove > 0.5 ? DELETE : NONE;
    });
    const paired = [...changes.keys()].sort((a, b) => changes[b] - changes[a]).slice(0, PAIRED_SLOTS);
    const tops = [start, guess].map((pushes) => this.#climb([...pushes], paired));
    const [first, second] = tops.map((pushes) => this.#score(pushes, this.#strands));
    return tops[second > first + NEGLIGIBLE ? 1 : 0];
  }

  #score(pushes: readonly Push[], strands: Iterable<Strand>, slots: Iterable<number> = pushes.keys()): number {
    let score = 0;
    for (const slot of slots) score -= priceOf(this.track.slots[slot], pushes[slot]);
    for (const strand of strands) score += logLikelihood(linksUnder(strand, pushes));
    return score;
  }

  /**
   * An add and the delete that undoes it are each worse than nothing alone, which stops a climb. So every effect is
   * first given a chance of firing, and expectation-maximisation moves all the chances at once.
   */
  #soften(): { soft: Push[]; changes: number[] } {
    let soft = this.track.slots.map(() => SOFT_START);
    let counts = soft.map(() => ({ add: 0, remove: 0, steps: 0, changes: 0 }));
    for (let round = 0; round < SOFT_ROUNDS; round++) {
      counts = soft.map(() => ({ add: 0, remove: 0, steps: 0, changes: 0 }));
      for (const strand of this.#strands) {
        const links = linksUnder(strand, soft);
        const chances = smooth(links);
        for (const [i, { slots }] of strand.touches.entries()) {
          const at = 8 * i + 4;
          const [rose, fell, held] = [1, 2, 3].map((k) => chances[at + k] / links[at + k]);
          for (const slot of slots) {
            const [count, { add, remove }] = [counts[slot], soft[slot]];
            count.add += add * (rose + held);
            count.remove += remove * (chances[at] + chances[at + 1] + fell * links[at] + held * links[at + 1]);
            count.changes += add * rose + remove * fell * links[at];
            count.steps++;
          }
        }
      }
      soft = counts.map(({ add, remove, steps }) => ({ add: add / (steps + 0.01), remove: remove / (steps + 0.01) }));
    }
    return { soft, changes: counts.map(({ changes, steps }) => changes / (steps + 1)) };
  }

  #climb(pushes: Push[], paired: readonly number[]): Push[] {
    const singles = pushes.map((_, slot) => [...PLAIN, MAY_ADD, MAY_DELETE].map((push): SlotMove => [[slot, push]]));
    const pairs = paired.flatMap((a, i) =>
      paired.slice(i + 1).map((b) =>
        PLAIN.flatMap((x) =>
          PLAIN.map(
            (y): SlotMove => [
              [a, x],
              [b, y],
            ],
          ),
        ),
      ),
    );
    const improves = (choices: readonly SlotMove[][]): boolean =>
      sum(choices.map((moves) => Number(this.#takeBest(pushes, moves)))) > 0;
    while (improves(singles) || improves(pairs));
    return pushes;
  }

  /** Makes the best of some moves of the same slots, if it is better than none. */
  #takeBest(pushes: Push[], moves: readonly SlotMove[]): boolean {
    const slots = moves[0].map(([slot]) => slot);
    const strands = new Set(slots.flatMap((slot) => [...this.#bySlot[slot]]));
    const stay: SlotMove = slots.map((slot) => [slot, pushes[slot]]);
    const make = (move: SlotMove): Push[] => {
      for (const [slot, push] of move) pushes[slot] = push;
      return pushes;
    };
    const rivals = moves.filter((move) => move.every(([slot, push]) => pushes[slot] !== push));
    const best = maxBy(
      [stay, ...rivals],
      (move) => this.#score(make(move), strands, slots) + (move === stay ? NEGLIGIBLE : 0),
    );
    make(best ?? stay);
    return best !== stay;
  }
}
