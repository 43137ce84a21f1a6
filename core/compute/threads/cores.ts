import process from "node:process";

/** The system reports other threads' CPU time a tick late, so a stretch spans many ticks. */
const STRETCH_MS = 40;
/** Work counts as unbroken across a pause this short. */
const PAUSE_MS = 1;
/** Polling and cutting use up the first quarter of a second core. */
const LEAST_CORES = 1.25;
/** About how much of such a stretch goes into polling. */
const LOSS = 0.25;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1_000;
}

/**
 * Notices when threads take turns on one core. The ops' own times do not show it: the main thread
 * is stopped between two ops, and then finds its work done.
 */
export class CoreWatch {
  #stretch = { at: 0, cpuMs: 0 };
  #lastOpAt = -Infinity;
  /** When the main thread last went back to the event loop. Undefined while it runs ops. */
  #pausedAt: number | undefined = -Infinity;

  /** Call it at each op. At the end of a stretch that had too few cores, it gives the time lost. */
  wastedMs(now: number): number {
    const isBroken = now - (this.#pausedAt ?? now) > PAUSE_MS || now - this.#lastOpAt > STRETCH_MS;
    if (this.#pausedAt !== undefined) queueMicrotask(() => this.#pausedAt = performance.now());
    [this.#pausedAt, this.#lastOpAt] = [undefined, now];
    const [start, length] = [this.#stretch, now - this.#stretch.at];
    if (!isBroken && length < STRETCH_MS) return 0;
    this.#stretch = { at: now, cpuMs: cpuMs() };
    return !isBroken && this.#stretch.cpuMs - start.cpuMs < LEAST_CORES * length
      ? LOSS * length
      : 0;
  }
}
