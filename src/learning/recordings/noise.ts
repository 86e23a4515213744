import { sum } from "../../support/collections.js";
import { RECORDING_NATS } from "../priors.js";
import { fitTracks, isLoose, type TrackFit } from "./fit.js";
import type { Misreading } from "./links.js";
import { type Track, UNKNOWN_STEP, UNREAD } from "./timelines.js";

const TELLING_TRIPLES = 200;
const MAX_RATE = 0.45;
/** The rates are fitted again if they have moved by more than this factor. */
const MOVED = 1.3;
const REFITS = 2;
/** With this many readings that undo themselves, and nothing else amiss, a faultless recorder is not considered. */
const CLEARLY_NOISY = 20;
/** Counted in with the wrong readings, so that no rate is zero. */
const PSEUDO_COUNT = 0.01;
/** e(1 - e) is at most a quarter, so a higher share of lone readings has no solution. */
const MAX_LONE_SHARE = 0.24;

export const FAULTLESS: Misreading = [0, 0];

export interface OverallFit {
  readonly fits: readonly TrackFit[];
  readonly misreading: Misreading;
}

/** Among three readings in a row of an atom that no step touched meanwhile, how often the middle one stands alone. */
function countBlips(tracks: readonly Track[]): { blips: number; triples: number } {
  let [blips, triples] = [0, 0];
  for (const { readings, touches, causes } of tracks.flatMap(({ timelines }) => timelines)) {
    let [older, old, next] = [UNREAD, UNREAD, 0];
    for (const [time, reading] of readings.entries()) {
      if (reading !== UNREAD) {
        if (older !== UNREAD) triples++;
        if (older === reading && old !== reading) blips++;
        [older, old] = [old, reading];
      }
      const isTouched = touches[next]?.time === time;
      if (isTouched) next++;
      if (isTouched || causes[time] === UNKNOWN_STEP) [older, old] = [UNREAD, UNREAD];
    }
  }
  return { blips, triples };
}

/** One rate for both values, unless the counts call for two. */
function misreadingIn(fits: readonly TrackFit[], silent: number): Misreading {
  const [rightNo, wrongYes, wrongNo, rightYes] = [0, 1, 2, 3].map((i) => sum(fits.map(({ readings }) => readings[i])));
  const rate = (wrong: number, right: number): number =>
    Math.min(MAX_RATE, (wrong + PSEUDO_COUNT) / (wrong + right + 1));
  const likelihood = (wrong: number, right: number): number =>
    wrong * Math.log(rate(wrong, right)) + right * Math.log1p(-rate(wrong, right));
  const [wrong, right] = [wrongYes + wrongNo, rightNo + rightYes + silent];
  const gain = likelihood(wrongYes, rightNo + silent) + likelihood(wrongNo, rightYes) - likelihood(wrong, right);
  return gain > RECORDING_NATS.twoRates
    ? [rate(wrongYes, rightNo + silent), rate(wrongNo, rightYes)]
    : [rate(wrong, right), rate(wrong, right)];
}

/**
 * Explains the readings with and without misreading, and keeps the likelier account.
 * @param silent How many readings of false belong to no timeline, since a closed-world recording never names the atom.
 */
export function explainReadings(tracks: readonly Track[], silent: number, isWhole: boolean): OverallFit {
  const { blips, triples } = countBlips(tracks);
  const faultless = (): OverallFit & { score: number } => ({ ...fitTracks(tracks, FAULTLESS), misreading: FAULTLESS });
  const seemsFaultless = blips === 0 && (isWhole || triples >= TELLING_TRIPLES);
  const early = blips === 0 ? faultless() : undefined;
  // Readings that plain effects explain in full are not suspect, however much they differ from the given model.
  if (early && !early.fits.some(isLoose)) return early;

  // A reading stands alone with a chance of e(1 - e).
  const rate = (1 - Math.sqrt(1 - 4 * Math.min(MAX_LONE_SHARE, (blips + 0.5) / (triples + 5)))) / 2;
  let misreading: Misreading = [rate, rate];
  let noisy = fitTracks(tracks, misreading);
  for (let i = 0; i < REFITS; i++) {
    const next = misreadingIn(noisy.fits, silent);
    if (next.every((each, value) => Math.abs(Math.log(each / misreading[value])) < Math.log(MOVED))) break;
    misreading = next;
    noisy = fitTracks(tracks, misreading);
  }
  const found = { fits: noisy.fits, misreading: misreadingIn(noisy.fits, silent) };
  if (blips >= CLEARLY_NOISY && !noisy.fits.some(isLoose)) return found;
  const score =
    noisy.score + silent * Math.log1p(-misreading[0]) - RECORDING_NATS[seemsFaultless ? "unshown" : "shown"];
  const exact = early ?? faultless();
  return score > exact.score ? found : exact;
}
