/** A message to oneself arrives in the event loop's next turn, in Node and in a browser, without a timer's delay. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** For long loops that never truly wait: await what this returns, and timers and Ctrl-C get their turn. */
export function turnTaker(milliseconds: number = 50): () => Promise<void> | undefined {
  let last = performance.now();
  return () => {
    if (performance.now() - last < milliseconds) return undefined;
    last = performance.now();
    return nextTurn();
  };
}
