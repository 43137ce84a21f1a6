/** The keys that this host accepts. A request seldom waits for the database to be identified. */
import { createHash, randomBytes } from "node:crypto";
import type { Database } from "../../core/store/database.ts";
import { insertKey, type Key, listKeys, MAX_KEYS } from "../../core/store/keys.ts";
import { Lane } from "./lane.ts";
import { Quota } from "./quota.ts";
import { Recent } from "./recent.ts";

/** The key that the first start makes, or that IEUM_ADMIN_KEY stands in for. */
export const FIRST_KEY = "admin";

export type KnownKey = Omit<Key, "createdAt" | "minuteEndsAt" | "taken">;

/** Secrets are random, so a fast hash is enough, and its timing tells nothing of them. */
const hashOf = (secret: string) => createHash("sha256").update(secret).digest("hex");

export function newSecret(): { secret: string; sha256: string } {
  const secret = `ieum_${randomBytes(24).toString("hex")}`;
  return { secret, sha256: hashOf(secret) };
}

export class Keyring {
  #recent = new Recent();
  #quotas = new Map<string, Quota>();
  #lanes = new Map<string, Lane>();
  #configured?: KnownKey;

  constructor(private readonly database: Database, configured?: string) {
    const rules = { scope: "admin" as const, origins: [], models: ["*"], inputsPerMinute: null };
    if (configured) this.#configured = { name: FIRST_KEY, sha256: hashOf(configured), ...rules };
  }

  async identify(secret: string): Promise<KnownKey | undefined> {
    const hash = hashOf(secret);
    if (hash === this.#configured?.sha256) return this.#configured;
    // Another host may have just made it. However many wrong keys arrive, one query is in flight.
    return (await this.#recent.get("keys", this.#read)).get(hash) ??
      (await this.#recent.refresh("keys", this.#read)).get(hash);
  }

  /** Whether anyone could call at all. */
  async hasAny(): Promise<boolean> {
    return (await this.#recent.get("keys", this.#read)).size > 0 || !!this.#configured;
  }

  /** Makes an admin key if there is none, and returns it: it cannot be shown again. */
  async makeFirst(): Promise<string | undefined> {
    const stored = [...(await this.#recent.get("keys", this.#read)).values()];
    if (this.#configured || stored.some(({ scope }) => scope === "admin")) return;
    const { secret, sha256 } = newSecret();
    const made = await this.database.transaction((tx) =>
      insertKey(tx, { name: FIRST_KEY, scope: "admin", sha256 })
    );
    this.forget();
    return made && secret;
  }

  /** Counts inputs against the key's rate limit, or throws a 429. */
  spend(key: KnownKey, inputs: number): Promise<void> | undefined {
    if (key.inputsPerMinute === null) return;
    let quota = this.#quotas.get(key.sha256);
    if (quota?.limit !== key.inputsPerMinute) {
      quota = new Quota(this.database.sql, key.sha256, key.inputsPerMinute);
      this.#quotas.set(key.sha256, quota);
    }
    return quota.spend(inputs);
  }

  laneOf({ name }: KnownKey): Lane {
    if (!this.#lanes.has(name)) this.#lanes.set(name, new Lane());
    return this.#lanes.get(name)!;
  }

  /** Makes this host follow a change at once; the others follow within seconds. */
  forget(): void {
    // A key that was just revoked must not come back in an outage, nor the others be unknown.
    this.#recent = new Recent();
    this.#recent.refresh("keys", this.#read).catch(() => {});
  }

  #read = async (): Promise<Map<string, KnownKey>> => {
    const stored = await listKeys(this.database.sql, { limit: MAX_KEYS });
    const valid = stored.filter(({ name }) => name !== this.#configured?.name);
    const byHash = new Map(valid.map((key) => [key.sha256, key]));
    for (const hash of this.#quotas.keys()) if (!byHash.has(hash)) this.#quotas.delete(hash);
    const names = new Set([FIRST_KEY, ...valid.map(({ name }) => name)]);
    for (const name of this.#lanes.keys()) if (!names.has(name)) this.#lanes.delete(name);
    return byHash;
  };
}
