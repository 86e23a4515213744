import { SingleBar } from "cli-progress";
import { printable } from "../support/errors.js";

/** A bar on standard error; where that is no terminal, a line now and then. */
export function progressBar(): { update: (done: number, total: number) => void; stop: () => void } {
  const bar = new SingleBar({
    format: "{bar} {value}/{total} trials, {eta_formatted} left",
    noTTYOutput: true,
    notTTYSchedule: 10_000,
    etaBuffer: 100,
    linewrap: true,
    gracefulExit: false,
  });
  let started = false;
  return {
    update(done, total) {
      if (started) bar.update(done);
      else bar.start(total, done);
      started = true;
    },
    stop: () => bar.stop(),
  };
}

const MILLISECONDS_BEFORE_SHOWING = 1000;

/** A line on standard error, once the work has lasted a while; where that is no terminal, a line now and then. */
export function progressLine(): { show: (text: string) => void; stop: () => void } {
  const bar = new SingleBar({
    format: "{text}",
    noTTYOutput: true,
    notTTYSchedule: 5000,
    clearOnComplete: true,
    linewrap: false,
    gracefulExit: false,
  });
  const started = performance.now();
  let count = 0;
  return {
    show(text) {
      if (performance.now() - started < MILLISECONDS_BEFORE_SHOWING) return;
      if (count++ > 0) bar.update(count, { text: printable(text) });
      else bar.start(Number.MAX_SAFE_INTEGER, 0, { text: printable(text) });
    },
    stop: () => bar.stop(),
  };
}
