import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const cleanUps = new Set<() => void>();

function cleanUpAll(): void {
  for (const cleanUp of [...cleanUps].reverse()) cleanUp();
}

function onSignal(signal: NodeJS.Signals): void {
  // A program with its own handler decides for itself whether to exit.
  if (process.listenerCount(signal) > 1) return;
  cleanUpAll();
  process.kill(process.pid, signal);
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

export interface ProcessGroup {
  readonly child: ChildProcessWithoutNullStreams;
  /** Ends the child and everything that it started. */
  readonly end: () => void;
}

/** Starts a program in a process group of its own, which never outlives this process. */
export function spawnGroup(
  command: string,
  args: readonly string[],
  options: { cwd?: string; shell?: boolean },
): ProcessGroup {
  const grouped = process.platform !== "win32";
  const child = spawn(command, args, { ...options, detached: grouped });
  const end = atExit(() => {
    try {
      if (child.pid !== undefined) process.kill(grouped ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // The group has ended already.
    }
  });
  return { child, end };
}
