/** What every function needs. It knows nothing of training. */
import { type Address, Database } from "../../core/store/database.ts";
import { seedStarters } from "../../core/store/starters.ts";
import { type AdminKey, adminKey } from "./keys.ts";
import { Predictors } from "./predictors.ts";
import { Recent } from "./recent.ts";
import type { Settings } from "./settings.ts";

export interface Runtime extends AsyncDisposable {
  settings: Settings;
  database: Database;
  /** A new address of the database, for another thread. */
  address(): Address;
  key: AdminKey;
  recent: Recent;
  predictors: Predictors;
}

export const STARTERS = new URL("../../fixtures/models/", import.meta.url);

/** Migrates and seeds the database too. */
export async function openRuntime(settings: Settings, starters: URL | null): Promise<Runtime> {
  // Without it, asking Mesa for a GPU prints an error, although nothing is wrong.
  if (!Deno.env.has("XDG_RUNTIME_DIR")) Deno.env.set("XDG_RUNTIME_DIR", "/nonexistent");
  const embedded = settings.DATABASE_URL ? undefined : await (
    await import("../../core/store/embedded/start.ts")
  ).startEmbedded(settings.IEUM_DATA_DIR);
  const address = () => embedded?.address() ?? settings.DATABASE_URL!;
  const database = new Database(address());
  const recent = new Recent();
  const predictors = new Predictors(database, recent, settings.IEUM_CACHE_MB * 2 ** 20);
  const close = async () => {
    predictors.unloadAll();
    await database.close();
    await embedded?.close();
  };
  try {
    await database.migrate();
    if (starters) await seedStarters(database, starters);
    const key = await adminKey(database.sql, settings.IEUM_ADMIN_KEY);
    // At once, so that a start that fails later cannot lose it.
    if (key.generated) {
      console.log(`The admin key, shown only now:\n\n  export IEUM_ADMIN_KEY=${key.generated}\n`);
    }
    return { settings, database, address, key, recent, predictors, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}
