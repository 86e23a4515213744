const MILLISECONDS = 50;

/** For long loops that never truly wait: await what this returns, and timers and Ctrl-C get their turn. */
export function turnTaker(): () => Promise<void> | undefined {
  let last = performance.now();
  return () => {
    if (performance.now() - last < MILLISECONDS) return undefined;
    last = performance.now();
    return new Promise((resolve) => setImmediate(resolve));
  };
}
