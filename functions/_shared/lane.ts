/** One key's requests on this host. They wait behind each other, and never behind another key's. */
import { threadCount } from "../../core/compute/threads/count.ts";
import { Share } from "../../core/nn/pacer.ts";
import { RetryLater } from "./problem.ts";

/** Past either, a request is told to come back. */
export const MAX_UNDER_WAY = 256;
const MAX_WAIT_MS = 5_000;
/** Past a second's worth at once, refusals go out this far apart, though none waits longer. */
const REFUSAL_GAP_MS = 5;

export class Lane {
  readonly share = new Share();
  /** Enough to keep every thread busy. The rest wait unstarted, so a flood takes little memory. */
  readonly #maxStarted = Math.min(128, 16 * Math.max(2, threadCount()));
  #started = 0;
  #waiting = new Set<{ start(): void; since: number }>();
  #refusedUntil = 0;

  /** Slows a client that retries without pause, since even refusing it takes the others' time. */
  async beforeRefusal(): Promise<void> {
    const now = performance.now();
    const due = Math.max(now - 1_000, this.#refusedUntil) + REFUSAL_GAP_MS;
    this.#refusedUntil = Math.min(due, now + 1_000);
    if (due > now) await new Promise((resolve) => setTimeout(resolve, this.#refusedUntil - now));
  }

  /** Waits for a place. A key with a rate limit gets a 429, and waits at most `MAX_WAIT_MS`. */
  async enter(signal: AbortSignal, isLimited: boolean): Promise<Disposable> {
    if (this.#started < this.#maxStarted) this.#started++;
    else await this.#wait(signal, isLimited);
    return { [Symbol.dispose]: () => this.#leave() };
  }

  async #wait(signal: AbortSignal, isLimited: boolean): Promise<void> {
    const refusal = () => {
      const message = `This key is busy: ${
        this.#started + this.#waiting.size
      } of its requests are under way.`;
      return new RetryLater(isLimited ? 429 : 503, message);
    };
    const [first] = this.#waiting;
    const isFull = this.#started + this.#waiting.size >= MAX_UNDER_WAY;
    if (isFull || first && performance.now() - first.since > MAX_WAIT_MS) throw refusal();
    signal.throwIfAborted();

    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const waiter = { start: resolve, since: performance.now() };
    const giveUp = (error: unknown) => this.#waiting.delete(waiter) && reject(error);
    this.#waiting.add(waiter);
    signal.addEventListener("abort", () => giveUp(signal.reason), { once: true });
    const timer = isLimited ? setTimeout(() => giveUp(refusal()), MAX_WAIT_MS) : undefined;
    await promise.finally(() => clearTimeout(timer));
  }

  #leave(): void {
    const [next] = this.#waiting;
    if (!next) return void this.#started--;
    this.#waiting.delete(next);
    next.start();
  }
}
