import { obtain } from "../../support/collections.js";
import { type InventionGrounds, recentEpisodes } from "./grounds.js";
import type { EpisodeReplay } from "./replays.js";
import { type InventionRival, recalledIn } from "./rival.js";
import { rivalsIn } from "./rivals.js";

/** A rival that its test does not refute is tested so often, since each refusal is evidence for it. A search may give up on one so often. */
const [MOST_TESTS, MOST_SEARCHES] = [3, 2];
/** The rivals are listed afresh, and those that were out of reach of another model are tried again, once the evidence has grown so. */
const GROWTH = { listing: 1.15, retry: 2 };

/** New orders of steps are looked for so often, and more often once an operator is suspected of hiding state. */
const MOST_ORDERS = { plain: 30, suspected: 300 };

/** An operator that has never worked gets so many searches in vain. In a flawed draft it most likely hides nothing. */
const MOST_IN_VAIN = { trusted: 60, flawed: 6 };

function searchesOf({ kind, tests }: InventionRival): string {
  return `${kind} ${tests[0].operator.name}`;
}

interface RivalTrial {
  isRefuted: boolean;
  tests: number;
  /** The places from which no test was in reach: each the hash of a start, or undefined for within an episode. */
  readonly deadEnds: Set<number | undefined>;
  searches: number;
  /** The model and the size of the evidence when that was first found. */
  since?: { readonly model: unknown; readonly size: number };
}

/** What has been done to test the rivals of inventions. It only saves time and actions, so no memory stores it. */
export class RivalTrials {
  readonly #trials = new Map<string, RivalTrial>();
  readonly #replays = new Map<string, number>();
  readonly #inVain = new Map<string, number>();
  #orders = 0;
  #listed:
    | { readonly model: unknown; readonly key: string; readonly size: number; readonly rivals: InventionRival[] }
    | undefined;

  listFor(grounds: InventionGrounds, suspects: readonly string[]): InventionRival[] {
    const [{ model, evidence }, key, old] = [grounds, suspects.join(), this.#listed];
    if (old?.model === model && old.key === key && evidence.size <= old.size * GROWTH.listing) return old.rivals;
    this.#listed = { model, key, size: evidence.size, rivals: rivalsIn(grounds, suspects) };
    return this.#listed.rivals;
  }

  /** Whether no step has told against a rival. */
  stands(rival: InventionRival, grounds: InventionGrounds): boolean {
    const trial = this.#of(rival);
    trial.isRefuted ||= recentEpisodes(grounds).some((episode) => !recalledIn(episode, rival, grounds));
    return !trial.isRefuted;
  }

  isWorthTrying(
    rival: InventionRival,
    start: number | undefined,
    grounds: InventionGrounds,
    isTrusted: boolean,
  ): boolean {
    const [trial, { model, evidence }] = [this.#of(rival), grounds];
    if (trial.since && trial.since.model !== model && evidence.size > trial.since.size * GROWTH.retry) {
      [trial.searches, trial.since] = [0, undefined];
      trial.deadEnds.clear();
    }
    return (
      trial.tests < MOST_TESTS &&
      (this.#inVain.get(searchesOf(rival)) ?? 0) < MOST_IN_VAIN[isTrusted ? "trusted" : "flawed"] &&
      trial.searches < MOST_SEARCHES &&
      !trial.deadEnds.has(start) &&
      this.stands(rival, grounds)
    );
  }

  note(
    rival: InventionRival,
    outcome: "tested" | "unsolvable" | "gave-up",
    start: number | undefined,
    { model, evidence }: InventionGrounds,
  ): void {
    const trial = this.#of(rival);
    if (outcome === "tested") trial.tests++;
    else {
      if (rival.kind === "never") this.#inVain.set(searchesOf(rival), (this.#inVain.get(searchesOf(rival)) ?? 0) + 1);
      trial.deadEnds.add(start);
      trial.searches += Number(outcome === "gave-up");
      trial.since ??= { model, size: evidence.size };
    }
  }

  /** Whether a replay may be set out on, which it counts. One that goes astray on the way leaves no other mark. */
  takeReplay(replay: EpisodeReplay): boolean {
    const key = JSON.stringify(replay);
    this.#replays.set(key, (this.#replays.get(key) ?? 0) + 1);
    return (this.#replays.get(key) as number) <= MOST_TESTS;
  }

  /** Whether another new order may be tried, which it counts. A world that has shown no sign of hidden state gets only a few. */
  takeOrder(isSuspected: boolean): boolean {
    return ++this.#orders <= MOST_ORDERS[isSuspected ? "suspected" : "plain"];
  }

  /** Whether a test of a rival has been looked for, and in vain. */
  isOutOfReach(rival: InventionRival): boolean {
    const { deadEnds, searches } = this.#of(rival);
    return searches > 0 || [...deadEnds].some((start) => start !== undefined);
  }

  #of({ purpose, shadow, tests }: InventionRival): RivalTrial {
    const key = JSON.stringify([purpose, shadow, tests.map(({ operator }) => operator.name)]);
    return obtain(this.#trials, key, () => ({ isRefuted: false, tests: 0, deadEnds: new Set(), searches: 0 }));
  }
}
