import { Client } from "./client.ts";
import type { Environment } from "../functions/_shared/settings.ts";

/** Disposing of it commits the slice under way, and closes the database. */
export type Ieum = Client & AsyncDisposable;

/**
 * All of Ieum behind the client's methods, with no port and no key. `settings` are the server's,
 * under their variables' names; the environment's own are not read.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { openIeum } from "@ieum/ieum";
 *
 * await using ieum = await openIeum({ IEUM_DATA_DIR: await Deno.makeTempDir() });
 * await ieum.putSetting("phrasings", { predicate: "depot", template: "{subject} waits at {object}" });
 * const { text } = await ieum.predict("graph-to-text", { record: { name: "Crate 9", depot: "Dock Z" } });
 * assert.equal(text, "Crate 9 waits at Dock Z.");
 * ```
 */
export async function openIeum(settings: Environment = {}): Promise<Ieum> {
  // Loaded here, so that a program with only `Models` loads no database.
  const { readSettings } = await import("../functions/_shared/settings.ts");
  const { openService } = await import("../functions/server.ts");
  const key = crypto.randomUUID();
  const service = await openService(readSettings({ ...settings, IEUM_ADMIN_KEY: key }));
  service.training.wake();
  const client = new Client("http://ieum.invalid", key, {
    fetch: async (url, request) => await service.app.fetch(new Request(url, request)),
  });
  return Object.assign(client, { [Symbol.asyncDispose]: service[Symbol.asyncDispose] });
}
