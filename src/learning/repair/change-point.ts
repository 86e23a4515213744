import type { Work } from "../../support/work.js";
import type { Experience } from "./evidence.js";
import { DIRECT_LINK, type Hypothesis, lengthOf, weightOf } from "./hypothesis.js";

/** The price of saying that the world changed. */
const CHANGE = 2.5;
const SURPRISES_TRIED = 8;

export interface Dated<T> extends Hypothesis<T> {
  /** The time of the oldest experience that still counts. */
  readonly since: number;
  /** The length of the whole account, with what held before that time. */
  readonly length: number;
}

/**
 * Learns from the history since a time. If it is shorter to say that the world changed at one of the latest surprises
 * than to fit the whole history, the older part is set aside.
 */
export function* learnRecent<E extends Experience, T>(
  all: readonly E[],
  since: number,
  learn: (history: readonly E[]) => Work<Hypothesis<T>>,
): Work<Dated<T>> {
  const history = all.filter(({ time }) => time >= since);
  const whole = yield* learn(history);
  // Only exceptions, and the conditions that excuse them, can be signs of a change.
  if (whole.exceptions === 0 && whole.edits.every(({ cost }) => cost <= DIRECT_LINK))
    return { ...whole, since, length: lengthOf(whole) };
  const surprises = history.filter(({ surprising }) => surprising).slice(-SURPRISES_TRIED);
  let best = { ...whole, since, length: lengthOf(whole) };
  for (const [age, surprise] of surprises.reverse().entries()) {
    if (yield) break;
    const { time } = surprise;
    if (time === history[0].time || (age === 0 && weightOf(surprise) < 2)) continue;
    const later = yield* learn(history.filter((each) => each.time >= time));
    // Going further back only adds to what does not fit.
    if (later.exceptions > 0) break;
    const earlier = yield* learn(history.filter((each) => each.time < time));
    const edits = later.edits.filter(({ text }) => !earlier.edits.some((edit) => edit.text === text));
    const length = lengthOf(earlier) + CHANGE + lengthOf({ edits, exceptions: 0 });
    if (length < best.length || (length === best.length && best.since > since))
      best = { ...later, since: time, length };
  }
  return best;
}
