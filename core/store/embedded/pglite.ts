/** Opens PGlite on a folder so that a commit is on the disk before it is acknowledged. */
import { existsSync, fsyncSync } from "node:fs";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";

export async function openDurably(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) await create(folder);
  return await PGlite.create(folder, {
    // -F turns fsync off. fdatasync, the default method, is a no-op in this build.
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
      ...["-c", "wal_sync_method=fsync", "-c", "min_wal_size=256MB", "-c", "shared_buffers=16MB"],
    ],
    extensions: {
      // Emscripten's file system for Node has no fsync of its own; recovery needs it too.
      fsync: {
        name: "fsync",
        setup: (_, options) =>
          Promise.resolve({
            emscriptenOpts: { ...options, preRun: [...options.preRun, addFsync] },
          }),
      },
    },
  });
}

function addFsync({ NODEFS }: { NODEFS: { stream_ops: Record<string, unknown> } }): void {
  NODEFS.stream_ops.fsync = ({ nfd }: { nfd?: number }) => {
    if (nfd !== undefined) fsyncSync(nfd);
    return 0;
  };
}

/** Built beside its place and then renamed, so that a kill cannot leave half a database. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  if (existsSync(draft)) await Deno.remove(draft, { recursive: true });
  await (await PGlite.create(draft)).close();
  await flushTree(draft);
  await Deno.rename(draft, folder);
  await flush(dirname(folder));
}

async function flushTree(folder: string): Promise<void> {
  for await (const entry of Deno.readDir(folder)) {
    await (entry.isDirectory ? flushTree : flush)(join(folder, entry.name));
  }
  await flush(folder);
}

async function flush(path: string): Promise<void> {
  // Windows can flush only files, and only those that are open for writing.
  const windows = Deno.build.os === "windows";
  if (windows && (await Deno.stat(path)).isDirectory) return;
  using file = await Deno.open(path, { read: true, write: windows });
  await file.sync();
}
