export const MAX_THREADS = 64;

export let isAlone = false;

/** Keeps this thread's ops on WASM and on itself. Call it before the back end starts. */
export function computeAlone(): void {
  isAlone = true;
}

/** `IEUM_THREADS`, or else the cores that the process may use, a container's quota included. */
export function threadCount(): number {
  const wanted = Deno.env.get("IEUM_THREADS");
  const count = wanted ? Number(wanted) : Math.min(navigator.hardwareConcurrency || 1, MAX_THREADS);
  if (!Number.isInteger(count) || count < 1 || count > MAX_THREADS) {
    throw new RangeError(`IEUM_THREADS: expected 1 to ${MAX_THREADS}; received ${wanted}`);
  }
  return isAlone || typeof Worker === "undefined" ? 1 : count;
}
