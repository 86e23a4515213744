import { constants } from "node:os";
import { onExit } from "signal-exit";
import { MidcaError } from "../support/errors.js";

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

/** The system does not end process 1 by a signal. */
function exitIfFirst(signal: NodeJS.Signals | null): void {
  if (signal && process.pid === 1) process.exit(SIGNAL_STATUS_BASE + constants.signals[signal]);
}

/** Cleans up, and ends the process as this signal would have. */
export function endBy(signal: NodeJS.Signals): void {
  cleanUpAll();
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
  exitIfFirst(signal);
}

let unhook: (() => void) | undefined;

/** Runs `cleanUp` once: when the returned function is called, or when this process ends, even by Ctrl-C. */
export function atExit(cleanUp: () => void): () => void {
  const once = (): void => {
    if (!cleanUps.delete(once)) return;
    if (cleanUps.size === 0) unhook?.();
    cleanUp();
  };
  if (cleanUps.size === 0)
    unhook = onExit((_, signal) => {
      cleanUpAll();
      exitIfFirst(signal);
    });
  cleanUps.add(once);
  return once;
}
