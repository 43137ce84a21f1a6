/** Keeps ticking, so that one tick is enough to see a job through. */
import { setTimeout } from "node:timers/promises";
import { faultOf, log } from "../telemetry.ts";
import type { Ticker } from "./trainer.ts";

export const DEFAULT_BUDGET_MS = 10_000;
/** Short at first, because a worker that ended its round early is waiting for the next. */
const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 1_000;
/** Each failure in a row adds a second to the pause, up to this many. */
const MAX_FAILURES_COUNTED = 10;

export class Driver {
  #running?: Promise<void>;
  #nudge = new AbortController();
  closed = false;

  constructor(readonly ticker: Ticker) {}

  /** Ticks now, and on until nothing is pending. Never rejects. */
  run(budgetMs = DEFAULT_BUDGET_MS): Promise<void> {
    this.#nudge.abort();
    return this.#running ??= this.#loop(budgetMs).finally(() => this.#running = undefined);
  }

  async close(): Promise<void> {
    this.closed = true;
    this.#nudge.abort();
    await this.ticker.close();
    await this.#running;
  }

  async #loop(budgetMs: number): Promise<void> {
    for (let pause = FIRST_PAUSE_MS, failures = 0; !this.closed;) {
      const { signal } = this.#nudge = new AbortController();
      const rest = (ms: number) => setTimeout(ms, undefined, { signal }).catch(() => {});
      try {
        const { worked, pending } = await this.ticker.tick(budgetMs);
        if (!pending && !signal.aborted) return;
        if (!worked) await rest(pause);
        pause = worked ? FIRST_PAUSE_MS : Math.min(1.2 * pause, LONGEST_PAUSE_MS);
        failures = 0;
      } catch (error) {
        if (!this.closed) log("warn", "a tick failed, and will be tried again", faultOf(error));
        await rest(1_000 * Math.min(++failures, MAX_FAILURES_COUNTED));
      }
    }
  }
}
