/**
 * One host's share of a key's rate limit. It takes blocks of the minute's limit from the database,
 * ahead of need, and spends them in memory. So all hosts together never pass the limit, and a busy
 * key's requests wait for no query. While the database is out of reach, each host keeps the limit
 * on its own.
 */
import { setTimeout } from "node:timers/promises";
import { HTTPException } from "hono/http-exception";
import type { Sql } from "../../core/store/database.ts";
import { isUnavailable } from "../../core/store/errors.ts";
import { takeAllowance } from "../../core/store/keys.ts";
import { RetryLater } from "./problem.ts";

/** What a host takes and never spends is lost to the others, so blocks are small beside both. */
const BLOCK_OF_LIMIT = 1 / 20;
const BLOCK_OF_SPENT = 1 / 4;
const PATIENCE_MS = 2_000;

export class Quota {
  #minute?: number;
  #endsAt = 0;
  #held = 0;
  /** At most this much is left in the database. */
  #remaining = 0;
  #spent = 0;
  #spentBefore = 0;
  #taking?: Promise<void>;

  constructor(private readonly db: Sql, private readonly sha256: string, readonly limit: number) {}

  async spend(inputs: number): Promise<void> {
    for (;;) {
      const msLeft = this.#endsAt - performance.now();
      if (msLeft > 0 && this.#held >= inputs) break;
      if (msLeft > 0 && this.#held + this.#remaining < inputs) {
        const message = `This key is past its limit of ${this.limit} inputs a minute.`;
        throw new RetryLater(429, message, Math.ceil(msLeft / 1_000));
      }
      await this.#take(msLeft > 0 ? inputs - this.#held : inputs);
    }
    this.#held -= inputs;
    this.#spent += inputs;
    if (this.#remaining && this.#held < this.#block / 2) this.#take(0).catch(() => {});
  }

  get #block(): number {
    const spent = Math.max(this.#spent, this.#spentBefore);
    return Math.floor(Math.min(BLOCK_OF_LIMIT * this.limit, BLOCK_OF_SPENT * spent));
  }

  #takeAlone(): void {
    if (performance.now() < this.#endsAt) this.#held += this.#remaining;
    else [this.#held, this.#endsAt] = [this.limit, performance.now() + 60_000];
    this.#remaining = 0;
  }

  #take(needed: number): Promise<void> {
    const take = async () => {
      const askedAt = performance.now();
      const key = { sha256: this.sha256, inputsPerMinute: this.limit };
      const grant = await Promise.race([
        takeAllowance(this.db, key, needed, needed + this.#block)
          .catch((error) => isUnavailable(error) ? null : Promise.reject(error)),
        setTimeout(PATIENCE_MS, null, { ref: false }),
      ]);
      if (grant === null) return needed ? this.#takeAlone() : undefined;
      if (!grant) throw new HTTPException(401, { message: "The key is not valid." });
      if (grant.minute !== this.#minute) {
        this.#minute = grant.minute;
        [this.#held, this.#spent, this.#spentBefore] = [0, 0, this.#spent];
      }
      this.#held += grant.granted;
      this.#remaining = grant.remaining;
      this.#endsAt = askedAt + grant.endsInMs;
    };
    return this.#taking ??= take().finally(() => this.#taking = undefined);
  }
}
