import { constants } from "node:os";
import { MidcaError } from "../support/errors.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** A shell reports death by a signal as this plus the signal's number. */
const SIGNAL_STATUS_BASE = 128;
const cleanUps = new Set<() => void>();

/** Does every task, even after one has failed, and then throws. */
export function doAll(tasks: readonly (() => unknown)[]): void {
  const failures: unknown[] = [];
  for (const task of tasks) {
    try {
      task();
    } catch (error) {
      failures.push(error);
    }
  }
  const [first] = failures;
  if (failures.length > 1 && failures.every((each) => each instanceof MidcaError))
    throw new MidcaError(failures.map(({ message }) => message).join("\n"), failures[0].exitStatus);
  if (failures.length > 0) throw first;
}

/** Saves what is unsaved, ends every child process of this thread, and removes its temporary folders. */
export function cleanUpAll(): void {
  try {
    doAll([...cleanUps].reverse());
  } catch (error) {
    if (!(error instanceof MidcaError)) throw error;
    console.error(error.message);
    process.exitCode = error.exitStatus;
  }
}

function onSignal(signal: NodeJS.Signals): void {
  // A program with its own handler decides for itself whether to exit.
  if (process.listenerCount(signal) <= 1) endBy(signal);
}

/** Cleans up, and ends the process as this signal would have. */
export function endBy(signal: NodeJS.Signals): void {
  cleanUpAll();
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
  // The system does not end process 1 by a signal.
  if (process.pid === 1) process.exit(SIGNAL_STATUS_BASE + constants.signals[signal]);
}

/** Runs `cleanUp` once: when the returned function is called, or when this process ends, even by Ctrl-C. */
export function atExit(cleanUp: () => void): () => void {
  const once = (): void => {
    if (!cleanUps.delete(once)) return;
    if (cleanUps.size === 0) {
      process.off("exit", cleanUpAll);
      for (const signal of SIGNALS) process.off(signal, onSignal);
    }
    cleanUp();
  };
  if (cleanUps.size === 0) {
    process.on("exit", cleanUpAll);
    for (const signal of SIGNALS) process.on(signal, onSignal);
  }
  cleanUps.add(once);
  return once;
}
