/** What every function needs. It knows nothing of training. */
import { type Address, Database } from "../../core/store/database.ts";
import type { Embedded } from "../../core/store/embedded/start.ts";
import { isUnmigrated } from "../../core/store/errors.ts";
import { Keyring } from "./keys.ts";
import { Predictors } from "./predictors.ts";
import { Recent } from "./recent.ts";
import type { Replicas } from "./replicas.ts";
import { type Settings, SettingsError } from "./settings.ts";

export interface Runtime extends AsyncDisposable {
  settings: Settings;
  database: Database;
  /** A new address of the database, for another thread. */
  address(): Address;
  keyring: Keyring;
  recent: Recent;
  predictors: Predictors;
  /** Only a server that may start threads has them. */
  replicas?: Replicas;
}

/** On `embedded`, which it then owns, or else on the server that the settings name. */
export function createRuntime(settings: Settings, embedded?: Embedded): Runtime {
  const address = () => embedded?.address() ?? settings.DATABASE_URL!;
  const database = new Database(address());
  const recent = new Recent();
  const predictors = new Predictors(database, recent, settings.IEUM_CACHE_MB * 2 ** 20);
  return {
    ...{ settings, database, address, recent, predictors },
    keyring: new Keyring(database, settings.IEUM_ADMIN_KEY),
    async [Symbol.asyncDispose]() {
      predictors.unloadAll();
      await database.close();
      await embedded?.close();
    },
  };
}

/** A hosted process has no lasting disk. */
export function requireServer({ DATABASE_URL }: Settings): void {
  if (!DATABASE_URL) throw new SettingsError("DATABASE_URL: a hosted function needs a server.");
}

/** A hosted process makes no key, because it could show one only in a log that others read. */
export async function requireAnyKey({ keyring }: Runtime): Promise<void> {
  if (await keyring.hasAny()) return;
  throw new SettingsError("There is no key. Set IEUM_ADMIN_KEY, or run `ieum setup` to make one.");
}

/** For a function deployed alone. It changes nothing in the database. */
export async function openHosted(settings: Settings): Promise<Runtime> {
  requireServer(settings);
  const runtime = createRuntime(settings);
  try {
    await requireAnyKey(runtime);
    return runtime;
  } catch (error) {
    await runtime[Symbol.asyncDispose]();
    if (!isUnmigrated(error)) throw error;
    throw new SettingsError("The database is not set up for this release. Run `ieum setup`.");
  }
}
