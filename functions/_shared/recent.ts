import { setTimeout } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { isUnavailable, NotFound } from "../../core/store/errors.ts";
import { logOutage } from "./problem.ts";

/** Past this age an answer is checked in the background, and past `TRUSTED_MS` before use. */
const FRESH_MS = 500;
const TRUSTED_MS = 2_000;
/** A database that is busy or down does not stop a loaded model from serving. */
const PATIENCE_MS = 500;

interface Answer<Value> {
  value: Value;
  at: number;
  /** How many changes this isolate had made when it was asked for. */
  changes: number;
}

/** Answers from the database, kept briefly, so that a request seldom waits for it. */
export class Recent {
  #answers = new LRUCache<string, Answer<unknown>>({ max: 1_000 });
  #asking = new Map<string, { answer: Promise<unknown>; since: number }>();
  /** How often it has been told to forget. */
  changes = 0;

  async get<Value>(key: string, ask: () => Promise<Value>): Promise<Value> {
    const known = this.#answers.get(key) as Answer<Value> | undefined;
    if (!known) return await this.refresh(key, ask);
    const changes = this.changes;
    const age = performance.now() - known.at;
    if (known.changes === changes && age < FRESH_MS) return known.value;
    const refreshed = this.refresh(key, ask).catch((error) => {
      if (!isUnavailable(error)) throw error;
      logOutage(error);
      return Object.assign(known, { at: performance.now(), changes }).value;
    });
    if (known.changes !== changes) return await refreshed;
    refreshed.catch(() => {});
    const patience = this.#asking.get(key)!.since + PATIENCE_MS - performance.now();
    if (age < TRUSTED_MS || patience <= 0) return known.value;
    return await Promise.race([refreshed, setTimeout(patience, known.value, { ref: false })]);
  }

  /**
   * Makes this isolate follow a change at once; the others follow within seconds. What it knew is
   * then used only if the database is out of reach.
   */
  forget(): void {
    this.changes++;
    this.#asking = new Map();
  }

  /** Asks now, unless the question is already on its way. */
  refresh<Value>(key: string, ask: () => Promise<Value>): Promise<Value> {
    const [asking, changes] = [this.#asking, this.changes];
    const record = async () => {
      try {
        const value = await ask();
        if (changes >= (this.#answers.get(key)?.changes ?? 0)) {
          this.#answers.set(key, { value, at: performance.now(), changes });
        }
        return value;
      } catch (error) {
        if (error instanceof NotFound) this.#answers.delete(key);
        throw error;
      } finally {
        asking.delete(key);
      }
    };
    if (!asking.has(key)) asking.set(key, { answer: record(), since: performance.now() });
    return asking.get(key)!.answer as Promise<Value>;
  }
}
