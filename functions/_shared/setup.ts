/** Makes a database ready for this release. Safe to repeat, and to run from many hosts at once. */
import { dropOrphanedExamples } from "../../core/store/corpora.ts";
import { startEmbedded } from "../../core/store/embedded/start.ts";
import { seedStarters } from "../../core/store/starters.ts";
import { createRuntime, type Runtime } from "./runtime.ts";
import type { Settings } from "./settings.ts";

/** Migrates the database, and adds the models of `starters` that are new or have changed. */
export async function openRuntime(settings: Settings, starters: URL | null): Promise<Runtime> {
  // Without it, asking Mesa for a GPU prints an error, although nothing is wrong.
  if (!Deno.env.has("XDG_RUNTIME_DIR")) Deno.env.set("XDG_RUNTIME_DIR", "/nonexistent");
  const embedded = settings.DATABASE_URL ? undefined : await startEmbedded(settings.IEUM_DATA_DIR);
  await using stack = new AsyncDisposableStack();
  const runtime = stack.use(createRuntime(settings, embedded));
  await runtime.database.migrate();
  if (embedded) await dropOrphanedExamples(runtime.database);
  if (starters) await seedStarters(runtime.database, starters);
  stack.move();
  return runtime;
}

/** Makes an admin key if there is none, and prints it at once, so that no later fault loses it. */
export async function showFirstKey({ keyring }: Runtime): Promise<string | undefined> {
  const key = await keyring.makeFirst();
  if (key) console.log(`The admin key, shown only now:\n\n  export IEUM_ADMIN_KEY=${key}\n`);
  return key;
}
