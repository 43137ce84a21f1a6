/** The system takes tens of milliseconds to move a helper that woke on the main thread's core. */
const [OPENING_MS, MOST_SAVED_MS] = [40, 120];
const [FIRST_REST_MS, LONGEST_REST_MS] = [250, 4_000];

/**
 * Keeps an account of the time that the helper threads save and lose. They lose time when other
 * programs or a CPU quota take their cores away, since an op ends only with its last part. Once the
 * account is overdrawn they rest, for longer each time, until they have filled it again.
 */
export class Governor {
  #balanceMs = OPENING_MS;
  #restMs = FIRST_REST_MS;
  #restsUntil = 0;

  allows(now: number): boolean {
    return now >= this.#restsUntil;
  }

  /** Rests the helpers, for when the cores are known to have other work. */
  standBack(until: number): void {
    this.#restsUntil = Math.max(this.#restsUntil, until);
  }

  record(savedMs: number, now: number): void {
    this.#balanceMs = Math.min(this.#balanceMs + savedMs, MOST_SAVED_MS);
    if (this.#balanceMs === MOST_SAVED_MS) this.#restMs = FIRST_REST_MS;
    if (this.#balanceMs >= 0) return;
    this.#restsUntil = now + this.#restMs;
    this.#restMs = Math.min(4 * this.#restMs, LONGEST_REST_MS);
    this.#balanceMs = OPENING_MS;
  }
}

export const governor = new Governor();
