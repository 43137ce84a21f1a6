/** A server with one task and no starters, because it is started hundreds of times. */
import { tasks as all } from "../../core/tasks/registry.ts";
import { readSettings } from "../../functions/_shared/settings.ts";
import { stopOnSignal } from "../../functions/_shared/signals.ts";
import { startServer } from "../../functions/server.ts";

export const tasks = { "graph-to-text": all["graph-to-text"] };
export const makers = {};

// Not awaited: the server imports this module as its registry.
if (import.meta.main) {
  startServer(readSettings(), { registry: new URL(import.meta.url), starters: null })
    .then((server) => (stopOnSignal(server), console.log(server.url)));
}
