import { maxBy, sum } from "../../support/collections.js";
import { RECORDING_NATS } from "../priors.js";
import { bundleOf } from "./compact-timelines.js";
import { type ChainRates, type Misreading, NEVER } from "./links.js";
import { countLeaks, type FourCounts, type Freedom, firstRates, reestimate } from "./rates.js";
import { hasSameEffect, isSometimes, type SlotRole } from "./roles.js";
import { anneal, searchRoles } from "./search.js";
import { type Track, UNREAD } from "./timelines.js";

const SEARCHES = 3;
const RATE_ROUNDS = 8;
const SETTLED = 0.2;

/** One explanation of a predicate's readings. */
export interface TrackFit {
  readonly track: Track;
  readonly freedom: Freedom;
  readonly roles: readonly SlotRole[];
  readonly rates: ChainRates;
  readonly readings: FourCounts;
  /** Its log-likelihood, less its prices. */
  readonly score: number;
}

/** Whether some changes are put down to chance, and not to an effect. */
export function isLoose({ track, rates, roles }: TrackFit): boolean {
  return countLeaks(rates) > 0 || roles.some((role, i) => isSometimes(role) && !isSometimes(track.slots[i].roles[0]));
}

/** Whether the given effects are the whole story. */
export function keepsEffects(fit: TrackFit): boolean {
  return !isLoose(fit) && fit.roles.every((role, i) => hasSameEffect(role, fit.track.slots[i].roles[0]));
}

/** The rates that go best with these roles. */
function settle(track: Track, freedom: Freedom, roles: readonly SlotRole[], first: ChainRates): TrackFit {
  let round = reestimate(track, first, roles, freedom);
  for (let i = 1, last = Number.NEGATIVE_INFINITY; i < RATE_ROUNDS && round.likelihood - last > SETTLED; i++) {
    last = round.likelihood;
    round = reestimate(track, round.rates, roles, freedom);
  }
  const { rates, likelihood, readings } = round;
  const price =
    sum(roles.map((role) => role.price)) +
    (freedom.leaks ? RECORDING_NATS.leaks + RECORDING_NATS.leak * countLeaks(rates) : 0) +
    (freedom.start ? RECORDING_NATS.start : 0);
  return { track, freedom, roles, rates, readings, score: likelihood - price };
}

/** Takes turns to choose the roles and the rates. */
function fitTrack(track: Track, misreading: Misreading, freedom: Freedom): TrackFit {
  const rates = firstRates(track, misreading, freedom);
  const given = track.slots.map(({ roles }) => roles[0]);
  let fit = settle(track, freedom, searchRoles(bundleOf(track, rates), given), rates);
  for (let search = 1; search < SEARCHES; search++) {
    const roles = searchRoles(bundleOf(track, fit.rates), fit.roles);
    if (roles.every((role, i) => role === fit.roles[i])) break;
    fit = settle(track, freedom, roles, fit.rates);
  }
  return fit;
}

/** A longer search for the roles, which is worth its time only for the fit that has been chosen. */
export function polish({ track, freedom, roles, rates }: TrackFit): TrackFit {
  const cost = -Math.log(Math.max(NEVER, ...rates.misreading));
  return settle(track, freedom, anneal(bundleOf(track, rates), roles, cost), rates);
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
  return elsewhere - RECORDING_NATS.elsewhere > plain
    ? { fits: wary, score: elsewhere - RECORDING_NATS.elsewhere }
    : { fits: trusting, score: plain };
}
