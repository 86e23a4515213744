import { SingleBar } from "cli-progress";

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
