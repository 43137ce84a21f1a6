import { spool } from "../../core/formats/spool.ts";
import { backUp, readBackup } from "../../core/store/backup.ts";
import { seedStarters } from "../../core/store/starters.ts";
import { limitedBody } from "../_shared/limits.ts";
import { type App, route } from "../_shared/route.ts";
import type { Runtime } from "../_shared/runtime.ts";
import type { Training } from "../_shared/training.ts";

const MAX_BACKUP_BYTES = 256 * 2 ** 30;

export function backupRoutes(
  app: App,
  { database, recent }: Runtime,
  training: Training,
  starters: URL | null,
) {
  route(app, {
    on: "GET /v1/backup",
    summary: "Everything but the keys, as of one moment",
    streams: "application/octet-stream",
  }, async () => {
    const file = await backUp(
      database,
      (lines) => spool(ReadableStream.from(lines).pipeThrough(new TextEncoderStream())),
    );
    async function* contents() {
      await using _ = file;
      yield* await file.stream();
    }
    return new Response(ReadableStream.from(contents()), {
      headers: { "Content-Type": "application/octet-stream", "Content-Length": `${file.size}` },
    });
  });

  route(app, {
    on: "POST /v1/restore",
    summary: "Restore a backup into a new database",
    takesFile: true,
  }, async (_, c) => {
    await using file = await spool(limitedBody(c.req.raw, MAX_BACKUP_BYTES));
    await database.transaction(async (tx) => {
      await readBackup(tx, (await file.stream()).pipeThrough(new TextDecoderStream()));
      await training.queue.refill(tx);
    });
    try {
      // The backup may be of a release that had fewer starters, or older ones.
      if (starters) await seedStarters(database, starters);
    } finally {
      recent.forget();
      training.wake();
    }
  });
}
