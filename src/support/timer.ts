/** A timer fires at once if its delay is longer than this, which is about 24 days. */
const MAX_MILLISECONDS = 2 ** 31 - 1;

/** The delay for a limit that a user gave in seconds, and that may be huge or infinite. */
export function delayOf(seconds: number): number {
  return Math.min(Math.ceil(1000 * seconds), MAX_MILLISECONDS);
}

export function afterSeconds(seconds: number, callback: () => void): ReturnType<typeof setTimeout> {
  return setTimeout(callback, delayOf(seconds));
}
