/** Opens PGlite on a folder so that a commit is on the disk before it is acknowledged. */
import { closeSync, existsSync, fsyncSync } from "node:fs";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import type { FileSystems } from "./disk.ts";

interface Module extends FileSystems {
  _PostgresMainLoopOnce(): void;
  _PostgresMainLongJmp(): void;
}

/** `crash` is set once Postgres has crashed. Its files are then closed, and it must not be used. */
export type Postgres = PGlite & { crash?: unknown };

/** The exit status by which PGlite carries an ordinary SQL error out of WASM. */
const LONG_JUMP = 100;

export async function openDurably(folder: string): Promise<Postgres> {
  if (!existsSync(folder)) await create(folder);
  let module: Module | undefined;
  const prepare = (loading: Module) => addFsync(module = loading);
  try {
    const postgres = await PGlite.create(folder, {
      // -F turns fsync off. fdatasync, the default method, is a no-op in this build.
      startParams: [
        ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
        ...["-c", "wal_sync_method=fsync", "-c", "min_wal_size=256MB", "-c", "shared_buffers=16MB"],
      ],
      extensions: {
        fsync: {
          name: "fsync",
          setup: (_, options) =>
            Promise.resolve({
              emscriptenOpts: { ...options, preRun: [...options.preRun, prepare] },
            }),
        },
      },
    });
    stopAtCrash(postgres, module!);
    return postgres;
  } catch (error) {
    if (module) closeFiles(module);
    throw error;
  }
}

/** Emscripten's file system for Node has no fsync of its own; recovery needs it too. */
function addFsync({ NODEFS }: Module): void {
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fsyncSync(nfd);
    return 0;
  };
}

/** PGlite swallows a crash and calls the dead Postgres for ever. It lets only a long jump throw. */
function stopAtCrash(postgres: Postgres, module: Module): void {
  const { _PostgresMainLoopOnce: step, _PostgresMainLongJmp: jump } = module;
  module._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (error) {
      if ((error as { status?: number }).status !== LONG_JUMP) postgres.crash = error;
      throw { status: LONG_JUMP };
    }
  };
  module._PostgresMainLongJmp = () => {
    try {
      if (!postgres.crash) return jump();
    } catch (error) {
      postgres.crash = error;
    }
    closeFiles(module);
    throw postgres.crash;
  };
}

function closeFiles({ FS }: Module): void {
  const open = FS.streams.splice(0).flatMap((stream) => stream?.nfd ?? []);
  for (const descriptor of new Set(open)) closeSync(descriptor);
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
