import { maxBy, sum } from "../../support/collections.js";
import type { ChainRates, Misreading } from "./links.js";
import { countLeaks, type Freedom, firstRates, reestimate, type Tally } from "./rates.js";
import { EffectSearch } from "./search.js";
import { isSometimes, type Push, priceOf } from "./slots.js";
import { type Track, UNREAD } from "./timelines.js";

/** The prices of leaks in a predicate and of each one; of runs that start elsewhere, and then of each predicate that does. */
const PRICE = { leaks: 6, leak: 3, elsewhere: 10, start: 2 };
const SEARCHES = 3;
const RATE_ROUNDS = 8;
const SETTLED = 0.2;

/** One explanation of a predicate's readings. */
export interface TrackFit {
  readonly track: Track;
  readonly freedom: Freedom;
  readonly pushes: readonly Push[];
  readonly rates: ChainRates;
  readonly readings: Tally;
  /** Its log-likelihood, less its prices. */
  readonly score: number;
}

/** Whether some changes are put down to chance, and not to an effect. */
export function isLoose({ track, rates, pushes }: TrackFit): boolean {
  return countLeaks(rates) > 0 || pushes.some((push, i) => isSometimes(push) && push !== track.slots[i].given);
}

/** Takes turns to choose the effects and the rates. */
function fitTrack(track: Track, misreading: Misreading, freedom: Freedom): TrackFit {
  let rates = firstRates(track, misreading, freedom);
  let pushes = track.slots.map(({ given }) => given);
  let round: ReturnType<typeof reestimate> | undefined;
  for (let search = 0; search < SEARCHES; search++) {
    const found = new EffectSearch(track, rates).run(pushes);
    if (round && found.every((push, i) => push === pushes[i])) break;
    pushes = found;
    for (let i = 0, last = Number.NEGATIVE_INFINITY; i < RATE_ROUNDS; i++) {
      round = reestimate(track, rates, pushes, freedom);
      rates = round.rates;
      if (round.likelihood - last < SETTLED) break;
      last = round.likelihood;
    }
  }
  const { likelihood, readings } = round as ReturnType<typeof reestimate>;
  const price =
    sum(track.slots.map((slot, i) => priceOf(slot, pushes[i]))) +
    (freedom.leaks ? PRICE.leaks + PRICE.leak * countLeaks(rates) : 0) +
    (freedom.start ? PRICE.start : 0);
  return { track, freedom, pushes, rates, readings, score: likelihood - price };
}

/** The best explanation of each predicate. Whether the runs start where their problems say is one question for all. */
export function fitTracks(tracks: readonly Track[], misreading: Misreading): { fits: TrackFit[]; score: number } {
  const best = (fits: readonly TrackFit[]): TrackFit => maxBy(fits, ({ score }) => score) as TrackFit;
  const fit = (track: Track, start: boolean): TrackFit =>
    best([false, true].map((leaks) => fitTrack(track, misreading, { start, leaks })));
  const trusting = tracks.map((track) => fit(track, false));
  const wary = tracks.map((track, i) =>
    track.timelines.every(({ origin }) => origin === UNREAD) ? trusting[i] : best([trusting[i], fit(track, true)]),
  );
  const [plain, elsewhere] = [trusting, wary].map((fits) => sum(fits.map(({ score }) => score)));
  return elsewhere - PRICE.elsewhere > plain
    ? { fits: wary, score: elsewhere - PRICE.elsewhere }
    : { fits: trusting, score: plain };
}
