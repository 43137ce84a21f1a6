import { setTimeout } from "node:timers/promises";

const TURN_MS = 50;

/**
 * A function to await between the steps of a long computation. Now and then it lets other requests
 * in, which is also when a client's leaving is noticed; it throws once `signal` has aborted.
 */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  let turnStart = performance.now();
  return async () => {
    if (performance.now() - turnStart > TURN_MS) {
      // In Deno, setImmediate would not let the HTTP listener run.
      await setTimeout(0);
      turnStart = performance.now();
    }
    signal?.throwIfAborted();
  };
}
