/** Waits for work with next to no queries, so that a hosted database can go to sleep. */
import { setTimeout } from "node:timers/promises";
import { sql } from "drizzle-orm";
import type { Database, Sql } from "../store/database.ts";
import { jobs, schedules } from "../store/schema.ts";
import type { Driver } from "./driver.ts";

/** Longer than hosted databases wait before they sleep. It finds work that was not announced. */
const POLL_MS = 10 * 60_000;
/** Even with no work a tick is made this often, to clear what killed hosts left. */
const TIDY_MS = 6 * 3_600_000;

/** Zero if a job is pending. A schedule that was due by `since` is waiting for a paused job. */
export async function msUntilWork(db: Sql, since = new Date(0)): Promise<number> {
  const { rows: [{ pending, due }] } = await db.execute<{ pending: boolean; due: number | null }>(
    sql`select exists (select from ${jobs} where status in ('queued', 'running')) as pending,
      (select 1000 * date_part('epoch', min(due_at)) from ${schedules} where due_at > ${since}) as due`,
  );
  return pending ? 0 : Math.max(0, Math.ceil((due ?? Infinity) - Date.now()));
}

/** The built-in worker: runs its drivers whenever there is work. */
export class Watch {
  #running?: Promise<void>;
  #nudge = new AbortController();

  constructor(private readonly database: Database, private readonly drivers: Driver[]) {}

  wake(): void {
    this.#nudge.abort();
    for (const driver of this.drivers) driver.run();
    this.#running ??= this.#loop();
  }

  /** Its drivers must be closed first. */
  async close(): Promise<void> {
    this.#nudge.abort();
    await this.#running;
  }

  async #loop(): Promise<void> {
    for (;;) {
      const nudge = this.#nudge = new AbortController();
      const since = new Date();
      await Promise.all(this.drivers.map((driver) => driver.run()));
      if (this.drivers.some(({ closed }) => closed)) return;
      // After a fault, the next tick meets it too, logs it, and is tried again.
      await this.#rest(since, nudge)
        .catch(() => setTimeout(1_000, undefined, { signal: nudge.signal }).catch(() => {}));
    }
  }

  async #rest(since: Date, nudge: AbortController): Promise<void> {
    const { signal } = nudge;
    for (let rested = 0; rested < TIDY_MS && !signal.aborted; rested += POLL_MS) {
      // Listening comes first, so that no announcement falls between the query and the wait.
      using _ = await this.database.listen(() => nudge.abort()).catch(() => undefined);
      const ms = await msUntilWork(this.database.sql, since);
      await setTimeout(Math.min(ms, POLL_MS), undefined, { signal });
      if (ms <= POLL_MS) return;
    }
  }
}
